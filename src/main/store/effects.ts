// Records and replays a step's effects outside the snapshot: on versions, and on what is known of the source files.
import type { Version } from '../../core/history/graph';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import type { History } from './history';
import type { SeenFiles } from './seen-files';
import { withoutEdits, type OutsideEdit, type Synced, type SyncedFiles } from './synced';

export type AutoVersion = Pick<Version, 'automatic' | 'message' | 'author'>;

export interface StepOptions {
  /** Saves the state before the step as an automatic version. */
  autoVersion?: AutoVersion;
  /**
   * Whether the step only adds tables. In a project with no edit or version yet, its result becomes the `start`
   * version.
   */
  onlyAddsTables?: boolean;
  /** Saves the step's result as a merge version, whose second parent is the last of these. */
  merges?: Version[];
  /** The variant that the step merges. The outside edits which that variant has pulled then count as pulled here too. */
  mergesVariant?: string;
  /** The hashes of the source files that the step has read, by path. Their outside edits then count as pulled. */
  synced?: Record<string, Hash>;
  /** The hash of the model code that the step has read, by the path of its main file. */
  modelFiles?: Record<string, Hash>;
  /** The hashes of any other files that it has read, which a later export may therefore replace. */
  seenFiles?: Record<string, Hash>;
}

/** What a step changed outside the snapshot, as it is stored for undo and redo. */
export interface Effects {
  head?: [before: string, after: string];
  isMerge?: boolean;
  synced?: [before: SyncedFiles, after: SyncedFiles];
  /** The outside edits that the step removed from those that the variant has yet to pull. */
  pulled?: OutsideEdit[];
}

interface Records {
  history: History;
  synced: Synced;
  seenFiles: SeenFiles;
}

/** The outside edits that a step found by reading the files, as opposed to those that another variant had found. */
const editsFound = ({ synced: [earlier, read] = [{}, {}] }: Effects): OutsideEdit[] =>
  Object.entries(read).flatMap(([path, after]) => {
    const before = earlier[path];
    return before && after && before !== after ? { path, before, after } : [];
  });

/** Records the files that a step has read. The edits found in them are queued for the other variants to pull. */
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

/**
 * Undoes or redoes a step's effects, and returns them as the next replay needs them. Undoing a pull queues its edits
 * again.
 */
export function replayEffects(records: Records, effects: Effects, direction: 'undo' | 'redo'): Effects {
  const [from, to] = direction === 'undo' ? ([1, 0] as const) : ([0, 1] as const);
  const { history, synced } = records;
  const { current } = history;
  // Undoing a merge also moves the head past any version saved on top of it, or the merge would still count as done.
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
