import { say, type Param, type Text, type When } from 'steelyard/model';
import { chance, during, IN_FIGHTS, IN_RUNS, PLAYS, unless, WITH_BUILDS, WITH_CARDS } from './common';
import { formulas } from './formulas';

const count = { kind: 'number', whole: true, min: 0, max: 100 } as const;
const named = { kind: 'rows', keepsAll: true } as const;

/** A choice whose default is its first option. */
const choice = <Options extends Record<string, Text>>(label: Text, when: When, options: Options) =>
  ({ kind: 'choice', label, when, options, default: Object.keys(options)[0]! }) as const;

const WITH_ROWS = unless('fight', 'draft', 'matchups');

const what = {
  play: { kind: 'choice', label: say('What is played', '시뮬레이션 대상'), options: PLAYS, default: 'fight' },
  hero: {
    kind: 'rows',
    input: 'hero',
    max: 100,
    label: say('Heroes', '영웅'),
    when: unless('matchups'),
  },
  monsters: {
    kind: 'rows',
    input: 'monster',
    max: 100,
    label: say('Monsters', '몬스터'),
    when: during('fight', 'node', 'matchups', 'growth'),
  },
  stage: {
    ...named,
    input: 'stage',
    max: 1,
    label: say('Stage', '스테이지'),
    whenEmpty: say('The first', '첫 스테이지'),
    when: during('run', 'cards', 'rewards'),
  },
  stages: {
    ...named,
    input: 'stage',
    label: say('Stages', '스테이지'),
    whenEmpty: say('All', '전체'),
    when: during('campaign'),
  },
  subMaps: {
    ...count,
    default: 0,
    label: say('Sub-maps played', '진행할 서브맵 수'),
    help: say('0 means all of them.', '0이면 전부입니다.'),
    when: IN_RUNS,
  },
  difficulty: {
    kind: 'rows',
    input: 'difficulty',
    max: 1,
    label: say('Difficulty mode', '난이도 모드'),
    when: IN_RUNS,
  },
  loadout: {
    ...named,
    input: 'loadout',
    max: 1,
    label: say('Loadout', '세팅'),
    whenEmpty: say('What the stage expects, or none', '스테이지의 기대 세팅 또는 없음'),
    when: WITH_BUILDS,
  },
} as const;

const drafting = {
  cards: {
    ...count,
    default: 0,
    label: say('Cards drafted beforehand', '미리 뽑은 카드 수'),
    when: unless('fight', 'draft', 'growth'),
  },
  picks: { ...count, min: 1, default: 19, label: say('Picks', '선택 횟수'), when: during('draft', 'growth') },
  deck: {
    ...named,
    input: 'card',
    max: 100,
    label: say('Cards held from the start', '처음부터 가진 카드'),
    whenEmpty: say('None', '없음'),
    when: unless('fight', 'draft', 'growth'),
  },
  policy: choice(say('The player picks', '카드 선택 방식'), WITH_CARDS, {
    random: say('At random', '무작위'),
    highest: say('The highest grade', '가장 높은 등급'),
    archetype: say('For an archetype', '아키타입 우선'),
    power: say('The most power at once', '즉시 전투력 우선'),
  }),
  archetype: {
    ...named,
    input: 'archetype',
    max: 1,
    label: say('Archetype sought', '노리는 아키타입'),
    whenEmpty: say('The one held most', '가장 많이 가진 것'),
    when: { ...WITH_CARDS, policy: ['archetype'] },
  },
  grades: {
    ...named,
    input: 'grade',
    label: say('Grades offered', '등장 등급'),
    whenEmpty: say('All', '전체'),
    when: WITH_CARDS,
  },
  buildSize: {
    ...count,
    min: 1,
    default: 5,
    label: say('Cards that make a build', '빌드 완성 기준 카드 수'),
    when: during('draft'),
  },
  synergy: choice(say('Card effects', '카드 효과 계산'), WITH_BUILDS, {
    played: say('Played out', '실제 발동'),
    linear: say('A linear sum of DPS and EHP', 'DPS·EHP 단순 합산'),
  }),
  depth: {
    ...count,
    min: 1,
    max: 5,
    default: 3,
    label: say('Effects in a row', '연쇄 발동 깊이'),
    help: say('At 1, no effect sets off another.', '1이면 효과가 다른 효과를 발동시키지 않습니다.'),
    when: WITH_BUILDS,
  },
  stacking: choice(say('Sources of growth', '성장 요소 중첩'), WITH_BUILDS, {
    add: say('Add up', '합연산'),
    multiply: say('Multiply', '곱연산'),
  }),
  benchSeconds: {
    kind: 'number',
    unit: 'seconds',
    min: 1,
    max: 600,
    default: 30,
    label: say('DPS is measured over', 'DPS 측정 시간'),
    when: during('growth', 'cards'),
  },
  deadLift: {
    ...chance,
    default: 0.03,
    label: say('A card is dead below a lift of', '사장 카드 기준(승률 기여)'),
    when: during('cards'),
  },
  dominantLift: {
    ...chance,
    default: 0.4,
    label: say('A card is dominant above a lift of', '과강 카드 기준(승률 기여)'),
    when: during('cards'),
  },
  mostRuns: {
    ...count,
    min: 1,
    max: 100_000,
    default: 1000,
    label: say('Most runs', '최대 런 수'),
    when: during('rewards'),
  },
} as const;

const rows = {
  frontRow: {
    ...count,
    default: 0,
    label: say('Monsters in the front row', '전열 몬스터 수'),
    help: say(
      'Those listed first stand there. 0 means all of them.',
      '나열된 순서대로 섭니다. 0이면 전부입니다.',
    ),
    when: during('node', 'growth'),
  },
  middleRow: {
    ...count,
    default: 2,
    label: say('Monsters in the middle row', '중열 몬스터 수'),
    help: say('The rest wait.', '나머지는 대기열입니다.'),
    when: during('node', 'growth'),
  },
  reach: choice(say('From the middle row', '중열에서 공격'), WITH_ROWS, {
    ranged: say('Ranged monsters attack', '원거리만 공격'),
    all: say('All attack', '모두 공격'),
    none: say('None attack', '공격하지 않음'),
  }),
  heroReach: choice(say('The hero reaches the middle row', '영웅의 중열 공격'), WITH_ROWS, {
    ranged: say('If ranged', '원거리일 때'),
    all: say('Always', '항상'),
    none: say('Never', '불가'),
  }),
  advance: choice(say('Rows move up', '대열 전진'), WITH_ROWS, {
    gap: say('Into each gap', '빈자리가 날 때마다'),
    row: say('When the front is empty', '전열이 비었을 때'),
  }),
} as const;

const fighting = {
  guard: {
    when: IN_FIGHTS,
    ...chance,
    label: say('Hits guarded', '터치 방어 비율'),
    help: say(
      'The share of incoming hits that the player meets with touch defence.',
      '받는 공격 중 플레이어가 터치 방어로 막는 비율입니다.',
    ),
  },
  guardReduction: {
    ...chance,
    when: IN_FIGHTS,
    default: 0.5,
    label: say('Guard reduction', '터치 방어 피해 감소'),
  },
  guardCooldown: {
    when: IN_FIGHTS,
    kind: 'number',
    label: say('Guard cooldown', '터치 방어 쿨타임'),
    unit: 'seconds',
    min: 0,
    default: 0,
  },
  defenceOrder: choice(say('Dodge and guard', '회피·방어 판정 순서'), IN_FIGHTS, {
    dodgeFirst: say('Dodge first', '회피 먼저'),
    guardFirst: say('Guard first: a dodge uses it up', '방어 먼저: 회피해도 소모'),
  }),
  targeting: choice(say('The hero attacks', '공격 순서'), IN_FIGHTS, {
    listed: say('In listed order', '나열된 순서'),
    weakest: say('Lowest HP first', '체력이 낮은 적부터'),
    strongest: say('Highest DPS first', 'DPS가 높은 적부터'),
    random: say('In random order', '무작위 순서'),
  }),
  monsterTargeting: choice(say('Monsters attack a party', '몬스터의 파티 공격 순서'), during('fight'), {
    listed: say('In listed order', '나열된 순서'),
    weakest: say('Lowest HP first', '체력이 낮은 영웅부터'),
    strongest: say('Highest DPS first', 'DPS가 높은 영웅부터'),
    random: say('In random order', '무작위 순서'),
    spread: say('Each blow at random', '공격마다 무작위'),
  }),
  firstHit: choice(say('First hit', '첫 공격'), IN_FIGHTS, {
    cooldown: say('After one cooldown', '쿨타임이 지난 뒤'),
    immediate: say('At once', '시작 즉시'),
    random: say('At a random moment', '무작위 시점'),
  }),
  ties: choice(say('At the same instant', '동시 공격'), IN_FIGHTS, {
    hero: say('The hero strikes first', '영웅이 먼저'),
    monsters: say('Monsters strike first', '몬스터가 먼저'),
  }),
  timeLimit: {
    when: IN_FIGHTS,
    kind: 'number',
    label: say('Time limit', '제한 시간'),
    unit: 'seconds',
    above: 0,
    max: 86_400,
    default: 1800,
  },
} as const;

const under = <Params extends Record<string, Param>>(group: Text, own: Params) =>
  Object.fromEntries(
    Object.entries(own).map(([name, param]) => [name, { ...param, group }]),
  ) as unknown as Params;

export const params = {
  ...what,
  ...under(say('Cards and growth', '카드와 성장'), drafting),
  ...under(say('Rules of a fight', '전투 규칙'), fighting),
  ...under(say('Rows', '대열'), rows),
  ...under(say('Formulas and levels', '수식과 레벨'), formulas),
} satisfies Record<string, Param>;
