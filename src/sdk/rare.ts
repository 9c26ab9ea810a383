import type { RareOutcome } from './outputs.js';

/** Even a short run meets what is more common than this in a trial often enough. */
export const RARE = 0.02;

/** An outcome that a trial meets at most so many `times` on average. A size too large to count is taken as the largest number. */
export const outcome = (size: number, times = 1): Required<RareOutcome> => ({
  size: Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, size || 0)),
  chance: Math.min(1, times || 0),
});
