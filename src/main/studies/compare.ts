import type { Bands } from '../../core/runner/curves';
import { isAllExact } from '../../core/runner/recorders';
import { toMeasurements } from '../../core/runner/result';
import type { TargetChange } from '../../core/studies/results';
import { targetAppliesTo } from '../../core/targets/targets';
import { awaitLater, catchUserError } from '../runs/async-helpers';
import { PairedSample, type Side } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { formerNames } from './cases';
import { compareCells } from './cell-study';
import type { Subject } from './knob-study';
import { judgeTarget, planTarget } from './judge-target';
import { targetsOnSides } from './sides';

const SIDES = ['before', 'after'] as const;

interface CompareRequest {
  before: RunState;
  after: RunState;
  trials?: number;
  seed?: number;
}

/**
 * Plays one scenario in two states on the same seed, which is the later state's unless one is given.
 * Cells are only read in both.
 */
export async function compare(
  runner: ScenarioRunner,
  request: CompareRequest & Subject,
  progress: (partial: Comparison) => void = () => {},
): Promise<Comparison> {
  if (request.cells !== undefined) {
    const [unplayed, found] = [
      { segment: undefined, metrics: [], series: [] },
      await compareCells(runner, request),
    ];
    return {
      scenario: request.cells,
      seed: 0,
      plannedTrials: 0,
      trials: 0,
      before: unplayed,
      after: unplayed,
      ...found,
    };
  }
  const snapshot = runner.snapshotOf(request.after);
  const { name: scenario, ...saved } = snapshot.scenario(request.scenario);
  const seed = request.seed ?? request.after.seed ?? saved.seed;
  const names = {
    before: formerNames(runner.snapshotOf(request.before), snapshot, 'scenarios')(scenario),
    after: scenario,
  };
  const prepare = (side: Side) => runner.prepare({ ...request[side], seed }, { scenario: names[side] });
  const sample = new PairedSample(runner, await prepare('before'), await prepare('after'));
  const isExact = SIDES.every((side) => isAllExact(sample[side].outline.declared));
  const plannedTrials = isExact ? 0 : (request.trials ?? request.after.trials ?? saved.trials);
  const tracing = awaitLater(
    Promise.all(SIDES.map((side) => runner.traceBands(sample[side], plannedTrials || 1))),
  );
  await sample.grow(plannedTrials || 1, {
    onProgress: () => progress(toComparison(sample, { scenario, seed, plannedTrials })),
  });

  const sides = await targetsOnSides(runner, request);
  const applying = snapshot
    .all('targets')
    .filter(
      (target) =>
        target.scenario === scenario &&
        SIDES.every((side) => targetAppliesTo(sides.on(side, target), sample[side])),
    );
  const targets = await runner.map(applying, (target) =>
    catchUserError(async () => {
      const plan = planTarget(snapshot, target, {});
      const judge = (side: Side) =>
        judgeTarget(runner, request[side], { ...plan, target: sides.on(side, target) }, () =>
          sample.played(side),
        );
      return { before: await judge('before'), after: await judge('after') };
    }),
  );
  return {
    ...toComparison(sample, { scenario, seed, plannedTrials }, await tracing),
    targets: targets.flatMap((outcome) => ('value' in outcome ? outcome.value : [])),
  };
}

function toComparison(
  sample: PairedSample,
  about: { scenario: string; seed: number; plannedTrials: number },
  bands: Bands[][] = [],
) {
  const measure = (side: Side, traced: Bands[] = []) => {
    const { metrics, series } = toMeasurements(sample[side].outline, sample.played(side).summary, traced, []);
    return { segment: sample[side].segment, metrics, series };
  };
  return {
    ...about,
    trials: Math.min(sample.trials, about.plannedTrials),
    isSame: sample.isSame,
    differences: sample.differences,
    before: measure('before', bands[0]),
    after: measure('after', bands[1]),
    targets: [] as TargetChange[],
  };
}

export type Comparison = ReturnType<typeof toComparison>;
