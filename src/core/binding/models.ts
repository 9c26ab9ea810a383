import type { Model, ModelInfo, Simulation, Described } from '../../sdk';
import type { Problem } from '../base/problems';
import type { Params } from '../project/settings';

export interface KnownModel extends ModelInfo {
  /** Why a project's own model cannot be used: it is not trusted, or does not load. It then declares nothing. */
  withheld?: Problem[];
}

/** A project's own model wins over a built-in one of its name, which a later release may have brought. */
export const withOwnModels = <Known extends { name: string }>(
  builtIn: readonly Known[],
  own: readonly Known[],
): Known[] => [...builtIn.filter(({ name }) => !own.some((model) => model.name === name)), ...own];

/** Calls `play` for the trials from `first` up to `end`. It may split them over several calls. */
export type Supervise = (first: number, end: number, play: (first: number, end: number) => void) => void;

export interface SupervisedSimulation extends Simulation {
  /** Guards the trials of a project's own model, whose code may throw or never end. */
  supervise?: Supervise;
}

export type PlayableModel = KnownModel & Pick<Model, 'compile'>;

/** Keeps the inputs, fields or parameters whose `when` condition holds. A parameter with no value has its default. */
export function applicable<Part extends Described>(
  model: Pick<ModelInfo, 'params'>,
  parts: Readonly<Record<string, Part>>,
  values: Params,
): [name: string, part: Part][] {
  return Object.entries(parts).filter(([, { when = {} }]) =>
    Object.entries(when).every(([param, allowed]) =>
      allowed.includes(String(values[param] ?? model.params[param]?.default)),
    ),
  );
}
