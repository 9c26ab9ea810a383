import type { Input, InputRow, Param, Values } from 'steelyard/model';
import { starters } from './starters';

const seconds = { kind: 'number', unit: 'seconds', min: 0, usualMax: 300 } as const;
/** Counted from the start of the stage. */
const moment = { ...seconds, usualMax: 3600 } as const;
const share = { kind: 'number', unit: 'share', min: 0, max: 1 } as const;
const multiplier = { kind: 'number', unit: 'multiplier', usualMax: 50, above: 0, default: 1 } as const;
const words = { kind: 'text', default: '' } as const;
const optionalAmount = { kind: 'number', min: 0, default: 0, mayBeEmpty: true } as const;
const hp = {
  kind: 'number',
  above: 0,
  label: { en: 'HP', ko: '체력' },
  aliases: ['maxHp'],
} as const;
const damage = {
  kind: 'number',
  label: { en: 'Damage', ko: '피해' },
  aliases: ['attack'],
} as const;
const pace = {
  ...seconds,
  above: 0,
  min: 0.001,
  default: 1,
  usualMax: 60,
  aliases: ['cooldown', 'attackInterval'],
  inverseOf: ['attackSpeed'],
} as const;

export const inputs = {
  stage: {
    starter: starters.stage,
    label: { en: 'Stage mode', ko: '스테이지 모드' },
    aliases: ['stageMode', 'mode'],
    fields: {
      durationSec: {
        ...moment,
        above: 0,
        max: 36_000,
        label: { en: 'Length', ko: '길이' },
        aliases: ['duration', 'seconds', 'length'],
      },
    },
  },
  phases: {
    starter: starters.phases,
    label: { en: 'Phases', ko: '페이즈' },
    aliases: ['phase', 'difficultyPhase'],
    fields: {
      name: { kind: 'text', label: { en: 'Name', ko: '이름' }, aliases: ['phase', 'phaseName', '이름'] },
      startSec: {
        ...moment,
        label: { en: 'Start', ko: '시작' },
        aliases: ['start', 'startTime', 'time', '시작'],
      },
      diffMult: {
        ...multiplier,
        label: { en: 'Difficulty', ko: '난이도 배율' },
        aliases: ['difficultyMult', 'difficulty', '난이도'],
      },
      spawnIntervalMult: {
        ...multiplier,
        label: { en: 'Spawn interval', ko: '스폰 간격 배율' },
        aliases: ['spawnInterval', 'interval'],
      },
      maxEnemyCount: {
        kind: 'number',
        whole: true,
        min: 0,
        default: 30,
        label: { en: 'Enemy cap', ko: '최대 적 수' },
        aliases: ['maxEnemies', 'cap'],
      },
      bgmCue: { ...words, label: { en: 'Music cue', ko: '배경음 큐' }, aliases: ['bgm', 'music'] },
    },
  },
  triggers: {
    starter: starters.triggers,
    label: { en: 'Triggers', ko: '트리거' },
    aliases: ['trigger', 'waveTrigger', 'wave'],
    fields: {
      triggerSec: {
        ...moment,
        label: { en: 'Time', ko: '시각' },
        aliases: ['time', 'sec', 'seconds', '시간'],
      },
      enemyType: {
        kind: 'text',
        rowOf: 'enemies',
        label: { en: 'Enemy type', ko: '적 종류' },
        aliases: ['enemy', 'monster', 'type'],
      },
      density: {
        kind: 'number',
        min: 0,
        max: 100_000,
        label: { en: 'Density', ko: '밀도' },
        aliases: ['count', 'amount', '수량'],
      },
      isSpike: {
        kind: 'boolean',
        default: false,
        mayBeEmpty: true,
        label: { en: 'Spike', ko: '스파이크' },
        aliases: ['spike'],
      },
      eventEffect: { ...words, label: { en: 'Effect', ko: '이벤트 효과' }, aliases: ['effect'] },
      comms: { ...words, label: { en: 'Comms', ko: '통신' }, aliases: ['message', '대사'] },
      shake: {
        ...optionalAmount,
        label: { en: 'Shake', ko: '화면 흔들림' },
      },
    },
  },
  enemies: {
    starter: starters.enemies,
    label: { en: 'Enemies', ko: '적' },
    aliases: ['enemy', 'monster'],
    fields: {
      hp,
      damage: { ...damage, min: 0 },
      attackSec: { ...pace, label: { en: 'Time between hits', ko: '공격 간격' } },
      approachSec: {
        ...seconds,
        default: 0,
        label: { en: 'Approach time', ko: '접근 시간' },
        aliases: ['approach'],
      },
      exp: {
        kind: 'number',
        min: 0,
        default: 0,
        label: { en: 'EXP', ko: '경험치' },
        aliases: ['xp', '경험치'],
      },
      fillerWeight: {
        ...optionalAmount,
        label: { en: 'Weight among fillers', ko: '절차적 스폰 가중치' },
        aliases: ['weight'],
      },
      isBoss: {
        kind: 'boolean',
        default: false,
        mayBeEmpty: true,
        label: { en: 'Boss', ko: '보스' },
        aliases: ['boss'],
      },
      reward: {
        ...optionalAmount,
        label: { en: 'Permanent reward', ko: '영구 보상' },
      },
    },
  },
  player: {
    starter: starters.player,
    label: { en: 'Player', ko: '플레이어' },
    aliases: ['hero', 'ship'],
    fields: {
      hp,
      damage: { ...damage, above: 0 },
      attackSec: { ...pace, label: { en: 'Time between attacks', ko: '공격 간격' } },
      targets: {
        kind: 'number',
        whole: true,
        min: 1,
        default: 1,
        label: { en: 'Targets hit at once', ko: '동시 타격 수' },
      },
      recovery: {
        kind: 'number',
        min: 0,
        default: 0,
        label: { en: 'HP recovered a second', ko: '초당 회복량' },
        aliases: ['regen'],
      },
      buildSpread: { ...share, max: 0.99, default: 0, label: { en: 'Spread of builds', ko: '빌드 편차' } },
      evolutionLevel: {
        kind: 'number',
        whole: true,
        min: 1,
        default: 1,
        label: { en: 'Evolves at level', ko: '진화 레벨' },
      },
      evolutionDamageMult: { ...multiplier, label: { en: 'Damage once evolved', ko: '진화 피해 배율' } },
      evolutionTargets: {
        kind: 'number',
        whole: true,
        min: 0,
        default: 0,
        label: { en: 'Targets gained by evolving', ko: '진화 추가 타격 수' },
      },
    },
  },
  levels: {
    starter: starters.levels,
    label: { en: 'Levels', ko: '레벨' },
    aliases: ['level', 'playerLevel'],
    fields: {
      expToNext: {
        kind: 'number',
        above: 0,
        label: { en: 'EXP to the next level', ko: '다음 레벨까지 경험치' },
        aliases: ['exp', 'cost'],
      },
      damageMult: { ...multiplier, label: { en: 'Damage multiplier', ko: '피해 배율' } },
    },
  },
  director: {
    starter: starters.director,
    label: { en: 'Director', ko: '디렉터' },
    aliases: ['directorSetting', 'waveSetting'],
    settings: true,
    fields: {
      fps: {
        kind: 'number',
        whole: true,
        min: 1,
        max: 1000,
        default: 60,
        label: { en: 'Frames a second', ko: '초당 프레임' },
      },
      hardCap: {
        kind: 'number',
        whole: true,
        min: 1,
        max: 10_000,
        default: 30,
        label: { en: 'Hard cap', ko: '하드 캡' },
        aliases: ['MAX_ENEMIES_HARD_CAP'],
      },
      swarmBatch: {
        kind: 'number',
        whole: true,
        min: 1,
        default: 6,
        label: { en: 'Swarm batch', ko: '스웜 배치 크기' },
        aliases: ['MAX_SWARM_BATCH'],
      },
      swarmGapFrames: {
        kind: 'number',
        whole: true,
        min: 1,
        default: 3,
        label: { en: 'Frames between batches', ko: '배치 간격(프레임)' },
        aliases: ['SWARM_SPAWN_GAP'],
      },
      boostSec: {
        ...seconds,
        default: 30,
        label: { en: 'EXP boost before a spike', ko: '스파이크 전 경험치 부스트' },
        aliases: ['EXP_BOOST_SEC'],
      },
      fillerSec: {
        ...seconds,
        above: 0,
        default: 2,
        label: { en: 'Base filler interval', ko: '기본 스폰 간격' },
        aliases: ['BASE_SPAWN_SEC'],
      },
      unitsPerDensity: {
        kind: 'number',
        above: 0,
        default: 1,
        label: { en: 'Enemies for each point of density', ko: '밀도 1당 적 수' },
      },
    },
  },
} as const satisfies Record<string, Input>;

const { phases, director } = inputs;

export const params = {
  stage: { kind: 'rows', input: 'stage', max: 1, label: inputs.stage.label },
  player: { kind: 'rows', input: 'player', max: 1, label: inputs.player.label },
  avoid: { ...share, default: 0.7, label: { en: 'Hits avoided', ko: '회피하는 공격' } },
  collect: { ...share, default: 0.8, label: { en: 'Gems collected', ko: '획득하는 젬' } },
  expBoost: {
    kind: 'number',
    unit: 'multiplier',
    min: 0,
    default: 2,
    label: { en: 'EXP multiplier before a spike', ko: '스파이크 전 경험치 배율' },
  },
  boostsStack: {
    kind: 'boolean',
    default: false,
    label: { en: 'Overlapping boosts multiply', ko: '겹친 부스트를 곱함' },
  },
  overflow: {
    kind: 'choice',
    default: 'wait',
    label: { en: 'Scripted spawns over the cap', ko: '캡을 넘는 스크립트 스폰' },
    options: {
      wait: { en: 'Wait in the queue', ko: '큐에서 대기' },
      drop: { en: 'Are dropped', ko: '버림' },
    },
  },
  spikeSec: {
    ...seconds,
    default: 45,
    label: { en: 'Deaths count towards a spike for', ko: '스파이크 사망 집계 시간' },
  },
  filler: {
    kind: 'formula',
    default: 'fillerSec * spawnIntervalMult / diffMult',
    label: { en: 'Seconds between fillers', ko: '절차적 스폰 간격(초)' },
    variables: {
      fillerSec: director.fields.fillerSec.label,
      spawnIntervalMult: phases.fields.spawnIntervalMult.label,
      diffMult: phases.fields.diffMult.label,
      maxEnemyCount: phases.fields.maxEnemyCount.label,
    },
  },
  tension: {
    kind: 'formula',
    default: 'diffMult + densityFactor',
    label: { en: 'Tension', ko: '긴장도' },
    variables: {
      diffMult: phases.fields.diffMult.label,
      densityFactor: { en: 'Enemies alive, over the hard cap', ko: '살아 있는 적 수 ÷ 하드 캡' },
      backlog: { en: 'Scripted spawns waiting', ko: '대기 중인 스크립트 스폰' },
      hpShare: { en: "The player's share of full HP", ko: '플레이어의 남은 체력 비율' },
    },
  },
} as const satisfies Record<string, Param>;

export type Rows = {
  readonly [Name in keyof typeof inputs]: readonly InputRow<(typeof inputs)[Name]['fields']>[];
};
export type Settings = Values<typeof params>;
export type Director = Rows['director'][number];
export type PlayerRow = Rows['player'][number];
