// What a merge takes from a copy of the project besides its tables and settings: synced files and other variants.
import path from 'node:path';
import { matchSources } from '../../core/diff/match';
import { ancestry, type Version } from '../../core/history/graph';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import { isFileSet, unpackFiles } from '../../formats/common/file-set';
import { statOf } from '../disk/files';
import { hashOf } from '../disk/hash';
import { hashOfFile } from '../disk/write-files';
import type { Project } from '../store/project';
import { mayBeReplaced, type OutsideEdit } from '../store/synced';

/** One of this project's source files, whose present content the copy has written or pulled. */
export interface SharedFile {
  source: number;
  path: string;
  hash: Hash;
  /** The bytes that the copy's tables are patched into. */
  original: Hash;
}

/** Finds the files that must count as synced after the merge. Pulling them would undo the copy's later changes. */
export function sharedFiles(copy: Project, mine: Snapshot, projectFolder: string): SharedFile[] {
  const { state, written } = copy.synced;
  const { pairs } = matchSources(linkedSources(copy.working), linkedSources(mine));
  const hasContent = (file: string, hash: Hash) => statOf(file)?.isFile() && hashOfFile(file) === hash;
  const holds = (file: string, hash: Hash) =>
    isFileSet(file)
      ? [...unpackFiles(copy.objects.getBytes(hash))!].every(([name, bytes]) =>
          hasContent(path.join(file, '..', name), hashOf(bytes)),
        )
      : hasContent(file, hash);
  return pairs.flatMap(([theirs, own]) => {
    const [hash] = mayBeReplaced(theirs, state);
    const writer = written.get(theirs.path!)?.variant ?? copy.history.current.name;
    const file = path.resolve(projectFolder, own.path!);
    const isShared = hash && writer === copy.history.current.name && holds(file, hash);
    return isShared ? { source: own.id, path: own.path!, hash, original: theirs.bytes } : [];
  });
}

export interface CopiedVariant {
  name: string;
  snapshot: Hash;
  /** The variant's ancestry, ending with its head. */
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

/** Adds each variant that has anything the project's variant of the same name lacks. Call it inside `project.write`. */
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
