import { say, type Field, type Input, type InputRow } from 'steelyard/model';
import { amount, chance, IN_FIGHTS, IN_RUNS, name } from './common';
import { starters } from './starters';

export const SHORTEST_COOLDOWN = 0.001;

const rating = { kind: 'number', default: 0, mayBeEmpty: true } as const;

const fighterFields = {
  name,
  hp: { kind: 'number', label: say('HP', '체력'), above: 0, aliases: ['maxHp'] },
  shield: { kind: 'number', label: say('Shield', '보호막'), min: 0, default: 0, aliases: ['maxShield'] },
  attackMin: {
    kind: 'number',
    label: say('Minimum attack', '최소 공격력'),
    min: 0,
    aliases: ['minDamage', 'attack', 'attackPower', 'attackDamage', 'damage'],
  },
  attackMax: {
    kind: 'number',
    label: say('Maximum attack', '최대 공격력'),
    min: 0,
    defaultFrom: 'attackMin',
    notBelow: 'attackMin',
    aliases: ['maxDamage'],
  },
  cooldown: {
    kind: 'number',
    label: say('Cooldown', '쿨타임'),
    unit: 'seconds',
    above: 0,
    min: SHORTEST_COOLDOWN,
    default: 1,
    usualMax: 60,
    aliases: ['attackCooldown', 'attackInterval', 'attackDelay', 'attackTime', 'interval'],
    inverseOf: ['attackSpeed', 'attacksPerSecond', 'fireRate'],
  },
  critChance: { ...chance, label: say('Critical chance', '치명타 확률'), aliases: ['crit'] },
  critMultiplier: {
    kind: 'number',
    label: say('Critical multiplier', '치명타 배율'),
    unit: 'multiplier',
    min: 0,
    default: 1.5,
    usualMax: 20,
    aliases: ['critDamage', 'critDamageMultiplier', 'critDamageRate', 'critPower'],
  },
  dodgeMelee: {
    ...chance,
    label: say('Melee dodge', '근접 회피'),
    aliases: ['meleeDodgeChance', 'dodgeChance', 'dodge'],
  },
  dodgeRanged: {
    ...chance,
    label: say('Ranged dodge', '원거리 회피'),
    defaultFrom: 'dodgeMelee',
    aliases: ['rangedDodgeChance'],
  },
  attackType: {
    kind: 'text',
    label: say('Attack type', '공격 타입'),
    help: say(
      'Ranged where the text contains "range" or "원거리", otherwise melee. A boss where it contains "boss" or "보스".',
      '"range" 또는 "원거리"가 들어 있으면 원거리, 아니면 근접입니다. "boss" 또는 "보스"가 들어 있으면 보스입니다.',
    ),
    default: 'melee',
    aliases: ['type'],
  },
  defence: { ...rating, label: say('Defence', '방어력') },
  damageReduction: {
    ...chance,
    mayBeEmpty: true,
    label: say('Damage reduction', '피해 감소'),
    help: say(
      'The share of each attack that is taken off, after armour.',
      '방어력 적용 후 공격 피해에서 줄어드는 비율입니다.',
    ),
    aliases: ['damageReduce', 'damageResistance', 'defencePercent', 'defenceRate', 'defenceRatio'],
  },
  penetration: { ...rating, label: say('Penetration', '관통'), aliases: ['defencePenetration'] },
  accuracy: { ...rating, label: say('Accuracy', '명중'), aliases: ['hit', 'hitChance'] },
  evasionRating: { ...rating, label: say('Evasion rating', '회피 수치') },
  level: { ...rating, default: 1, label: say('Level', '레벨') },
  hpPerLevel: { ...rating, label: say('HP per level', '레벨당 체력'), aliases: ['hpGrowth'] },
  attackPerLevel: { ...rating, label: say('Attack per level', '레벨당 공격력'), aliases: ['attackGrowth'] },
  defencePerLevel: {
    ...rating,
    label: say('Defence per level', '레벨당 방어력'),
    aliases: ['defenceGrowth'],
  },
} as const satisfies Record<string, Field>;

export const fighterInputs = {
  hero: {
    starter: starters.hero,
    label: say('Hero', '영웅'),
    aliases: ['pc', 'player', 'party', 'character', 'class'],
    fields: fighterFields,
  },
  monster: {
    starter: starters.monster,
    label: say('Monster', '몬스터'),
    aliases: ['enemy', 'boss'],
    when: IN_FIGHTS,
    fields: {
      ...fighterFields,
      exp: { ...amount, label: say('EXP', '경험치'), when: IN_RUNS },
    },
  },
} as const satisfies Record<string, Input>;

export type FighterRow = InputRow<typeof fighterFields> & { readonly exp?: number };
