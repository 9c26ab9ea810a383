import type { Racer } from './racer';

export interface Observer {
  burst(racer: Racer): void;
  /** A racer passed a mark. `place` is its position among those that have passed it, from 1. */
  passed(racer: Racer, mark: number, place: number): void;
  ticked(): void;
}
