import { say, type Input, type Param, type Setup, type Values } from 'steelyard/model';
import { amount, boost, multiplier, numeric, settings, share } from './settings';
import { STYLES } from './starters';

const trait = { kind: 'boolean', default: false, mayBeEmpty: true } as const;
const zone = { ...share, default: 1, mayBeEmpty: true } as const;
const exponent = { kind: 'number', above: 0, max: 20, default: 1 } as const;
const stat = { ...amount, default: 20 } as const;

export const inputs = {
  types: {
    label: say('Running styles', '주행 타입'),
    aliases: ['raceType', 'runningStyle', 'style'],
    starter: { name: 'RaceTypes', key: 'type', rows: STYLES },
    fields: {
      group: {
        kind: 'choice',
        options: { front: say('Front', '상행'), rear: say('Rear', '하행') },
        default: 'front',
        label: say('Group in formation', '대형 그룹'),
      },
      alwaysSprints: { ...trait, label: say('Always sprints', '항상 스프린트') },
      ignoresRank: { ...trait, label: say('Ignores its place', '순위 무시') },
      growsInLongRaces: { ...trait, label: say('Grows in long races', '장거리 성장') },
      spurtNeedsHP: {
        ...trait,
        label: say('Spurt needs HP, in the one-lap logic', '1바퀴 로직에서 스퍼트에 HP 필요'),
      },
      heldBackLike: {
        kind: 'text',
        rowOf: 'types',
        default: '',
        label: say('Held back like', '강제 보존 기준 타입'),
        help: say(
          'The type whose saving rate it takes when it strays into the front half. Leave it empty for its own.',
          '상위 절반에 들어갔을 때 따를 보존 소모율의 타입. 비우면 자신의 값입니다.',
        ),
      },
      spurtStart: numeric(share, 0, 'Last share of the race that is a spurt', '스퍼트 구간(남은 비율)'),
      activeRate: { ...amount, label: say('Sprinting rate', '스프린트 소모율') },
      inZoneRate: { ...amount, label: say('Saving rate', '보존 소모율'), aliases: ['baseRate'] },
      outZoneRate: {
        ...amount,
        default: 0,
        mayBeEmpty: true,
        label: say('Chasing rate', '추격 소모율'),
        help: say('With none, it goes on saving.', '값이 없으면 계속 보존합니다.'),
      },
      targetZone: { ...zone, label: say('Places that it is content with', '목표 순위 구간') },
      posTarget: { ...zone, label: say('Places that it wants at the start', '포지셔닝 목표 구간') },
      peakBoost: { ...boost, label: say('Peak boost', '부스트 피크') },
      accelExp: { ...exponent, label: say('Rise of the boost', '부스트 상승 지수') },
      decelExp: { ...exponent, label: say('Fall of the boost', '부스트 하강 지수') },
      exhaustionFloor: numeric({ ...share, min: -1 }, 0, 'Boost when exhausted', '탈진 시 부스트'),
      earlyBonus: numeric(boost, 0, 'Early bonus', '초반 보너스'),
      formationTarget: numeric(share, 0.5, 'Place that the opening pulls it to', '초반 목표 순위 비율'),
      slipstreamMult: numeric(multiplier, 1, 'Slipstream factor', '슬립스트림 배율'),
    },
  },
  racers: {
    label: say('Racers', '레이서'),
    aliases: ['character', 'runner', 'horse'],
    starter: { name: 'Racers', key: 'name', rows: STYLES.map(({ type }) => ({ name: `${type}1`, type })) },
    fields: {
      type: { kind: 'text', rowOf: 'types', label: say('Running style', '주행 타입'), aliases: ['style'] },
      speed: { ...stat, label: say('Speed', '속도') },
      power: { ...stat, above: 0, label: say('Power', '파워') },
      brave: { ...stat, label: say('Bravery', '용기') },
      calm: { ...stat, above: 0, label: say('Calm', '침착') },
      endurance: { ...stat, label: say('Endurance', '지구력') },
      luck: { ...stat, label: say('Luck', '행운') },
    },
  },
  settings: {
    label: say('Race settings', '레이스 설정'),
    aliases: ['raceSetting', 'gameSetting'],
    starter: { name: 'RaceSettings', key: 'name', rows: [] },
    settings: true,
    fields: settings,
  },
} as const satisfies Record<string, Input>;

export const params = {
  laps: { kind: 'number', whole: true, min: 1, max: 1000, default: 4, label: say('Laps', '바퀴 수') },
  field: {
    kind: 'number',
    whole: true,
    min: 1,
    max: 1000,
    default: 12,
    label: say('Racers in a race', '출전 인원'),
    help: say(
      'Fewer than the table has are drawn at random. With more, its racers start several times.',
      '테이블보다 적으면 무작위로 뽑고, 많으면 같은 레이서가 여러 번 출전합니다.',
    ),
  },
  collisions: { kind: 'boolean', default: true, label: say('Collisions', '충돌') },
  strategy: {
    kind: 'boolean',
    default: true,
    label: say('Strategy phases', '전략 페이즈'),
    help: say(
      'Without them, the one-lap logic is used at every distance.',
      '끄면 모든 거리에서 1바퀴 로직을 사용합니다.',
    ),
  },
} as const satisfies Record<string, Param>;

export type Inputs = Setup<typeof inputs, typeof params>['inputs'];
export type Settings = Inputs['settings'][number];
export type Params = Values<typeof params>;
