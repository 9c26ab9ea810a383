// A model declares each output once, when it compiles, and gets a recorder to call during trials.
import type { Text, Unit } from './fields';

export interface Axis {
  label: Text;
  unit?: Unit;
}

export interface ShareSpec {
  label: Text;
  /** For something that should not happen. The result warns with this text if it ever does. */
  alert?: Text;
}

export interface DistributionSpec extends Axis {
  /** Which trials record a value, where not all do: "in fights that were won". */
  condition?: Text;
}

export interface CurveSpec {
  label: Text;
  x: Axis;
  y: Axis;
  /** One name for each line. */
  lines: readonly Text[];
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
  /** With `x` never falling. A line keeps its value until the next call, and after the trial ends. */
  record(line: number, x: number, y: number): void;
}

export interface Events {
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
