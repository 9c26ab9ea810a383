import type { RareOutcome } from './outputs.js';

/** The chance per trial below which an outcome is rare. Even a short run samples anything more common well enough. */
export const RARE = 0.02;

/** Describes an outcome that occurs on average at most `times` times in a trial. An infinite size is made finite. */
export const outcome = (size: number, times = 1): Required<RareOutcome> => ({
  size: Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, size || 0)),
  chance: Math.min(1, times || 0),
});
