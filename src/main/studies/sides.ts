// A target is judged on two sides of a change. It has to mean the same records on both, wherever those have moved.
import type { SavedTarget } from '../../core/project/settings';
import type { TargetResult } from '../../core/studies/results';
import type { Side } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';

export async function targetsOnSides(runner: ScenarioRunner, states: Record<Side, RunState>) {
  const named = runner.snapshotOf(states.after);
  const jobOn = (side: Side) => ({
    ...runner.refOf(states[side]),
    whatIf: states[side],
    namedIn: named.hash,
  });
  const carry = async (side: Side) => {
    const targets = named.all('targets').length > 0 ? await runner.task('carryTargets', jobOn(side)) : [];
    return new Map(targets.map((target) => [target.name, target]));
  };
  const [before, after] = await Promise.all([carry('before'), carry('after')]);
  return {
    /** One of the later side's saved targets, in the names and positions of this side. */
    on: (side: Side, { name }: SavedTarget): SavedTarget => ({ before, after })[side].get(name)!,

    /** Notes on each row of an earlier column which row it is on the later side. */
    async withLaterRows(earlier: TargetResult): Promise<TargetResult> {
      const { cellResults } = earlier;
      if (!cellResults?.isColumn) return earlier;
      const cells = cellResults.results.map(({ cell }) => cell);
      const rows = await runner.task('laterRows', { ...jobOn('before'), cells });
      const results = cellResults.results.map((result, at) => ({ ...result, laterRow: rows[at]! }));
      return { ...earlier, cellResults: { ...cellResults, results } };
    },
  };
}
