import { defineModel, say } from 'steelyard/model';
import { checkCards } from './cards/card';
import { inputs, params } from './declaration';
import { campaign } from './plays/campaign';
import { cards } from './plays/cards';
import { draft } from './plays/draft';
import { fight } from './plays/fight';
import { growth } from './plays/growth';
import { matchups } from './plays/matchups';
import { node } from './plays/node';
import { rewards } from './plays/rewards';
import { run } from './plays/run';

const plays = { fight, node, matchups, draft, run, campaign, cards, growth, rewards };

export const battle = defineModel({
  name: 'battle',
  version: 2,
  label: say('Battle', '전투'),
  inputs,
  params,
  compile(setup) {
    checkCards(setup);
    return plays[setup.params.play](setup);
  },
});
