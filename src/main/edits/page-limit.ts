// Small edits and queries run at once in the main process. Large ones would freeze the window, so they go to a worker.
import type { Hash, Objects } from '../../core/project/objects';
import { Snapshot } from '../../core/project/snapshot';
import type { Origin } from '../store/steps';
import { NeedsWorker } from '../store/needs-worker';

/** This is about 8,000 rows, which the main process gets through within a frame or two. */
const MAX_PAGES = 128;

/** Returns the same snapshot, except that it throws `NeedsWorker` once too many pages of rows have been touched. */
function withPageLimit({ objects, hash }: Snapshot): Snapshot {
  const pages = new Set<Hash>();
  const count = (found: Hash, value: unknown) => {
    if (Array.isArray(value) && pages.add(found).size > MAX_PAGES) throw new NeedsWorker();
    return found;
  };
  const counting: Objects = {
    get<T>(wanted: Hash) {
      const value = objects.get<T>(wanted);
      count(wanted, value);
      return value;
    },
    put: (value) => count(objects.put(value), value),
    openWorkbook: (source) => objects.openWorkbook(source),
  };
  return new Snapshot(counting, hash);
}

/** `here` passes its snapshot through `limit`. The command line has no window to freeze, so it gets no page limit. */
export async function runHereOrInWorker<T>(
  origin: Origin,
  here: (limit: (snapshot: Snapshot) => Snapshot) => T,
  inWorker: () => Promise<T>,
): Promise<T> {
  try {
    return here(origin === 'app' ? withPageLimit : (snapshot) => snapshot);
  } catch (error) {
    if (error instanceof NeedsWorker) return inWorker();
    throw error;
  }
}
