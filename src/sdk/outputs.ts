// A model declares each output once, when it compiles, and gets a recorder to call during trials.
import type { Text, Unit } from './fields.js';

export interface Axis {
  label: Text;
  unit?: Unit;
  /** For a place in a ranking, which is drawn with the first at the top. */
  isRank?: boolean;
}

export interface TableChart {
  kind: 'line' | 'bars';
  /** What the rows are. */
  x: Text;
  /** What the figures are, where there is more than one column. */
  y?: Text;
  /** For a table of one column: it is drawn for every segment, without being asked. */
  bySegment?: boolean;
}

export interface TablePlace {
  label: Text;
  row: Text;
  column: Text;
  /** Draws the table, with its rows along the x axis. Its columns must share a unit. */
  chart?: TableChart;
  /** A distribution's median, 90th and 99th percentile stand below its mean. */
  showsSpread?: boolean;
  /** In a chart, neighbouring rows of one stretch are shaded together. */
  stretch?: Text;
  /** In a chart, where it should lie. A target on it takes this one's place. */
  band?: { min: number; max: number };
}

/** Marks a metric whose mean is below one bound, above the other, or both. */
export interface Flag {
  below?: number;
  above?: number;
  /** Only where its whole interval is. */
  mustBeSure?: boolean;
  label: Text;
  /** The result warns with this. */
  message?: Text;
}

interface MetricSpec {
  label: Text;
  /** Puts it into a table with others, instead of among the headlines. */
  table?: TablePlace;
  /** The row of an input that it is about. */
  about?: { input: string; key: string };
  /** The first that holds is shown. */
  flags?: readonly Flag[];
}

export interface ShareSpec extends MetricSpec {
  /** For something that should not happen. The result warns with this text if it ever does. */
  alert?: Text;
  /** What it is a share of, where a trial records several: "pulls". Comparisons then cannot pair it. */
  of?: Text;
  /** How a replay says that it happened, and that it did not: "Won" and "Lost". */
  outcomes?: readonly [happened: Text, otherwise: Text];
}

/** From 0 to `end`, at every `step`. */
export interface Grid {
  end: number;
  step: number;
}

/** Something that few trials meet, and that is large enough to move a mean. */
export interface RareOutcome {
  /** What it adds to a trial's value. A loss is negative. */
  size: number;
  /** In a trial, at most. Leave it out where it is not known. */
  chance?: number;
}

export interface DistributionSpec extends Axis, MetricSpec {
  /** The mean's interval leaves room for these, whether or not the trials met them. */
  rare?: readonly RareOutcome[];
  /** Which trials record a value, where not all do: "in fights that were won". */
  condition?: Text;
  /** The same as a share's name and outcome, by which observed plays are picked to match. */
  given?: { share: string; happened: boolean };
  /** Keeps no percentiles, which makes it light enough to have hundreds. A lift is a share's paired difference: -1, 0 or 1. */
  keeps?: 'mean' | 'lift';
  /** For a moment, such as of death: also gives a series of the share of all trials that have not yet reached theirs. */
  remaining?: { name: string; label: Text; grid: Grid };
}

export interface CurveSpec {
  label: Text;
  x: Axis;
  y: Axis;
  /** One name for each line. */
  lines: readonly Text[];
  /** Where a series is sampled. Without one, it is fitted to the trials. */
  grid?: Grid;
  /** For values that change gradually: the points are joined by slopes, not steps. */
  isSmooth?: boolean;
  /** Named parts of the x axis, which are shaded. */
  stretches?: readonly { from: number; to: number; label: Text }[];
  /** For tracks that are positions on a course: they are shown as an animation. Lines of one group share a colour. */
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
  /** The headings of what each event says. */
  columns: readonly Text[];
}

/** A table of figures that are known without sampling. */
export interface Sheet {
  name: string;
  label: Text;
  columns: readonly Text[];
  rows: readonly (readonly (Text | { value: number; unit?: Unit })[])[];
  notes?: readonly Text[];
  /** It is meant for players, and can be saved by itself in either language. */
  isPublic?: boolean;
}

export interface Share {
  /** Once in each trial that the share is of. */
  record(happened: boolean): void;
}

export interface Distribution {
  /** At most once in a trial. */
  record(value: number): void;
}

export interface Matrix {
  /** At most once for a cell in a trial. The result is the share of trials that marked each cell. */
  mark(row: number, column: number): void;
}

export interface Curve {
  /** With `x` never falling. A line keeps its value until the next call, and after the trial ends. In a series, NaN takes the trial out of the bands. */
  record(line: number, x: number, y: number): void;
}

export interface Events {
  /** Only in a replay. Other traced trials need not put their events into words. */
  readonly isKept: boolean;
  record(x: number, cells: readonly (Text | number)[]): void;
}

export interface Outputs {
  /** A metric: how often something happens. */
  share(name: string, spec: ShareSpec): Share;
  /** A metric: a number with a mean, percentiles and a histogram. */
  distribution(name: string, spec: DistributionSpec): Distribution;
  matrix(name: string, spec: MatrixSpec): Matrix;
  /** Lines with bands, drawn from the first trials of a run. Records only while `traced`. */
  series(name: string, spec: CurveSpec): Curve;
  /** The lines of one replayed trial. Records only while `traced`. */
  tracks(name: string, spec: CurveSpec): Curve;
  /** The log of one replayed trial. Records only while `traced`. */
  events(name: string, spec: EventsSpec): Events;
}
