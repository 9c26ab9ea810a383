// Tells whether another process on this computer has a project open. An idle connection holds no lock on the project,
// so each process locks an empty file in the temporary folder. The system releases that lock even after a crash.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { hashOf } from '../disk/hash';

const WAIT_MILLISECONDS = 5000;

export class OpenLock {
  readonly #db?: Database;

  constructor(identity: string) {
    const name = `steelyard-open-${Buffer.from(hashOf(identity)).toString('hex')}`;
    try {
      this.#db = new Sqlite(path.join(os.tmpdir(), name), { timeout: WAIT_MILLISECONDS });
      this.#db.pragma('journal_mode = MEMORY');
      this.#db.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
    } catch {
      // Without the lock, this connection never takes itself to be the last.
      this.#db?.close();
    }
  }

  /** Gives up the lock. `ifLast` runs only if nobody else holds one, and nobody can get one meanwhile. */
  leave(ifLast: () => void = () => {}): void {
    const db = this.#db;
    if (!db?.open) return;
    try {
      db.exec('COMMIT; PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE');
    } catch {
      return void db.close();
    }
    try {
      ifLast();
    } finally {
      db.close();
      try {
        fs.unlinkSync(db.name);
      } catch {
        // It is empty, and the next one to open the project uses it again.
      }
    }
  }
}
