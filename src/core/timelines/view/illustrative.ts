// Tells whether a stage's totals come from values that Steelyard made up.
import type { SpawnPlan } from '../../../sdk';
import type { Problem } from '../../base/problems';
import { warnOfIllustrativeCells } from '../../binding/illustrative';
import type { ReadCell } from '../../binding/model-input';
import type { Snapshot } from '../../project/snapshot';

/** Warns if a stage's totals rest on made-up cells. An enemy's damage, or a phase that multiplies by 1, is no part of them. */
export function warnOfIllustrativeTotals(
  snapshot: Snapshot,
  { phases }: SpawnPlan,
  cells: readonly ReadCell[],
): Problem[] {
  const scalesHp = phases.some(({ values }) => values.diffMult !== 1);
  const counts = ({ input, field }: ReadCell) =>
    input === 'enemies'
      ? ['hp', 'exp', 'gold'].includes(field)
      : input !== 'phases' || (scalesHp && ['diffMult', 'startSec'].includes(field));
  return warnOfIllustrativeCells(snapshot, cells.filter(counts));
}
