import { untrack } from 'svelte';
import { problemsOf, type Problem } from '../../core/base/problems';

/**
 * Keeps the result of a backend call up to date while the calling component is mounted. `prepare` reads the state
 * that the call depends on, and returns the call to make, if any. One call runs at a time, and only the newest
 * waiting call is made after it.
 */
export function liveQuery<Answer>(prepare: () => (() => Promise<Answer>) | undefined | false) {
  let answer = $state.raw<Answer>();
  let problems = $state.raw<Problem[]>([]);
  let isCurrent = $state(false);
  let next: (() => Promise<Answer | undefined>) | undefined;
  let isRunning = false;

  async function run() {
    isRunning = true;
    for (let call; (call = next);) {
      next = undefined;
      try {
        [answer, problems] = [await call(), []];
      } catch (error) {
        [answer, problems] = [undefined, problemsOf(error)];
      }
    }
    [isRunning, isCurrent] = [false, true];
  }

  $effect(() => {
    next = prepare() || (async () => undefined);
    isCurrent = false;
    if (!isRunning) untrack(() => void run());
    return () => (next = undefined);
  });

  return {
    get answer() {
      return answer;
    },
    get problems() {
      return problems;
    },
    get isCurrent() {
      return isCurrent;
    },
  };
}
