import { say, type Field, type Input, type InputRow } from 'steelyard/model';
import { amount, chance, IN_FIGHTS, IN_RUNS, name } from './common';

const fighterFields = {
  name,
  hp: { kind: 'number', label: { en: 'HP', ko: '체력' }, above: 0, aliases: ['maxHp', 'health', '체력'] },
  shield: { kind: 'number', label: { en: 'Shield', ko: '보호막' }, min: 0, default: 0, aliases: ['보호막'] },
  attackMin: {
    kind: 'number',
    label: { en: 'Minimum attack', ko: '최소 공격력' },
    min: 0,
    aliases: [
      'atkMin',
      'minAtk',
      'minAttack',
      'minDamage',
      '최소공격력',
      'attack',
      'atk',
      'damage',
      '공격력',
    ],
  },
  attackMax: {
    kind: 'number',
    label: { en: 'Maximum attack', ko: '최대 공격력' },
    min: 0,
    defaultFrom: 'attackMin',
    notBelow: 'attackMin',
    aliases: ['atkMax', 'maxAtk', 'maxAttack', 'maxDamage', '최대공격력'],
  },
  cooldown: {
    kind: 'number',
    label: { en: 'Cooldown', ko: '쿨타임' },
    unit: 'seconds',
    above: 0,
    min: 0.001,
    default: 1,
    aliases: ['coolTime', '쿨타임'],
  },
  critChance: {
    ...chance,
    label: { en: 'Critical chance', ko: '치명타 확률' },
    aliases: ['critRate', '치명타확률'],
  },
  critMultiplier: {
    kind: 'number',
    label: { en: 'Critical multiplier', ko: '치명타 배율' },
    min: 0,
    default: 1.5,
    aliases: ['critDamage', '치명타피해'],
  },
  dodgeMelee: {
    ...chance,
    label: { en: 'Melee dodge', ko: '근접 회피' },
    aliases: ['dodge', '근접회피', '회피', '회피율'],
  },
  dodgeRanged: {
    ...chance,
    label: { en: 'Ranged dodge', ko: '원거리 회피' },
    defaultFrom: 'dodgeMelee',
    aliases: ['dodgeRange', '원거리회피'],
  },
  attackType: {
    kind: 'text',
    label: { en: 'Attack type', ko: '공격 타입' },
    help: {
      en: 'Ranged where the text contains "range" or "원거리", otherwise melee. A boss where it contains "boss" or "보스".',
      ko: '"range" 또는 "원거리"가 들어 있으면 원거리, 아니면 근접입니다. "boss" 또는 "보스"가 들어 있으면 보스입니다.',
    },
    default: 'melee',
    aliases: ['type', '공격타입', '타입'],
  },
} as const satisfies Record<string, Field>;

export const fighterInputs = {
  hero: {
    label: say('Hero', '영웅'),
    aliases: ['pc', 'player', 'character', '영웅'],
    fields: fighterFields,
  },
  monster: {
    label: say('Monster', '몬스터'),
    aliases: ['enemy', 'boss', 'mob', '몬스터'],
    when: IN_FIGHTS,
    fields: {
      ...fighterFields,
      exp: { ...amount, label: say('EXP', '경험치'), aliases: ['xp', '경험치'], when: IN_RUNS },
    },
  },
} as const satisfies Record<string, Input>;

export type FighterRow = InputRow<typeof fighterFields> & { readonly exp?: number };
