import { defineModel, say } from 'steelyard/model';
import { account } from './account/play';
import { compareAccounts } from './compare-accounts';
import { inputs, params } from './declaration';
import { gacha } from './gacha/play';

const plays = { account, gacha, stats: compareAccounts };

export const progression = defineModel({
  name: 'progression',
  version: 1,
  label: say('Progression and gacha', '영구 성장과 가챠'),
  inputs,
  params,
  compile: (setup) => plays[setup.params.play](setup),
});
