// A fight's times are milliseconds with their fractions. They are never rounded in play, and are compared by `isLess`.

export const NEVER = Infinity;

/** Far past any time limit, and still finite when it is added up. */
const MAX_MILLISECONDS = 1e15;

export const toMilliseconds = (seconds: number): number => Math.min(seconds * 1000, MAX_MILLISECONDS);

/** To the microsecond, so that a result holds 10 s and not 10.000000000000004. */
export const toSeconds = (milliseconds: number): number => Math.round(milliseconds * 1000) / 1e6;
