// The settings as one race uses them: lengths along its course, and times in ticks.
import type { Params, Settings } from './declaration';

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

export class Rules {
  readonly settings: Settings;
  readonly field: number;
  readonly laps: number;
  readonly length: number;
  readonly hasPhases: boolean;
  readonly positioningEnd: number;
  readonly formationEnd: number;
  readonly lastTick: number;

  constructor(settings: Settings, { laps, field, strategy }: Params) {
    this.settings = settings;
    this.field = field;
    this.laps = laps;
    this.length = laps * settings.lapLength;
    this.hasPhases = strategy && laps >= 2;
    this.positioningEnd = settings.positioningLapEnd * settings.lapLength;
    this.formationEnd = settings.formationHoldLapEnd * settings.lapLength;
    this.lastTick = Math.max(1, this.ticks(settings.maxSeconds));
  }

  ticks(seconds: number): number {
    return Math.round(seconds / this.settings.dt) | 0;
  }

  /** The last place within the leading `share` of the field. */
  cut(share: number): number {
    return Math.max(1, Math.ceil(this.field * share - 1e-9)) | 0;
  }
}
