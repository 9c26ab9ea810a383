// When to look at a growing run.
import { Z95 } from '../simulation/intervals';

const LOOKS = 5;
const GROWTH = 4;
const LEAST_TRIALS = 200;

/** By the number of looks: each gets an equal share of the 5%, so all their intervals hold together 95% of the time. */
const Z_BY_LOOKS = [Z95, 2.241402727604947, 2.3939797998185104, 2.497705474412374, 2.5758293035489004];

/** The trial counts to stop at, on the way to `budget`. They are fixed beforehand, which the error rate depends on. */
export function looksUpTo(budget: number): number[] {
  const counts = Array.from({ length: LOOKS }, (_, at) => Math.ceil(budget / GROWTH ** (LOOKS - 1 - at)));
  return counts
    .filter((count) => count >= LEAST_TRIALS || count === budget)
    .filter((count, at, all) => count !== all[at - 1]);
}

export const zForLooks = (looks: number): number => Z_BY_LOOKS[looks - 1]!;
