import { defineModel, say } from 'steelyard/model';
import { inputs, params } from './declaration';
import { play } from './play';

export const loot = defineModel({
  name: 'loot',
  version: 3,
  label: say('Loot', '드롭'),
  questions: [
    {
      label: say('How many runs to a full set?', '세트를 다 모으려면 몇 번 돌아야 할까?'),
      help: say(
        'Weighted and nested drops, with the yield of a run.',
        '가중치·중첩 드롭 테이블과 런당 획득량을 봅니다.',
      ),
      params: { chances: 'unsaid' },
      trials: 20_000,
    },
  ],
  inputs,
  params,
  compile: play,
});
