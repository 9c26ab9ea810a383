// Records what each source file held when Steelyard last read or wrote it. Any difference from that is an outside edit.
// The record is kept apart from the snapshots, because restoring a version or switching variants changes no file.
import type { Database } from 'better-sqlite3';
import type { Hash } from '../../core/project/objects';
import type { Source } from '../../core/project/source';
import { CURRENT_VARIANT } from './history';

/** Each holds whole copies of the file, so only a few are kept. */
const WRITES_KEPT = 8;

/** The hash of each file, by its path from the project's folder. */
export type SyncedFiles = Record<string, Hash | null>;

/** Somebody's edit to a source file, as the file's content before and after it. */
export interface OutsideEdit {
  path: string;
  before: Hash;
  after: Hash;
}

/** Which variant last wrote a source file, and from which state of its tables. */
export interface LastWrite {
  variant: string;
  /** The fingerprints of its tables. */
  tables: Hash[];
}

/** The hashes of a source file before and after a write. A colleague may still have the earlier content open. */
export interface PastWrite {
  variant: string;
  before: Hash;
  after: Hash;
}

/** What one variant knows about the source files. */
export interface SyncState {
  synced: SyncedFiles;
  /** The outside edits that it has yet to pull, the oldest first. Another variant's writes are not among them. */
  unpulled: OutsideEdit[];
  /** Its own writes by path, the latest first. */
  writes: Map<string, PastWrite[]>;
}

export const lastSynced = ({ path = '', bytes }: Source, synced: SyncedFiles): Hash =>
  (Object.hasOwn(synced, path) && synced[path]) || bytes;

/** The variant's writes that led to the file's content `base`, the latest first. */
export const writesBefore = (source: Source, state: SyncState, base: Hash): PastWrite[] =>
  (base === lastSynced(source, state.synced) && state.writes.get(source.path ?? '')) || [];

/**
 * The outside edits that a variant must merge before it may write the file. `now` is the file's current hash, if known.
 */
export function editsToPull(source: Source, { synced, unpulled }: SyncState, now?: Hash): OutsideEdit[] {
  const [{ path = '' }, last] = [source, lastSynced(source, synced)];
  const latest = { path, before: last, after: now ?? last };
  const joined: OutsideEdit[] = [];
  for (const edit of [...unpulled.filter((other) => other.path === path), latest])
    joined.push(joined.at(-1)?.after === edit.before ? { ...joined.pop()!, after: edit.after } : edit);
  return joined.filter(({ before, after }) => before !== after);
}

/** The hashes that the variant may write over: the last synced one, or none while it has edits to pull. */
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

  /** The state of the variant in use. */
  get state(): SyncState {
    const own = this.#db.prepare<[], string>(`SELECT ${CURRENT_VARIANT}`).pluck().get();
    const writes = [...this.writes].map(
      ([path, all]) => [path, all.filter(({ variant }) => variant === own)] as const,
    );
    return { synced: this.all, unpulled: this.unpulled(), writes: new Map(writes) };
  }

  /** The past writes of all variants, by path. */
  get writes(): Map<string, PastWrite[]> {
    const rows = this.#db.prepare<[], [string, string]>('SELECT path, writes FROM synced').raw().all();
    return new Map(rows.map(([path, writes]) => [path, JSON.parse(writes)]));
  }

  /** The last write to each file that has been written since it was last read, by path. */
  get written(): Map<string, LastWrite> {
    const sql = 'SELECT path, written FROM synced WHERE written NOT NULL';
    const rows = this.#db.prepare<[], [string, string]>(sql).raw().all();
    return new Map(rows.map(([path, written]) => [path, JSON.parse(written)]));
  }

  /** Records a file's content: as written by Steelyard if `written` is given, and otherwise as found there. */
  put(path: string, bytes: Hash, written?: LastWrite): void {
    const sql = 'SELECT bytes, writes FROM synced WHERE path = ?';
    const [before, past = '[]'] = this.#db.prepare<[string], [Hash, string]>(sql).raw().get(path) ?? [];
    const writes: PastWrite[] = JSON.parse(past);
    // A write that drops unpulled outside edits is not remembered, because it replaced more than the variant's own
    // values.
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

  /** The outside edits that a variant has yet to pull. The default is the variant in use, and a deleted one has none. */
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

  /** Gives each record the path that `move` returns for it, replacing any record that already has that path. */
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
