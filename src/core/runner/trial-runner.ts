import { scheduleOf, type Model, type Place, type Setup, type Text, type Unit } from '../../sdk';
import { unlessRefused, problem, refuse, type Problem } from '../base/problems';
import { compileParam } from '../binding/formula-params';
import { locate, findMostExtremeInput, type ModelInput } from '../binding/model-input';
import type { SupervisedSimulation } from '../binding/models';
import { otherOptions } from '../binding/questions';
import { RandomStream } from '../stats/random';
import { NotFinite, SketchBuilder } from '../stats/sketch';
import { bandsOf, type Bands, type Line } from './curves';
import type { ChunkValues } from './pairs';
import { isAllExact, Recorders, type Declarations, type Declared, type EventLog } from './recorders';
import { isHeadline, metricsOf } from './result';
import type { Chunk, Summary } from './summary';

/** Bands are drawn from at most this many trials, which give a steady line. Tracing a trial is slow. */
const TRACED_TRIALS = 1000;
const TRIALS_PER_CHUNK = 1024;
/** A chunk and the bands stop at about this many random numbers, so that long trials come in smaller lots. */
const [DRAWS_PER_CHUNK, TRACED_DRAWS] = [4_000_000, 20_000_000];

/** Spells out all that a run's trials depend on. Two runs with the same key play the same trials. */
export const trialsKey = (model: Model, input: ModelInput, seed: number): string =>
  JSON.stringify([
    model.name,
    model.version,
    input.inputs,
    input.params,
    input.named,
    seed,
    input.atLinkEnds,
    ...(input.plan ? [input.plan] : []),
  ]);

export interface Replay {
  trial: number;
  /** What the trial recorded for each headline metric. For a share, the value is whether it happened. */
  outcome: { label: Text; unit?: Unit; value: number | boolean; told?: Text }[];
  tracks: (Declared<'tracks'> & { paths: Line[] })[];
  logs: (Declared<'events'> & EventLog)[];
}

/** A model compiled for one input and seed, ready to play any trial. */
export class TrialRunner {
  readonly simulation: SupervisedSimulation;
  readonly warnings: Problem[] = [];
  private readonly input: ModelInput;
  private readonly recorders = new Recorders();
  private readonly streams: RandomStream[] = [];
  private readonly scores = new SketchBuilder();
  private readonly exact?: Summary['exact'];
  private drawsInFirstTrial?: number;
  private readonly atLinkEnds?: (TrialRunner | null)[];

  constructor(model: Model, input: ModelInput, seed: number) {
    const named = new Map<string, RandomStream>();
    const stream = (name: string) => {
      if (this.simulation && !named.has(name))
        throw new Error(`Ask for the stream "${name}" in compile, not in a trial.`);
      if (!named.has(name)) named.set(name, new RandomStream(seed, name));
      return named.get(name)!;
    };
    const params = Object.entries(input.params).map(([name, value]) => {
      const param = model.params[name];
      if (param?.kind === 'rows' && param.keepsAll) return [name, input.named?.[name] ?? []];
      return [name, param?.kind === 'formula' ? compileParam(name, param, String(value)) : value];
    });
    this.input = input;
    const setup = {
      inputs: input.inputs,
      params: Object.fromEntries(params),
      timeline: input.plan && scheduleOf(input.plan),
      outputs: this.recorders,
      stream,
      refuse: (place: Place, message: Text) => refuse('fromModel', { message }, this.where(place)),
      ask: (place: Place, param: string, message: Text) => {
        const options = otherOptions(model, param, input.params).join(', ');
        refuse('whichChoice', { message, model: model.name, param, options }, this.where(place));
      },
      warn: (place: Place, message: Text) =>
        void this.warnings.push(problem('fromModel', { message }, this.where(place))),
    };
    this.simulation = model.compile(setup as Setup<Model['inputs'], Model['params']>);
    this.streams.push(...named.values());
    this.recorders.isClosed = true;
    this.exact = this.exactFigures();
    this.atLinkEnds = input.atLinkEnds?.map(
      (inputs) => inputs && this.compileLinkEnd(model, { ...input, inputs, atLinkEnds: undefined }, seed),
    );
  }

  private exactFigures(): Summary['exact'] {
    const values = this.recorders.of.exact;
    if (values.length === 0) return this.simulation.exact;
    const faulty = values.findIndex((value) => !Number.isFinite(value));
    if (faulty >= 0) {
      const cause = findMostExtremeInput(this.input);
      if (cause) refuse('figureOverflows', {}, this.where(cause));
      throw new Error(
        `The metric "${this.declared.exact[faulty]!.name}" is ${values[faulty]}, which is not a number.`,
      );
    }
    const named = this.declared.exact.map(({ name }, at) => [name, values[at]!]);
    return { ...this.simulation.exact, ...Object.fromEntries(named) };
  }

  /** Compiles the model for one end of the links. Null if it refuses that input or measures other metrics. */
  private compileLinkEnd(model: Model, input: ModelInput, seed: number): TrialRunner | null {
    const namesIn = ({ declared }: TrialRunner) =>
      JSON.stringify(metricsOf(declared).map(({ name }) => name));
    const runner = unlessRefused(() => new TrialRunner(model, input, seed));
    return runner && namesIn(runner) === namesIn(this) ? runner : null;
  }

  get declared(): Declarations {
    return this.recorders.declared;
  }

  /** Chunks stay short, however long a trial is, so that progress shows at once and other jobs get a turn. */
  get trialsPerChunk(): number {
    const own = Math.min(
      this.simulation.trialsPerChunk ?? TRIALS_PER_CHUNK,
      this.trialsThatDraw(DRAWS_PER_CHUNK),
    );
    return Math.ceil(own / (1 + (this.atLinkEnds?.length ?? 0)));
  }

  /** Plays a chunk and also keeps each trial's values, so that they can be paired with another run's. */
  playWithValues(chunk: Chunk): ChunkValues {
    const metrics = [...this.recorders.of.share, ...this.recorders.of.distribution];
    const values = new Float64Array(metrics.length * chunk.count);
    for (const metric of metrics) metric.last = NaN;
    const summary = this.playOwn(chunk, (trial) => {
      for (let at = 0; at < metrics.length; at++) {
        values[at * chunk.count + trial - chunk.first] = metrics[at]!.last;
        metrics[at]!.last = NaN;
      }
    });
    const atLinkEnds = this.atLinkEnds?.map((runner) => runner && runner.playWithValues(chunk));
    return {
      summary: { ...summary, atLinkEnds: atLinkEnds?.map((end) => end && end.summary) },
      values,
      atLinkEnds,
    };
  }

  play(chunk: Chunk): Summary {
    return {
      ...this.playOwn(chunk),
      atLinkEnds: this.atLinkEnds?.map((runner) => runner && runner.play(chunk)),
    };
  }

  private playOwn({ first, count }: Chunk, afterTrial?: (trial: number) => void): Summary {
    const best = { trial: first, score: -Infinity };
    this.supervised(first, first + count, (from, end) => {
      for (let trial = from; trial < end; trial++) {
        const score = this.playTrial(trial, false);
        if (trial === 0) this.drawsInFirstTrial = this.streams.reduce((sum, { draws }) => sum + draws, 0);
        afterTrial?.(trial);
        this.scores.add(score, trial);
        if (score > best.score) {
          best.score = score;
          best.trial = trial;
        }
      }
    });
    return {
      trials: count,
      ...this.takeTotals(),
      scores: this.scores.take(),
      best,
      // There may be thousands of these, and merging keeps only the first chunk's.
      exact: first === 0 ? this.exact : undefined,
      // All trials are the same until their first draw, so if the last one drew nothing, none did.
      isCertain: this.streams.every(({ draws }) => draws === 0),
    };
  }

  /** The bands of each series, for a run of this many trials. */
  bands(trials: number): Bands[] {
    const { series } = this.recorders.of;
    const traced = series.map((): Line[][] => []);
    const { tracedTrials = TRACED_TRIALS } = this.simulation;
    const count = series.length > 0 ? Math.min(trials, tracedTrials, this.trialsThatDraw(TRACED_DRAWS)) : 0;
    this.supervised(0, count, (from, end) => {
      for (let trial = from; trial < end; trial++) {
        series.forEach((curve) => curve.start());
        this.playTrial(trial, true);
        series.forEach((curve, at) => traced[at]!.push(curve.finish()));
      }
    });
    this.takeTotals();
    const isExact = isAllExact(this.declared) || undefined;
    return traced.map((lines, at) => ({ ...bandsOf(lines, this.declared.series[at]!.grid), isExact }));
  }

  replay(trial: number): Replay {
    const { tracks, events, share, distribution } = this.recorders.of;
    [...tracks, ...events].forEach((recorder) => recorder.start());
    const metrics = [...share, ...distribution];
    for (const metric of metrics) metric.last = NaN;
    this.supervised(trial, trial + 1, () => this.playTrial(trial, true));
    this.takeTotals();
    return {
      trial,
      outcome: metricsOf({ ...this.declared, exact: [] }).flatMap((metric, at): Replay['outcome'] => {
        const { last } = metrics[at]!;
        if (!isHeadline(metric) || Number.isNaN(last)) return [];
        if (!metric.isShare) return [{ label: metric.label, unit: metric.unit, value: last }];
        const { label, outcomes } = this.declared.share[at]!;
        return [{ label, told: outcomes?.[last === 1 ? 0 : 1], value: last === 1 }];
      }),
      tracks: this.declared.tracks.map((spec, at) => ({ ...spec, paths: tracks[at]!.finish() })),
      logs: this.declared.events.map((spec, at) => ({ ...spec, ...events[at]!.finish() })),
    };
  }

  /** How many trials draw this many numbers, going by the first. Unlike time, that is the same everywhere. */
  private trialsThatDraw(draws: number): number {
    if (this.drawsInFirstTrial === undefined) this.playOwn({ first: 0, count: 1 });
    return Math.ceil(draws / this.drawsInFirstTrial!);
  }

  /** Finds the cell that a model complains about. An empty table has no cell, so its input is named. */
  private where(place: Place): Pick<Problem, 'place' | 'cell'> {
    return { ...('input' in place && { place: place.input }), ...locate(this.input.cells ?? [], place) };
  }

  private supervised(first: number, end: number, play: (first: number, end: number) => void): void {
    try {
      if (this.simulation.supervise) this.simulation.supervise(first, end, play);
      else play(first, end);
    } catch (error) {
      // The trials that were played before the failure must not count towards the next chunk.
      this.takeTotals();
      this.scores.take();
      const cause = error instanceof NotFinite && findMostExtremeInput(this.input);
      if (cause) refuse('figureOverflows', {}, this.where(cause));
      throw error;
    }
  }

  private playTrial(trial: number, traced: boolean): number {
    const { streams } = this;
    for (let index = 0; index < streams.length; index++) streams[index]!.startTrial(trial);
    this.recorders.trial = trial;
    return this.simulation.trial(traced);
  }

  /** Returns the recorders' totals and empties them, so that no trial is counted twice. */
  private takeTotals() {
    const { share, distribution, matrix } = this.recorders.of;
    return {
      shares: share.map((recorder) => recorder.take()),
      distributions: distribution.map((recorder) => recorder.take()),
      matrices: matrix.map((recorder) => recorder.take()),
    };
  }
}
