import { untrack } from 'svelte';
import { problemsOf, type Problem } from '../../core/base/problems';
import type { CallOptions } from '../../core/base/rpc';
import { wasCancelled } from '../backend/api';

type Call<Result, Progress> = (options: CallOptions<Progress>) => Promise<Result>;

/** A long call that reports as it goes. Starting it again cancels what was running. */
export class Job<Result, Progress = Result> {
  /** Of the last call that ended, which may not be the last that was started. */
  result = $state.raw<Result>();
  /** Of the last call that was started. */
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
      else
        [this.result, this.partial, this.problems, this.status] = [
          undefined,
          undefined,
          problemsOf(error),
          'done',
        ];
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

/** The newest there is to show, and whether it is from before the last change. */
export function latestResult<Result>({ result, partial, status }: Job<Result>) {
  return { shown: partial ?? result, isOutdated: partial === undefined && status !== 'done' };
}

/** Like `asked`, for long work: a change to what `pose` reads cancels the call and makes it again. */
export function liveJob<Result>(prepare: () => Call<Result, Result> | undefined | false): Job<Result> {
  const job = new Job<Result>();
  $effect(() => {
    const call = prepare();
    untrack(() => (call ? void job.start(call) : job.clear()));
    return job.stop;
  });
  return job;
}
