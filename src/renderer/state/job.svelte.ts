import { untrack } from 'svelte';
import { problemsOf, type Problem } from '../../core/base/problems';
import type { CallOptions } from '../../core/base/rpc';
import { wasCancelled } from '../backend/api';

type Call<Result, Progress> = (options: CallOptions<Progress>) => Promise<Result>;

/** A long backend call that reports its progress. Starting it again cancels the call that was running. */
export class Job<Result, Progress = Result> {
  /** The result of the last call that finished. A newer call may be running. */
  result = $state.raw<Result>();
  /** The latest progress report of the last call that was started. */
  partial = $state.raw<Progress>();
  problems = $state.raw<Problem[]>([]);
  status = $state<'idle' | 'running' | 'done' | 'stopped'>('idle');
  #controller?: AbortController;

  async start(call: Call<Result, Progress>): Promise<Result | undefined> {
    this.#controller?.abort();
    const own = (this.#controller = new AbortController());
    [this.status, this.partial, this.problems] = ['running', undefined, []];
    try {
      const result = await call({ signal: own.signal, onProgress: (partial) => (this.partial = partial) });
      [this.result, this.partial, this.status] = [result, undefined, 'done'];
      return result;
    } catch (error) {
      if (this.#controller !== own) return undefined;
      if (wasCancelled(error)) this.status = 'stopped';
      else {
        this.result = this.partial = undefined;
        [this.problems, this.status] = [problemsOf(error), 'done'];
      }
      return undefined;
    }
  }

  stop = (): void => this.#controller?.abort();

  clear(): void {
    this.stop();
    this.#controller = undefined;
    [this.result, this.partial, this.problems, this.status] = [undefined, undefined, [], 'idle'];
  }
}

/** Returns a job's newest partial or final result, and whether that predates the last change. */
export function latestResult<Result>({ result, partial, status }: Job<Result>) {
  return { shown: partial ?? result, isOutdated: partial === undefined && status !== 'done' };
}

/**
 * Like `liveQuery`, but for long work: when state that `prepare` reads changes, the call is cancelled and
 * restarted.
 */
export function liveJob<Result>(prepare: () => Call<Result, Result> | undefined | false): Job<Result> {
  const job = new Job<Result>();
  $effect(() => {
    const call = prepare();
    untrack(() => (call ? void job.start(call) : job.clear()));
    return job.stop;
  });
  return job;
}
