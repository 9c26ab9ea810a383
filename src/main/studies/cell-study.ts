// A sweep, a sensitivity study or a comparison that watches cells, and so plays nothing.
import type { Outcome } from '../../core/base/problems';
import { refKey } from '../../core/formulas/trace';
import type { NewValue, SavedTarget } from '../../core/project/settings';
import type { KnobSpec } from '../../core/project/study';
import { UNKNOWN, type Interval } from '../../core/stats/intervals';
import { exactDifference } from '../../core/studies/differences';
import type { TargetResult } from '../../core/studies/results';
import type { WatchedCell } from '../../core/studies/watched-cells';
import type { Side } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { checkTargets } from './check';
import type { KnobStudyInfo } from './knob-study';
import { targetsOnSides } from './sides';

/** A task reads this many points, so that a long study shows progress and uses every worker. */
const POINTS_PER_TASK = 50;

/** Judges the saved targets on cells. */
async function judgeCellTargets(
  runner: ScenarioRunner,
  state: RunState,
  from = state,
  reword = (target: SavedTarget) => target,
): Promise<TargetResult[]> {
  const targets = runner
    .snapshotOf(from)
    .all('targets')
    .filter(({ cells }) => cells !== undefined)
    .map(reword);
  return (await checkTargets(runner, state, { targets })).targets;
}

const rowsAmong = ({ cellResults }: TargetResult, watched: readonly WatchedCell[]) => {
  const names = new Map(watched.map(({ cell, name }) => [refKey(cell), name]));
  return (cellResults?.results ?? []).flatMap((row) => {
    const metric = names.get(refKey(row.cell));
    return metric === undefined ? [] : { metric, min: row.min, max: row.max };
  });
};

/** `readEach` hands over the cells' figures for each set of values, as soon as it has them. */
export async function prepareCellStudy(
  runner: ScenarioRunner,
  state: RunState,
  { cells, knobs: specs }: { cells: string; knobs: KnobSpec[] },
) {
  const job = { ...runner.refOf(state), whatIf: state, cells };
  const { watched, knobs } = await runner.task('prepareCells', { ...job, knobs: specs });
  const about: KnobStudyInfo = {
    scenario: cells,
    seed: 0,
    trials: 0,
    metrics: watched.map(({ name, label, unit }) => ({
      name,
      label,
      unit,
      isShare: false,
      hasPercentiles: false,
    })),
    targets: (await judgeCellTargets(runner, state)).flatMap((judged) =>
      rowsAmong(judged, watched).map((row) => ({ ...judged.target, ...row })),
    ),
  };
  const byName = (figures: Map<string, Interval>) =>
    Object.fromEntries(watched.map(({ name, cell }) => [name, figures.get(refKey(cell)) ?? UNKNOWN]));
  function readEach(
    points: NewValue[][],
    take: (at: number, figures: Outcome<Record<string, Interval>>) => void,
  ) {
    const firsts = [...points.keys()].filter((at) => at % POINTS_PER_TASK === 0);
    return runner.map(firsts, async (first) => {
      const found = await runner.task('readCellsWith', {
        ...job,
        points: points.slice(first, first + POINTS_PER_TASK),
      });
      found.forEach((read, at) => take(first + at, 'value' in read ? { value: byName(read.value) } : read));
    });
  }
  const base = Object.fromEntries(watched.map(({ name, figure }) => [name, figure]));
  return { knobs, about, base, readEach };
}

export async function compareCells(
  runner: ScenarioRunner,
  request: Record<Side, RunState> & { cells: string },
) {
  const { cells, before, after } = request;
  const watched = await runner.task('watchInBoth', {
    ...runner.refOf(after),
    whatIf: after,
    namedIn: runner.snapshotOf({}).hash,
    before: { snapshot: runner.snapshotOf(before).hash, whatIf: before },
    cells,
  });
  const sides = await targetsOnSides(runner, request);
  const judge = (side: Side) =>
    judgeCellTargets(runner, request[side], after, (target) => sides.on(side, target));
  const [old, now] = await Promise.all([judge('before'), judge('after')]);
  const differences = watched.map(({ earlier, ...cell }) => ({
    ...exactDifference(cell, earlier.figure, cell.figure),
    isHeadline: watched.length === 1,
    texts: { before: earlier.text ?? '', after: cell.text },
  }));
  const shown = [...now.keys()].filter((at) => rowsAmong(now[at]!, watched).length > 0);
  return {
    differences,
    isSame: !differences.some(({ isDetectable }) => isDetectable),
    targets: await runner.map(shown, async (at) => ({
      before: await sides.withLaterRows(old[at]!),
      after: now[at]!,
    })),
  };
}
