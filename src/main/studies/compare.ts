import { toMeasurements } from '../../core/runner/result';
import type { TargetChange } from '../../core/studies/results';
import { targetAppliesTo } from '../../core/targets/targets';
import { awaitLater } from '../runs/async-helpers';
import { formerNames, planTarget, judgeTarget } from './judge-target';
import { catchUserError, type ScenarioRunner, type RunState } from '../runs/scenario-runner';
import { openRun, PairedSample } from '../runs/samples';

const SIDES = ['before', 'after'] as const;

export interface CompareRequest {
  scenario: string;
  before: RunState;
  after: RunState;
  trials?: number;
  seed?: number;
}

/** One scenario in two states, on the same seeds: the later state's, unless one is given. */
export async function compare(
  runner: ScenarioRunner,
  request: CompareRequest,
  progress: (partial: Comparison) => void = () => {},
) {
  const snapshot = runner.snapshotOf(request.after);
  const { name: scenario, ...saved } = snapshot.scenario(request.scenario);
  const seed = request.seed ?? request.after.seed ?? saved.seed;
  const plannedTrials = request.trials ?? request.after.trials ?? saved.trials;
  const names = {
    before: formerNames(runner.snapshotOf(request.before), snapshot, 'scenarios')(scenario),
    after: scenario,
  };
  const runs = SIDES.map((side) => runner.runRefOf({ ...request[side], seed }, { scenario: names[side] }));
  const sample = new PairedSample(runner, await openRun(runner, runs[0]!), await openRun(runner, runs[1]!));
  const drawing = awaitLater(
    Promise.all(
      runs.map((run) => runner.task('bands', { ...run, request: { ...run.request, trials: plannedTrials } })),
    ),
  );
  await sample.grow(plannedTrials, {
    onPartial: () => progress(describe(sample, { scenario, seed, plannedTrials })),
  });

  const applying = snapshot
    .all('targets')
    .filter(
      (target) =>
        target.scenario === scenario && SIDES.every((side) => targetAppliesTo(target, sample[side])),
    );
  const targets = await runner.map(applying, (target) =>
    catchUserError(async () => {
      const [before, after] = await Promise.all(
        SIDES.map((side) =>
          judgeTarget(runner, request[side], planTarget(snapshot, target, {}), () => sample.played(side)!),
        ),
      );
      return { before: before!, after: after! };
    }),
  );
  return {
    ...describe(sample, { scenario, seed, plannedTrials }, await drawing),
    targets: targets.flatMap((outcome) => ('value' in outcome ? outcome.value : [])),
  };
}

function describe(
  sample: PairedSample,
  about: { scenario: string; seed: number; plannedTrials: number },
  bands: Parameters<typeof toMeasurements>[2][] = [],
) {
  const [before, after] = SIDES.map((side, at) => {
    const { metrics, series } = toMeasurements(
      sample[side].outline,
      sample.paired![side],
      bands[at] ?? [],
      [],
    );
    return { segment: sample[side].segment, metrics, series };
  });
  return {
    ...about,
    trials: sample.trials,
    isSame: sample.isSame,
    differences: sample.differences,
    before: before!,
    after: after!,
    targets: [] as TargetChange[],
  };
}

export type Comparison = ReturnType<typeof describe>;
