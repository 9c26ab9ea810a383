// A file whose bytes a worker has worked out, but which has not been written yet.
import { unlessRefused, type Problem } from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import { fileNameOf, isFileSet } from '../../formats/common/file-set';
import { fileKey } from '../disk/files';
import { hashOfFile, type FileWrite } from '../disk/write-files';
import type { SourceWrite } from '../store/seen-files';

export interface PlannedFile extends FileWrite {
  /** Set if the file is a source that is being written back. `path` is from the project's folder. */
  source?: SourceWrite & { path: string };
  /** Whether the project keeps its content, against which the file is merged if it comes back edited. */
  isKept?: boolean;
  /** `foreseen` is shown before the file is written, and `warnings` afterwards. */
  foreseen?: Problem[];
  warnings?: Problem[];
  /** Its cells that the game could not read. They stop the write, unless that is forced. */
  unreadable?: Problem[];
  /** For a set of files: the writes that stand in for this one, and the names of the files among them that are deleted. */
  members?: FileWrite[];
  deletes?: string[];
  /** What stops the write, even if it is forced. */
  blocked?: Problem[];
}

/** The hash that each file other than a source had when the project last wrote or read it. Paths are absolute. */
export type SeenFileList = [file: string, hash: Hash][];

/**
 * Returns the hashes that a file may be replaced at. An unknown file may be a moved copy, so any known hash counts for
 * it. For an unknown set, only those of sets with its name do, as their files may be deleted.
 */
export function seenContents(seen: SeenFileList): (file: string) => Hash[] {
  const byFile = Map.groupBy(seen, ([file]) => fileKey(file));
  const hashes = new Set(seen.map(([, hash]) => hash));
  return (file) => {
    if (seen.length === 0) return [];
    const own =
      byFile.get(fileKey(file)) ??
      (isFileSet(file) ? seen.filter(([other]) => fileNameOf(other) === fileNameOf(file)) : undefined);
    if (own) return own.map(([, hash]) => hash);
    const now = unlessRefused(() => hashOfFile(file));
    return now && hashes.has(now) ? [now] : [];
  };
}
