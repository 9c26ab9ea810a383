// Runs, studies and reports all reach the workers and the cache of played trials through a ScenarioRunner.
import { setMaxListeners } from 'node:events';
import { serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import type { Snapshot } from '../../core/project/snapshot';
import type { Bands } from '../../core/runner/curves';
import { runRequestSchema, type RunRequest } from '../../core/scenarios/request';
import type { Case } from '../../core/targets/case';
import type { Input, Output, Pool, Tasks } from '../pool/pool';
import type { Project } from '../store/project';
import type { RunRef } from './tasks';

const CACHE_BYTES = 32 * 1024 * 1024;

/** Every key holds the hash of all that a run reads, so an entry never goes stale, whatever is edited. */
export const createTrialCache = () =>
  new LRUCache<string, object>({ maxSize: CACHE_BYTES, sizeCalculation: (sums) => serialize(sums).length });

/** What scenarios are played in: a version, or a snapshot given by its hash, with a what-if on top of it. */
export const runStateSchema = runRequestSchema
  .omit({ scenario: true })
  .extend({ snapshot: z.string().optional() });
export type RunState = z.infer<typeof runStateSchema>;

/** A run whose inputs a worker has read and checked, so that its trials can be played. */
export interface PreparedRun extends Output<'prepare'> {
  run: RunRef;
}

interface Resources {
  project: Project;
  pool: Pool;
  trialCache: ReturnType<typeof createTrialCache>;
}

/** Serves one API call. It keeps to the working copy as the call found it, whatever is edited meanwhile. */
export class ScenarioRunner {
  readonly project: Project;
  readonly pool: Pool;
  readonly #cache: Resources['trialCache'];
  readonly #working: Snapshot;
  readonly #taskOptions: { signal: AbortSignal; isBackground?: boolean };

  private constructor({ project, pool, trialCache }: Resources, signal: AbortSignal, isBackground?: boolean) {
    [this.project, this.pool, this.#cache, this.#working] = [project, pool, trialCache, project.working];
    this.#taskOptions = { signal, isBackground };
  }

  /** When `work` returns or throws, any of its tasks that are still waiting are cancelled. */
  static async use<T>(
    resources: Resources,
    { signal, isBackground }: { signal: AbortSignal; isBackground?: boolean },
    work: (runner: ScenarioRunner) => Promise<T>,
  ): Promise<T> {
    const finished = new AbortController();
    const own = AbortSignal.any([signal, finished.signal]);
    setMaxListeners(0, own);
    try {
      return await work(new ScenarioRunner(resources, own, isBackground));
    } finally {
      finished.abort();
    }
  }

  snapshotOf({ snapshot, version }: RunState): Snapshot {
    if (snapshot !== undefined) return this.#working.at(snapshot);
    return version === undefined || version === 'working' ? this.#working : this.project.at(version);
  }

  refOf(state: RunState) {
    return { file: this.project.database, snapshot: this.snapshotOf(state).hash };
  }

  /** Names a study's run for the workers. The case's segment and parameters replace those of the state. */
  runRefOf(state: RunState, which: Case): RunRef {
    const { snapshot, version, trials, ...request } = state;
    return {
      ...this.refOf(state),
      request: { ...request, ...which, omitTargets: true } satisfies RunRequest,
    };
  }

  task<Name extends keyof Tasks>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return this.pool.run(name, input, this.#taskOptions);
  }

  async prepare(state: RunState, which: Case): Promise<PreparedRun> {
    const run = this.runRefOf(state, which);
    return { ...(await this.task('prepare', run)), run };
  }

  /** `key` must settle the result to the last bit. A one-off result is not kept, so it pushes no other out. */
  async cached<T extends object>(key: string, play: () => Promise<T>, isOneOff = false): Promise<T> {
    const known = this.#cache.get(key) as T | undefined;
    const result = known ?? (await play());
    if (!known && !isOneOff) this.#cache.set(key, result);
    return result;
  }

  /** Traces some of the trials, for the percentile bands of the model's charts. */
  traceBands({ run, inputKey }: PreparedRun, trials: number): Promise<Bands[]> {
    return this.cached(`bands ${inputKey} ${trials}`, () => this.task('bands', { run, trials }));
  }

  /** Allows enough runs at once to keep the workers busy, and few enough for each to stay compiled in them. */
  createLimiter(): LimitFunction {
    return pLimit(this.pool.size * 2);
  }

  map<T, U>(items: readonly T[], work: (item: T, at: number) => Promise<U>): Promise<U[]> {
    return this.createLimiter().map(items, work);
  }
}
