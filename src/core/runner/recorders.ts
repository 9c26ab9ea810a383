// The recorders that a model's trials write their outputs to.
import type * as api from '../../sdk';
import { SketchBuilder, type Sketch } from '../stats/sketch';
import { CurveRecorder } from './curves';

const MAX_EVENTS = 5000;

interface Specs {
  share: api.ShareSpec;
  distribution: api.DistributionSpec;
  exact: api.ExactSpec;
  matrix: api.MatrixSpec;
  series: api.CurveSpec;
  tracks: api.CurveSpec;
  events: api.EventsSpec;
}
type OutputKind = keyof Specs;
export type Declared<Kind extends OutputKind> = Specs[Kind] & { name: string };
export type Declarations = { [Kind in OutputKind]: Declared<Kind>[] };

/** Whether a model's metrics are all known without playing, so that one trial is enough. */
export const isAllExact = ({ share, distribution, matrix, exact }: Declarations): boolean =>
  exact.length > 0 && share.length + distribution.length + matrix.length === 0;

export interface Tally {
  hits: number;
  count: number;
}

class ShareRecorder implements api.Share {
  private hits = 0;
  private count = 0;
  /** The value recorded last. Pairing and replays read it, and set it to NaN before each trial. */
  last = NaN;

  private readonly isPerTrial: boolean;

  constructor({ of }: api.ShareSpec) {
    this.isPerTrial = of === undefined;
  }

  record(happened: boolean): void {
    this.count++;
    this.hits += Number(happened);
    if (this.isPerTrial === true) this.last = Number(happened);
  }

  take(): Tally {
    const { hits, count } = this;
    this.hits = this.count = 0;
    return { hits, count };
  }
}

class DistributionRecorder implements api.Distribution {
  private readonly sketch = new SketchBuilder();
  private readonly clock: { trial: number };
  private readonly hasBuckets: boolean;
  last = NaN;

  constructor(clock: { trial: number }, { keeps }: api.DistributionSpec) {
    this.clock = clock;
    this.hasBuckets = keeps === undefined;
  }

  record(value: number): void {
    this.last = value;
    if (this.hasBuckets === true) this.sketch.add(value, this.clock.trial);
    else this.sketch.tally(value, this.clock.trial);
  }

  take(): Sketch {
    return this.sketch.take();
  }
}

class MatrixRecorder implements api.Matrix {
  private readonly marks: Float64Array;
  private readonly width: number;

  constructor({ rows, columns }: api.MatrixSpec) {
    this.width = columns.length;
    this.marks = new Float64Array(rows.length * columns.length);
  }

  mark(row: number, column: number): void {
    this.marks[row * this.width + column]!++;
  }

  take(): number[] {
    const marks = [...this.marks];
    this.marks.fill(0);
    return marks;
  }
}

export interface EventLog {
  events: { x: number; cells: readonly (api.Text | number)[] }[];
  /** The number of events that were dropped because the log was full. */
  omitted: number;
}

class EventRecorder implements api.Events {
  #log: EventLog | null = null;

  get isKept(): boolean {
    return this.#log !== null;
  }

  start(): void {
    this.#log = { events: [], omitted: 0 };
  }

  record(x: number, cells: readonly (api.Text | number)[]): void {
    if (!this.#log) return;
    if (this.#log.events.length < MAX_EVENTS) this.#log.events.push({ x, cells: [...cells] });
    else this.#log.omitted++;
  }

  finish(): EventLog {
    const log = this.#log ?? { events: [], omitted: 0 };
    this.#log = null;
    return log;
  }
}

/** Holds a model's declared outputs and their recorders. The nth recorder of a kind belongs to its nth declaration. */
export class Recorders implements api.Outputs {
  /** The trial being played. */
  trial = 0;
  /** Is set once the model has compiled. After that, no more outputs may be declared. */
  isClosed = false;
  readonly declared: Declarations = {
    share: [],
    distribution: [],
    exact: [],
    matrix: [],
    series: [],
    tracks: [],
    events: [],
  };
  readonly of = {
    share: [] as ShareRecorder[],
    distribution: [] as DistributionRecorder[],
    exact: [] as number[],
    matrix: [] as MatrixRecorder[],
    series: [] as CurveRecorder[],
    tracks: [] as CurveRecorder[],
    events: [] as EventRecorder[],
  };
  readonly #names = new Set<string>();

  #declare<Kind extends OutputKind, Recorder extends Recorders['of'][Kind][number]>(
    kind: Kind,
    name: string,
    spec: Specs[Kind],
    recorder: Recorder,
  ): Recorder {
    if (this.isClosed) throw new Error(`Declare the output "${name}" in compile, not in a trial.`);
    if (!spec?.label) throw new Error(`The output "${name}" needs a label.`);
    if (this.#names.has(name)) throw new Error(`The model declares the output "${name}" twice.`);
    this.#names.add(name);
    this.declared[kind].push({ ...spec, name });
    (this.of[kind] as Recorder[]).push(recorder);
    return recorder;
  }

  share(name: string, spec: api.ShareSpec): api.Share {
    return this.#declare('share', name, spec, new ShareRecorder(spec));
  }

  distribution(name: string, spec: api.DistributionSpec): api.Distribution {
    if (spec?.rare?.some(({ size, chance = 1 }) => !Number.isFinite(size) || !(chance >= 0 && chance <= 1)))
      throw new Error(`Each rare outcome of "${name}" needs a size, and any chance must be from 0 to 1.`);
    return this.#declare('distribution', name, spec, new DistributionRecorder(this, spec));
  }

  exact(name: string, spec: api.ExactSpec, value: number): void {
    this.#declare('exact', name, spec, value);
  }

  matrix(name: string, spec: api.MatrixSpec): api.Matrix {
    return this.#declare('matrix', name, spec, new MatrixRecorder(spec));
  }

  series(name: string, spec: api.CurveSpec): api.Curve {
    return this.#declare('series', name, spec, new CurveRecorder(spec.lines.length));
  }

  tracks(name: string, spec: api.CurveSpec): api.Curve {
    return this.#declare('tracks', name, spec, new CurveRecorder(spec.lines.length));
  }

  events(name: string, spec: api.EventsSpec): api.Events {
    return this.#declare('events', name, spec, new EventRecorder());
  }
}
