// The public model API, `steelyard/model`: all that a model may import.
import type { Input, InputRow, Param, Text, Values } from './fields.js';
import type { Outputs, Sheet } from './outputs.js';

export type * from './fields.js';
export type * from './outputs.js';
export * from './rare.js';
export * from './words.js';
export { Weighted } from './weighted.js';

/** Random numbers that depend only on the seed, the trial and the stream's name. */
export interface Stream {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 to `count` - 1. */
  below(count: number): number;
  /** True with this probability. */
  chance(probability: number): boolean;
  /** Goes to the start of a numbered part of this trial's numbers, so that a trial can play one thing twice on the same dice. */
  jumpTo(part: number): void;
}

/** A row of an input, or one of its cells, or a parameter. */
export type Place = { input: string; key?: string; field?: string } | { param: string };

export interface Setup<Inputs extends Record<string, Input>, Params> {
  inputs: { readonly [Name in keyof Inputs]: readonly InputRow<Inputs[Name]['fields']>[] };
  params: Values<Params>;
  outputs: Outputs;
  /** Give each source of chance its own stream, so that two variants stay paired when one draws more. */
  stream(name: string): Stream;
  /** Stops the run, for values that are each in order but do not fit together. */
  refuse(place: Place, message: Text): never;
  /** Stops the run and offers the other options of a `choice` parameter, where the tables can be read in several ways. */
  ask(place: Place, param: keyof Params & string, question: Text): never;
  /** Puts a warning on the result. */
  warn(place: Place, message: Text): void;
}

/** Figures by the name of their metric. */
export type Figures = Readonly<Record<string, number>>;

export interface Simulation {
  /**
   * Plays one trial from a fresh start, and returns how well it went: higher is better. The worst, median and
   * best trials are offered for replay. Series, tracks and events are kept only when `traced`, and tracing
   * must not change what happens. Every trial has to end.
   */
  trial(traced: boolean): number;
  /** About as many trials as take 20 ms. */
  trialsPerChunk?: number;
  /** How many trials the bands of a series are drawn from, where the usual 1,000 take too long. */
  tracedTrials?: number;
  /** The rules that this result rests on, in a designer's words. */
  assumptions?: readonly Text[];
  /** What a designer would get on paper, and how. */
  estimate?: { method: Text; figures: Figures };
  /** Figures that are known without sampling, which give the verdicts. A percentile is named as in `pulls.p90`. */
  exact?: Figures;
  sheets?: readonly Sheet[];
}

/** A way into a model, as a designer would ask it. */
export interface Question {
  label: Text;
  /** What it takes, and what it gives. */
  help?: Text;
  params?: Readonly<Record<string, string>>;
  /** Optional inputs that this one cannot do without. */
  needs?: readonly string[];
  /** For a new scenario, where the usual 100,000 take too long. */
  trials?: number;
}

export interface ModelInfo<
  Inputs extends Record<string, Input> = Record<string, Input>,
  Params extends Record<string, Param> = Record<string, Param>,
> {
  name: string;
  /** Raise it whenever the same input would give another result. A project's own model is known by its code, and needs none. */
  version?: number | string;
  label: Text;
  questions?: readonly Question[];
  inputs: Inputs;
  params: Params;
}

export interface Model<
  Inputs extends Record<string, Input> = Record<string, Input>,
  Params extends Record<string, Param> = Record<string, Param>,
> extends ModelInfo<Inputs, Params> {
  /** Turns checked rows into whatever is fast to play. Called once for many trials. */
  compile(setup: Setup<Inputs, Params>): Simulation;
}

export function defineModel<
  const Inputs extends Record<string, Input>,
  const Params extends Record<string, Param>,
>(model: Model<Inputs, Params>): Model {
  return model as unknown as Model;
}
