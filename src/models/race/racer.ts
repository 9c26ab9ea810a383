// One entrant: what its stats and type come to in this race, and its state.
import type { Inputs } from './declaration';
import type { PowerCurve } from './power-curve';
import { lerp, type Rules } from './rules';

/** Power is measured against this, the top of the stats' scale. */
const TOP_STAT = 20;

export class Racer {
  /** Positions among the entrants, and in the tables of racers and of types. */
  readonly entry: number;
  readonly row: number;
  readonly type: number;

  readonly isFront: boolean;
  readonly alwaysSprints: boolean;
  readonly spurtNeedsHP: boolean;
  readonly savingRate: number;
  readonly chasingRate: number;
  readonly sprintingRate: number;
  readonly heldBackRate: number;
  /** The last places that it is content with. */
  readonly zonePlace: number;
  readonly startPlace: number;
  /** Where its spurt begins, and how long that is. */
  readonly spurtFrom: number;
  readonly spurtLength: number;

  readonly nominalSpeed: number;
  readonly cruisingSpeed: number;
  readonly fullHp: number;
  readonly fullCalm: number;
  readonly peakBoost: number;
  readonly rise: PowerCurve;
  readonly fall: PowerCurve;
  readonly exhaustedBoost: number;
  readonly earlyBonus: number;
  readonly formationTarget: number;
  readonly draftBonus: number;
  readonly noiseReach: number;
  readonly burstChance: number;
  readonly dodgeChance: number;
  readonly power: number;
  readonly slingshotFactor: number;

  /** Its turn within a tick. */
  turn = 0;
  x = 0;
  speed = 0;
  hp = 0;
  /** HP that went into effort. The lead tax is not part of it. */
  spent = 0;
  boost = 0;
  calm = 0;
  draft = 0;
  noise = 0;
  noiseSeconds = 0;
  /** Among those still racing. */
  rank = 1;
  luckTicks = 0;
  burstTicks = 0;
  slowTicks = 0;
  slowFactor = 1;
  slingshotTicks = 0;
  /** The ticks at whose ends a slingshot starts. */
  readonly bookings: number[] = [];
  /** How many marks along the course it has passed, and where the next is. */
  marks = 0;
  nextMark = 0;
  /** 0 while it is racing. */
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
    this.spurtNeedsHP = type.spurtNeedsHP;
    this.savingRate = type.inZoneRate;
    this.chasingRate = type.outZoneRate || type.inZoneRate;
    this.sprintingRate = type.activeRate;
    this.heldBackRate = (types.find(({ key }) => key === type.heldBackLike) ?? type).inZoneRate;
    this.zonePlace = rules.cut(type.ignoresRank ? 1 : type.targetZone);
    this.startPlace = rules.cut(type.ignoresRank ? 1 : type.posTarget);
    this.spurtLength = type.spurtStart * length;
    this.spurtFrom = length - this.spurtLength;

    const overReference = Math.max(1, laps / settings.hpLapReference);
    this.nominalSpeed = settings.globalSpeedMultiplier * (0.8 + 0.01 * stats.speed);
    this.cruisingSpeed = lerp(
      this.nominalSpeed,
      0.905 * settings.globalSpeedMultiplier,
      settings.hpSpeedCompress,
    );
    this.fullHp = (settings.hpBase + settings.hpPerEndurance * stats.endurance) * overReference;
    this.fullCalm = settings.cpMultiplier * stats.calm;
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
    this.slingshotFactor = 1 + Math.min(settings.slingshotMaxBoost, stats.brave * settings.slingshotFactor);
  }

  lineUp(turn: number): void {
    this.turn = turn;
    this.speed = this.nominalSpeed / 2;
    this.hp = this.fullHp;
    this.calm = this.fullCalm;
    this.x = this.spent = this.boost = this.draft = this.noise = this.noiseSeconds = this.nextMark = 0;
    this.luckTicks = this.burstTicks = this.slowTicks = this.slingshotTicks = this.marks = this.place = 0;
    this.bookings.length = 0;
  }
}
