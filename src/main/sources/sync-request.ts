import type { Answers } from '../../core/merge/conflicts';
import type { Hash } from '../../core/project/objects';
import type { SyncState } from '../store/synced';

export interface SyncRequest extends Answers, SyncState {
  projectFolder: string;
  /** The ids of the sources to sync. By default, all that have a path. */
  sources?: number[];
  /** The hashes of the files as the user was shown them, by path. One that has changed again is refused. */
  seen?: Record<string, Hash>;
  /** Whether to read the files again even if nobody else has changed them. */
  readAgain?: boolean;
  /** Whether a file that is missing is written again. */
  recreate?: boolean;
  /** The files of sets that the user has agreed to delete, by their paths from the set's folder. */
  deletes?: string[];
  /** The most rows to return in each table's diff. */
  limit?: number;
}
