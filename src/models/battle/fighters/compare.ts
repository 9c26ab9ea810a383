/** Ten million additions of doubles stay within this share of their true sum. */
const TIE_TOLERANCE = 1 + 1e-9;

/**
 * `a < b` for non-negative times and amounts, but false if they differ only by floating-point error. Sixty cooldowns of
 * a sixth of a second tie with ten seconds, and 55 HP are not below 55% of 100.
 */
export const isLess = (a: number, b: number): boolean => a * TIE_TOLERANCE < b;
