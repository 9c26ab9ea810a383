import type { Racer } from './racer';

export interface Observer {
  burst(racer: Racer): void;
  /** With its place among those that have passed that mark, which counts from 1. */
  passed(racer: Racer, mark: number, place: number): void;
  ticked(): void;
}
