import { say, type Input } from 'steelyard/model';
import { stat, value } from './cards';
import { amount, chance, during, gold, name, optionalText, WITH_BUILDS } from './common';

const PRICED = during('rewards');
const EARNED = during('run', 'campaign', 'rewards');

const goods = { kind: 'text', label: say('Goods', '재화'), rowOf: 'goods' } as const;
const goodsAmount = { ...amount, label: say('Amount of goods', '재화 수량') } as const;

/** One bonus, and its price. */
const upgrade = {
  stat,
  value,
  gold: { ...gold, when: PRICED },
  goods: { ...goods, default: '', when: PRICED },
  amount: { ...goodsAmount, when: PRICED },
} as const;

const source = { when: WITH_BUILDS, optional: true, fields: upgrade } as const;
const ladder = {
  ...source,
  help: say(
    'A row for each step, in order. Each adds to those before it.',
    '한 단계가 한 행이며, 앞 단계에 누적됩니다.',
  ),
} as const;

export const growthInputs = {
  loadout: {
    label: say('Loadout', '세팅'),
    aliases: ['loadoutConfig', '세팅'],
    when: WITH_BUILDS,
    optional: true,
    fields: {
      name,
      heroLevel: {
        ...optionalText,
        label: say('Hero level', '영웅 레벨'),
        rowOf: 'heroLevel',
        aliases: ['level'],
      },
      awakening: {
        ...optionalText,
        label: say('Awakening', '각성'),
        rowOf: 'awakening',
        aliases: ['awaken'],
      },
      evolution: { ...optionalText, label: say('Evolution', '진화'), rowOf: 'evolution' },
      equipment: { kind: 'list', label: say('Equipment', '장비'), rowOf: 'equipment', default: '' },
      seals: { kind: 'list', label: say('Seals', '인장'), rowOf: 'seal', default: '' },
    },
  },
  heroLevel: { ...ladder, label: say('Hero level', '영웅 레벨'), aliases: ['pcLevelUp'] },
  awakening: { ...ladder, label: say('Awakening', '각성'), aliases: ['awaken', '각성'] },
  evolution: { ...ladder, label: say('Evolution', '진화'), aliases: ['진화'] },
  equipment: {
    ...source,
    label: say('Equipment', '장비'),
    aliases: ['장비'],
    fields: { ...upgrade, set: { ...optionalText, label: say('Set', '세트') } },
  },
  setBonus: {
    ...source,
    label: say('Set bonus', '세트 효과'),
    aliases: ['setEquipment'],
    fields: {
      set: { kind: 'text', label: say('Set', '세트') },
      pieces: { kind: 'number', label: say('Pieces', '필요 부위 수'), whole: true, min: 1 },
      stat,
      value,
    },
  },
  seal: { ...source, label: say('Seal', '인장'), aliases: ['functionality', '인장'] },
  goods: {
    label: say('Goods', '재화'),
    aliases: ['good', '재화'],
    when: EARNED,
    optional: true,
    fields: { name },
  },
  reward: {
    label: say('Reward for a clear', '클리어 보상'),
    aliases: ['보상'],
    when: EARNED,
    optional: true,
    fields: {
      stage: { kind: 'text', isGroup: true, label: say('Stage', '스테이지'), rowOf: 'stage' },
      goods: { ...goods, default: '' },
      amount: goodsAmount,
      gold,
      chance: { ...chance, default: 1, mayBeEmpty: true, label: say('Chance', '확률') },
    },
  },
  shop: {
    label: say('Shop price', '상점 가격'),
    aliases: ['storeGood', '상점'],
    when: PRICED,
    optional: true,
    fields: {
      goods,
      amount: { kind: 'number', above: 0, default: 1, label: goodsAmount.label },
      price: { kind: 'number', min: 0, label: say('Price in gold', '골드 가격'), aliases: ['gold', '가격'] },
    },
  },
} as const satisfies Record<string, Input>;
