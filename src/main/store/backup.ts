// A temporary copy of the open project, which saves the user's work if another file is copied straight over it. Each
// write copies its own rows here before it commits, so the copy is never behind and costs as little as the edit.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Database } from 'better-sqlite3';
import { tempFileFor, removeAbandonedTempFiles, removeTempFile } from '../disk/temp-files';
import { initialise } from './connect';

/** The tables that are copied by row. Objects are copied by hash, and stored runs not at all, as they can be played again. */
const TABLES = `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT IN ('objects', 'runs')`;

export class Backup {
  readonly #file = tempFileFor(path.join(os.tmpdir(), 'project'));
  readonly #db: Database;
  /** The hashes of the objects that it holds. */
  readonly #held = new Set<string>();
  /** The objects, and the rows of each other table, that the source has written since the last update. */
  readonly #addedObjects = new Set<string>();
  readonly #writtenRows = new Map<string, Set<number>>();
  #source?: Database;
  /** Whether a full copy has been made, without which the backup is of no use. */
  #isWhole = false;

  constructor() {
    removeAbandonedTempFiles(os.tmpdir());
    fs.writeFileSync(this.#file, '', { mode: 0o600 });
    this.#db = initialise(this.#file);
    // It is of no use after a crash, so it never waits for the disk.
    this.#db.pragma('journal_mode = MEMORY');
    this.#db.pragma('synchronous = OFF');
  }

  /** The bytes of a project file. */
  read(): Buffer | undefined {
    return this.#isWhole ? fs.readFileSync(this.#file) : undefined;
  }

  /** Has a connection report what it writes. Call it outside a transaction, whose rollback would remove the triggers. */
  listenTo(source: Database): void {
    if (source === this.#source) return;
    source.function('note_object', (hash: string) => void this.#addedObjects.add(hash));
    source.function('note_row', (table: string, row: number) => void this.#writtenRows.get(table)!.add(row));
    source.exec(
      'CREATE TEMP TRIGGER note_objects AFTER INSERT ON objects BEGIN SELECT note_object(new.hash); END',
    );
    for (const table of source.prepare<[], string>(TABLES).pluck().all()) {
      this.#writtenRows.set(table, new Set());
      for (const [event, row] of Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' }))
        source.exec(`CREATE TEMP TRIGGER note_${table}_${event} AFTER ${event} ON ${table}
          BEGIN SELECT note_row('${table}', ${row}.rowid); END`);
    }
    this.#source = source;
  }

  /** Copies up to `most` missing objects ahead of time, so that an edit waits for few. Returns whether none is left. */
  takeObjects(most: number): boolean {
    const lacking = this.#allObjects().filter((hash) => !this.#held.has(hash));
    this.#update(lacking.slice(0, most), () => {});
    return lacking.length <= most;
  }

  /** Copies what the connection has written since the last update. */
  takeWritten(): void {
    this.#update([...this.#addedObjects], () => {
      for (const [table, rows] of this.#writtenRows) {
        for (const row of rows) this.#copyRows(table, `rowid = ${row}`);
      }
    });
    this.#forgetWritten();
  }

  /** Copies everything, as is needed after another process has written. If `check` throws, the backup stays as it was. */
  takeAll(check = () => {}): void {
    this.#update(this.#allObjects(), () => {
      for (const table of this.#writtenRows.keys()) this.#copyRows(table, 'true');
      check();
    });
    this.#forgetWritten();
    this.#isWhole = true;
  }

  #allObjects(): string[] {
    return this.#source!.prepare<[], string>('SELECT hash FROM objects').pluck().all();
  }

  #update(hashes: string[], copyRows: () => void): void {
    const read = this.#source!.prepare<[string], Buffer>('SELECT data FROM objects WHERE hash = ?').pluck();
    const insert = this.#db.prepare('INSERT INTO objects (hash, data) VALUES (?, ?)');
    const taken: string[] = [];
    this.#db.transaction(() => {
      for (const hash of hashes) {
        // An object that was added by a write that was then refused is no longer there.
        const data = this.#held.has(hash) ? undefined : read.get(hash);
        if (!data) continue;
        insert.run(hash, data);
        taken.push(hash);
      }
      copyRows();
    })();
    for (const hash of taken) this.#held.add(hash);
  }

  /** Rows keep their row ids, as versions are ordered by them. */
  #copyRows(table: string, where: string): void {
    const read = this.#source!.prepare<[], unknown[]>(`SELECT rowid, * FROM ${table} WHERE ${where}`).raw();
    const names = [
      'rowid',
      ...read
        .columns()
        .slice(1)
        .map(({ name }) => `"${name}"`),
    ];
    const insert = this.#db.prepare(
      `INSERT OR REPLACE INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
    );
    this.#db.exec(`DELETE FROM ${table} WHERE ${where}`);
    for (const row of read.iterate()) insert.run(row);
  }

  #forgetWritten(): void {
    this.#addedObjects.clear();
    for (const rows of this.#writtenRows.values()) rows.clear();
  }

  discard(): void {
    this.#db.close();
    removeTempFile(this.#file);
  }
}
