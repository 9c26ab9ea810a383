// What a step means for the versions and the source files, which lie beside the snapshot.
import type { Version } from '../../core/history/graph';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import type { History } from './history';
import type { SeenFiles } from './seen-files';
import { withoutEdits, type OutsideEdit, type Synced, type SyncedFiles } from './synced';

export type AutoVersion = Pick<Version, 'automatic' | 'message' | 'author'>;

export interface StepOptions {
  /** Keeps the state before it as an automatic version. */
  autoVersion?: AutoVersion;
  /** Whether it only brings tables in. Until there is an edit or a version, the project's start then moves with it. */
  onlyAddsTables?: boolean;
  /** Makes its result a version that also comes from the last of these. */
  merges?: Version[];
  /** The variant that it merges, and with it whatever that variant has pulled. */
  mergesVariant?: string;
  /** The files that it has read, with all of their outside edits. */
  synced?: Record<string, Hash>;
  /** The hash of the model code that the step has read, by the path of its main file. */
  modelFiles?: Record<string, Hash>;
  /** The hashes of any other files that it has read, which a later export may therefore replace. */
  seenFiles?: Record<string, Hash>;
}

/** Each pair is as it was before and after. */
export interface Effects {
  head?: [before: string, after: string];
  isMerge?: boolean;
  synced?: [before: SyncedFiles, after: SyncedFiles];
  /** The edits that it took off the variant's list of those to pull. */
  pulled?: OutsideEdit[];
}

interface Records {
  history: History;
  synced: Synced;
  seenFiles: SeenFiles;
}

/** The edits that a step found in the files themselves. */
const editsFound = ({ synced: [earlier, read] = [{}, {}] }: Effects): OutsideEdit[] =>
  Object.entries(read).flatMap(([path, after]) => {
    const before = earlier[path];
    return before && after && before !== after ? { path, before, after } : [];
  });

/** The other variants still have to pull what this one has found. */
function recordReading({ history, synced }: Records, read: Record<string, Hash>, before: Snapshot): Effects {
  const known = synced.all;
  const earlier = new Map<string, Hash | null>([
    ...linkedSources(before).map(({ path, bytes }) => [path, bytes] as const),
    ...Object.entries(known),
  ]);
  const replaced = Object.keys(read).map((path) => [path, earlier.get(path) ?? null]);
  const effects: Effects = {
    synced: [Object.fromEntries(replaced), read],
    pulled: synced.unpulled().filter(({ path }) => Object.hasOwn(read, path)),
  };
  for (const [path, bytes] of Object.entries(read)) if (known[path] !== bytes) synced.put(path, bytes);
  for (const { name, parked } of history.variants)
    if (parked) synced.setUnpulled([...synced.unpulled(name), ...editsFound(effects)], name);
  return effects;
}

function pulledByVariant({ history, synced }: Records, name: string, before: Snapshot): OutsideEdit[] {
  const paths = linkedSources(before.at(history.variant(name)!.parked!)).map(({ path }) => path);
  return withoutEdits(synced.unpulled(), synced.unpulled(name)).filter(({ path }) => paths.includes(path));
}

export function recordEffects(records: Records, step: StepOptions, before: Snapshot, after: Hash): Effects {
  const { history, synced, seenFiles } = records;
  const { autoVersion, onlyAddsTables, merges, mergesVariant } = step;
  for (const [path, hash] of Object.entries(step.modelFiles ?? {})) synced.put(path, hash);
  for (const [path, hash] of Object.entries(step.seenFiles ?? {})) seenFiles.put(path, hash);
  const effects: Effects = step.synced ? recordReading(records, step.synced, before) : {};
  if (mergesVariant !== undefined) effects.pulled = pulledByVariant(records, mergesVariant, before);
  if (effects.pulled?.length) synced.setUnpulled(withoutEdits(synced.unpulled(), effects.pulled));
  if (after === before.hash && !merges) return effects;
  if (autoVersion) history.keep({ ...autoVersion, snapshot: before.hash });
  if (merges) {
    history.add(merges);
    const saving = { ...autoVersion, automatic: 'merged' as const, snapshot: after };
    effects.head = [history.current.head, history.save(saving, history.current, [merges.at(-1)!.id]).id];
    effects.isMerge = true;
    if (mergesVariant) history.moveHead(mergesVariant, merges.at(-1)!.id);
  } else if (onlyAddsTables && history.head.automatic === 'start' && history.head.snapshot === before.hash)
    effects.head = [history.current.head, history.save({ automatic: 'start', snapshot: after }).id];
  return effects;
}

/** An outside edit whose pull is undone waits to be pulled again. Returns what the next replay needs. */
export function replayEffects(records: Records, effects: Effects, direction: 'undo' | 'redo'): Effects {
  const [from, to] = direction === 'undo' ? ([1, 0] as const) : ([0, 1] as const);
  const { history, synced } = records;
  const { current } = history;
  // Whatever was saved on top of a merge has to step aside with it, or the merge would count as still done.
  const head: Effects['head'] =
    effects.isMerge && direction === 'undo' ? [effects.head![0], current.head] : effects.head;
  if (head?.[from] === current.head) history.moveHead(current.name, head[to]);
  const taken = [...(effects.pulled ?? []), ...editsFound(effects)];
  if (taken.length > 0)
    synced.setUnpulled(
      direction === 'undo' ? [...taken, ...synced.unpulled()] : withoutEdits(synced.unpulled(), taken),
    );
  return { ...effects, head };
}

/** The contents of files that undoing or redoing the step may need. */
export const filesNeededBy = (effects: Effects): Hash[] =>
  [...(effects.pulled ?? []), ...editsFound(effects)].flatMap(({ before, after }) => [before, after]);
