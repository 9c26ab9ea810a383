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

function createRun(whatIfId: string) {
  let whatIf = $state.raw<WhatIf>({});
  let result = $state.raw<RunResult | null>(null);
  let previous = $state.raw<RunResult | null>(null);
  let problems = $state.raw<Problem[]>([]);
  let status = $state<'waiting' | 'streaming' | 'done' | 'stopped'>('done');
  let isStale = $state(false);
  let lastFinished: RunResult | null = null;
  let controller: AbortController | undefined;

  function show(next: RunResult) {
    if (lastFinished && lastFinished.key !== next.key) previous = lastFinished;
    [result, isStale, problems] = [next, false, []];
  }

  return {
    get whatIf() {
      return whatIf;
    },
    set whatIf(changed: WhatIf) {
      whatIf = changed;
    },
    get isTrying() {
      return (
        Object.keys(whatIf.params ?? {}).length > 0 || Object.keys(whatIf).some((name) => name !== 'params')
      );
    },
    get result() {
      return result;
    },
    /** The last finished result whose inputs differed from those of the current one. */
    get previous() {
      return previous;
    },
    get problems() {
      return problems;
    },
    get status() {
      return status;
    },
    /** Whether `result` and `problems` are from before the latest change. */
    get isStale() {
      return isStale;
    },

    async start(scenario: string): Promise<void> {
      controller?.abort();
      const own = (controller = new AbortController());
      const started = performance.now();
      const onProgress = (partial: RunResult) => {
        // Exact figures will not change again, so they are worth showing at once.
        if (performance.now() - started < QUIET_MILLISECONDS && partial.sheets.length === 0) return;
        show(partial);
        status = 'streaming';
      };
      [status, isStale] = ['waiting', true];
      try {
        const request = { scenario, ...whatIf, whatIf: this.isTrying ? whatIfId : undefined };
        const finished = await api.runScenario(request, { signal: own.signal, onProgress });
        show(finished);
        [lastFinished, status] = [finished, 'done'];
      } catch (error) {
        if (controller !== own) return;
        if (wasCancelled(error)) status = 'stopped';
        else [result, problems, isStale, status] = [null, problemsOf(error), false, 'done'];
      }
    },

    stop: () => controller?.abort(),
  };
}

export type Run = ReturnType<typeof createRun>;

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- No screen lists them.
const runs = new Map<string, Run>();

/** The key includes more than the id, because an undo or another variant may give that id to a different scenario. */
export const runKey = ({ id, model, name }: ScenarioInfo): string =>
  JSON.stringify([app.project?.opening, id, model, name]);

export function runOf(scenario: ScenarioInfo): Run {
  const key = runKey(scenario);
  if (!runs.has(key)) runs.set(key, createRun(crypto.randomUUID()));
  return runs.get(key)!;
}

export function forgetOtherRuns(scenarios: readonly ScenarioInfo[]): void {
  const kept = scenarios.map(runKey);
  for (const key of runs.keys()) if (!kept.includes(key)) runs.delete(key);
}
