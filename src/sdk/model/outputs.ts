// A model declares each output once, when it compiles, and gets a recorder to call during trials.
import type { Text, Unit } from './fields.js';

export interface Axis {
  label: Text;
  unit?: Unit;
  /** If true, the values are ranks, and first place is drawn at the top. */
  isRank?: boolean;
}

export interface TableChart {
  kind: 'line' | 'bars';
  /** The title of the x axis, which says what the table's rows are. */
  x: Text;
  /** The title of the y axis, for a table with more than one column. */
  y?: Text;
  /** For a table of one column. If true, the result opens with this chart drawn for every player segment. */
  bySegment?: boolean;
  /** If true, the columns need not share a unit. The chart draws one at a time, above the whole table. */
  byColumn?: boolean;
}

export interface TablePlace {
  label: Text;
  row: Text;
  column: Text;
  /** Draws the table, with its rows along the x axis. Its columns must share a unit. */
  chart?: TableChart;
  /** If true, a distribution's median, 90th and 99th percentile are shown below its mean. */
  showsSpread?: boolean;
  /** In a chart, consecutive rows with the same `stretch` are shaded together under that name. */
  stretch?: Text;
  /** The intended range of the value, drawn in the chart. A target on the metric replaces it. */
  band?: { min: number; max: number };
}

/** Marks a metric whose mean is below one bound, above the other, or both. */
export interface Flag {
  below?: number;
  above?: number;
  /** If true, the metric is marked only when its whole confidence interval is past the bound. */
  mustBeSure?: boolean;
  label: Text;
  /** A warning that is added to the result when the flag applies. */
  message?: Text;
}

interface MetricSpec {
  label: Text;
  /** Shows the metric in a cell of a table, instead of among the headline figures. */
  table?: TablePlace;
  /** The input row that the metric describes. */
  about?: { input: string; key: string };
  /** The first flag that applies is shown. */
  flags?: readonly Flag[];
}

export interface ShareSpec extends MetricSpec {
  /** A warning for an event that should not happen. It is added to the result if any trial records the event. */
  alert?: Text;
  /** What is counted, such as "pulls", if a trial records several times. Comparisons cannot pair such a share. */
  of?: Text;
  /** The words that a replay uses for the two outcomes, such as "Won" and "Lost". */
  outcomes?: readonly [happened: Text, otherwise: Text];
}

/** Evenly spaced points from 0 to `end`, `step` apart. */
export interface Grid {
  end: number;
  step: number;
}

/** An outcome that occurs in few trials, but is large enough to move a mean. */
export interface RareOutcome {
  /** What the outcome adds to a trial's value. A loss is negative. */
  size: number;
  /** An upper bound on its probability in one trial. Leave it out if it is not known. */
  chance?: number;
}

export interface DistributionSpec extends Axis, MetricSpec {
  /** The mean's confidence interval is widened to allow for these outcomes, whether or not they occurred. */
  rare?: readonly RareOutcome[];
  /** Says which trials record a value, if not all do: "in fights that were won". */
  condition?: Text;
  /** `condition` in terms of a share metric and its outcome. It selects the observed plays to compare with. */
  given?: { share: string; happened: boolean };
  /**
   * Keeps only the mean and no percentiles, which is cheap enough for hundreds of metrics. Use `lift` if each value is
   * the paired difference of a share: -1, 0 or 1.
   */
  keeps?: 'mean' | 'lift';
  /** For the time of an event such as death. Adds a survival curve: the share of all trials that have not had it yet. */
  remaining?: { name: string; label: Text; grid: Grid };
}

export interface ExactSpec extends Axis, MetricSpec {
  /** A few words that are shown below a headline figure, such as when a peak comes. */
  note?: Text;
}

export interface CurveSpec {
  label: Text;
  x: Axis;
  y: Axis;
  /** One name for each line. */
  lines: readonly Text[];
  /** The points at which a series is sampled. By default they are fitted to the trials. */
  grid?: Grid;
  /** If true, points are joined by slopes instead of steps. Use it for values that change gradually. */
  isSmooth?: boolean;
  /** Named parts of the x axis, which are shaded. */
  stretches?: readonly { from: number; to: number; label: Text }[];
  /** Animates the tracks as positions on a course. `groups` has a number per line, and equal numbers share a colour. */
  course?: { length: number; groups: readonly number[] };
}

export interface MatrixSpec {
  label: Text;
  rows: readonly Text[];
  columns: readonly Text[];
}

export interface EventsSpec {
  label: Text;
  x: Axis;
  /** The headings of the cells that each event records. */
  columns: readonly Text[];
}

/** A table of figures that are known without sampling. */
export interface Sheet {
  name: string;
  label: Text;
  columns: readonly Text[];
  rows: readonly (readonly (Text | { value: number; unit?: Unit })[])[];
  notes?: readonly Text[];
  /** If true, the sheet is meant for players, and can be saved by itself in either language. */
  isPublic?: boolean;
}

export interface Share {
  /** Call this once in each trial that counts toward the share. */
  record(happened: boolean): void;
}

export interface Distribution {
  /** Call this at most once in a trial. */
  record(value: number): void;
}

export interface Matrix {
  /** Call this at most once per cell in a trial. The result is the share of trials that marked each cell. */
  mark(row: number, column: number): void;
}

export interface Curve {
  /**
   * Adds a point to a line. `x` must never decrease. The line keeps its value until the next call, and after the trial
   * ends. In a series, a `y` of NaN takes the trial out of the bands from there on.
   */
  record(line: number, x: number, y: number): void;
}

export interface Events {
  /** True only in a replay. Other trials discard their events, so check this before building costly text. */
  readonly isKept: boolean;
  record(x: number, cells: readonly (Text | number)[]): void;
}

export interface Outputs {
  /** A metric: how often something happens. */
  share(name: string, spec: ShareSpec): Share;
  /** A metric: a number with a mean, percentiles and a histogram. */
  distribution(name: string, spec: DistributionSpec): Distribution;
  /** A metric that is known without playing, and so costs a trial nothing. */
  exact(name: string, spec: ExactSpec, value: number): void;
  matrix(name: string, spec: MatrixSpec): Matrix;
  /** Lines with bands, drawn from the first trials of a run. Records only while `traced`. */
  series(name: string, spec: CurveSpec): Curve;
  /** A line chart of one replayed trial. It records only when `trial` is called with `traced` true. */
  tracks(name: string, spec: CurveSpec): Curve;
  /** The log of one replayed trial. Records only while `traced`. */
  events(name: string, spec: EventsSpec): Events;
}
