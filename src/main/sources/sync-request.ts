import type { Answers } from '../../core/merge/conflicts';
import type { Hash } from '../../core/project/objects';
import type { SyncState } from '../store/synced';

export interface SyncRequest extends Answers, SyncState {
  projectFolder: string;
  /** Ids. All that have a path, where none is given. */
  sources?: number[];
  /** The hashes of the files as the user was shown them, by path. One that has changed again is refused. */
  seen?: Record<string, Hash>;
  /** Whether the tables are tied to what their files hold now, even where nobody else has changed those. */
  readAgain?: boolean;
  /** Whether a file that is missing is written again. */
  recreate?: boolean;
  /** Rows of each table's diff. */
  limit?: number;
}
