import { setMaxListeners } from 'node:events';
import { problem } from '../../core/problems';
import type { Bands } from '../../core/simulation/curves';
import { doubtAbout } from '../../core/simulation/doubt';
import type { RunRequest } from '../../core/simulation/request';
import { interpret } from '../../core/simulation/result';
import { chunksOf, mergeSummaries, type Summary } from '../../core/simulation/summary';
import type { Project } from '../store/project';
import { playChunks, quietly } from './chunks';
import type { Pool } from './pool';
import type { RunRef, simulationTasks } from './simulation-tasks';

type Prepared = ReturnType<typeof simulationTasks.prepare>;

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
  const { key, model, segment, seed, params, cells, assumed, outline, targets, warnings } = prepared;
  const measured = interpret(outline, summary, bands, targets);
  const alerts = measured.metrics
    .filter(({ alert, hits, isFlagged }) => isFlagged || (alert && hits))
    .map(({ alert, flag, about, label, hits, count }) => {
      const read = cells.find(({ input, row }) => input === about?.input && row === about.key);
      return problem(
        alert ? 'alert' : 'flagged',
        { message: alert ?? flag!.message, label, hits, trials: count },
        { place: read?.address, cell: read?.cell },
      );
    });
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
    cells,
    assumed,
    assumptions: outline.assumptions ?? [],
    estimateMethod: outline.estimate?.method,
    warnings: [
      ...warnings,
      ...alerts,
      ...(summary.trials < prepared.trials
        ? []
        : measured.targets.flatMap((target) => doubtAbout(target, summary.trials))),
    ],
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
  const drawing = quietly(pool.run('bands', run, { signal }).then((drawn) => (bands = drawn)));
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
  const run: RunRef = { file: project.file, snapshot: project.at(request.version).hash, request };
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
