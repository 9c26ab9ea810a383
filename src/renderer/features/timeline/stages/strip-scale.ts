// Scales for figures that may grow a thousandfold over a campaign.

/** Values that span more than this ratio get a logarithmic scale. */
const WIDE_RATIO = 20;
/** On a logarithmic scale, the least value still has this share of the height. */
const LEAST_SHARE = 0.12;

export interface StripScale {
  isLog: boolean;
  least: number;
  most: number;
  /** From 0 to 1. Only a value of 0 gets 0. */
  shareOf(value: number): number;
}

export function scaleFor(values: readonly number[]): StripScale {
  let [least, most] = [Infinity, 0];
  for (const value of values) if (value > 0) [least, most] = [Math.min(least, value), Math.max(most, value)];
  const isLog = most > least * WIDE_RATIO;
  const logShare = (value: number) =>
    LEAST_SHARE + ((1 - LEAST_SHARE) * Math.log(value / least)) / Math.log(most / least);
  return {
    isLog,
    least: isLog ? least : 0,
    most,
    shareOf: (value) => (value <= 0 ? 0 : isLog ? logShare(value) : value / most),
  };
}
