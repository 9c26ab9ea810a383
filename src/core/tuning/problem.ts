// A tuning as the search sees it: numbers in, noisy readings out. It knows nothing of tables or models.
import type { Interval } from '../stats/intervals';

/** One value for each dimension. */
export type Point = readonly number[];

export interface Dimension {
  /** Where it is now. It may stay there although that is off the grid, but not if it is out of bounds. */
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
  /** Whether the models can play it, and it breaks no constraint, rule or lock. */
  isAllowed: boolean;
  /** For each constraint that compares two numbers: by how much it holds, or below zero, fails. NaN where unknown. */
  slacks: number[];
}

export interface SearchProgress {
  point: Point;
  /** The search's own estimates, which flatter it. */
  readings: Reading[];
  /** In full runs. */
  spent: number;
}

export interface TuningProblem {
  dimensions: Dimension[];
  /** `nearest` wants the smallest change that meets the targets, and `middle` the middle of their bands. */
  aim: 'nearest' | 'middle';
  /** The trials of a full run, which is what the answer will be verified with. */
  trials: number;
  /** In full runs. */
  budget: number;
  /** Simulates. Two calls with one `seed`, a whole number from 1, are paired. Null where the point cannot be played. */
  measure(point: Point, effort: { trials: number; seed: number }): Promise<Reading[] | null>;
  /** Plays no trial, and takes a millisecond or two for each point. */
  inspect(points: Point[]): Promise<Inspection[]>;
  onProgress(best: SearchProgress): void;
  /** Once true, the search returns the best so far. */
  isStopped(): boolean;
}

export interface Solution {
  /** Null where no point that is allowed was found. */
  point: Point | null;
  spent: number;
  /** What keeps the search from getting nearer, where it expects a target to be missed. */
  activeBounds: { dimension: number; side: 'min' | 'max' }[];
  /** Positions in `slacks`. */
  activeSlacks: number[];
}
