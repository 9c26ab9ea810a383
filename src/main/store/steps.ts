// The undo log: each step's operations and effects.
import type { Database } from 'better-sqlite3';
import type { StepLabel } from '../../core/edits/change';
import type { Operation } from '../../core/project/operations';
import type { Effects } from './effects';
import { CURRENT_VARIANT } from './history';

const KEPT_STEPS = 1000;

/** Who made a step. Undo in the app must not take back what a script did meanwhile. */
export type Origin = 'app' | 'cli';

/** An SQL condition for the steps that this origin made on the variant in use. */
const OWN = `origin = ? AND variant = ${CURRENT_VARIANT}`;

export interface Step {
  id: number;
  label: StepLabel;
}

interface StepRecord {
  operations: Operation[];
  effects: Effects;
}

type StoredRecord = { operations: string; effects: string | null };

const loadRecord = ({ operations, effects }: StoredRecord): StepRecord => ({
  operations: JSON.parse(operations),
  effects: JSON.parse(effects ?? '{}'),
});

export class Steps {
  readonly #db: Database;
  readonly #origin: Origin;

  constructor(db: Database, origin: Origin) {
    this.#db = db;
    this.#origin = origin;
  }

  add(label: StepLabel, operations: readonly Operation[], effects: Effects): void {
    this.#db.prepare(`DELETE FROM steps WHERE ${OWN} AND undone`).run(this.#origin);
    const { lastInsertRowid } = this.#db
      .prepare(
        `INSERT INTO steps (origin, label, operations, effects, time, variant) VALUES (?, ?, ?, ?, ?, ${CURRENT_VARIANT})`,
      )
      .run(
        this.#origin,
        ...[label, operations, effects].map((part) => JSON.stringify(part)),
        new Date().toISOString(),
      );
    this.#db.prepare('DELETE FROM steps WHERE id <= ?').run(Number(lastInsertRowid) - KEPT_STEPS);
  }

  next(direction: 'undo' | 'redo'): Step | null {
    const which = direction === 'undo' ? 'NOT undone ORDER BY id DESC' : 'undone ORDER BY id';
    const found = this.#db
      .prepare<[Origin], { id: number; label: string }>(
        `SELECT id, label FROM steps WHERE ${OWN} AND ${which} LIMIT 1`,
      )
      .get(this.#origin);
    return found ? { id: found.id, label: JSON.parse(found.label) } : null;
  }

  /** The newest first. */
  list(): (Step & { time: string; undone: boolean })[] {
    return this.#db
      .prepare<[Origin], { id: number; label: string; time: string; undone: number }>(
        `SELECT id, label, time, undone FROM steps WHERE ${OWN} ORDER BY id DESC`,
      )
      .all(this.#origin)
      .map((step) => ({ ...step, label: JSON.parse(step.label), undone: step.undone > 0 }));
  }

  hasOthersSince({ id }: Step): boolean {
    return (
      this.#db.prepare('SELECT 1 FROM steps WHERE origin != ? AND id > ?').get(this.#origin, id) !== undefined
    );
  }

  /** Marks a step as undone or as done again, and returns what it did. */
  toggle({ id }: Step): StepRecord {
    const sql = 'UPDATE steps SET undone = NOT undone WHERE id = ? RETURNING operations, effects';
    return loadRecord(this.#db.prepare<[number], StoredRecord>(sql).get(id)!);
  }

  setEffects({ id }: Step, effects: Effects): void {
    this.#db.prepare('UPDATE steps SET effects = ? WHERE id = ?').run(JSON.stringify(effects), id);
  }

  allRecords(): StepRecord[] {
    return this.#db.prepare<[], StoredRecord>('SELECT operations, effects FROM steps').all().map(loadRecord);
  }

  /** Passes every step through `change`, and stores those that come back different. */
  rewrite(change: (done: StepRecord) => StepRecord): void {
    const update = this.#db.prepare('UPDATE steps SET operations = ?, effects = ? WHERE id = ?');
    const sql = 'SELECT id, operations, effects FROM steps';
    for (const stored of this.#db.prepare<[], StoredRecord & { id: number }>(sql).all()) {
      const done = change(loadRecord(stored));
      const [operations, effects] = [JSON.stringify(done.operations), JSON.stringify(done.effects)];
      if (operations !== stored.operations || effects !== stored.effects)
        update.run(operations, effects, stored.id);
    }
  }
}
