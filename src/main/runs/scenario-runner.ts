// What every study stands on: states of the project to play in, and the pool to play them.
import { setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import { UserError, type Outcome } from '../../core/base/problems';
import type { Snapshot } from '../../core/project/snapshot';
import { runRequestSchema, type RunRequest } from '../../core/scenarios/request';
import type { Case } from '../../core/targets/case';
import type { Input, Output, Pool, Tasks } from '../pool/pool';
import type { RunRef } from './tasks';
import type { Project } from '../store/project';

/** A version, or a snapshot by its hash, with whatever is tried out on top of it. */
export const runStateSchema = runRequestSchema
  .omit({ scenario: true })
  .extend({ snapshot: z.string().optional() });
export type RunState = z.infer<typeof runStateSchema>;

export class ScenarioRunner {
  readonly project: Project;
  readonly pool: Pool;
  readonly signal: AbortSignal;
  /** A study goes on with the state that it began in, whatever is edited meanwhile. */
  readonly #working: Snapshot;
  readonly #isBackground: boolean;

  private constructor(project: Project, pool: Pool, signal: AbortSignal, isBackground: boolean) {
    [this.project, this.pool, this.signal, this.#isBackground] = [project, pool, signal, isBackground];
    this.#working = project.working;
  }

  /** When `work` ends, well or not, its tasks that are still waiting are cancelled. */
  static async use<T>(
    { project, pool }: { project: Project; pool: Pool },
    { signal, isBackground = false }: { signal: AbortSignal; isBackground?: boolean },
    work: (runner: ScenarioRunner) => Promise<T>,
  ): Promise<T> {
    const finished = new AbortController();
    const own = AbortSignal.any([signal, finished.signal]);
    setMaxListeners(0, own);
    try {
      return await work(new ScenarioRunner(project, pool, own, isBackground));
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

  /** The case's segment and parameters take the place of the state's. */
  runRefOf(state: RunState, which: Case): RunRef {
    const { snapshot, version, trials, ...request } = state;
    return {
      ...this.refOf(state),
      request: { ...request, ...which, omitTargets: true } satisfies RunRequest,
    };
  }

  task<Name extends keyof Tasks>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return this.pool.run(name, input, { signal: this.signal, isBackground: this.#isBackground });
  }

  /** Lets a few go at a time: enough to keep the workers busy, and few enough for them to keep each one compiled. */
  createLimiter(): LimitFunction {
    return pLimit(this.pool.size * 2);
  }

  map<T, U>(items: readonly T[], work: (item: T, at: number) => Promise<U>): Promise<U[]> {
    return this.createLimiter().map(items, work);
  }
}

/** Bad input to one part of a study is that part's result. Being cancelled ends them all. */
export async function catchUserError<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof UserError) || error.is('cancelled')) throw error;
    return { problems: error.problems };
  }
}
