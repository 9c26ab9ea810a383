// A file that a worker has worked out, and that nothing has touched yet.
import type { Problem } from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import { fileKey } from '../disk/files';
import type { FileWrite } from '../disk/write-files';
import type { SourceWrite } from '../store/seen-files';

export interface PlannedFile extends FileWrite {
  /** Where it is a source that is written back: what that means for it, and its path in the project. */
  source?: SourceWrite & { path: string };
  /** Whether the project keeps its content, against which the file is merged if it comes back edited. */
  isKept?: boolean;
  /** What the user should know before it is written, and afterwards. */
  foreseen?: Problem[];
  warnings?: Problem[];
  /** Its cells that the game could not read. They stop the write, unless that is forced. */
  unreadable?: Problem[];
}

/** The content that the project has written to, or read from, each file that is not a source. By absolute path. */
export type Seen = [file: string, hash: Hash][];

/** The contents that a file may hold. One that the project does not know may be a known one that was moved or copied. */
export function seenContents(seen: Seen): (file: string) => Hash[] {
  const byFile = Map.groupBy(seen, ([file]) => fileKey(file));
  return (file) => (byFile.get(fileKey(file)) ?? seen).map(([, hash]) => hash);
}
