// What each source file held when Steelyard last read or wrote it. Anything else in it is somebody's edit.
// It is kept beside the snapshots, because restoring a version or switching variants changes no file.
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';
import type { Source } from '../../core/project/source';
import { CURRENT_VARIANT } from './history';

/** Each holds whole copies of the file, so only a few are kept. */
const WRITES_KEPT = 8;

/** By the path from the project's folder. */
export type SyncedFiles = Record<string, Hash | null>;

/** Somebody's edit to a source file, as the file's content before and after it. */
export interface OutsideEdit {
  path: string;
  before: Hash;
  after: Hash;
}

/** What was written into a source file. */
export interface Written {
  variant: string;
  /** The fingerprints of its tables. */
  tables: Hash[];
}

/** A write into a source file, as the file's content before and after it. Somebody may still have the former open. */
export interface PastWrite {
  variant: string;
  before: Hash;
  after: Hash;
}

/** How one variant stands to the source files. */
export interface SyncState {
  synced: SyncedFiles;
  /** The oldest first. What another variant has written back is not among them. */
  unpulled: OutsideEdit[];
  /** Its own writes by path, the latest first. */
  writes: Map<string, PastWrite[]>;
}

export const lastSynced = ({ path = '', bytes }: Source, synced: SyncedFiles): Hash =>
  (Object.hasOwn(synced, path) && synced[path]) || bytes;

/** The variant's writes into a source's file on the way to the content `base`, the latest first. */
export const writesBefore = (source: Source, state: SyncState, base: Hash): PastWrite[] =>
  (base === lastSynced(source, state.synced) && state.writes.get(source.path ?? '')) || [];

/** What a variant has to merge before it may write over a file. `now` is the file's hash, where it may have changed. */
export function editsToPull(source: Source, { synced, unpulled }: SyncState, now?: Hash): OutsideEdit[] {
  const [{ path = '' }, last] = [source, lastSynced(source, synced)];
  const latest = { path, before: last, after: now ?? last };
  const joined: OutsideEdit[] = [];
  for (const edit of [...unpulled.filter((other) => other.path === path), latest])
    joined.push(joined.at(-1)?.after === edit.before ? { ...joined.pop()!, after: edit.after } : edit);
  return joined.filter(({ before, after }) => before !== after);
}

/** The contents of a source's file that the variant has taken in, and so may write over. */
export const mayBeReplaced = (source: Source, state: SyncState): Hash[] =>
  editsToPull(source, state).length > 0 ? [] : [lastSynced(source, state.synced)];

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

  /** Of the variant in use. */
  get state(): SyncState {
    const own = this.#db.prepare<[], string>(`SELECT ${CURRENT_VARIANT}`).pluck().get();
    const writes = [...this.writes].map(
      ([path, all]) => [path, all.filter(({ variant }) => variant === own)] as const,
    );
    return { synced: this.all, unpulled: this.unpulled(), writes: new Map(writes) };
  }

  /** By path, of all variants. */
  get writes(): Map<string, PastWrite[]> {
    const rows = this.#db.prepare<[], [string, string]>('SELECT path, writes FROM synced').raw().all();
    return new Map(rows.map(([path, writes]) => [path, JSON.parse(writes)]));
  }

  /** By path, for each file that was written since it was last read. */
  get written(): Map<string, Written> {
    const sql = 'SELECT path, written FROM synced WHERE written NOT NULL';
    const rows = this.#db.prepare<[], [string, string]>(sql).raw().all();
    return new Map(rows.map(([path, written]) => [path, JSON.parse(written)]));
  }

  /** With `written`, Steelyard has put these bytes into the file. Otherwise it has found them there. */
  put(path: string, bytes: Hash, written?: Written): void {
    const sql = 'SELECT bytes, writes FROM synced WHERE path = ?';
    const [before, past = '[]'] = this.#db.prepare<[string], [Hash, string]>(sql).raw().get(path) ?? [];
    const writes: PastWrite[] = JSON.parse(past);
    // Outside edits that the variant has yet to pull were not replaced by any edit of its own.
    const isBehind = (variant: string) => this.unpulled(variant).some((edit) => edit.path === path);
    if (written && before && before !== bytes && !isBehind(written.variant))
      writes.unshift({ variant: written.variant, before, after: bytes });
    this.#db
      .prepare('INSERT OR REPLACE INTO synced VALUES (?, ?, ?, ?)')
      .run(
        path,
        bytes,
        written ? JSON.stringify(written) : null,
        JSON.stringify(writes.slice(0, WRITES_KEPT)),
      );
  }

  /** By default, of the variant in use. One that has been deleted has none. */
  unpulled(variant?: string): OutsideEdit[] {
    const sql = `SELECT unpulled FROM variants WHERE name = coalesce(?, ${CURRENT_VARIANT})`;
    return JSON.parse(
      this.#db
        .prepare<[string | null], string>(sql)
        .pluck()
        .get(variant ?? null) ?? '[]',
    );
  }

  setUnpulled(edits: readonly OutsideEdit[], variant?: string): void {
    this.#db
      .prepare(`UPDATE variants SET unpulled = ? WHERE name = coalesce(?, ${CURRENT_VARIANT})`)
      .run(JSON.stringify(edits), variant ?? null);
  }

  /** Gives each record the path that `move` returns for it. One that was moved replaces one that lay there. */
  movePaths(move: (path: string) => string): void {
    const rows = this.#db.prepare<[], [string, ...unknown[]]>('SELECT * FROM synced').raw().all();
    const moved = rows.filter(([path]) => move(path) !== path);
    for (const [path] of moved) this.#db.prepare('DELETE FROM synced WHERE path = ?').run(path);
    for (const [path, ...record] of moved)
      this.#db.prepare('INSERT OR REPLACE INTO synced VALUES (?, ?, ?, ?)').run(move(path), ...record);
    for (const name of this.#db.prepare<[], string>('SELECT name FROM variants').pluck().all())
      this.setUnpulled(
        this.unpulled(name).map((edit) => ({ ...edit, path: move(edit.path) })),
        name,
      );
  }
}

const isSameEdit = (a: OutsideEdit, b: OutsideEdit) =>
  a.path === b.path && a.before === b.before && a.after === b.after;

export const withoutEdits = (edits: readonly OutsideEdit[], others: readonly OutsideEdit[]): OutsideEdit[] =>
  edits.filter((edit) => !others.some((other) => isSameEdit(edit, other)));
