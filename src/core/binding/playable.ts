import type { Model, ModelInfo, Simulation } from '../../sdk';
import type { Problem } from '../base/problems';

export interface KnownModel extends ModelInfo {
  /** Why a project's own model cannot be used: it is not trusted, or does not load. It then declares nothing. */
  withheld?: Problem[];
}

/** Has `play` do the trials from `first` up to `end`, in as many parts as it likes. */
export type Supervise = (first: number, end: number, play: (first: number, end: number) => void) => void;

export interface SupervisedSimulation extends Simulation {
  /** For code that may fail, or never end. */
  supervise?: Supervise;
}

export type PlayableModel = KnownModel & Pick<Model, 'compile'>;
