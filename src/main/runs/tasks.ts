// What a worker does for a run. Each task names the run in full, so any worker can take any task.
import { problem } from '../../core/base/problems';
import { subjectsOf } from '../../core/binding/places';
import type { Hash } from '../../core/project/objects';
import { OBSERVED } from '../../core/project/settings';
import { pairChunks, type ChunkValues } from '../../core/runner/pairs';
import { TrialRunner, trialsKey } from '../../core/runner/trial-runner';
import { checkTarget, metricsOf, positionOf, type Outline } from '../../core/runner/result';
import type { Chunk } from '../../core/runner/summary';
import { readPlays } from '../../core/scenarios/observed-plays';
import { resolveRequest, type RunRequest } from '../../core/scenarios/request';
import { hashOf } from '../disk/hash';
import { playableModels } from '../own-models/load';
import { withSnapshot, type SnapshotRef } from '../store/job-view';

/** Raise it when the random numbers or the summaries change, so that stored runs are not reused. */
const ENGINE_VERSION = 3;
const KEPT_PLAYERS = 32;
const KEPT_OBSERVED_BYTES = 24 * 1024 * 1024;
/** A result is sent again and again while it sharpens, and may rest on many thousands. */
const LISTED_CELLS = 300;

export interface RunRef extends SnapshotRef {
  request: RunRequest;
}

const compiled = new Map<Hash, ReturnType<typeof compile>>();

function compile(run: RunRef) {
  return withSnapshot(run, 'read', (original) => {
    const { snapshot, ...resolved } = resolveRequest(original, playableModels(original), run.request);
    const { model, input, seed, binding } = resolved;
    const inputKey = hashOf(`${ENGINE_VERSION} ${trialsKey(model, input, seed)}`);
    const trialRunner = new TrialRunner(model, input, seed);
    const bound = run.request.omitTargets ? undefined : binding[OBSERVED];
    return {
      ...resolved,
      inputKey,
      player: trialRunner,
      plays: bound && readPlays(snapshot, bound, input.params, trialRunner.declared),
    };
  });
}

/** Tables are compiled once for each run, not for each chunk. */
function load(run: RunRef) {
  const key = hashOf(JSON.stringify([run.snapshot, run.request]));
  const found = compiled.get(key) ?? compile(run);
  compiled.delete(key);
  compiled.set(key, found);
  if (compiled.size > KEPT_PLAYERS) compiled.delete(compiled.keys().next().value!);
  return found;
}

/** The earlier side of a comparison is mostly the same again: after the next edit, or for the next knob. */
const observed = new Map<string, ChunkValues>();
let observedBytes = 0;

function observeBefore(run: RunRef, chunk: Chunk): ChunkValues {
  const { player: trialRunner, inputKey } = load(run);
  const key = `${inputKey} ${chunk.first} ${chunk.count}`;
  const known = observed.get(key);
  if (known) return known;
  const found = trialRunner.playWithValues(chunk);
  const sizeOf = ({ values, summary, atLinkEnds = [] }: ChunkValues) =>
    (1 + atLinkEnds.length) *
    [summary.scores, ...summary.distributions].reduce(
      (bytes, { packed }) => bytes + packed.length * Float64Array.BYTES_PER_ELEMENT,
      values.byteLength,
    );
  observed.set(key, found);
  observedBytes += sizeOf(found);
  for (const [oldest, old] of observed) {
    if (observedBytes <= KEPT_OBSERVED_BYTES) break;
    observed.delete(oldest);
    observedBytes -= sizeOf(old);
  }
  return found;
}

/** Checks every input, and says what the run will measure. */
function outlineOf(run: RunRef) {
  const { player: trialRunner, inputKey, segment, seed, trials, input } = load(run);
  const { assumptions, estimate, sheets } = trialRunner.simulation;
  const outline: Outline = {
    declared: trialRunner.declared,
    assumptions: [...(assumptions ?? []), ...input.notes],
    estimate,
    sheets,
  };
  return {
    inputKey,
    segment,
    seed,
    trials,
    params: input.params,
    outline,
    trialsPerChunk: trialRunner.trialsPerChunk,
  };
}

export const runTasks = {
  outline: outlineOf,
  /** The same, with all that a result shows beside its figures. */
  prepare(run: RunRef) {
    const { model, player: trialRunner, input, targets, warnings, inputKey, trials, plays } = load(run);
    const { cells, assumed } = input;
    // Parameters that are only tried out may leave a target's metric out, which is no reason not to try them.
    const isTrying = Object.keys(run.request.params ?? {}).length > 0;
    const skipped = targets.filter(
      ({ metric }) => isTrying && positionOf(trialRunner.declared, metric) === undefined,
    );
    const judged = targets.filter((target) => !skipped.includes(target));
    for (const target of judged) checkTarget(target, trialRunner.declared);
    return {
      ...outlineOf(run),
      key: hashOf(`${inputKey} ${trials}`),
      model: model.name,
      cells: cells.slice(0, LISTED_CELLS),
      cellCount: cells.length,
      subjects: subjectsOf(metricsOf(trialRunner.declared), cells),
      assumed,
      targets: judged,
      plays,
      warnings: [
        ...warnings,
        ...trialRunner.warnings,
        ...(plays?.problems ?? []),
        ...skipped.map(({ name }) => problem('targetSkipped', { name })),
      ],
    };
  },
  playPaired({ before, after, chunk }: { before: RunRef; after: RunRef; chunk: Chunk }) {
    const [old, now] = [load(before), load(after)];
    const earlier = observeBefore(before, chunk);
    const later = old.inputKey === now.inputKey ? earlier : now.player.playWithValues(chunk);
    return pairChunks(earlier, later, { before: old.player.declared, after: now.player.declared });
  },
  outputs: (run: RunRef) => load(run).player.declared,
  play: ({ run, chunk }: { run: RunRef; chunk: Chunk }) => load(run).player.play(chunk),
  bands: (run: RunRef) => load(run).player.bands(load(run).trials),
  replay: ({ run, trial }: { run: RunRef; trial: number }) => load(run).player.replay(trial),
};

declare module '../pool/pool' {
  interface Tasks extends Readonly<typeof runTasks> {}
}
