// The workers' side of a run. Each task names its run in full, so any worker can take any task.
import { LRUCache } from 'lru-cache';
import { problem } from '../../core/base/problems';
import { locateMetrics } from '../../core/binding/model-input';
import { OBSERVED } from '../../core/project/settings';
import { pairChunks, type ChunkValues } from '../../core/runner/pairs';
import { isAllExact } from '../../core/runner/recorders';
import { checkTarget, metricsOf, positionOf, type Outline } from '../../core/runner/result';
import type { Chunk } from '../../core/runner/summary';
import { TrialRunner, trialsKey } from '../../core/runner/trial-runner';
import { readPlays } from '../../core/scenarios/observed-plays';
import { resolveRequest, type RunRequest } from '../../core/scenarios/request';
import { DELETED_WAVE, waveIn } from '../../core/targets/measures';
import { hasEstimatedTimes } from '../../sdk';
import { hashOf } from '../disk/hash';
import { playableModels } from '../own-models/load';
import { withSnapshot, type SnapshotRef } from '../store/job-view';

/** Raise it when the random numbers or the summaries change, so that stored runs are not reused. */
const ENGINE_VERSION = 3;
const COMPILED_RUNS = 32;
const CHUNK_VALUES_BYTES = 24 * 1024 * 1024;
/** A run may read many thousands of cells, which is too many to send with every progress report. */
const LISTED_CELLS = 300;

export interface RunRef extends SnapshotRef {
  request: RunRequest;
}

function compile(run: RunRef) {
  return withSnapshot(run, 'read', (original) => {
    const { snapshot, ...resolved } = resolveRequest(original, playableModels(original), run.request);
    const { model, input, seed, binding } = resolved;
    const trialRunner = new TrialRunner(model, input, seed);
    const bound = run.request.omitTargets ? undefined : binding[OBSERVED];
    return {
      ...resolved,
      trials: isAllExact(trialRunner.declared) ? 1 : resolved.trials,
      /** The hash of all that the trials depend on. Sums are cached under it. */
      inputKey: hashOf(`${ENGINE_VERSION} ${trialsKey(model, input, seed)}`),
      trialRunner,
      plays: bound && readPlays(snapshot, bound, input.params, trialRunner.declared),
    };
  });
}

const compiledRuns = new LRUCache<string, ReturnType<typeof compile>, RunRef>({
  max: COMPILED_RUNS,
  memoMethod: (_key, _stale, { context: run }) => compile(run),
});

/** A worker reads a run's tables and compiles its model once, not for each chunk. */
const load = (run: RunRef) =>
  compiledRuns.memo(hashOf(JSON.stringify([run.snapshot, run.request])), { context: run });

/** The earlier side of a pair is mostly needed again, for the next edit or the next knob. */
const earlierChunks = new LRUCache<string, ChunkValues, { run: RunRef; chunk: Chunk }>({
  maxSize: CHUNK_VALUES_BYTES,
  sizeCalculation: ({ values, summary, atLinkEnds = [] }) =>
    (1 + atLinkEnds.length) *
    [summary.scores, ...summary.distributions].reduce(
      (bytes, { packed }) => bytes + packed.length * Float64Array.BYTES_PER_ELEMENT,
      values.byteLength,
    ),
  memoMethod: (_key, _stale, { context: { run, chunk } }) => load(run).trialRunner.playWithValues(chunk),
});

/** Checks every input, and says what the run will measure. */
function prepare(run: RunRef) {
  const { trialRunner, inputKey, segment, seed, trials, input } = load(run);
  const { declared, simulation, trialsPerChunk } = trialRunner;
  const { assumptions = [], estimate, sheets } = simulation;
  const outline: Outline = { declared, assumptions: [...assumptions, ...input.notes], estimate, sheets };
  return { inputKey, segment, seed, trials, params: input.params, outline, trialsPerChunk };
}

export const runTasks = {
  prepare,
  /** Adds what a plain run shows beside its figures. Studies prepare hundreds of runs, and do without it. */
  prepareWithDetails(run: RunRef) {
    const { model, trialRunner, input, targets, warnings, inputKey, trials, plays } = load(run);
    const { cells, assumed } = input;
    // Parameters that are only being tried may remove a target's metric. That target is skipped, with a warning.
    const isTrying = Object.keys(run.request.params ?? {}).length > 0;
    // So is a target whose wave was deleted, as the rest of the run is still wanted.
    const isGone = (metric = '') => waveIn(metric) === DELETED_WAVE;
    const skipped = targets.filter(
      ({ metric }) => (isTrying || isGone(metric)) && positionOf(trialRunner.declared, metric) === undefined,
    );
    const judged = targets.filter((target) => !skipped.includes(target));
    for (const target of judged) checkTarget(target, trialRunner.declared);
    return {
      ...prepare(run),
      key: hashOf(`${inputKey} ${trials}`),
      model: model.name,
      cells: cells.slice(0, LISTED_CELLS),
      cellCount: cells.length,
      hasEstimatedTimes: (input.plan && hasEstimatedTimes(input.plan)) || undefined,
      subjects: locateMetrics(metricsOf(trialRunner.declared), cells),
      assumed,
      targets: judged,
      plays,
      warnings: [
        ...warnings,
        ...trialRunner.warnings,
        ...(plays?.problems ?? []),
        ...skipped.map(({ name, metric }) =>
          isGone(metric) ? problem('waveIsGone', { target: name }) : problem('targetSkipped', { name }),
        ),
      ],
    };
  },
  play: ({ run, chunk }: { run: RunRef; chunk: Chunk }) => load(run).trialRunner.play(chunk),
  /** One worker plays both sides of a chunk, so that only sums, and no single trial's values, are sent back. */
  playPaired({ before, after, chunk }: { before: RunRef; after: RunRef; chunk: Chunk }) {
    const [old, now] = [load(before), load(after)];
    const key = `${old.inputKey} ${chunk.first} ${chunk.count}`;
    const earlier = earlierChunks.memo(key, { context: { run: before, chunk } });
    const later = old.inputKey === now.inputKey ? earlier : now.trialRunner.playWithValues(chunk);
    return pairChunks(earlier, later, { before: old.trialRunner.declared, after: now.trialRunner.declared });
  },
  outputs: (run: RunRef) => load(run).trialRunner.declared,
  bands: ({ run, trials }: { run: RunRef; trials: number }) => load(run).trialRunner.bands(trials),
  replay: ({ run, trial }: { run: RunRef; trial: number }) => load(run).trialRunner.replay(trial),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof runTasks> {}
}
