import { say } from 'steelyard/model';
import { IN_FIGHTS } from './common';

const rule = { kind: 'formula', when: IN_FIGHTS } as const;
const levels = {
  level: say('The attacker’s level', '공격자의 레벨'),
  targetLevel: say('The target’s level', '대상의 레벨'),
};
const level = {
  kind: 'number',
  min: 0,
  default: 0,
  when: IN_FIGHTS,
  help: say('0 means the level in the table.', '0이면 테이블의 레벨을 씁니다.'),
} as const;

/** The formulas that a scenario can replace. The defaults change nothing if their columns are not bound. */
export const formulas = {
  damage: {
    ...rule,
    label: say('Damage after armour', '방어력 적용 후 피해'),
    variables: {
      atk: say('The attack that was rolled', '굴린 공격력'),
      def: say('The target’s defence', '대상의 방어력'),
      pen: say('The attacker’s penetration', '공격자의 관통'),
      targetHp: say('The target’s maximum HP', '대상의 최대 체력'),
      ...levels,
    },
    default: 'atk * 100 / (100 + def)',
  },
  hitChance: {
    ...rule,
    label: say('Chance to hit', '명중 확률'),
    variables: {
      dodge: say('The target’s chance to dodge', '대상의 회피 확률'),
      acc: say('The attacker’s accuracy', '공격자의 명중'),
      eva: say('The target’s evasion rating', '대상의 회피 수치'),
      ...levels,
    },
    default: '1 - dodge',
  },
  statAtLevel: {
    ...rule,
    label: say('HP, attack and defence by level', '레벨별 체력·공격력·방어력'),
    variables: {
      base: say('The stat in the table', '테이블의 스탯'),
      growth: say('That stat per level', '그 스탯의 레벨당 증가량'),
      level: say('The fighter’s level', '레벨'),
    },
    default: 'base + growth * (level - 1)',
  },
  partyLevel: { ...level, label: say('Level of the heroes', '영웅 레벨') },
  monsterLevel: { ...level, label: say('Level of the monsters', '몬스터 레벨') },
} as const;
