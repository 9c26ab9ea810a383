// What a step means for the versions and the source files, which lie beside the snapshot.
import type { Hash } from '../../core/project/objects';
import type { Version } from '../../core/versions/graph';
import type { History } from './history';
import type { Synced, SyncedFiles } from './synced';

export interface Intents {
  /** Keeps the state before it as an automatic version. */
  safeguard?: Pick<Version, 'automatic' | 'message' | 'author'>;
  /** Whether it only brings tables in. Until there is an edit or a version, the project's start then moves with it. */
  isArrival?: boolean;
  /** Makes its result a version that also comes from the last of these. */
  merges?: Version[];
  synced?: SyncedFiles;
}

/** Each as it was before and after. */
export interface Effects {
  head?: [before: string, after: string];
  isMerge?: boolean;
  synced?: [before: SyncedFiles, after: SyncedFiles];
}

interface Records {
  history: History;
  synced: Synced;
}

export function recordEffects(
  { history, synced: files }: Records,
  { safeguard, isArrival, merges, synced }: Intents,
  before: Hash,
  after: Hash,
): Effects {
  const effects: Effects = {};
  if (synced) {
    const earlier = new Map(Object.entries(files.all));
    const replaced = Object.keys(synced).map((file) => [file, earlier.get(file) ?? null]);
    effects.synced = [Object.fromEntries(replaced), synced];
    files.put(synced);
  }
  if (after === before && !merges) return effects;
  if (safeguard) history.keep({ ...safeguard, snapshot: before });
  if (merges) {
    history.add(merges);
    const saving = { ...safeguard, automatic: 'merged' as const, snapshot: after };
    effects.head = [history.current.head, history.save(saving, history.current, [merges.at(-1)!.id]).id];
    effects.isMerge = true;
  } else if (isArrival && history.head.automatic === 'start' && history.head.snapshot === before)
    effects.head = [history.current.head, history.save({ automatic: 'start', snapshot: after }).id];
  return effects;
}

/** Only what still stands as the step left it: a file written since stays. Returns what the next replay needs. */
export function replayEffects(records: Records, effects: Effects, direction: 'undo' | 'redo'): Effects {
  const [from, to] = direction === 'undo' ? ([1, 0] as const) : ([0, 1] as const);
  const { current } = records.history;
  const { isMerge, synced } = effects;
  // Whatever was saved on top of a merge has to step aside with it, or the merge would count as still done.
  const head: Effects['head'] =
    isMerge && direction === 'undo' ? [effects.head![0], current.head] : effects.head;
  if (head?.[from] === current.head) records.history.moveHead(current.name, head[to]);
  const files = records.synced.all;
  for (const [file, bytes] of Object.entries(synced?.[from] ?? {}))
    if ((files[file] ?? null) === bytes) records.synced.put({ [file]: synced![to][file]! });
  return { ...effects, head };
}
