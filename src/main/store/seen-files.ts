// Records the files other than sources that a project has written or was made from, and any write that is under way.
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';

/** The hash of each file, by its path from the project's folder. */
export type SeenHashes = Record<string, Hash>;

/** What is recorded about a source when it is written back. */
export interface SourceWrite {
  /** The fingerprints of the tables that go into it. */
  tables: Hash[];
  /** Whether the user has agreed to lose the outside edits that the variant has not pulled. */
  dropsOutsideEdits?: boolean;
}

/** A file that is about to be written. */
export interface IntendedFile {
  /** The path from the project's folder. */
  path: string;
  hash: Hash;
  source?: SourceWrite & { variant: string };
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
