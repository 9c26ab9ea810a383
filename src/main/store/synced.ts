// What each source file held when Steelyard last read or wrote it. Anything else in it is somebody's edit.
// It is kept beside the snapshots, because restoring a version or switching variants changes no file.
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';
import type { Source } from '../../core/sources/source';

/** By the path from the project's folder. */
export type SyncedFiles = Record<string, Hash | null>;

export const lastSynced = ({ path = '', bytes }: Source, synced: SyncedFiles): Hash =>
  (Object.hasOwn(synced, path) && synced[path]) || bytes;

export class Synced {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get all(): SyncedFiles {
    return Object.fromEntries(
      this.#db.prepare<[], [string, Hash]>('SELECT path, bytes FROM synced').raw().all(),
    );
  }

  put(files: SyncedFiles): void {
    for (const [path, bytes] of Object.entries(files)) {
      if (bytes) this.#db.prepare('INSERT OR REPLACE INTO synced VALUES (?, ?)').run(path, bytes);
      else this.#db.prepare('DELETE FROM synced WHERE path = ?').run(path);
    }
  }
}
