// A plain run: one scenario, played for its number of trials.
import { problem } from '../../core/base/problems';
import type { Bands } from '../../core/runner/curves';
import { explainUnsure } from '../../core/runner/explain-unsure';
import { isAllExact } from '../../core/runner/recorders';
import { toMeasurements } from '../../core/runner/result';
import type { Summary } from '../../core/runner/summary';
import { compareWithPlays } from '../../core/scenarios/observed-plays';
import type { RunRequest } from '../../core/scenarios/request';
import type { Output } from '../pool/pool';
import { awaitLater } from './async-helpers';
import { Sample } from './samples';
import type { PreparedRun, ScenarioRunner } from './scenario-runner';

type DetailedRun = PreparedRun & Output<'prepareWithDetails'>;

interface RunSums {
  summary: Summary;
  bands: Bands[];
}

interface RunOptions {
  /** Receives the result so far, a few times a second, while trials are played. */
  progress?(result: RunResult): void;
  /** A what-if's sums are not stored in the project file, where they would outlast the session. */
  isWhatIf?: boolean;
}

function toRunResult(prepared: DetailedRun, { summary, bands }: RunSums) {
  const { run, key, model, segment, seed, params, cells, cellCount, subjects, assumed, outline } = prepared;
  const measured = toMeasurements(outline, summary, bands, prepared.targets);
  const alerts = measured.metrics
    .filter(({ alert, hits, flag }) => flag?.message ?? (alert && hits))
    .map(({ name, alert, flag, label, hits, count }) =>
      problem(
        alert ? 'alert' : 'flagged',
        { message: alert ?? flag!.message, label, hits, trials: count },
        subjects[name],
      ),
    );
  return {
    /** Two runs have the same key if they read the same values and play as many trials. */
    key,
    /** This is all that is needed to replay one of the run's trials. */
    origin: { snapshot: run.snapshot, request: run.request },
    model,
    segment,
    seed,
    params,
    plannedTrials: prepared.trials,
    /** Whether every figure is worked out, so that the trials and the seed make no difference. */
    isExact: isAllExact(outline.declared),
    /** Whether it is a timeline whose waves wait for fights of an assumed length. */
    hasEstimatedTimes: prepared.hasEstimatedTimes,
    /** The first few hundred cells that the run read. `cellCount` counts them all. */
    cells,
    cellCount,
    /** For each metric that is about one row of a table: where that row is. */
    subjects,
    assumed,
    assumptions: outline.assumptions ?? [],
    sheets: outline.sheets ?? [],
    estimateMethod: outline.estimate?.method,
    warnings: [
      ...prepared.warnings,
      ...alerts,
      ...(summary.trials < prepared.trials
        ? []
        : measured.targets.flatMap((target) => explainUnsure(target, summary.trials))),
    ],
    /** Compares plays that were observed in the real game with the simulated ones. */
    observed: prepared.plays && compareWithPlays(prepared.plays, measured.metrics),
    ...measured,
  };
}

export type RunResult = ReturnType<typeof toRunResult>;

async function playRun(runner: ScenarioRunner, prepared: DetailedRun, progress: RunOptions['progress']) {
  let bands: Bands[] = [];
  const tracing = awaitLater(runner.traceBands(prepared, prepared.trials).then((traced) => (bands = traced)));
  const sample = new Sample(runner, prepared);
  await sample.grow(prepared.trials, {
    onProgress: () => progress?.(toRunResult(prepared, { summary: sample.summary, bands })),
  });
  return { summary: sample.summary, bands: await tracing };
}

export async function runScenario(
  runner: ScenarioRunner,
  request: RunRequest,
  { progress, isWhatIf }: RunOptions = {},
): Promise<RunResult> {
  const run = { ...runner.refOf(request), request };
  const prepared = { ...(await runner.task('prepareWithDetails', run)), run };
  const stored = runner.project.recallRun<RunSums>(prepared.key);
  const sums = stored ?? (await playRun(runner, prepared, progress));
  if (!stored && !isWhatIf) runner.project.keepRun(prepared.key, sums);
  return toRunResult(prepared, sums);
}

export type SegmentResult = { segment: string } & Pick<RunResult, 'metrics' | 'trials'>;

/** Runs the scenario once for each of its model's segments, one after another. */
export async function runSegments(
  runner: ScenarioRunner,
  request: RunRequest,
  progress: (finished: SegmentResult[]) => void,
): Promise<SegmentResult[]> {
  const snapshot = runner.snapshotOf(request);
  const { model } = snapshot.scenario(request.scenario);
  const finished: SegmentResult[] = [];
  for (const { name: segment } of snapshot.all('segments').filter((other) => other.model === model)) {
    const { metrics, trials } = await runScenario(runner, { ...request, segment, omitTargets: true });
    finished.push({ segment, metrics, trials });
    progress([...finished]);
  }
  return finished;
}
