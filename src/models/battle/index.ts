import { defineModel, say } from 'steelyard/model';
import { checkCards } from './cards/card';
import { inputs, params } from './declaration';
import { checkShares } from './declaration/checks';
import { questions } from './declaration/questions';
import { checkArmour } from './fighters/armour';
import { atLevels, warnOfUnreadStats } from './fighters/formulas';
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
  version: 6,
  label: say('Battle', '전투'),
  questions,
  inputs,
  params,
  compile(setup) {
    const { play } = setup.params;
    if (setup.inputs.hero.length > 1 && play !== 'fight' && play !== 'matchups')
      setup.refuse(
        { param: 'hero' },
        say(
          'Cards and runs take one hero. Only a bare fight takes a party.',
          '카드와 런은 영웅 한 명으로 진행합니다. 파티는 기본 전투에서만 쓸 수 있습니다.',
        ),
      );
    checkCards(setup);
    checkShares(setup);
    warnOfUnreadStats(setup);
    const leveled = atLevels(setup);
    checkArmour(leveled);
    return plays[play](leveled);
  },
});
