// Rounds a stretched interval or rate.
import { fromUnit } from '../../binding/units';
import type { Timeline } from '../view/timeline';
import { columnFor, fitFigure, textsOf, wholeStep, type FieldRef } from './fields';

export type Figure = FieldRef & { value: number };

/** A pace keeps at most about four digits, and ends its spawns this many seconds from where they should end. */
export const [FINEST, NEAR_ENOUGH] = [0.0005, 0.05];
/** To keep to the game's own decimals, a dragged end may miss the pointer by this share, and by these seconds. */
const [LOOSE_SHARE, LOOSE_SECONDS] = [0.1, 2];

export const scaled = ({ field, value }: Figure, factor: number): number =>
  field === 'rate' ? value / factor : (value || 1) * factor;

/** A pace that is `factor` times as slow, with no more digits than it takes for `seconds` of spawns to end in place. */
export function slowed(timeline: Timeline, pace: Figure, factor: number, seconds: number, slack = 0): number {
  const wanted = scaled(pace, factor);
  const tolerance = wanted * Math.min(0.05, Math.max(FINEST, NEAR_ENOUGH / seconds));
  const fitted = fitFigure(timeline, pace, wanted, Math.max(tolerance, slack));
  return fitted || wholeStep(timeline, pace.part, pace.field)!;
}

/** Like `slowed`, but with the decimals that the column has already, where those come close. Whole numbers get tenths. */
export function dragged(timeline: Timeline, pace: Figure, factor: number, seconds: number): number {
  const decimals = textsOf(timeline, pace.part, pace.field).reduce(
    (most, text) => Math.max(most, /[.,](\d*[1-9])/.exec(text)?.[1]!.length ?? 0),
    1,
  );
  const step = fromUnit(10 ** -decimals, columnFor(timeline, pace.part, pace.field)?.unit);
  const loose = scaled(pace, factor) * Math.min(LOOSE_SHARE, LOOSE_SECONDS / seconds);
  return slowed(timeline, pace, factor, seconds, Math.min(step / 2, loose));
}
