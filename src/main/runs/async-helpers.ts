import type { Chunk } from '../../core/runner/summary';
import type { Pool } from '../pool/pool';

const UPDATE_MILLISECONDS = 100;

/** The first call goes through, and then one in each tenth of a second. */
export function throttled<Args extends unknown[]>(tell: (...args: Args) => void): (...args: Args) => void {
  let told = -Infinity;
  return (...args) => {
    if (performance.now() - told < UPDATE_MILLISECONDS) return;
    tell(...args);
    told = performance.now();
  };
}

/** A failure is thrown where the task is awaited. This only keeps it from counting as unhandled before then. */
export const awaitLater = <T>(task: Promise<T>): Promise<T> => (task.catch(() => {}), task);

/** Spreads chunks over the pool, and merges what comes back in order, on to what there was `before`. */
export async function playChunks<Sum>(
  pool: Pool,
  chunks: Iterator<Chunk>,
  {
    play,
    merge,
    before,
    onPartial,
  }: {
    play(chunk: Chunk): Promise<Sum>;
    merge(earlier: Sum, later: Sum): Sum;
    before?: Sum;
    onPartial?(sum: Sum): void;
  },
): Promise<Sum> {
  const pending: Promise<Sum>[] = [];
  const topUp = () => {
    // Two for each worker keep them all busy, and memory flat however many trials there are.
    for (let next; pending.length < pool.size * 2 && !(next = chunks.next()).done;)
      pending.push(awaitLater(play(next.value)));
  };
  let sum = before;
  topUp();
  const report = throttled((partial: Sum) => onPartial?.(partial));
  while (pending.length > 0) {
    const next = await pending.shift()!;
    topUp();
    sum = sum ? merge(sum, next) : next;
    if (pending.length > 0) report(sum);
  }
  return sum!;
}
