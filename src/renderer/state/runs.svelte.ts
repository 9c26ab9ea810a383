// The state of each scenario's run. It is kept after its screen closes, so that the last result can be compared
// with.
import { problemsOf, type Problem } from '../../core/base/problems';
import type { RunRequest } from '../../core/scenarios/request';
import type { RunResult } from '../../main/runs/run';
import { api, wasCancelled } from '../backend/api';
import { app, type ScenarioInfo } from './app.svelte';

/** Partial results are hidden for this long, so that a quick run does not flicker. */
const QUIET_MILLISECONDS = 200;

/** Settings that the user is trying out on top of the saved scenario. */
export type WhatIf = Pick<RunRequest, 'params' | 'segment' | 'trials' | 'seed'>;

export class Run {
  whatIf = $state.raw<WhatIf>({});
  result = $state.raw<RunResult | null>(null);
  /** The last finished result whose inputs differed from those of the current one. */
  previous = $state.raw<RunResult | null>(null);
  problems = $state.raw<Problem[]>([]);
  status = $state<'waiting' | 'streaming' | 'done' | 'stopped'>('done');
  /** Whether `result` and `problems` are from before the latest change. */
  isStale = $state(false);
  readonly #whatIfId = crypto.randomUUID();
  #lastFinished: RunResult | null = null;
  #controller?: AbortController;

  get isTrying(): boolean {
    const { params = {}, ...others } = this.whatIf;
    return Object.keys({ ...params, ...others }).length > 0;
  }

  #show(result: RunResult): void {
    if (this.#lastFinished && this.#lastFinished.key !== result.key) this.previous = this.#lastFinished;
    [this.result, this.isStale, this.problems] = [result, false, []];
  }

  async start(scenario: string): Promise<void> {
    this.#controller?.abort();
    const own = (this.#controller = new AbortController());
    const started = performance.now();
    const onProgress = (partial: RunResult) => {
      // Exact figures will not change again, so they are worth showing at once.
      if (performance.now() - started < QUIET_MILLISECONDS && partial.sheets.length === 0) return;
      this.#show(partial);
      this.status = 'streaming';
    };
    [this.status, this.isStale] = ['waiting', true];
    try {
      const request = { scenario, ...this.whatIf, whatIf: this.isTrying ? this.#whatIfId : undefined };
      const finished = await api.runScenario(request, { signal: own.signal, onProgress });
      this.#show(finished);
      [this.#lastFinished, this.status] = [finished, 'done'];
    } catch (error) {
      if (this.#controller !== own) return;
      if (wasCancelled(error)) this.status = 'stopped';
      else [this.result, this.problems, this.isStale, this.status] = [null, problemsOf(error), false, 'done'];
    }
  }

  stop = (): void => this.#controller?.abort();
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- No screen lists them.
const runs = new Map<string, Run>();

/** The key includes more than the id, because an undo or another variant may give that id to a different scenario. */
export const runKey = ({ id, model, name }: ScenarioInfo): string =>
  JSON.stringify([app.project?.opening, id, model, name]);

export function runOf(scenario: ScenarioInfo): Run {
  const key = runKey(scenario);
  if (!runs.has(key)) runs.set(key, new Run());
  return runs.get(key)!;
}

export function forgetOtherRuns(scenarios: readonly ScenarioInfo[]): void {
  const kept = scenarios.map(runKey);
  for (const key of runs.keys()) if (!kept.includes(key)) runs.delete(key);
}
