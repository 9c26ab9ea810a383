import type { Field, Input, InputRow, Param, Values } from 'steelyard/model';

const chance = { kind: 'number', unit: 'share', min: 0, max: 1, default: 0 } as const;

const fighterFields = {
  name: { kind: 'text', label: { en: 'Name', ko: '이름' }, default: '', aliases: ['이름'] },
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
      en: 'Ranged where the text contains "range" or "원거리", otherwise melee.',
      ko: '"range" 또는 "원거리"가 들어 있으면 원거리, 아니면 근접입니다.',
    },
    default: 'melee',
    aliases: ['type', '공격타입', '타입'],
  },
} as const satisfies Record<string, Field>;

export const inputs = {
  hero: {
    label: { en: 'Hero', ko: '영웅' },
    aliases: ['pc', 'player', 'character', '영웅'],
    fields: fighterFields,
  },
  monster: {
    label: { en: 'Monster', ko: '몬스터' },
    aliases: ['enemy', 'boss', 'mob', '몬스터'],
    fields: fighterFields,
  },
} as const satisfies Record<string, Input>;

export const params = {
  hero: { kind: 'rows', input: 'hero', max: 1, label: { en: 'Hero', ko: '영웅' } },
  monsters: { kind: 'rows', input: 'monster', max: 100, label: { en: 'Monsters', ko: '몬스터' } },
  guard: {
    ...chance,
    label: { en: 'Hits guarded', ko: '터치 방어 비율' },
    help: {
      en: 'The share of incoming hits that the player meets with touch defence.',
      ko: '받는 공격 중 플레이어가 터치 방어로 막는 비율입니다.',
    },
  },
  guardReduction: { ...chance, default: 0.5, label: { en: 'Guard reduction', ko: '터치 방어 피해 감소' } },
  guardCooldown: {
    kind: 'number',
    label: { en: 'Guard cooldown', ko: '터치 방어 쿨타임' },
    unit: 'seconds',
    min: 0,
    default: 0,
  },
  targeting: {
    kind: 'choice',
    label: { en: 'The hero attacks', ko: '공격 순서' },
    options: {
      listed: { en: 'In listed order', ko: '나열된 순서' },
      weakest: { en: 'Lowest HP first', ko: '체력이 낮은 적부터' },
      strongest: { en: 'Highest DPS first', ko: 'DPS가 높은 적부터' },
      random: { en: 'In random order', ko: '무작위 순서' },
    },
    default: 'listed',
  },
  firstHit: {
    kind: 'choice',
    label: { en: 'First hit', ko: '첫 공격' },
    options: {
      cooldown: { en: 'After one cooldown', ko: '쿨타임이 지난 뒤' },
      immediate: { en: 'At once', ko: '시작 즉시' },
      random: { en: 'At a random moment', ko: '무작위 시점' },
    },
    default: 'cooldown',
  },
  ties: {
    kind: 'choice',
    label: { en: 'At the same instant', ko: '동시 공격' },
    options: {
      hero: { en: 'The hero strikes first', ko: '영웅이 먼저' },
      monsters: { en: 'Monsters strike first', ko: '몬스터가 먼저' },
    },
    default: 'hero',
  },
  timeLimit: {
    kind: 'number',
    label: { en: 'Time limit', ko: '제한 시간' },
    unit: 'seconds',
    above: 0,
    max: 86_400,
    default: 1800,
  },
} as const satisfies Record<string, Param>;

export type FighterRow = InputRow<typeof fighterFields>;
export type BattleParams = Values<typeof params>;
