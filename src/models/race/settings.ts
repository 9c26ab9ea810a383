import type { Field } from 'steelyard/model';

export const amount = { kind: 'number', min: 0 } as const;
export const share = { kind: 'number', unit: 'share', min: 0, max: 1 } as const;
export const multiplier = { ...amount, unit: 'multiplier', usualMax: 20 } as const;
/** A share of a racer's speed that is added to it. */
export const boost = { ...amount, unit: 'share', usualMax: 1 } as const;
const seconds = { ...amount, unit: 'seconds', usualMax: 60 } as const;

export const settings = {
  dt: {
    kind: 'number',
    above: 0,
    min: 0.001,
    max: 1,
    unit: 'seconds',
    default: 0.05,
    label: { en: 'Tick', ko: '틱 간격' },
  },
  maxSeconds: {
    kind: 'number',
    above: 0,
    max: 36000,
    usualMax: 7200,
    unit: 'seconds',
    default: 300,
    label: { en: 'Time limit', ko: '제한 시간' },
  },
  lapLength: { kind: 'number', above: 0, default: 17, label: { en: 'Lap length', ko: '한 바퀴 길이' } },
  globalSpeedMultiplier: {
    ...multiplier,
    usualMax: 50,
    above: 0,
    default: 2.5,
    label: { en: 'Overall speed', ko: '전체 속도 배율' },
  },
  hpSpeedCompress: {
    ...share,
    default: 0.85,
    label: { en: 'How far cruising speeds are evened out', ko: '순항 속도 압축' },
  },
  raceSpeedLerp: {
    kind: 'number',
    above: 0,
    default: 3,
    label: { en: 'Acceleration', ko: '속도 추종 계수' },
  },
  hpBase: { kind: 'number', above: 0, default: 50, label: { en: 'Base HP', ko: '기본 HP' } },
  hpPerEndurance: {
    ...amount,
    default: 3,
    label: { en: 'HP for each point of endurance', ko: '지구력 1당 HP' },
  },
  hpLapReference: {
    kind: 'number',
    above: 0,
    default: 3,
    label: { en: 'Laps beyond which HP grows', ko: 'HP 기준 바퀴 수' },
  },
  basicConsumptionRate: { ...amount, default: 0.5, label: { en: 'Least HP drain', ko: '최소 HP 소모율' } },
  boostHPDrainCoeff: {
    ...amount,
    default: 1.5,
    label: { en: 'Extra drain from boost', ko: '부스트 추가 소모 계수' },
  },
  leadPaceTaxRank: {
    ...amount,
    default: 2,
    label: { en: 'Places that pay the lead tax', ko: '선두 페이스 세금 순위' },
  },
  leadPaceTaxRate: { ...amount, default: 2.5, label: { en: 'Lead tax', ko: '선두 페이스 세금' } },
  leaderSpurtMinHP: { ...share, default: 0.3, label: { en: 'HP that a spurt needs', ko: '스퍼트 최소 HP' } },
  boostThreshold: {
    kind: 'number',
    above: 0,
    max: 0.99,
    unit: 'share',
    default: 0.4,
    label: { en: 'HP spent at peak boost', ko: '부스트 피크 소모 비율' },
  },
  powerAccelCoeff: {
    ...amount,
    default: 0.5,
    label: { en: 'Effect of power on the rise', ko: '파워 가속 계수' },
  },
  longRaceLateBoostAmp: {
    ...boost,
    default: 0.15,
    label: { en: 'Extra peak in long races', ko: '장거리 부스트 증폭' },
  },
  positioningLapEnd: {
    ...amount,
    default: 0.5,
    label: { en: 'Positioning ends, in laps', ko: '포지셔닝 종료(바퀴)' },
  },
  formationHoldLapEnd: {
    ...amount,
    default: 1,
    label: { en: 'Formation ends, in laps', ko: '대형 유지 종료(바퀴)' },
  },
  formationGapMin: {
    ...amount,
    default: 0.05,
    label: { en: 'Narrowest gap to the front group, in laps', ko: '상행 그룹과의 최소 간격(바퀴)' },
  },
  formationGapMax: {
    ...amount,
    default: 0.3,
    notBelow: 'formationGapMin',
    label: { en: 'Widest gap to the front group, in laps', ko: '상행 그룹과의 최대 간격(바퀴)' },
  },
  earlyBonusFadeEnd: {
    ...share,
    above: 0,
    default: 0.25,
    label: { en: 'Early bonus ends', ko: '초반 보너스 종료' },
  },
  formationPhaseEnd: {
    ...share,
    above: 0,
    default: 0.2,
    label: { en: 'Place correction ends', ko: '순위 보정 종료' },
  },
  formationCorrectionStrength: {
    ...share,
    default: 0.15,
    label: { en: 'Place correction', ko: '순위 보정 강도' },
  },
  universalSlipstreamRange: {
    ...share,
    above: 0,
    default: 0.08,
    label: { en: 'Slipstream range', ko: '슬립스트림 범위' },
  },
  universalSlipstreamBonus: {
    ...boost,
    default: 0.015,
    label: { en: 'Slipstream bonus', ko: '슬립스트림 보너스' },
  },
  slipstreamFadeTime: {
    ...seconds,
    above: 0,
    default: 2,
    label: { en: 'Slipstream fade', ko: '슬립스트림 전환 시간' },
  },
  cpMultiplier: {
    kind: 'number',
    above: 0,
    default: 10,
    label: { en: 'Calm points for each point of calm', ko: '침착 1당 CP' },
  },
  cpBasicDrain: { ...amount, default: 0.5, label: { en: 'Calm drain', ko: '기본 CP 소모' } },
  cpSlipstreamDrain: {
    ...amount,
    default: 2.5,
    label: { en: 'Calm drain in a slipstream', ko: '슬립스트림 CP 소모' },
  },
  cpWeakThreshold: {
    ...share,
    above: 0,
    default: 0.5,
    label: { en: 'Calm below which a racer weakens', ko: 'CP 약화 기준' },
  },
  cpMinEfficiency: {
    ...share,
    default: 0.5,
    label: { en: 'Slipstream with no calm left', ko: 'CP 소진 시 슬립스트림 효율' },
  },
  noiseFactor: { ...amount, default: 0.1, label: { en: 'Speed noise', ko: '속도 노이즈' } },
  cpLowNoiseMul: {
    ...multiplier,
    default: 2,
    label: { en: 'Noise with no calm left', ko: 'CP 소진 시 노이즈 배율' },
  },
  hpUnstableThreshold: {
    ...share,
    above: 0,
    default: 0.4,
    label: { en: 'HP below which noise grows', ko: 'HP 불안정 기준' },
  },
  hpLowNoiseMul: {
    ...multiplier,
    default: 2.5,
    label: { en: 'Noise with no HP left', ko: 'HP 소진 시 노이즈 배율' },
  },
  luckCheckInterval: {
    ...seconds,
    default: 3,
    label: { en: 'Time between luck rolls', ko: '행운 판정 간격' },
  },
  luckCritChance: {
    ...share,
    default: 0.005,
    label: { en: 'Burst chance for each point of luck', ko: '행운 1당 크리티컬 확률' },
  },
  luckCritBoost: { ...multiplier, default: 1.3, label: { en: 'Burst speed', ko: '크리티컬 속도 배율' } },
  luckCritDuration: { ...seconds, default: 1.5, label: { en: 'Burst length', ko: '크리티컬 지속 시간' } },
  luckDodgeChance: {
    ...share,
    default: 0.02,
    label: { en: 'Dodge chance for each point of luck', ko: '행운 1당 회피 확률' },
  },
  collisionSettlingTime: {
    ...seconds,
    default: 2,
    label: { en: 'Time before collisions start', ko: '충돌 유예 시간' },
  },
  collisionRange: { ...amount, default: 0.8, label: { en: 'Collision range', ko: '충돌 범위' } },
  collisionChance: { ...share, default: 0.8, label: { en: 'Collision chance', ko: '충돌 확률' } },
  collisionCooldown: {
    ...seconds,
    default: 2,
    label: { en: 'Collision cooldown of a pair', ko: '같은 상대와의 충돌 쿨타임' },
  },
  crowdThreshold: { ...amount, default: 3, label: { en: 'Racers that make a crowd', ko: '밀집 기준 인원' } },
  crowdDampen: {
    ...share,
    default: 0.5,
    label: { en: 'Collision chance in a crowd, as a factor', ko: '밀집 시 충돌 확률 배율' },
  },
  collisionBasePenalty: {
    ...share,
    default: 0.3,
    label: { en: 'Slow-down of the loser', ko: '충돌 패자 감속' },
  },
  winnerPenaltyDuration: {
    ...seconds,
    default: 0.3,
    label: { en: 'Winner’s slow-down lasts', ko: '승자 감속 시간' },
  },
  loserPenaltyDuration: {
    ...seconds,
    default: 0.5,
    label: { en: 'Loser’s slow-down lasts', ko: '패자 감속 시간' },
  },
  slingshotFactor: {
    ...boost,
    default: 0.02,
    label: { en: 'Slingshot for each point of bravery', ko: '용기 1당 슬링샷' },
  },
  slingshotMaxBoost: { ...boost, default: 0.4, label: { en: 'Largest slingshot', ko: '최대 슬링샷' } },
  slingshotDuration: { ...seconds, default: 1, label: { en: 'Slingshot length', ko: '슬링샷 지속 시간' } },
} as const satisfies Record<string, Field>;
