import { say, type Field, type NumberField } from 'steelyard/model';

export const amount = { kind: 'number', min: 0 } as const;
export const share = { kind: 'number', unit: 'share', min: 0, max: 1 } as const;
export const multiplier = { ...amount, unit: 'multiplier', usualMax: 20 } as const;
/** A share of a racer's speed that is added to it. */
export const boost = { ...amount, unit: 'share', usualMax: 1 } as const;
const seconds = { ...amount, unit: 'seconds', usualMax: 60 } as const;
const positive = { kind: 'number', above: 0 } as const;
const positiveShare = { ...share, above: 0 } as const;

/** A number field of this kind, with its default and its label. */
export const numeric = (kind: Omit<NumberField, 'label'>, value: number, en: string, ko: string) => ({
  ...kind,
  default: value,
  label: say(en, ko),
});

export const settings = {
  dt: numeric({ ...positive, min: 0.001, max: 1, unit: 'seconds' }, 0.05, 'Tick', '틱 간격'),
  maxSeconds: numeric(
    { ...positive, max: 36000, usualMax: 7200, unit: 'seconds' },
    300,
    'Time limit',
    '제한 시간',
  ),
  lapLength: numeric(positive, 17, 'Lap length', '한 바퀴 길이'),
  globalSpeedMultiplier: numeric(
    { ...multiplier, usualMax: 50, above: 0 },
    2.5,
    'Overall speed',
    '전체 속도 배율',
  ),
  hpSpeedCompress: numeric(share, 0.85, 'How far cruising speeds are evened out', '순항 속도 압축'),
  raceSpeedLerp: numeric(positive, 3, 'Acceleration', '속도 추종 계수'),
  hpBase: numeric(positive, 50, 'Base HP', '기본 HP'),
  hpPerEndurance: numeric(amount, 3, 'HP for each point of endurance', '지구력 1당 HP'),
  hpLapReference: numeric(positive, 3, 'Laps beyond which HP grows', 'HP 기준 바퀴 수'),
  basicConsumptionRate: numeric(amount, 0.5, 'Least HP drain', '최소 HP 소모율'),
  boostHPDrainCoeff: numeric(amount, 1.5, 'Extra drain from boost', '부스트 추가 소모 계수'),
  leadPaceTaxRank: numeric(amount, 2, 'Places that pay the lead tax', '선두 페이스 세금 순위'),
  leadPaceTaxRate: numeric(amount, 2.5, 'Lead tax', '선두 페이스 세금'),
  leaderSpurtMinHP: numeric(share, 0.3, 'HP that a spurt needs', '스퍼트 최소 HP'),
  boostThreshold: numeric(
    { ...positive, max: 0.99, unit: 'share' },
    0.4,
    'HP spent at peak boost',
    '부스트 피크 소모 비율',
  ),
  powerAccelCoeff: numeric(amount, 0.5, 'Effect of power on the rise', '파워 가속 계수'),
  longRaceLateBoostAmp: numeric(boost, 0.15, 'Extra peak in long races', '장거리 부스트 증폭'),
  positioningLapEnd: numeric(amount, 0.5, 'Positioning ends, in laps', '포지셔닝 종료(바퀴)'),
  formationHoldLapEnd: numeric(amount, 1, 'Formation ends, in laps', '대형 유지 종료(바퀴)'),
  formationGapMin: numeric(
    amount,
    0.05,
    'Narrowest gap to the front group, in laps',
    '상행 그룹과의 최소 간격(바퀴)',
  ),
  formationGapMax: numeric(
    { ...amount, notBelow: 'formationGapMin' },
    0.3,
    'Widest gap to the front group, in laps',
    '상행 그룹과의 최대 간격(바퀴)',
  ),
  earlyBonusFadeEnd: numeric(positiveShare, 0.25, 'Early bonus ends', '초반 보너스 종료'),
  formationPhaseEnd: numeric(positiveShare, 0.2, 'Place correction ends', '순위 보정 종료'),
  formationCorrectionStrength: numeric(share, 0.15, 'Place correction', '순위 보정 강도'),
  universalSlipstreamRange: numeric(positiveShare, 0.08, 'Slipstream range', '슬립스트림 범위'),
  universalSlipstreamBonus: numeric(boost, 0.015, 'Slipstream bonus', '슬립스트림 보너스'),
  slipstreamFadeTime: numeric({ ...seconds, above: 0 }, 2, 'Slipstream fade', '슬립스트림 전환 시간'),
  cpMultiplier: numeric(positive, 10, 'Calm points for each point of calm', '침착 1당 CP'),
  cpBasicDrain: numeric(amount, 0.5, 'Calm drain', '기본 CP 소모'),
  cpSlipstreamDrain: numeric(amount, 2.5, 'Calm drain in a slipstream', '슬립스트림 CP 소모'),
  cpWeakThreshold: numeric(positiveShare, 0.5, 'Calm below which a racer weakens', 'CP 약화 기준'),
  cpMinEfficiency: numeric(share, 0.5, 'Slipstream with no calm left', 'CP 소진 시 슬립스트림 효율'),
  noiseFactor: numeric(amount, 0.1, 'Speed noise', '속도 노이즈'),
  cpLowNoiseMul: numeric(multiplier, 2, 'Noise with no calm left', 'CP 소진 시 노이즈 배율'),
  hpUnstableThreshold: numeric(positiveShare, 0.4, 'HP below which noise grows', 'HP 불안정 기준'),
  hpLowNoiseMul: numeric(multiplier, 2.5, 'Noise with no HP left', 'HP 소진 시 노이즈 배율'),
  luckCheckInterval: numeric(seconds, 3, 'Time between luck rolls', '행운 판정 간격'),
  luckCritChance: numeric(share, 0.005, 'Burst chance for each point of luck', '행운 1당 크리티컬 확률'),
  luckCritBoost: numeric(multiplier, 1.3, 'Burst speed', '크리티컬 속도 배율'),
  luckCritDuration: numeric(seconds, 1.5, 'Burst length', '크리티컬 지속 시간'),
  luckDodgeChance: numeric(share, 0.02, 'Dodge chance for each point of luck', '행운 1당 회피 확률'),
  collisionSettlingTime: numeric(seconds, 2, 'Time before collisions start', '충돌 유예 시간'),
  collisionRange: numeric(amount, 0.8, 'Collision range', '충돌 범위'),
  collisionChance: numeric(share, 0.8, 'Collision chance', '충돌 확률'),
  collisionCooldown: numeric(seconds, 2, 'Collision cooldown of a pair', '같은 상대와의 충돌 쿨타임'),
  crowdThreshold: numeric(amount, 3, 'Racers that make a crowd', '밀집 기준 인원'),
  crowdDampen: numeric(share, 0.5, 'Collision chance in a crowd, as a factor', '밀집 시 충돌 확률 배율'),
  collisionBasePenalty: numeric(share, 0.3, 'Slow-down of the loser', '충돌 패자 감속'),
  winnerPenaltyDuration: numeric(seconds, 0.3, 'Winner’s slow-down lasts', '승자 감속 시간'),
  loserPenaltyDuration: numeric(seconds, 0.5, 'Loser’s slow-down lasts', '패자 감속 시간'),
  slingshotFactor: numeric(boost, 0.02, 'Slingshot for each point of bravery', '용기 1당 슬링샷'),
  slingshotMaxBoost: numeric(boost, 0.4, 'Largest slingshot', '최대 슬링샷'),
  slingshotDuration: numeric(seconds, 1, 'Slingshot length', '슬링샷 지속 시간'),
} as const satisfies Record<string, Field>;
