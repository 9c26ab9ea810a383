import { STATS } from '../declaration/cards';

/** Numbers the options in order, so that the trial loop compares integers instead of strings. */
export const numbered = <Options extends object>(options: Options) =>
  Object.fromEntries(Object.keys(options).map((name, at) => [name, at])) as Readonly<
    Record<keyof Options, number>
  >;

export const STAT = numbered(STATS);

/** A bonus for each stat. */
export type Bonuses = Float64Array;

export const noBonuses = (): Bonuses => new Float64Array(Object.keys(STATS).length);

/** The stats that the `stacking` parameter applies to. All others always add up. */
const RATIOS = [STAT.attackRatio, STAT.speed, STAT.hpRatio];

/** A loss of more than everything is a factor of 0, so that two of them do not multiply to a gain. */
export const stackRatios = (a: number, b: number, multiplies: boolean): number =>
  !multiplies ? a + b : a <= -1 || b <= -1 ? -1 : a + b + a * b;

export const stack = (sources: readonly Bonuses[], multiplies: boolean): Bonuses =>
  noBonuses().map((_, stat) =>
    sources.reduce((sum, source) => stackRatios(sum, source[stat]!, multiplies && RATIOS.includes(stat)), 0),
  );
