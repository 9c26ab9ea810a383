// The settings as one race uses them: lengths along its course, times in ticks, and rates for each tick.
import type { Params, Settings } from './declaration';

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** `Math.max(0, value)` with no branch for the processor to guess. */
export const positivePart = (value: number): number => (value + Math.abs(value)) * 0.5;

/** A tick that no race reaches. A sum of a few of these is still a small integer to V8. */
export const NEVER = 1 << 28;

/**
 * Fractional fields start as NaN here and in the other race classes. V8 then always stores them as doubles, so one
 * compiled loop serves every variant. A field named `perX` is 1 / X. No tick reads `settings`, whose shape varies.
 */
export class Rules {
  readonly settings: Settings;
  readonly field: number = 0;
  readonly laps: number;
  readonly length: number = NaN;
  readonly dt: number = NaN;
  readonly lastTick: number = 0;

  readonly hasPhases: boolean;
  readonly positioningEnd: number = NaN;
  readonly formationEnd: number = NaN;
  readonly widestGap: number = NaN;
  readonly narrowestGap: number = NaN;

  readonly leastRate: number = NaN;
  readonly boostDrain: number = NaN;
  readonly taxedPlaces: number = 0;
  readonly taxRate: number = NaN;

  readonly perDraftRange: number = NaN;
  readonly draftFade: number = NaN;
  readonly calmDrain: number = NaN;
  readonly draftCalmDrain: number = NaN;
  readonly leastDraftEfficiency: number = NaN;

  /** Where both the early bonus and the place correction have faded. */
  readonly openingEnd: number = NaN;
  readonly perEarlyLength: number = NaN;
  readonly perCorrectionLength: number = NaN;
  readonly correctionStrength: number = NaN;
  readonly perPlace: number = NaN;
  readonly burstFactor: number = NaN;
  /** How much of the way to its wanted speed a racer goes in a tick. */
  readonly response: number = NaN;

  constructor(settings: Settings, { laps, field, strategy }: Params) {
    const { dt, lapLength } = settings;
    const length = laps * lapLength;
    this.settings = settings;
    this.field = field | 0;
    this.laps = laps;
    this.length = length;
    this.dt = dt;
    this.lastTick = Math.max(1, this.ticks(settings.maxSeconds));

    this.hasPhases = strategy && laps >= 2;
    this.positioningEnd = settings.positioningLapEnd * lapLength;
    this.formationEnd = settings.formationHoldLapEnd * lapLength;
    this.widestGap = settings.formationGapMax * lapLength;
    this.narrowestGap = settings.formationGapMin * lapLength;

    this.leastRate = settings.basicConsumptionRate;
    this.boostDrain = settings.boostHPDrainCoeff;
    this.taxedPlaces = Math.min(field, settings.leadPaceTaxRank) | 0;
    this.taxRate = settings.leadPaceTaxRate;

    this.perDraftRange = 1 / (settings.universalSlipstreamRange * length);
    this.draftFade = Math.min(1, dt / settings.slipstreamFadeTime);
    this.calmDrain = settings.cpBasicDrain * dt;
    this.draftCalmDrain = settings.cpSlipstreamDrain * dt;
    this.leastDraftEfficiency = settings.cpMinEfficiency;

    this.openingEnd = Math.max(settings.earlyBonusFadeEnd, settings.formationPhaseEnd) * length;
    this.perEarlyLength = 1 / (settings.earlyBonusFadeEnd * length);
    this.perCorrectionLength = 1 / (settings.formationPhaseEnd * length);
    // A racer who is alone has no place to correct.
    this.correctionStrength = field > 1 ? settings.formationCorrectionStrength : 0;
    this.perPlace = 1 / Math.max(1, field - 1);
    this.burstFactor = settings.luckCritBoost;
    this.response = Math.min(1, settings.raceSpeedLerp * dt);
  }

  ticks(seconds: number): number {
    return Math.min(NEVER, Math.round(seconds / this.dt)) | 0;
  }

  /** The last place within the leading `share` of the field. */
  lastPlaceWithin(share: number): number {
    return Math.max(1, Math.ceil(this.field * share - 1e-9)) | 0;
  }
}
