import { say, timelineInputs, type Input, type Param, type Setup, type Values } from 'steelyard/model';
import { starters } from './starters';

const seconds = { kind: 'number', unit: 'seconds', min: 0, usualMax: 300 } as const;
const share = { kind: 'number', unit: 'share', min: 0, max: 1 } as const;
const multiplier = { kind: 'number', unit: 'multiplier', usualMax: 50, above: 0, default: 1 } as const;
const words = { kind: 'text', default: '' } as const;
const flag = { kind: 'boolean', default: false, mayBeEmpty: true } as const;
const amount = { kind: 'number', min: 0 } as const;
const optionalAmount = { ...amount, default: 0, mayBeEmpty: true } as const;
const positive = { kind: 'number', above: 0 } as const;
const whole = { ...amount, whole: true } as const;
const count = { ...whole, min: 1 } as const;
const hp = { ...positive, label: say('HP', '체력'), aliases: ['maxHp'] } as const;
const damage = { kind: 'number', label: say('Damage', '피해'), aliases: ['attack'] } as const;
const pace = {
  ...seconds,
  above: 0,
  min: 0.001,
  default: 1,
  usualMax: 60,
  aliases: ['cooldown', 'attackInterval'],
  inverseOf: ['attackSpeed'],
} as const;

// A timeline's own fields are declared again only to give them the names by which their columns are found.
const { stage, phases: basePhases, triggers } = timelineInputs;

export const inputs = {
  stage: {
    optional: true,
    starter: starters.stage,
    label: say('Stage mode', '스테이지 모드'),
    aliases: ['stageMode', 'mode'],
    fields: {
      durationSec: { ...stage.fields.durationSec, aliases: ['duration', 'seconds', 'length'] },
    },
  },
  phases: {
    optional: true,
    starter: starters.phases,
    label: say('Phases', '페이즈'),
    aliases: ['phase', 'difficultyPhase'],
    fields: {
      name: { ...basePhases.fields.name, aliases: ['phase', 'phaseName', '이름'] },
      startSec: { ...basePhases.fields.startSec, aliases: ['start', 'startTime', 'time', '시작'] },
      diffMult: { ...basePhases.fields.diffMult, aliases: ['difficultyMult', 'difficulty', '난이도'] },
      spawnIntervalMult: {
        ...multiplier,
        label: say('Spawn interval', '스폰 간격 배율'),
        aliases: ['spawnInterval', 'interval'],
      },
      maxEnemyCount: {
        ...whole,
        default: 30,
        label: say('Enemy cap', '최대 적 수'),
        aliases: ['maxEnemies', 'cap'],
      },
      bgmCue: { ...words, label: say('Music cue', '배경음 큐'), aliases: ['bgm', 'music'] },
    },
  },
  triggers: {
    optional: true,
    starter: starters.triggers,
    label: say('Triggers', '트리거'),
    aliases: ['trigger', 'waveTrigger', 'wave'],
    fields: {
      triggerSec: { ...triggers.fields.triggerSec, aliases: ['time', 'sec', 'seconds', '시간'] },
      enemyType: { ...triggers.fields.enemyType, aliases: ['enemy', 'monster', 'type'] },
      density: {
        ...triggers.fields.density,
        label: say('Density', '밀도'),
        aliases: ['count', 'amount', '수량'],
      },
      isSpike: { ...flag, label: say('Spike', '스파이크'), aliases: ['spike'] },
      eventEffect: { ...words, label: say('Effect', '이벤트 효과'), aliases: ['effect'] },
      comms: { ...words, label: say('Comms', '통신'), aliases: ['message', '대사'] },
      shake: { ...optionalAmount, label: say('Shake', '화면 흔들림') },
    },
  },
  enemies: {
    starter: starters.enemies,
    label: say('Enemies', '적'),
    aliases: ['enemy', 'monster'],
    fields: {
      hp,
      damage: { ...damage, min: 0 },
      attackSec: { ...pace, label: say('Time between hits', '공격 간격') },
      approachSec: {
        ...seconds,
        default: 0,
        label: say('Approach time', '접근 시간'),
        aliases: ['approach'],
      },
      exp: { ...amount, default: 0, label: say('EXP', '경험치'), aliases: ['xp', '경험치'] },
      fillerWeight: {
        ...optionalAmount,
        label: say('Weight among fillers', '절차적 스폰 가중치'),
        aliases: ['weight'],
      },
      isBoss: { ...flag, label: say('Boss', '보스'), aliases: ['boss'] },
      reward: { ...optionalAmount, label: say('Permanent reward', '영구 보상') },
    },
  },
  player: {
    starter: starters.player,
    label: say('Player', '플레이어'),
    aliases: ['hero', 'ship'],
    fields: {
      hp,
      damage: { ...damage, above: 0 },
      attackSec: { ...pace, label: say('Time between attacks', '공격 간격') },
      targets: { ...count, default: 1, label: say('Targets hit at once', '동시 타격 수') },
      recovery: {
        ...amount,
        default: 0,
        label: say('HP recovered a second', '초당 회복량'),
        aliases: ['regen'],
      },
      buildSpread: { ...share, max: 0.99, default: 0, label: say('Spread of builds', '빌드 편차') },
      evolutionLevel: { ...count, default: 1, label: say('Evolves at level', '진화 레벨') },
      evolutionDamageMult: { ...multiplier, label: say('Damage once evolved', '진화 피해 배율') },
      evolutionTargets: {
        ...whole,
        default: 0,
        label: say('Targets gained by evolving', '진화 추가 타격 수'),
      },
    },
  },
  levels: {
    starter: starters.levels,
    label: say('Levels', '레벨'),
    aliases: ['level', 'playerLevel'],
    fields: {
      expToNext: {
        ...positive,
        label: say('EXP to the next level', '다음 레벨까지 경험치'),
        aliases: ['exp', 'cost'],
      },
      damageMult: { ...multiplier, label: say('Damage multiplier', '피해 배율') },
    },
  },
  director: {
    optional: true,
    starter: starters.director,
    label: say('Director', '디렉터'),
    aliases: ['directorSetting', 'waveSetting'],
    settings: true,
    fields: {
      fps: { ...count, max: 1000, default: 60, label: say('Frames a second', '초당 프레임') },
      hardCap: {
        ...count,
        max: 10_000,
        default: '',
        label: say('Hard cap', '하드 캡'),
        aliases: ['MAX_ENEMIES_HARD_CAP'],
      },
      swarmBatch: {
        ...count,
        default: 6,
        label: say('Swarm batch', '스웜 배치 크기'),
        aliases: ['MAX_SWARM_BATCH'],
      },
      swarmGapFrames: {
        ...count,
        default: 3,
        label: say('Frames between batches', '배치 간격(프레임)'),
        aliases: ['SWARM_SPAWN_GAP'],
      },
      boostSec: {
        ...seconds,
        default: 30,
        label: say('EXP boost before a spike', '스파이크 전 경험치 부스트'),
        aliases: ['EXP_BOOST_SEC'],
      },
      fillerSec: {
        ...seconds,
        above: 0,
        default: 2,
        label: say('Base filler interval', '기본 스폰 간격'),
        aliases: ['BASE_SPAWN_SEC'],
      },
      unitsPerDensity: {
        ...positive,
        default: 1,
        label: say('Enemies for each point of density', '밀도 1당 적 수'),
      },
    },
  },
} as const satisfies Record<string, Input>;

const { phases, director } = inputs;

export const params = {
  stage: { kind: 'rows', input: 'stage', max: 1, label: inputs.stage.label },
  player: { kind: 'rows', input: 'player', max: 1, label: inputs.player.label },
  avoid: { ...share, default: 0.7, label: say('Hits avoided', '회피하는 공격') },
  collect: { ...share, default: 0.8, label: say('Gems collected', '획득하는 젬') },
  expBoost: {
    ...amount,
    unit: 'multiplier',
    default: 2,
    label: say('EXP multiplier before a spike', '스파이크 전 경험치 배율'),
  },
  boostsStack: {
    kind: 'boolean',
    default: false,
    label: say('Overlapping boosts multiply', '겹친 부스트를 곱함'),
  },
  overflow: {
    kind: 'choice',
    default: 'wait',
    label: say('Scripted spawns over the cap', '캡을 넘는 스크립트 스폰'),
    options: { wait: say('Wait in the queue', '큐에서 대기'), drop: say('Are dropped', '버림') },
  },
  spikeSec: {
    ...seconds,
    default: 45,
    label: say('Deaths count towards a spike for', '스파이크 사망 집계 시간'),
  },
  filler: {
    kind: 'formula',
    default: 'fillerSec * spawnIntervalMult / diffMult',
    label: say('Seconds between fillers', '절차적 스폰 간격(초)'),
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
    label: say('Tension', '긴장도'),
    variables: {
      diffMult: phases.fields.diffMult.label,
      densityFactor: say('Enemies alive, over the hard cap', '살아 있는 적 수 ÷ 하드 캡'),
      backlog: say('Scripted spawns waiting', '대기 중인 스크립트 스폰'),
      hpShare: say("The player's share of full HP", '플레이어의 남은 체력 비율'),
    },
  },
} as const satisfies Record<string, Param>;

export type Inputs = Setup<typeof inputs, typeof params>['inputs'];
export type Params = Values<typeof params>;
export type Enemy = Inputs['enemies'][number];
/** `hardCap` is Infinity where there is no cap. */
export type Director = Omit<Inputs['director'][number], 'key' | 'hardCap' | 'unitsPerDensity'> & {
  hardCap: number;
};
export type PlayerRow = Inputs['player'][number];
