import type { Grid } from 'steelyard/model';

const MAX_STEPS = 240;
const ROUND_STEPS = [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10];

/** Picks the finest round step that covers a stage in at most 240 steps. It always gives at least 180. */
export function gridFor(end: number): Grid {
  const decade = 10 ** Math.floor(Math.log10(end / MAX_STEPS));
  const steps = ROUND_STEPS.map((step) => Number((step * decade).toPrecision(12)));
  return { end, step: steps.find((step) => end / step <= MAX_STEPS) ?? end };
}
