import { setMaxListeners } from 'node:events';
import { problem } from '../../core/base/problems';
import type { Bands } from '../../core/runner/curves';
import { explainUnsure } from '../../core/runner/explain-unsure';
import { toMeasurements } from '../../core/runner/result';
import { chunksOf, mergeSummaries, type Summary } from '../../core/runner/summary';
import { compareWithPlays } from '../../core/scenarios/observed-plays';
import type { RunRequest } from '../../core/scenarios/request';
import type { Pool } from '../pool/pool';
import type { Project } from '../store/project';
import { playChunks, awaitLater } from './async-helpers';
import type { RunRef, runTasks } from './tasks';

type Prepared = ReturnType<typeof runTasks.prepare>;

interface Sums {
  summary: Summary;
  bands: Bands[];
}

export interface RunOptions {
  signal: AbortSignal;
  /** Gets ever sharper results while trials are played. */
  progress(result: RunResult): void;
  /** Whether the result is worth keeping in the project. */
  keep: boolean;
}

function present({ snapshot, request }: RunRef, prepared: Prepared, { summary, bands }: Sums) {
  const {
    key,
    model,
    segment,
    seed,
    params,
    cells,
    cellCount,
    subjects,
    assumed,
    outline,
    targets,
    warnings,
  } = prepared;
  const measured = toMeasurements(outline, summary, bands, targets);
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
    /** Equal for two runs that read the same values. */
    key,
    /** All that is needed to replay one of its trials. */
    origin: { snapshot, request },
    model,
    segment,
    seed,
    params,
    plannedTrials: prepared.trials,
    /** The first of those that it read. */
    cells,
    cellCount,
    /** By the name of a metric: where the row that it is about is. */
    subjects,
    assumed,
    assumptions: outline.assumptions ?? [],
    sheets: outline.sheets ?? [],
    estimateMethod: outline.estimate?.method,
    warnings: [
      ...warnings,
      ...alerts,
      ...(summary.trials < prepared.trials
        ? []
        : measured.targets.flatMap((target) => explainUnsure(target, summary.trials))),
    ],
    /** The real game's plays beside the simulated ones. */
    observed: prepared.plays && compareWithPlays(prepared.plays, measured.metrics),
    ...measured,
  };
}

export type RunResult = ReturnType<typeof present>;

async function playAll(
  pool: Pool,
  run: RunRef,
  prepared: Prepared,
  { signal, progress }: RunOptions,
): Promise<Sums> {
  let bands: Bands[] = [];
  const drawing = awaitLater(pool.run('bands', run, { signal }).then((drawn) => (bands = drawn)));
  const summary = await playChunks(pool, chunksOf(prepared.trials, prepared.trialsPerChunk), {
    play: (chunk) => pool.run('play', { run, chunk }, { signal }),
    merge: mergeSummaries,
    onPartial: (partial) => progress(present(run, prepared, { summary: partial, bands })),
  });
  return { summary, bands: await drawing };
}

export async function runScenario(
  project: Project,
  pool: Pool,
  request: RunRequest,
  options: RunOptions,
): Promise<RunResult> {
  const run: RunRef = { file: project.database, snapshot: project.at(request.version).hash, request };
  // Stops the other chunks when one fails.
  const finished = new AbortController();
  const signal = AbortSignal.any([options.signal, finished.signal]);
  setMaxListeners(0, signal);
  try {
    const prepared = await pool.run('prepare', run, { signal });
    const stored = project.recallRun<Sums>(prepared.key);
    const sums = stored ?? (await playAll(pool, run, prepared, { ...options, signal }));
    if (!stored && options.keep) project.keepRun(prepared.key, sums);
    return present(run, prepared, sums);
  } finally {
    finished.abort();
  }
}

export type SegmentResult = { segment: string } & Pick<RunResult, 'metrics' | 'trials'>;

/** The scenario as each of its model's segments plays it, one after another. */
export async function runSegments(
  project: Project,
  pool: Pool,
  request: RunRequest,
  { signal, progress }: { signal: AbortSignal; progress(finished: SegmentResult[]): void },
): Promise<SegmentResult[]> {
  const snapshot = project.at(request.version);
  const { model } = snapshot.scenario(request.scenario);
  const finished: SegmentResult[] = [];
  for (const { name: segment } of snapshot.all('segments').filter((other) => other.model === model)) {
    const { metrics, trials } = await runScenario(
      project,
      pool,
      { ...request, segment, omitTargets: true },
      { signal, progress() {}, keep: true },
    );
    finished.push({ segment, metrics, trials });
    progress([...finished]);
  }
  return finished;
}
