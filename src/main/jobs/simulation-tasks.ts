// What a worker does for a run. Each task names the run in full, so any worker can take any task.
import type { Hash } from '../../core/project/objects';
import { Player } from '../../core/simulation/player';
import { resolveRequest, type RunRequest } from '../../core/simulation/request';
import { checkTarget, type Outline } from '../../core/simulation/result';
import type { Chunk } from '../../core/simulation/summary';
import { models } from '../../models';
import { hashOf } from '../store/objects';
import { withSnapshot, type SnapshotRef } from '../store/job-view';

/** Raise it when the random numbers or the summaries change, so that stored runs are not reused. */
const ENGINE_VERSION = 1;
const KEPT_PLAYERS = 8;
const TRIALS_PER_CHUNK = 1024;

export interface RunRef extends SnapshotRef {
  request: RunRequest;
}

const compiled = new Map<Hash, ReturnType<typeof compile>>();

function compile(run: RunRef) {
  const resolved = withSnapshot(run, 'read', (snapshot) => resolveRequest(snapshot, models, run.request));
  return { ...resolved, player: new Player(resolved.model, resolved.input, resolved.seed) };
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

export const simulationTasks = {
  /** Checks every input, and says what the run will measure. */
  prepare(run: RunRef) {
    const { model, player, input, ...settings } = load(run);
    const { inputs, params, cells, assumed } = input;
    const { assumptions, estimate, exact, trialsPerChunk = TRIALS_PER_CHUNK } = player.simulation;
    const outline: Outline = { declared: player.declared, assumptions, estimate, exact };
    for (const target of settings.targets) checkTarget(target, player.declared);
    const read = [ENGINE_VERSION, model.name, model.version, inputs, params, settings.seed, settings.trials];
    return {
      ...settings,
      key: hashOf(JSON.stringify(read)),
      model: model.name,
      params,
      cells,
      assumed,
      outline,
      trialsPerChunk,
    };
  },
  outputs: (run: RunRef) => load(run).player.declared,
  play: ({ run, chunk }: { run: RunRef; chunk: Chunk }) => load(run).player.play(chunk),
  bands: (run: RunRef) => load(run).player.bands(load(run).trials),
  replay: ({ run, trial }: { run: RunRef; trial: number }) => load(run).player.replay(trial),
};
