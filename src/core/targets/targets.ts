import { refuse, withPlace } from '../base/problems';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber, writeResult } from '../formulas/results';
import type { Params, SavedTarget, Target } from '../project/settings';
import type { Snapshot } from '../project/snapshot';

/** Whether a run has the target's segment and parameters. A formula target belongs to no single run. */
export const targetAppliesTo = (target: SavedTarget, run: { segment?: string; params: Params }): boolean =>
  target.formula === undefined &&
  (!target.segment || target.segment === run.segment) &&
  Object.entries(target.params ?? {}).every(([name, value]) => String(run.params[name]) === String(value));

/** Works out the bounds that are formulas. */
export function resolveTarget(snapshot: Snapshot, target: SavedTarget): Target {
  const resolve = (bound: SavedTarget['min']) => {
    if (typeof bound !== 'string') return bound;
    const result = compileFormula(bound, { book: new Book(snapshot) }).evaluate();
    const number = toNumber(result);
    return typeof number === 'number'
      ? number
      : refuse('notANumber', { label: bound, text: writeResult(result) });
  };
  return withPlace(target.name, () => ({ ...target, min: resolve(target.min), max: resolve(target.max) }));
}
