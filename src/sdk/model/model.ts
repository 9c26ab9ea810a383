// What a model declares, what it is given, and what it returns.
import type { Input, InputRow, Param, Text, Values } from './fields.js';
import type { Outputs, Sheet } from './outputs.js';

/** Random numbers that depend only on the seed, the trial and the stream's name. */
export interface Stream {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 to `count` - 1. */
  below(count: number): number;
  /** True with this probability. */
  chance(probability: number): boolean;
  /**
   * Jumps to the start of a numbered part of this trial's sequence. Jump to the same part again to repeat its numbers.
   */
  jumpTo(part: number): void;
}

/** What a message points at: an input, one of its rows or cells, or a parameter. */
export type Place = { input: string; key?: string; field?: string } | { param: string };

export interface Setup<Inputs extends Record<string, Input>, Params> {
  inputs: { readonly [Name in keyof Inputs]: readonly InputRow<Inputs[Name]['fields']>[] };
  params: Values<Params>;
  outputs: Outputs;
  /**
   * Returns a named random stream. Use one per source of chance, so that two variants stay paired when one draws more.
   */
  stream(name: string): Stream;
  /** Stops the run with an error. Use it for values that are each valid but do not fit together. */
  refuse(place: Place, message: Text): never;
  /** Stops the run and offers the other options of a `choice` parameter, where the tables can be read in several ways. */
  ask(place: Place, param: keyof Params & string, question: Text): never;
  /** Puts a warning on the result. */
  warn(place: Place, message: Text): void;
}

/** Values by metric name. */
export type Figures = Readonly<Record<string, number>>;

export interface Simulation {
  /**
   * Plays one trial from a fresh start, and returns how well it went: higher is better. The worst, median and
   * best trials are offered for replay. Series, tracks and events are kept only when `traced`, and tracing
   * must not change what happens. Every trial has to end.
   */
  trial(traced: boolean): number;
  /** The number of trials that take about 20 ms. The engine hands out work in chunks of this size. */
  trialsPerChunk?: number;
  /** The number of trials that the bands of a series are drawn from. Lower it if the default of 1,000 is too slow. */
  tracedTrials?: number;
  /** The assumptions behind the result, written for a designer to read. */
  assumptions?: readonly Text[];
  /** What a simple spreadsheet calculation gives, and its method. It is shown beside the simulated result. */
  estimate?: { method: Text; figures: Figures };
  /** Exact values of metrics, which verdicts use in place of sampled ones. Name a percentile as in `pulls.p90`. */
  exact?: Figures;
  sheets?: readonly Sheet[];
}

/** A design question that the model answers. The user picks one to start a new scenario. */
export interface Question {
  label: Text;
  /** Says what data the question needs and what it reports. */
  help?: Text;
  params?: Readonly<Record<string, string>>;
  /** The optional inputs that this question requires, and the optional fields, as in `phases.name`. */
  needs?: readonly string[];
  /** The number of trials for a new scenario. Set it if the default of 100,000 is too slow. */
  trials?: number;
}

export interface TimelineOptions {
  /** If true, the model gets every row of `enemies`. Otherwise it gets those that the stage spawns. */
  readsAllEnemies?: boolean;
  /** A field of one of the model's own inputs, whose first row multiplies the count of every group. */
  countTimes?: { input: string; field: string };
  /** If true, the stage's exact totals and peaks are headline figures. Otherwise they follow in a table. */
  leadsWithSpawns?: boolean;
}

export interface ModelInfo<
  Inputs extends Record<string, Input> = Record<string, Input>,
  Params extends Record<string, Param> = Record<string, Param>,
> {
  name: string;
  /**
   * Raise this whenever the same input would give a different result. A project's own model needs no version, because
   * its code identifies it.
   */
  version?: number | string;
  label: Text;
  questions?: readonly Question[];
  inputs: Inputs;
  params: Params;
  /** Set by `defineTimelineModel`. It makes each scenario of the model a timeline. */
  timeline?: TimelineOptions;
}

export interface Model<
  Inputs extends Record<string, Input> = Record<string, Input>,
  Params extends Record<string, Param> = Record<string, Param>,
> extends ModelInfo<Inputs, Params> {
  /** Prepares a simulation from validated rows. It is called once for many trials, so do slow work here. */
  compile(setup: Setup<Inputs, Params>): Simulation;
}

export function defineModel<
  const Inputs extends Record<string, Input>,
  const Params extends Record<string, Param>,
>(model: Model<Inputs, Params>): Model {
  return model as unknown as Model;
}
