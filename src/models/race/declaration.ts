import type { Input, InputRow, Param, Values } from 'steelyard/model';
import { amount, boost, multiplier, settings, share } from './settings';
import { STYLES } from './starters';

const trait = { kind: 'boolean', default: false, mayBeEmpty: true } as const;
const zone = { ...share, default: 1, mayBeEmpty: true } as const;
const exponent = { kind: 'number', above: 0, max: 20, default: 1 } as const;
const stat = { ...amount, default: 20 } as const;

export const inputs = {
  types: {
    label: { en: 'Running styles', ko: '주행 타입' },
    aliases: ['raceType', 'runningStyle', 'style'],
    starter: { name: 'RaceTypes', key: 'type', rows: STYLES },
    fields: {
      group: {
        kind: 'choice',
        options: { front: { en: 'Front', ko: '상행' }, rear: { en: 'Rear', ko: '하행' } },
        default: 'front',
        label: { en: 'Group in formation', ko: '대형 그룹' },
      },
      alwaysSprints: { ...trait, label: { en: 'Always sprints', ko: '항상 스프린트' } },
      ignoresRank: { ...trait, label: { en: 'Ignores its place', ko: '순위 무시' } },
      growsInLongRaces: { ...trait, label: { en: 'Grows in long races', ko: '장거리 성장' } },
      spurtNeedsHP: {
        ...trait,
        label: { en: 'Spurt needs HP, in the one-lap logic', ko: '1바퀴 로직에서 스퍼트에 HP 필요' },
      },
      heldBackLike: {
        kind: 'text',
        rowOf: 'types',
        default: '',
        label: { en: 'Held back like', ko: '강제 보존 기준 타입' },
        help: {
          en: 'The type whose saving rate it takes when it strays into the front half. Leave it empty for its own.',
          ko: '상위 절반에 들어갔을 때 따를 보존 소모율의 타입. 비우면 자신의 값입니다.',
        },
      },
      spurtStart: {
        ...share,
        default: 0,
        label: { en: 'Last share of the race that is a spurt', ko: '스퍼트 구간(남은 비율)' },
      },
      activeRate: { ...amount, label: { en: 'Sprinting rate', ko: '스프린트 소모율' } },
      inZoneRate: { ...amount, label: { en: 'Saving rate', ko: '보존 소모율' }, aliases: ['baseRate'] },
      outZoneRate: {
        ...amount,
        default: 0,
        mayBeEmpty: true,
        label: { en: 'Chasing rate', ko: '추격 소모율' },
        help: { en: 'With none, it goes on saving.', ko: '값이 없으면 계속 보존합니다.' },
      },
      targetZone: { ...zone, label: { en: 'Places that it is content with', ko: '목표 순위 구간' } },
      posTarget: { ...zone, label: { en: 'Places that it wants at the start', ko: '포지셔닝 목표 구간' } },
      peakBoost: { ...boost, label: { en: 'Peak boost', ko: '부스트 피크' } },
      accelExp: { ...exponent, label: { en: 'Rise of the boost', ko: '부스트 상승 지수' } },
      decelExp: { ...exponent, label: { en: 'Fall of the boost', ko: '부스트 하강 지수' } },
      exhaustionFloor: {
        ...share,
        min: -1,
        default: 0,
        label: { en: 'Boost when exhausted', ko: '탈진 시 부스트' },
      },
      earlyBonus: { ...boost, default: 0, label: { en: 'Early bonus', ko: '초반 보너스' } },
      formationTarget: {
        ...share,
        default: 0.5,
        label: { en: 'Place that the opening pulls it to', ko: '초반 목표 순위 비율' },
      },
      slipstreamMult: {
        ...multiplier,
        default: 1,
        label: { en: 'Slipstream factor', ko: '슬립스트림 배율' },
      },
    },
  },
  racers: {
    label: { en: 'Racers', ko: '레이서' },
    aliases: ['character', 'runner', 'horse'],
    starter: { name: 'Racers', key: 'name', rows: STYLES.map(({ type }) => ({ name: `${type}1`, type })) },
    fields: {
      type: {
        kind: 'text',
        rowOf: 'types',
        label: { en: 'Running style', ko: '주행 타입' },
        aliases: ['style'],
      },
      speed: { ...stat, label: { en: 'Speed', ko: '속도' } },
      power: { ...stat, above: 0, label: { en: 'Power', ko: '파워' } },
      brave: { ...stat, label: { en: 'Bravery', ko: '용기' } },
      calm: { ...stat, above: 0, label: { en: 'Calm', ko: '침착' } },
      endurance: { ...stat, label: { en: 'Endurance', ko: '지구력' } },
      luck: { ...stat, label: { en: 'Luck', ko: '행운' } },
    },
  },
  settings: {
    label: { en: 'Race settings', ko: '레이스 설정' },
    aliases: ['raceSetting', 'gameSetting'],
    starter: { name: 'RaceSettings', key: 'name', rows: [] },
    settings: true,
    fields: settings,
  },
} as const satisfies Record<string, Input>;

export const params = {
  laps: { kind: 'number', whole: true, min: 1, max: 1000, default: 4, label: { en: 'Laps', ko: '바퀴 수' } },
  field: {
    kind: 'number',
    whole: true,
    min: 1,
    max: 1000,
    default: 12,
    label: { en: 'Racers in a race', ko: '출전 인원' },
    help: {
      en: 'Fewer than the table has are drawn at random. With more, its racers start several times.',
      ko: '테이블보다 적으면 무작위로 뽑고, 많으면 같은 레이서가 여러 번 출전합니다.',
    },
  },
  collisions: { kind: 'boolean', default: true, label: { en: 'Collisions', ko: '충돌' } },
  strategy: {
    kind: 'boolean',
    default: true,
    label: { en: 'Strategy phases', ko: '전략 페이즈' },
    help: {
      en: 'Without them, the one-lap logic is used at every distance.',
      ko: '끄면 모든 거리에서 1바퀴 로직을 사용합니다.',
    },
  },
} as const satisfies Record<string, Param>;

export type Inputs = { [Name in keyof typeof inputs]: readonly InputRow<(typeof inputs)[Name]['fields']>[] };
export type Settings = Inputs['settings'][number];
export type Params = Values<typeof params>;
