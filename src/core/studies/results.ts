// What studies find, as the screens, the command line and reports all get it.
import type { Text, Unit } from '../../sdk';
import type { Problem } from '../base/problems';
import type { SavedTarget } from '../project/settings';
import type { Verdict } from '../runner/result';
import type { Interval } from '../stats/intervals';

export interface TargetResult extends Interval {
  name: string;
  min: number | null;
  max: number | null;
  verdict: Verdict;
  target: SavedTarget;
  /** Its metric's, unless it is a formula. */
  label?: Text;
  unit?: Unit;
  /** The fewest that any of its scenarios has played. */
  trials: number;
  /** Where it rests on a sampled mean: an outcome whose chance is below this may have been missed. */
  missable?: number;
  /** Why it cannot be judged. */
  problems: Problem[];
}

export type TargetChange = Record<'before' | 'after', TargetResult>;

/** Of a metric's mean. */
export interface Difference {
  name: string;
  label: Text;
  unit?: Unit;
  /** Whether the model puts it among its headlines. */
  isHeadline: boolean;
  before: Interval;
  after: Interval;
  delta: Interval;
  isDetectable: boolean;
}

export const hasFlipped = ({ before, after }: TargetChange): boolean =>
  before.verdict !== after.verdict && before.trials > 0;

export const flippedFirst = (shifts: readonly TargetChange[]): TargetChange[] =>
  shifts.toSorted((a, b) => Number(hasFlipped(b)) - Number(hasFlipped(a)));

/** What keeps a tuning from getting nearer. */
export type Limit =
  /** `isShort` where the answer stops short of the bound, because the values between do no better. */
  | { address: string; side: 'min' | 'max'; bound: number; isShort?: boolean }
  | { constraint: string }
  | { rule: string };
