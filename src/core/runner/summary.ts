import type { Figures } from '../../sdk';
import { mergeSketches, type Sketch } from '../stats/sketch';
import type { Tally } from './recorders';

export interface Chunk {
  first: number;
  count: number;
}

/** The sums of a range of trials. Each list is in the order in which the model declared its outputs. */
export interface Summary {
  trials: number;
  shares: Tally[];
  distributions: Sketch[];
  matrices: number[][];
  scores: Sketch;
  best: { trial: number; score: number };
  /** The figures that the model works out exactly, without playing any trial. */
  exact?: Figures;
  /** Whether no trial drew a random number, so that all trials are the same. */
  isCertain: boolean;
  /** The same trials, with linked figures at the ends of their intervals. Null if an end cannot be played. */
  atLinkEnds?: (Summary | null)[];
}

/**
 * Chunks start small, for a quick first result, and double up to the model's size. They must not depend on
 * the number of workers, because where they are cut decides how the sums are rounded.
 */
export function* chunksOf(trials: number, trialsPerChunk: number, from = 0): Generator<Chunk> {
  const smallest = Math.ceil(trialsPerChunk / 16);
  for (let first = from; first < trials;) {
    const count = Math.min(trials - first, trialsPerChunk, Math.max(smallest, first));
    yield { first, count };
    first += count;
  }
}

export function mergeSummaries(earlier: Summary, later: Summary): Summary {
  return {
    trials: earlier.trials + later.trials,
    shares: earlier.shares.map(({ hits, count }, at) => ({
      hits: hits + later.shares[at]!.hits,
      count: count + later.shares[at]!.count,
    })),
    distributions: earlier.distributions.map((sketch, at) => mergeSketches(sketch, later.distributions[at]!)),
    matrices: earlier.matrices.map((marks, at) =>
      marks.map((count, cell) => count + later.matrices[at]![cell]!),
    ),
    scores: mergeSketches(earlier.scores, later.scores),
    best: later.best.score > earlier.best.score ? later.best : earlier.best,
    exact: earlier.exact,
    isCertain: earlier.isCertain && later.isCertain,
    atLinkEnds: earlier.atLinkEnds?.map((end, at) => end && mergeSummaries(end, later.atLinkEnds![at]!)),
  };
}
