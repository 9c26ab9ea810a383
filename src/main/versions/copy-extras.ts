// What a merge takes from a copy of the project besides the state that it merges.
import path from 'node:path';
import { matchSources } from '../../core/diff/match';
import { ancestry, type Version } from '../../core/history/graph';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import { statOf } from '../disk/files';
import { hashOfFile } from '../disk/write-files';
import type { Project } from '../store/project';
import { mayBeReplaced, type OutsideEdit } from '../store/synced';

/** A source file of mine whose content the copy has written, or taken in. */
export interface SharedFile {
  source: number;
  path: string;
  hash: Hash;
  /** The bytes that the copy's tables are patched into. */
  original: Hash;
}

/** Once the copy is merged, these hold no outside edit. Pulling them would bring back what the copy has changed since. */
export function sharedFiles(copy: Project, mine: Snapshot, projectFolder: string): SharedFile[] {
  const { state, written } = copy.synced;
  const { pairs } = matchSources(linkedSources(copy.working), linkedSources(mine));
  return pairs.flatMap(([theirs, own]) => {
    const [hash] = mayBeReplaced(theirs, state);
    const writer = written.get(theirs.path!)?.variant ?? copy.history.current.name;
    const file = path.resolve(projectFolder, own.path!);
    const isShared =
      hash && writer === copy.history.current.name && statOf(file)?.isFile() && hashOfFile(file) === hash;
    return isShared ? { source: own.id, path: own.path!, hash, original: theirs.bytes } : [];
  });
}

export interface CopiedVariant {
  name: string;
  snapshot: Hash;
  /** They end with its head. */
  versions: Version[];
  unpulled: OutsideEdit[];
}

export const variantsOf = ({ history, synced, working }: Project): CopiedVariant[] =>
  history.variants.map(({ name, head, parked }) => ({
    name,
    snapshot: parked ?? working.hash,
    versions: ancestry(history.all, [head]),
    unpulled: synced.unpulled(name),
  }));

/** Adds those that hold anything which the project's variant of that name does not. It runs inside a write. */
export function addVariants(project: Project, variants: readonly CopiedVariant[]): void {
  const { history } = project;
  for (const { name, snapshot, versions, unpulled } of variants) {
    const [head, namesake] = [versions.at(-1)!, history.variant(name)];
    const known = namesake ? ancestry(history.all, [namesake.head]) : [];
    const isKnown = head.snapshot === snapshot && known.some(({ id }) => id === head.id);
    if (isKnown || (namesake && project.at(name).hash === snapshot)) continue;
    history.add(versions);
    const free = history.freeName(namesake ? `${name} (mine)` : name);
    history.putVariant({ name: free, head: head.id, parked: snapshot });
    project.synced.setUnpulled(unpulled, free);
    project.edited = true;
  }
}
