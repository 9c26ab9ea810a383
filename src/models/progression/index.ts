import { defineModel, say } from 'steelyard/model';
import { compareAccounts } from './compare-accounts';
import { inputs, params } from './declaration';
import { gacha } from './gacha/play';
import { account } from './play-account';

const plays = { account, gacha, stats: compareAccounts };

export const progression = defineModel({
  name: 'progression',
  version: 3,
  label: say('Progression and gacha', '영구 성장과 가챠'),
  questions: [
    {
      label: say('What does this banner cost?', '이 가챠는 얼마가 들까?'),
      help: say(
        'Exact odds, pulls and spend, from a pool’s grades and weights.',
        '풀의 등급과 가중치로 정확한 확률, 뽑기 횟수, 비용을 구합니다.',
      ),
      params: { play: 'gacha' },
      needs: ['pool'],
      trials: 20_000,
    },
    {
      label: say('How long to the top level?', '최고 레벨까지 며칠 걸릴까?'),
      help: say('The cost of each level, and a daily income.', '레벨별 비용과 일일 수입이 필요합니다.'),
      params: { play: 'account' },
      trials: 500,
    },
  ],
  inputs,
  params,
  compile: (setup) => plays[setup.params.play](setup),
});
