// The results of studies, in the form that the screens, the command line and reports share.
import type { Text, Unit } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import type { Problem } from '../base/problems';
import type { SavedTarget } from '../project/settings';
import type { ProposalLine } from '../project/study';
import type { Verdict } from '../runner/result';
import type { Interval } from '../stats/intervals';

/** One cell of a target on cells, with its row's own band. */
export interface CellResult {
  address: string;
  /** Names the row. */
  label: string;
  cell: CellRef;
  /** On the earlier side of a change: the row's id on the later side, or null if it is gone. */
  laterRow?: number | null;
  text: string;
  value: number | null;
  min: number | null;
  max: number | null;
  verdict: Verdict;
}

export interface CellResults {
  isColumn: boolean;
  /** Names the cell or the column. */
  label: string;
  unit?: Unit;
  results: CellResult[];
}

export interface TargetResult extends Interval {
  name: string;
  min: number | null;
  max: number | null;
  verdict: Verdict;
  target: SavedTarget;
  /** The label of the target's metric. A formula target has none. */
  label?: Text;
  unit?: Unit;
  /** The fewest trials that any of the target's scenarios has played. */
  trials: number;
  /** If the figure is a sampled mean, the trials may have missed an outcome whose chance is below this. */
  missable?: number;
  /** Only a target on cells has these. A column's own figure is the number of its rows that are met. */
  cellResults?: CellResults;
  /** Why the target cannot be judged. It is empty if it can. */
  problems: Problem[];
}

export type TargetChange = Record<'before' | 'after', TargetResult>;

/** How a metric's mean differs between two states. */
export interface Difference {
  name: string;
  label: Text;
  unit?: Unit;
  /** Whether the model shows the metric among its headline figures. */
  isHeadline: boolean;
  before: Interval;
  after: Interval;
  delta: Interval;
  isDetectable: boolean;
  /** Only a cell has these, which are its texts. */
  texts?: Record<'before' | 'after', string>;
}

export const wasJudged = ({ trials, isExact }: TargetResult): boolean => trials > 0 || Boolean(isExact);

export const hasFlipped = ({ before, after }: TargetChange): boolean =>
  before.verdict !== after.verdict && wasJudged(before);

export const flippedFirst = (changes: readonly TargetChange[]): TargetChange[] =>
  changes.toSorted((a, b) => Number(hasFlipped(b)) - Number(hasFlipped(a)));

/** A knob's bound, a constraint or a rule that keeps the tuner from getting nearer to its targets. */
export type Limit =
  /** `isShort` where the answer stops short of the bound, because the values between do no better. */
  | { address: string; side: 'min' | 'max'; bound: number; isShort?: boolean }
  | { constraint: string }
  | { rule: string };

export interface Tuning {
  /** Whether every target's interval lies inside its band, on the trials that verified it. */
  met: boolean;
  changes: ProposalLine[];
  targets: TargetChange[];
  /** The saved targets that were not being tuned. */
  others: TargetChange[];
  limits: Limit[];
  seed: number;
  /** How many trials of one scenario the search played in all. */
  searchTrials: number;
  wasStopped: boolean;
  warnings: Problem[];
}

/** How many trials verified a tuning. There are none if all its targets are exact. */
export const verifyingTrials = ({ targets }: Tuning): number =>
  targets.find(({ after }) => after.trials > 0)?.after.trials ?? 0;
