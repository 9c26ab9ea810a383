// Finds the stages that stand out from their neighbours, in a campaign whose figures grow all the time.

/** A stage stands out if it is this many times above or below the trend, as seen from both of its neighbours. */
const OUTLIER_RATIO = 1.5;
/** The first and the last stage have one neighbour. Growth is often steepest there, so it takes more. */
const AT_AN_END = 3;
/** A lasting step stands out if it is this many times the growth that is usual around it. */
const STEP_RATIO = 2;
/** The trend is the median growth over this many steps to either side. */
const TREND_REACH = 4;

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export interface Outlier {
  /** How many times the expected value it is: above 1 for a spike or a step, and below for a dip. */
  ratio: number;
  /** Whether the values after it stay up. It is then measured against the one before alone. */
  isStep?: boolean;
}

/** The values that stand out. A value that is unknown is passed over. */
export function outliersOf(values: readonly (number | undefined)[]): (Outlier | undefined)[] {
  const known = values.flatMap((value, at) =>
    value !== undefined && value > 0 ? { at, log: Math.log(value) } : [],
  );
  const found = values.map((value): Outlier | undefined =>
    value === 0 && known.length > values.length / 2 ? { ratio: 0 } : undefined,
  );
  if (known.length < 4) return found;
  const growth = known.slice(1).map(({ at, log }, own) => (log - known[own]!.log) / (at - known[own]!.at));
  known.forEach(({ at, log }, own) => {
    const trend = median(growth.slice(Math.max(0, own - TREND_REACH), own + TREND_REACH));
    const sides = [known[own - 1], known[own + 1]].filter((side) => side !== undefined);
    const offs = sides.map((side) => log - side.log - trend * (at - side.at));
    const [off] = offs.toSorted((a, b) => Math.abs(a) - Math.abs(b));
    // At an end, a neighbour that is itself off the trend says nothing, so the next one has to agree.
    const next = sides.length === 1 ? known[own === 0 ? 2 : own - 2]! : undefined;
    if (next) offs.push(log - next.log - trend * (at - next.at));
    const least = Math.log(next ? AT_AN_END : OUTLIER_RATIO) - 1e-9;
    if (offs.every((each) => each * Math.sign(off!) >= least)) found[at] = { ratio: Math.exp(off!) };
    // The way back up from a dip is no step. The last stage cannot show that a step lasts.
    else if (
      !next &&
      !((found[known[own - 1]!.at]?.ratio ?? 1) < 1) &&
      offs[0]! >= Math.log(STEP_RATIO) - 1e-9
    )
      found[at] = { ratio: Math.exp(offs[0]!), isStep: true };
  });
  return found;
}
