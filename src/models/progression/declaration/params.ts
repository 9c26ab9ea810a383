import { say, type Param, type Text, type When } from 'steelyard/model';
import { CURRENCIES, during, OVER_TIME, PLAYS, share, whole, WITH_ACCOUNTS, WITH_PULLS } from './common';

/** A choice whose default is its first option. */
const choice = <Options extends Record<string, Text>>(label: Text, when: When, options: Options) =>
  ({ kind: 'choice', label, when, options, default: Object.keys(options)[0]! }) as const;

export const KINDS = {
  level: say('Hero level', '영웅레벨'),
  promotion: say('Promotion', '승급'),
  shop: say('Shop', '상점'),
  upgrade: say('Item upgrade', '장비 강화'),
  mastery: say('Mastery', '마스터리'),
  unlock: say('Skill unlock', '스킬 해금'),
};

export const POWER_VARIABLES = {
  attack: say('Final attack', '최종 공격력'),
  hp: say('Final HP', '최종 체력'),
  reduction: say('Damage reduction', '피해 감소'),
  skill: say('Best active skill in an offer', '선택지 중 최고 액티브 스킬 배율'),
};

export const params = {
  play: {
    kind: 'choice',
    label: say('What is played', '시뮬레이션 대상'),
    options: PLAYS,
    default: 'account',
  },
  days: { ...whole, max: 3650, default: 180, label: say('Days', '일수'), when: OVER_TIME },
  income: { kind: 'rows', input: 'income', max: 1, label: say('Daily income', '일일 수입'), when: OVER_TIME },
  policy: choice(say('The player buys', '소비 방식'), OVER_TIME, {
    power: say('The most power for its cost', '비용 대비 전투력 우선'),
    cheapest: say('The cheapest first', '싼 것부터'),
    priority: say('By a list of priorities', '우선순위 목록'),
  }),
  priority: {
    kind: 'text',
    label: say('Priorities', '우선순위'),
    help: say('What is left out is never bought.', '빠진 항목은 사지 않습니다.'),
    default: Object.keys(KINDS).join(', '),
    when: { ...OVER_TIME, policy: ['priority'] },
  },
  start: {
    kind: 'rows',
    input: 'preset',
    keepsAll: true,
    max: 1,
    label: say('Starts as', '시작 계정'),
    whenEmpty: say('A new account', '신규 계정'),
    when: OVER_TIME,
  },
  save: {
    kind: 'text',
    isFile: true,
    default: '',
    label: say('A player’s save file', '플레이어 세이브 파일'),
    when: WITH_ACCOUNTS,
  },

  pool: {
    kind: 'text',
    default: '',
    label: say('Pool', '풀'),
    help: say('Leave it empty for the first.', '비워 두면 첫 번째 풀입니다.'),
    when: WITH_PULLS,
  },
  grades: {
    kind: 'text',
    default: '',
    label: say('Grades, from the lowest', '등급(낮은 것부터)'),
    help: say('For grades that are words, such as Common, Rare, Epic.', '등급이 글자일 때: 일반, 희귀, 영웅'),
  },
  ticket: { kind: 'rows', input: 'ticket', max: 1, label: say('Ticket', '뽑기권'), when: WITH_PULLS },
  pity: choice(say('Pity', '천장 방식'), WITH_PULLS, {
    redraw: say('A counter per tier; redraw', '단계별 카운터, 다시 뽑기'),
    lift: say('A counter per tier; lift the result', '단계별 카운터, 결과 올리기'),
    singleCounter: say('One counter; redraw', '카운터 하나, 다시 뽑기'),
    off: say('None', '없음'),
  }),
  featuredAfter: {
    ...whole,
    max: 20,
    default: 0,
    label: say('Featured item after misses', '픽업 확정까지 실패 횟수'),
    help: say('0 means no guarantee.', '0이면 확정이 없습니다.'),
    when: WITH_PULLS,
  },
  wanted: {
    kind: 'text',
    default: '',
    label: say('Item wanted', '노리는 아이템'),
    help: say('Its ID. Leave it empty for any featured item.', 'ID를 적습니다. 비워 두면 픽업 아이템입니다.'),
    when: during('gacha'),
  },
  collection: {
    kind: 'boolean',
    default: true,
    label: say('Pull for the whole collection', '전 종류 수집까지 뽑기'),
    when: during('gacha'),
  },
  currency: {
    kind: 'choice',
    label: say('Pulls are paid in', '가챠 재화'),
    options: CURRENCIES,
    default: 'gems',
    when: OVER_TIME,
  },
  gemShare: {
    ...share,
    default: 1,
    label: say('Gems put aside for pulls', '가챠에 쓰는 젬 비율'),
    when: { ...OVER_TIME, currency: ['gems'] },
  },
  goldShare: {
    ...share,
    default: 0.2,
    label: say('Gold put aside for pulls', '가챠에 쓰는 골드 비율'),
    when: { ...OVER_TIME, currency: ['gold'] },
  },

  fusion: choice(say('Fusion', '융합'), OVER_TIME, {
    blocked: say('Blocked for upgraded items', '강화한 장비는 차단'),
    allowed: say('Always allowed', '항상 허용'),
    off: say('Never done', '하지 않음'),
  }),
  forging: {
    kind: 'boolean',
    default: false,
    label: say('A fusion can fail (forging)', '융합 실패 가능(단조)'),
    when: OVER_TIME,
  },
  unlocks: choice(say('Active skills', '액티브 스킬'), WITH_ACCOUNTS, {
    all: say('All start unlocked', '처음부터 전부 해금'),
    bought: say('Are unlocked with gold', '골드로 해금'),
  }),
  quality: { ...whole, default: 1, label: say('The hero’s quality', '영웅 품질'), when: WITH_ACCOUNTS },
  clamp: choice(say('Permanent defence', '영구 방어 적용'), WITH_ACCOUNTS, {
    separate: say('A separate factor', '별도 곱연산'),
    shared: say('Shares the in-run cap', '인게임 상한 공유'),
  }),
  runDefence: {
    kind: 'number',
    unit: 'share',
    min: 0,
    max: 2,
    default: 0.3,
    label: say('Defence gained in a run', '인게임에서 얻는 방어'),
    when: WITH_ACCOUNTS,
  },
  power: {
    kind: 'formula',
    label: say('Power', '전투력'),
    help: say('It can also name each stat key of the tables.', '테이블의 능력치 키도 쓸 수 있습니다.'),
    variables: POWER_VARIABLES,
    takesMore: true,
    default: 'sqrt(attack * (1 + skill) * hp / (1 - reduction))',
    when: WITH_ACCOUNTS,
  },
} as const satisfies Record<string, Param>;
