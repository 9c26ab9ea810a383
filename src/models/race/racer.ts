// One entrant: the constants that its stats and type give in this race, and its changing state.
import type { Inputs } from './declaration';
import type { PowerCurve } from './power-curve';
import { lerp, type Rules } from './rules';

/** Power is measured against this, the top of the stats' scale. */
const TOP_STAT = 20;
/** The first luck roll is due just before tick 1, so that floating-point error never delays a later one by a tick. */
const FIRST_ROLL = 1 - 1e-6;

export class Racer {
  /** Its indexes among the entrants, in the table of racers and in the table of types. */
  readonly entry: number = 0;
  readonly row: number = 0;
  readonly type: number = 0;

  readonly isFront: boolean;
  readonly alwaysSprints: boolean;
  readonly savingRate: number = NaN;
  readonly chasingRate: number = NaN;
  readonly sprintingRate: number = NaN;
  readonly heldBackRate: number = NaN;
  /** The worst place that it accepts without speeding up: later in the race, and at the start. */
  readonly zonePlace: number = 0;
  readonly startPlace: number = 0;
  /** Where its spurt begins, and the HP that a spurt needs in the one-lap logic. */
  readonly spurtFrom: number = NaN;
  readonly hpForSpurt: number = NaN;
  readonly perSpurtLength: number = NaN;

  readonly nominalSpeed: number = NaN;
  readonly perNominalSpeed: number = NaN;
  readonly cruisingSpeed: number = NaN;
  readonly fullHp: number = NaN;
  /** The HP spent at which its boost peaks. */
  readonly hpToPeak: number = NaN;
  readonly perHpToPeak: number = NaN;
  readonly perHpAfterPeak: number = NaN;
  /** With less HP than this its noise grows. */
  readonly stableHp: number = NaN;
  readonly fullCalm: number = NaN;
  /** The reciprocal of the calm below which it weakens. */
  readonly perSteadyCalm: number = NaN;
  readonly peakBoost: number = NaN;
  readonly rise: PowerCurve;
  readonly fall: PowerCurve;
  readonly exhaustedBoost: number = NaN;
  readonly earlyBonus: number = NaN;
  readonly formationTarget: number = NaN;
  readonly draftBonus: number = NaN;
  readonly noiseReach: number = NaN;
  readonly burstChance: number = NaN;
  readonly dodgeChance: number = NaN;
  readonly power: number = NaN;
  readonly slingshotBoost: number = NaN;

  /** Its turn within a tick. */
  turn = 0;
  x = NaN;
  speed = NaN;
  hp = NaN;
  /** The HP that it means to spend each second. */
  effort = NaN;
  /** HP that went into effort. The lead tax is not part of it. */
  spent = NaN;
  boost = NaN;
  calm = NaN;
  draft = NaN;
  noise = NaN;
  slowDown = NaN;
  /** Its rank among those still racing. */
  rank = 1;
  /** The ticks of its next noise draw and its next luck roll. */
  nextNoise = 0;
  nextRoll = NaN;
  /** The last tick in which each of these acts. */
  burstUntil = 0;
  slowUntil = 0;
  slingshotUntil = 0;
  /** How many marks along the course it has passed, and where the next is. */
  marks = 0;
  nextMark = NaN;
  /** Its finishing place, or 0 while it is racing. */
  place = 0;

  constructor(
    entry: number,
    { racers, types }: Inputs,
    rules: Rules,
    curveOf: (exponent: number) => PowerCurve,
  ) {
    const { settings, laps, length } = rules;
    this.entry = entry;
    this.row = entry % racers.length;
    const stats = racers[this.row]!;
    this.type = types.findIndex(({ key }) => key === stats.type);
    const type = types[this.type]!;

    this.isFront = type.group === 'front';
    this.alwaysSprints = type.alwaysSprints;
    this.savingRate = type.inZoneRate;
    this.chasingRate = type.outZoneRate || type.inZoneRate;
    this.sprintingRate = type.activeRate;
    this.heldBackRate = (types.find(({ key }) => key === type.heldBackLike) ?? type).inZoneRate;
    this.zonePlace = rules.lastPlaceWithin(type.ignoresRank ? 1 : type.targetZone);
    this.startPlace = rules.lastPlaceWithin(type.ignoresRank ? 1 : type.posTarget);
    this.spurtFrom = length - type.spurtStart * length;
    this.perSpurtLength = 1 / (type.spurtStart * length);

    const overReference = Math.max(1, laps / settings.hpLapReference);
    this.nominalSpeed = settings.globalSpeedMultiplier * (0.8 + 0.01 * stats.speed);
    this.perNominalSpeed = 1 / this.nominalSpeed;
    this.cruisingSpeed = lerp(
      this.nominalSpeed,
      0.905 * settings.globalSpeedMultiplier,
      settings.hpSpeedCompress,
    );
    this.fullHp = (settings.hpBase + settings.hpPerEndurance * stats.endurance) * overReference;
    this.hpForSpurt = type.spurtNeedsHP ? settings.leaderSpurtMinHP * this.fullHp : 0;
    this.hpToPeak = settings.boostThreshold * this.fullHp;
    this.perHpToPeak = 1 / this.hpToPeak;
    this.perHpAfterPeak = 1 / (this.fullHp - this.hpToPeak);
    this.stableHp = settings.hpUnstableThreshold * this.fullHp;
    this.fullCalm = settings.cpMultiplier * stats.calm;
    this.perSteadyCalm = 1 / (this.fullCalm * settings.cpWeakThreshold);
    this.peakBoost =
      type.peakBoost * (type.growsInLongRaces ? 1 + settings.longRaceLateBoostAmp * (overReference - 1) : 1);
    this.rise = curveOf(type.accelExp / (1 + (settings.powerAccelCoeff * stats.power) / TOP_STAT));
    this.fall = curveOf(type.decelExp);
    this.exhaustedBoost = type.exhaustionFloor;
    this.earlyBonus = type.earlyBonus;
    this.formationTarget = type.formationTarget;
    this.draftBonus = settings.universalSlipstreamBonus * type.slipstreamMult;
    this.noiseReach = (settings.noiseFactor * settings.globalSpeedMultiplier) / stats.calm;
    this.burstChance = stats.luck * settings.luckCritChance;
    this.dodgeChance = stats.luck * settings.luckDodgeChance;
    this.power = stats.power;
    this.slingshotBoost = Math.min(settings.slingshotMaxBoost, stats.brave * settings.slingshotFactor);
  }

  lineUp(turn: number): void {
    this.turn = turn;
    this.speed = this.nominalSpeed / 2;
    this.hp = this.fullHp;
    this.calm = this.fullCalm;
    this.x = this.spent = this.boost = this.draft = this.noise = this.slowDown = 0;
    this.nextNoise = this.burstUntil = this.slowUntil = this.slingshotUntil = 0;
    this.nextRoll = FIRST_ROLL;
    this.marks = this.place = 0;
  }
}
