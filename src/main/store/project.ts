import { randomUUID } from 'node:crypto';
import path from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { PROJECT_EXTENSION } from '../../core/base/path-question';
import { UserError, refuse, type Problem } from '../../core/base/problems';
import { WORKING } from '../../core/history/graph';
import type { Revision } from '../../core/history/revision';
import type { Hash } from '../../core/project/objects';
import { Snapshot } from '../../core/project/snapshot';
import { onProject } from './connect';
import { Connection } from './connection';
import { neededObjects } from './contents';
import { History } from './history';
import { logsOf } from './logs';
import { StoredObjects } from './objects';
import { SeenFiles } from './seen-files';
import { Steps, type Origin } from './steps';
import { Synced } from './synced';
import { Trail, type Milestone } from './trail';

const KEPT_RUNS = 100;

/** A git revision that has been read. Its snapshot is in no version, and goes when the project is closed. */
export interface ReadRevision extends Revision {
  snapshot: Hash;
  warnings: Problem[];
}

/** An open project file. Each change is committed at once, so the one file is always complete. */
export class Project {
  readonly objects: StoredObjects;
  /** A unique id for this opening of the file. Old snapshots stay readable until it is closed. */
  readonly opening = randomUUID();
  /** The git revisions that calls have named, by those names. */
  readonly revisions = new Map<string, ReadRevision>();
  /** Whether anything has been changed since the file was opened. */
  edited = false;
  /** The file's latest state and version when it was last checked or written. */
  milestone: Milestone;
  /** Runs before each write, and may refuse it or reconnect. */
  beforeWrite = (): void => {};
  /** Runs once a write has been worked out, and may refuse it. */
  beforeCommit = (): void => {};
  readonly origin: Origin;
  #connection: Connection;

  private constructor(connection: Connection, origin: Origin) {
    [this.#connection, this.origin] = [connection, origin];
    this.objects = new StoredObjects(connection.db);
    this.milestone = this.trail.milestone;
  }

  static open(file: string, origin: Origin): Project {
    const connection = new Connection(file);
    try {
      return onProject(file, () => {
        const project = new Project(connection, origin);
        project.working.all('tables');
        return project;
      });
    } catch (error) {
      connection.close();
      if (error instanceof UserError && error.is('projectBusy')) throw error;
      return refuse('damagedProject', {}, { place: file });
    }
  }

  /** Switches to another file, or reopens the same one. If that cannot be opened, nothing changes. */
  reconnect(file: string): void {
    const [old, { connection, milestone }] = [this.#connection, Project.open(file, this.origin)];
    [this.#connection, this.milestone] = [connection, milestone];
    this.objects.connectTo(connection.db);
    old.close();
  }

  get connection(): Connection {
    return this.#connection;
  }

  get #db(): Database {
    return this.#connection.db;
  }

  /** The project file's path. The paths of sources are relative to its folder. */
  get file(): string {
    return this.#connection.file;
  }

  get name(): string {
    return path.basename(this.file, PROJECT_EXTENSION);
  }

  get folder(): string {
    return path.dirname(this.file);
  }

  /** The file that jobs open. */
  get database(): string {
    return this.#db.name;
  }

  get steps(): Steps {
    return new Steps(this.#db, this.origin);
  }

  get history(): History {
    return new History(this.#db);
  }

  get synced(): Synced {
    return new Synced(this.#db);
  }

  get seenFiles(): SeenFiles {
    return new SeenFiles(this.#db);
  }

  get trail(): Trail {
    return new Trail(this.#db);
  }

  /** Writes a complete copy of the project into a new file. */
  copyTo(file: string): void {
    this.#db.prepare('VACUUM INTO ?').run(file);
  }

  get working(): Snapshot {
    const read = () => this.#db.prepare<[], Hash>('SELECT snapshot FROM working').pluck().get();
    return new Snapshot(this.objects, onProject(this.file, read) ?? '');
  }

  /** The git revision that a name stands for, unless a version or a variant has since been given that name. */
  revision(name: string): ReadRevision | undefined {
    const found = this.revisions.get(name);
    return found && !this.history.has(name) ? found : undefined;
  }

  /** A version by its name or id, the working state of a variant, or a git revision. */
  at(version = WORKING): Snapshot {
    const { working, history } = this;
    const variant = version === WORKING ? undefined : history.variant(version);
    if (version === WORKING || variant?.parked === null) return working;
    return working.at(variant?.parked ?? (this.revision(version) ?? history.find(version)).snapshot);
  }

  /** Makes a variant the one in use. The other keeps its working state, saved or not. */
  switchTo(name: string): void {
    this.write(() => {
      const [current, wanted] = [this.history.current, this.history.variant(name)!];
      if (!wanted.parked) return;
      this.history.putVariant({ ...current, parked: this.working.hash });
      this.history.putVariant({ ...wanted, parked: null });
      this.setWorking(this.working.at(wanted.parked));
    });
  }

  /** Replaces the working snapshot, without adding a step to the undo log. */
  setWorking({ hash }: Snapshot): void {
    this.objects.flush();
    this.#db.prepare('INSERT OR REPLACE INTO working (id, snapshot) VALUES (1, ?)').run(hash);
    this.trail.advance();
    this.edited = true;
  }

  /** Runs `work` in one transaction, under the write lock. */
  write<T>(work: () => T): T {
    const isOutermost = !this.#db.inTransaction;
    if (isOutermost) this.beforeWrite();
    this.#connection.checkWritable();
    return onProject(this.file, () => {
      const transaction = this.#db.transaction(() => {
        // This file may be a copy of somebody else's open project, and merging the two later needs the state they last
        // shared.
        if (!this.edited) this.trail.keepCurrentSnapshot();
        const done = work();
        if (isOutermost) this.beforeCommit();
        return done;
      });
      const result = this.objects.tentatively(() => transaction.immediate());
      if (isOutermost) this.milestone = this.trail.milestone;
      return result;
    });
  }

  /** Tries a write that can be skipped if the file is read-only, busy or full. Returns whether it was done. */
  writeIfPossible(work: () => void): boolean {
    try {
      this.write(work);
      return true;
    } catch (error) {
      if (error instanceof UserError || error instanceof Sqlite.SqliteError) return false;
      throw error;
    }
  }

  /** Rises when another process commits. */
  get dataVersion(): number {
    return this.#db.pragma('data_version', { simple: true }) as number;
  }

  recallRun<T>(key: Hash): T | null {
    const outcome = this.#db
      .prepare<[Hash], string>('SELECT outcome FROM runs WHERE key = ?')
      .pluck()
      .get(key);
    return outcome ? (JSON.parse(outcome) as T) : null;
  }

  keepRun(key: Hash, outcome: unknown): void {
    this.writeIfPossible(() => {
      const { lastInsertRowid } = this.#db
        .prepare('INSERT OR REPLACE INTO runs (key, outcome) VALUES (?, ?)')
        .run(key, JSON.stringify(outcome));
      this.#db.prepare('DELETE FROM runs WHERE rowid <= ?').run(Number(lastInsertRowid) - KEPT_RUNS);
    });
  }

  close(): void {
    try {
      if (this.edited) this.writeIfPossible(() => this.trail.keepCurrentSnapshot());
      // Reading rolls back the write of a worker that was killed, so that no journal is left beside the file.
      else if (logsOf(this.file).length > 0) this.writeIfPossible(() => {});
    } finally {
      // Only the last process deletes unused objects, because any other may be reading an old snapshot.
      this.#connection.close(() => (this.edited || this.revisions.size > 0) && this.#deleteUnusedObjects());
    }
  }

  #deleteUnusedObjects(): void {
    this.beforeWrite = this.beforeCommit = () => {};
    this.writeIfPossible(() => {
      this.objects.keepOnly(neededObjects(this.#db, this.objects));
      this.#db.pragma('incremental_vacuum');
    });
  }
}
