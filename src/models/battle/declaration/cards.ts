import { say, type Input } from 'steelyard/model';
import { amount, chance, name, optionalText, seconds, weight, WITH_CARDS } from './common';
import { starters } from './starters';

export const TRIGGERS = {
  always: say('Always', '항상'),
  fightStart: say('Fight start', '전투 시작'),
  firstHit: say('First hit', '첫 타격'),
  hit: say('Hit', '타격'),
  critical: say('Critical', '치명타'),
  kill: say('Kill', '처치'),
  dodge: say('Dodge', '회피'),
  beingHit: say('Being hit', '피격'),
  shieldBreak: say('Shield break', '보호막 파괴'),
  potion: say('Potion', '물약'),
  timer: say('Timer', '주기'),
  camp: say('Camp', '캠프'),
};

export const CONDITIONS = {
  none: say('None', '없음'),
  hpBelow: say('HP below', '체력 미만'),
  hpAbove: say('HP above', '체력 초과'),
  shielded: say('Shielded', '보호막 있음'),
  archetypeCards: say('Cards of its archetype', '같은 아키타입 카드 수'),
  enemyBelow: say('Enemy HP below', '적 체력 미만'),
  enemyStunned: say('Enemy stunned', '적 기절'),
  enemyBoss: say('Enemy is a boss', '적이 보스'),
  enemyRanged: say('Enemy is ranged', '적이 원거리'),
};

export const ACTIONS = {
  stat: say('Stat', '능력치'),
  damage: say('Damage', '피해'),
  chain: say('Chain', '연쇄'),
  stun: say('Stun', '기절'),
  missile: say('Missile', '미사일'),
  shield: say('Shield', '보호막'),
  heal: say('Heal', '회복'),
  gold: say('Gold', '골드'),
  exp: say('EXP', '경험치'),
  unknown: say('Not simulated', '미구현'),
};

export const STATS = {
  none: say('None', '없음'),
  attack: say('Attack', '공격력'),
  attackRatio: say('Attack ratio', '공격력 비율'),
  speed: say('Attack speed', '공격 속도'),
  critChance: say('Critical chance', '치명타 확률'),
  critDamage: say('Critical damage', '치명타 피해'),
  effectPower: say('Effect damage', '효과 피해'),
  dodgeMelee: say('Melee dodge', '근접 회피'),
  dodgeRanged: say('Ranged dodge', '원거리 회피'),
  defence: say('Defence', '방어'),
  healing: say('Healing', '회복량'),
  hp: say('HP', '체력'),
  hpRatio: say('HP ratio', '체력 비율'),
  shield: say('Shield', '보호막'),
};

export const stat = {
  kind: 'choice',
  label: say('Stat', '능력치'),
  options: STATS,
  aliases: ['statKey', '능력치'],
} as const;
export const value = { kind: 'number', label: say('Value', '수치'), aliases: ['수치'] } as const;

export const cardInputs = {
  grade: {
    starter: starters.grade,
    label: say('Card grade', '카드 등급'),
    help: say('From the lowest to the highest.', '낮은 등급부터 차례로 적습니다.'),
    aliases: ['cardGrade', 'cardGradeConfig', '등급'],
    when: WITH_CARDS,
    optional: true,
    fields: { weight },
  },
  archetype: {
    label: say('Archetype', '아키타입'),
    aliases: ['cardPoolConfig', '아키타입'],
    when: WITH_CARDS,
    optional: true,
    fields: { name },
  },
  card: {
    starter: starters.card,
    label: say('Card', '카드'),
    aliases: ['카드'],
    when: WITH_CARDS,
    optional: true,
    fields: {
      name,
      grade: { kind: 'text', label: say('Grade', '등급'), rowOf: 'grade', aliases: ['등급'] },
      archetype: {
        ...optionalText,
        label: say('Archetype', '아키타입'),
        rowOf: 'archetype',
        aliases: ['아키타입'],
      },
      trigger: { kind: 'choice', label: say('Trigger', '발동 시점'), options: TRIGGERS, default: 'always' },
      every: { ...seconds, label: say('Timer', '주기'), aliases: ['interval', '주기'] },
      condition: {
        kind: 'choice',
        label: say('Condition', '조건'),
        options: CONDITIONS,
        default: 'none',
        mayBeEmpty: true,
      },
      threshold: { ...amount, label: say('Threshold', '조건 기준값') },
      chance: {
        ...chance,
        label: say('Chance', '발동 확률'),
        default: 1,
        mayBeEmpty: true,
        aliases: ['확률'],
      },
      action: {
        kind: 'choice',
        label: say('Action', '효과'),
        options: ACTIONS,
        aliases: ['cardType', '효과'],
      },
      stat: { ...stat, default: 'none', mayBeEmpty: true },
      value,
      count: {
        kind: 'number',
        label: say('Targets or stacks', '대상 수 또는 중첩 수'),
        whole: true,
        min: 1,
        max: 100,
        default: 1,
        mayBeEmpty: true,
      },
    },
  },
} as const satisfies Record<string, Input>;
