// The files, other than its sources, that a project has written or was made from, and the write that is under way.
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';

/** The hash of each file, by its path from the project's folder. */
export type SeenHashes = Record<string, Hash>;

/** A file that is about to be written. */
export interface IntendedFile {
  /** From the project's folder. */
  path: string;
  hash: Hash;
  /** For a source: the fingerprints of the tables that go into it, and their variant. */
  source?: { tables: Hash[]; variant: string };
  isWritten?: boolean;
}

export class SeenFiles {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get all(): SeenHashes {
    return Object.fromEntries(this.#db.prepare<[], [string, Hash]>('SELECT * FROM seen_files').raw().all());
  }

  put(path: string, hash: Hash): void {
    this.#db.prepare('INSERT OR REPLACE INTO seen_files VALUES (?, ?)').run(path, hash);
  }

  movePaths(move: (path: string) => string): void {
    const files = Object.entries(this.all);
    this.#db.exec('DELETE FROM seen_files');
    for (const [path, hash] of files) this.put(move(path), hash);
    this.unfinished = this.unfinished.map((file) => ({ ...file, path: move(file.path) }));
  }

  get unfinished(): IntendedFile[] {
    return JSON.parse(
      this.#db.prepare<[], string>('SELECT files FROM unfinished_write').pluck().get() ?? '[]',
    );
  }

  set unfinished(files: readonly IntendedFile[]) {
    if (files.length === 0) this.#db.exec('DELETE FROM unfinished_write');
    else this.#db.prepare('INSERT OR REPLACE INTO unfinished_write VALUES (1, ?)').run(JSON.stringify(files));
  }
}
