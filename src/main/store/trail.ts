// Logs the working states that a file has been through. Versions alone cannot tell which unsaved work two copies share.
import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';
import { CURRENT_VARIANT, ID_DIGITS } from './history';

const KEPT_STATES = 10_000;
const KEPT_SNAPSHOTS = 50;

export interface TrailState {
  /** If this state is ever saved as a version, in any copy of the file, the version gets this id. */
  id: string;
  head: string | null;
  snapshot: Hash | null;
}

/** The ids of a file's newest working state and newest version. */
export type Milestone = [state: string | null, version: string];

export class Trail {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The states of the variant in use, the newest first. */
  get states(): TrailState[] {
    const sql = `SELECT id, head, snapshot FROM trail WHERE variant = ${CURRENT_VARIANT} ORDER BY place DESC`;
    return this.#db.prepare<[], TrailState>(sql).all();
  }

  get snapshots(): Hash[] {
    return this.#db.prepare<[], Hash>('SELECT snapshot FROM trail WHERE snapshot NOT NULL').pluck().all();
  }

  get milestone(): Milestone {
    const sql = `SELECT (SELECT id FROM trail ORDER BY place DESC LIMIT 1), (SELECT id FROM versions ORDER BY rowid DESC LIMIT 1)`;
    return this.#db.prepare<[], Milestone>(sql).raw().get()!;
  }

  /** Whether this file has been through a milestone, and so holds all the work up to there. */
  hasPassed([state, version]: Milestone): boolean {
    const sql = `SELECT (@state IS NULL OR EXISTS (SELECT 1 FROM trail WHERE id = @state))
      AND EXISTS (SELECT 1 FROM versions WHERE id = @version)`;
    return this.#db.prepare(sql).pluck().get({ state, version }) === 1;
  }

  advance(): void {
    const { lastInsertRowid } = this.#db
      .prepare(`INSERT INTO trail (id, variant) VALUES (?, ${CURRENT_VARIANT})`)
      .run(randomBytes(ID_DIGITS / 2).toString('hex'));
    this.#db
      .prepare('DELETE FROM trail WHERE place <= ? AND snapshot IS NULL')
      .run(Number(lastInsertRowid) - KEPT_STATES);
  }

  /**
   * Stores the current state's snapshot, because the file may be copied now and a later merge would need it as its
   * base.
   */
  keepCurrentSnapshot(): void {
    this.#db.exec(`
      UPDATE trail SET (head, snapshot) = (SELECT head, snapshot FROM variants, working WHERE parked IS NULL)
      WHERE place = (SELECT max(place) FROM trail WHERE variant = ${CURRENT_VARIANT})
        AND (head, snapshot) IS NOT (SELECT head, snapshot FROM variants, working WHERE parked IS NULL);
      UPDATE trail SET head = NULL, snapshot = NULL WHERE place IN
        (SELECT place FROM trail WHERE snapshot NOT NULL ORDER BY place DESC LIMIT -1 OFFSET ${KEPT_SNAPSHOTS})`);
  }
}
