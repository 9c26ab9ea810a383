import { refuse, withPlace } from '../base/problems';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber, writeResult } from '../formulas/results';
import { parseAmount } from '../project/knob-address';
import type { Params, SavedTarget, Target } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { Interval } from '../stats/intervals';
import { bandOf } from './band';
import { onFreshCells } from './fresh';
import { compileTarget } from './measures';

/** Whether a run has the target's segment and parameters. A formula target belongs to no single run. */
export const targetAppliesTo = (target: SavedTarget, run: { segment?: string; params: Params }): boolean =>
  target.formula === undefined &&
  (!target.segment || target.segment === run.segment) &&
  Object.entries(target.params ?? {}).every(([name, value]) => String(run.params[name]) === String(value));

/** Works out a band that has formulas or a goal. A target on cells has one for each row instead. */
export function resolveTarget(snapshot: Snapshot, target: SavedTarget): Target {
  const book = new Book(snapshot);
  const read = (text: string) => {
    const result = parseAmount(text) ?? compileFormula(text, { book }).evaluate();
    const number = toNumber(result);
    return typeof number === 'number'
      ? number
      : refuse('notANumber', { label: text, text: writeResult(result) });
  };
  return withPlace(target.name, () => ({ ...target, ...onFreshCells(book, () => bandOf(target, read)) }));
}

/** Works out a target's figure, given one figure for each metric that it names. */
export function figureOfTarget(
  snapshot: Snapshot,
  target: SavedTarget,
  figures: readonly Interval[],
): Interval {
  const book = new Book(snapshot);
  return onFreshCells(book, () => compileTarget(snapshot, target, book).combine(figures));
}
