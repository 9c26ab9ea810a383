// The tables that a timeline can read. All are optional, and the fields that a binding feeds say how the game keeps time.
import type { Input, InputRow, Param } from '../model/fields.js';
import { say } from '../model/words.js';

/** A number that the game may not have. It is `''` where no column feeds it, or its cell is empty. */
const amount = { kind: 'number', min: 0, default: '', mayBeEmpty: true } as const;
const seconds = { ...amount, unit: 'seconds', usualMax: 300 } as const;
const moment = { ...seconds, usualMax: 3600 } as const;
const words = { kind: 'text', default: '' } as const;

const startSec = { ...moment, label: say('Start', '시작') } as const;
const atShare = {
  ...amount,
  unit: 'share',
  max: 1,
  label: say('Time, as a share of the stage', '시각(스테이지 길이에 대한 비율)'),
} as const;
const interval = { ...seconds, usualMax: 60, label: say('Time between spawns', '스폰 간격') } as const;
const rate = { ...amount, unit: 'perSecond', label: say('Enemies a second', '초당 적 수') } as const;
const enemyType = { ...words, rowOf: 'enemies', label: say('Enemy type', '적 종류') } as const;
const density = { ...amount, label: say('Count', '수량') } as const;

/** Who comes: one enemy, a list of them, the stage's roster by position, or rows of `mix`. */
const who = {
  enemyType,
  weights: { ...words, label: say('Weights of the listed enemies', '나열된 적의 가중치') },
  firstShare: {
    ...amount,
    unit: 'share',
    max: 1,
    label: say('Chance of the first listed enemy', '첫 번째 적이 나올 확률'),
    help: say(
      'Otherwise the enemy is drawn evenly from the whole list, the first included.',
      '그 외에는 첫 번째를 포함한 목록 전체에서 고르게 뽑습니다.',
    ),
  },
  mixId: { ...words, label: say('Id of its mix', '조합 ID') },
} as const;

const between = {
  kind: 'choice',
  default: 'linear',
  mayBeEmpty: true,
  label: say('Between keyframes', '키프레임 사이'),
  options: { linear: say('Changes gradually', '서서히 변함'), step: say('Holds', '유지') },
} as const;

export const timelineInputs = {
  stage: {
    optional: true,
    label: say('Stages', '스테이지'),
    fields: {
      durationSec: { ...moment, above: 0, label: say('Length', '길이') },
      roster: { ...words, label: say('Its enemies, in order', '등장하는 적(순서대로)') },
      waveIds: { ...words, label: say('Its waves, in order', '진행할 웨이브(순서대로)') },
      finalBoss: { ...words, label: say('Boss at the end', '마지막 보스') },
    },
  },
  phases: {
    optional: true,
    label: say('Phases', '페이즈'),
    fields: {
      name: { ...words, label: say('Name', '이름') },
      startSec,
      diffMult: {
        kind: 'number',
        unit: 'multiplier',
        usualMax: 50,
        above: 0,
        default: 1,
        label: say('Difficulty', '난이도 배율'),
      },
    },
  },
  waves: {
    optional: true,
    label: say('Waves', '웨이브'),
    fields: {
      number: { ...words, label: say('Wave number', '웨이브 번호') },
      name: { ...words, label: say('Name', '이름') },
      startSec,
      atShare,
      durationSec: { ...moment, label: say('Duration', '지속 시간') },
      fightSec: {
        ...seconds,
        label: say('Assumed fight after its last spawn', '마지막 스폰 뒤 전투 시간(가정)'),
      },
      pauseBefore: { ...seconds, label: say('Pause before it', '시작 전 대기') },
      pauseAfter: { ...seconds, label: say('Pause after it', '끝난 뒤 대기') },
      pauseOf: {
        kind: 'choice',
        default: 'own',
        label: say('Whose pause counts', '적용되는 대기 시간'),
        options: {
          own: say('Each wave’s own', '웨이브별 값'),
          first: say('The first wave’s, for all', '모두 첫 웨이브의 값'),
        },
      },
      order: {
        kind: 'choice',
        default: 'together',
        mayBeEmpty: true,
        label: say('Order of its groups', '그룹 순서'),
        options: {
          together: say('Side by side', '동시에'),
          sequential: say('One after another', '차례로'),
          alternating: say('Taking turns', '번갈아'),
          random: say('Shuffled', '무작위'),
        },
      },
      interval,
      groupIds: { ...words, label: say('Ids of its groups', '그룹 ID') },
      elites: { ...words, label: say('Elites', '엘리트') },
      bosses: { ...words, label: say('Bosses', '보스') },
    },
  },
  triggers: {
    optional: true,
    label: say('Spawns', '스폰'),
    fields: {
      triggerSec: { ...moment, label: say('Time', '시각') },
      atShare,
      ...who,
      listMeans: {
        kind: 'choice',
        default: 'mix',
        label: say('Of the listed enemies', '나열된 적 중에서'),
        options: {
          mix: say('One is drawn for each spawn', '스폰마다 하나를 뽑음'),
          each: say('Each one comes', '모두 나옴'),
        },
      },
      density,
      counts: { ...words, label: say('Counts of the listed enemies', '나열된 적의 수량') },
      blankCount: { ...amount, label: say('Count where its cell is empty', '빈 칸일 때의 수량') },
      batch: { ...amount, label: say('Enemies at a time', '한 번에 나오는 수') },
      repeats: { ...amount, label: say('Number of times', '반복 횟수') },
      interval,
      rate,
      durationSec: { ...moment, label: say('Duration', '지속 시간') },
      endSec: { ...moment, label: say('End', '종료') },
      firstSpawn: {
        kind: 'choice',
        default: 'atStart',
        label: say('First spawn', '첫 스폰'),
        options: {
          atStart: say('At once', '즉시'),
          afterInterval: say('After one interval', '한 간격 뒤'),
        },
      },
      wave: { ...words, label: say('Its wave', '소속 웨이브') },
    },
  },
  bosses: {
    optional: true,
    label: say('Bosses', '보스'),
    fields: { triggerSec: { ...moment, label: say('Time', '시각') }, atShare, enemyType, density },
  },
  rates: {
    optional: true,
    label: say('Keyframes of the spawn rate', '스폰 속도 키프레임'),
    fields: {
      startSec,
      atShare,
      rate,
      interval,
      batch: { ...amount, label: say('Enemies at a time', '한 번에 나오는 수') },
      between,
      ...who,
      streams: {
        kind: 'choice',
        default: 'one',
        label: say('A keyframe sets', '키프레임이 정하는 것'),
        options: {
          one: say('The rate of all enemies', '전체 적의 스폰 속도'),
          perEnemy: say('The rate of its own enemy', '해당 적의 스폰 속도'),
        },
      },
    },
  },
  mixKeys: {
    optional: true,
    label: say('Keyframes of the mix', '조합 키프레임'),
    fields: { startSec, atShare, between, ...who },
  },
  hpKeys: {
    optional: true,
    label: say('Keyframes of HP', '체력 키프레임'),
    fields: {
      startSec,
      atShare,
      between,
      factors: { ...words, label: say('HP factors', '체력 배율') },
      factorMeans: {
        kind: 'choice',
        default: 'times',
        label: say('A factor', '배율의 의미'),
        options: {
          times: say('Multiplies HP', '체력에 곱함'),
          bonus: say('Is added to 1 first', '1을 더한 뒤 곱함'),
        },
      },
    },
  },
  mix: {
    optional: true,
    label: say('Weighted mixes', '가중치 조합'),
    fields: {
      mixId: who.mixId,
      enemyType,
      weight: { kind: 'number', min: 0, default: 1, label: say('Weight', '가중치') },
    },
  },
  enemies: {
    optional: true,
    label: say('Enemies', '적'),
    fields: {
      id: { ...words, label: say('Name in the spawns', '스폰 테이블에서의 이름') },
      hp: { ...amount, mayBeEmpty: false, label: say('HP', '체력') },
      speed: { ...amount, label: say('Speed', '속도') },
      exp: { ...amount, label: say('EXP', '경험치') },
      gold: { ...amount, label: say('Gold', '골드') },
    },
  },
} as const satisfies Record<string, Input>;

/** In a table with a column of counts for each enemy, `triggers` has a field for each, as in `count.goblin`. */
export const COUNT_PREFIX = 'count.';

/**
 * A row may have several pairs of an enemy and its count. The pairs after the first feed `enemyType2` and `density2`,
 * and so on. For such a field, or for `count.goblin`, this gives the field of `triggers` that it is like.
 */
export const likeField = (field: string): 'enemyType' | 'density' | undefined =>
  field.startsWith(COUNT_PREFIX) ? 'density' : (/^(enemyType|density)\d+$/.exec(field)?.[1] as 'density');

export const timelineParams = {
  stage: { kind: 'rows', input: 'stage', max: 1, label: say('Stage', '스테이지') },
  lengthSec: {
    kind: 'number',
    unit: 'seconds',
    min: 0,
    default: 0,
    label: say('The stage stops at', '스테이지 종료 시각'),
    help: say(
      'With 0, it has the length that its table gives, or else lasts until its spawns end.',
      '0이면 테이블에 적힌 길이를 따르고, 그것도 없으면 스폰이 끝날 때까지입니다.',
    ),
  },
  tailSec: {
    kind: 'number',
    unit: 'seconds',
    min: 0,
    default: 0,
    label: say('Time after the last spawn', '마지막 스폰 뒤의 시간'),
    help: say(
      'A stage with no length goes on for this long, so that its last enemies can be fought.',
      '길이가 없는 스테이지는 마지막 적과 싸울 수 있도록 이 시간만큼 더 이어집니다.',
    ),
  },
  clearSec: {
    kind: 'number',
    unit: 'seconds',
    above: 0,
    default: 10,
    label: say('Time to kill each enemy', '처치 제한 시간'),
    help: say(
      'The damage needed to keep up is the HP that came within this time, divided by it. Batches that repeat count as an even flow.',
      '필요 DPS는 이 시간 동안 나온 체력을 이 시간으로 나눈 값입니다. 반복해서 나오는 적은 간격에 고르게 나누어 셉니다.',
    ),
  },
  playerDamage: {
    kind: 'formula',
    default: '0',
    label: say('The player’s damage a second', '플레이어 DPS'),
    variables: {
      seconds: say('Seconds since the start', '시작 후 경과한 초'),
      minutes: say('Minutes since the start', '시작 후 경과한 분'),
      wave: say('The number of the wave', '웨이브 번호'),
      exp: say('EXP of all enemies so far', '지금까지 나온 적의 경험치'),
      gold: say('Gold of all enemies so far', '지금까지 나온 적의 골드'),
    },
  },
} as const satisfies Record<string, Param>;

export type TimelineInput = keyof typeof timelineInputs;

/** A row of one of a timeline's inputs. It also has the fields that the model adds to that input. */
export type TimelineRow<Name extends TimelineInput> = InputRow<(typeof timelineInputs)[Name]['fields']>;
