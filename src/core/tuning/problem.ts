// What the search knows of a tuning: it sets numbers and gets noisy readings. It sees no tables or models.
import type { Interval } from '../stats/intervals';

/** A point has one value for each dimension, that is, for each knob. */
export type Point = readonly number[];

export interface Dimension {
  /** The knob's value now. It may keep this value even if that is off the grid, unless it is out of bounds. */
  start: number;
  min: number;
  max: number;
  /** Any other value is `origin` plus a whole number of steps. */
  step: number;
  origin: number;
}

/** One target's figure with its 95% interval, and the band that it should lie in. */
export interface Reading extends Interval {
  min: number | null;
  max: number | null;
}

export interface Inspection {
  /** Whether the models can play the point, and it breaks no constraint, rule or lock. */
  isAllowed: boolean;
  /** The room that each limit has left. It is negative if the limit is broken, and NaN if it is unknown. */
  slacks: number[];
}

export interface SearchProgress {
  point: Point;
  /** The search's own estimates. They are optimistic, because the point was picked for looking good. */
  readings: Reading[];
  /** How much the search has played so far, counted in full runs. */
  spent: number;
}

export interface TuningProblem {
  dimensions: Dimension[];
  /** `nearest` wants the smallest change that meets the targets, and `middle` the middle of their bands. */
  aim: 'nearest' | 'middle';
  /** The trials of a full run, which is what the answer will be verified with. */
  trials: number;
  /** How much the search may play, counted in full runs. */
  budget: number;
  /** Plays a point, or gives null if it cannot. Calls with the same `seed`, which counts from 1, are paired. */
  measure(point: Point, effort: { trials: number; seed: number }): Promise<Reading[] | null>;
  /** Checks points against the limits. It plays no trial, and takes a millisecond or two for each point. */
  inspect(points: Point[]): Promise<Inspection[]>;
  onProgress(best: SearchProgress): void;
  /** Once true, the search returns the best so far. */
  isStopped(): boolean;
}

export interface Solution {
  /** The best point, or null if no allowed point was found. */
  point: Point | null;
  spent: number;
  /** The bounds that keep the search from getting nearer, if it expects a target to be missed. */
  activeBounds: { dimension: number; side: 'min' | 'max' }[];
  /** The limits that do the same, as indexes into an inspection's `slacks`. */
  activeSlacks: number[];
}

export const NO_ACTIVE_LIMITS: Pick<Solution, 'activeBounds' | 'activeSlacks'> = {
  activeBounds: [],
  activeSlacks: [],
};
