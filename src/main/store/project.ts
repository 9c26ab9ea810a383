import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import type { StepLabel } from '../../core/changes/change';
import { settle } from '../../core/changes/settle';
import { refuse } from '../../core/problems';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import { applyOperations, invert, putItem, type Operation } from '../../core/project/operations';
import { reachable } from '../../core/project/reachable';
import { Snapshot } from '../../core/project/snapshot';
import { WORKING, type Version } from '../../core/versions/graph';
import { draftFor, makeFolder, onFile, relativePath } from '../files';
import { attach, connect, initialise, onProject } from './connect';
import { History } from './history';
import { StoredObjects } from './objects';
import { Steps, type Effects, type Origin } from './steps';
import { Synced, type SyncedFiles } from './synced';

const KEPT_RUNS = 100;

/** Puts a finished file in place, unless something is there. */
function publish(draft: string, file: string): void {
  try {
    fs.linkSync(draft, file);
  } catch {
    // Some file systems have no links.
    onFile(file, () => fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL));
  }
}

export interface Plan {
  /** Without one, the step cannot be undone. */
  label?: StepLabel;
  operations: readonly Operation[];
  /** Keeps the state before it as an automatic version. */
  safeguard?: Pick<Version, 'automatic' | 'message' | 'author'>;
  /** Whether it only brings tables in. Until there is an edit or a version, the project's start then moves with it. */
  isArrival?: boolean;
  /** Makes its result a version that also comes from the last of these. */
  merges?: Version[];
  synced?: SyncedFiles;
}

/** Operations that were worked out for another moment. Others have edited since, so formulas may have to catch up. */
function caughtUp(working: Snapshot, operations: readonly Operation[]): Draft {
  const draft = new Draft(working);
  draft.apply(operations);
  settle(draft, { adopt: false });
  return draft;
}

/** An open project file. Each change is committed at once. */
export class Project {
  readonly file: string;
  readonly objects: StoredObjects;
  readonly steps: Steps;
  readonly history: History;
  readonly synced: Synced;
  /** Names this connection. Old snapshots can be read for as long as it lasts. */
  readonly opening = randomUUID();
  /** Whether this connection has changed anything. */
  edited = false;
  readonly #db: Database;

  private constructor(db: Database, origin: Origin) {
    this.#db = db;
    this.file = db.name;
    this.objects = new StoredObjects(db);
    this.steps = new Steps(db, origin);
    this.history = new History(db);
    this.synced = new Synced(db);
  }

  static open(file: string, origin: Origin): Project {
    const db = connect(file);
    try {
      const project = new Project(db, origin);
      project.working.all('tables');
      return project;
    } catch {
      db.close();
      return refuse('damagedProject', {}, { place: file });
    }
  }

  /** Makes a new file, empty or with all that `original` holds. It appears whole or not at all. */
  static create(file: string, original?: Project): void {
    if (fs.existsSync(file)) refuse('alreadyExists', {}, { place: file });
    makeFolder(path.dirname(file));
    const draft = draftFor(file);
    try {
      onProject(file, () => {
        if (original) original.#db.prepare('VACUUM INTO ?').run(draft);
        const project = new Project(initialise(draft), 'cli');
        try {
          if (original) project.#rebaseSources(path.dirname(original.file));
          else project.#begin();
        } finally {
          project.close();
        }
      });
      publish(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  #begin(): void {
    this.#setWorking(Snapshot.empty(this.objects));
    this.history.begin(this.working.hash);
  }

  #rebaseSources(oldFolder: string): void {
    const move = (relative: string) =>
      relativePath(path.dirname(this.file), path.resolve(oldFolder, relative));
    const rebase = (snapshot: Snapshot) =>
      applyOperations(
        snapshot,
        snapshot
          .all('sources')
          .flatMap((source) =>
            source.path
              ? putItem(snapshot, 'sources', source.id, { ...source, path: move(source.path) })
              : [],
          ),
      );
    for (const { parked, ...variant } of this.history.variants)
      if (parked) this.history.putVariant({ ...variant, parked: rebase(this.working.at(parked)).hash });
    const synced = Object.entries(this.synced.all);
    this.synced.put(Object.fromEntries(synced.map(([file]) => [file, null])));
    this.synced.put(Object.fromEntries(synced.map(([file, bytes]) => [move(file), bytes])));
    this.steps.clear();
    this.#setWorking(rebase(this.working));
  }

  get working(): Snapshot {
    const read = () => this.#db.prepare<[], Hash>('SELECT snapshot FROM working').pluck().get();
    return new Snapshot(this.objects, onProject(this.file, read) ?? '');
  }

  /** A version by its name or id, or the working state of a variant. */
  at(version = WORKING): Snapshot {
    const { working, history } = this;
    const variant = version === WORKING ? undefined : history.variant(version);
    if (version === WORKING || variant?.parked === null) return working;
    return working.at(variant?.parked ?? history.find(version).snapshot);
  }

  /** Makes a variant the one in use. The other keeps its working state, saved or not. */
  switchTo(name: string): void {
    this.write(() => {
      const [current, wanted] = [this.history.current, this.history.variant(name)!];
      if (!wanted.parked) return;
      this.history.putVariant({ ...current, parked: this.working.hash });
      this.history.putVariant({ ...wanted, parked: null });
      this.#setWorking(this.working.at(wanted.parked));
    });
  }

  #setWorking({ hash }: Snapshot): void {
    this.objects.flush();
    this.#db.prepare('INSERT OR REPLACE INTO working (id, snapshot) VALUES (1, ?)').run(hash);
    this.edited = true;
  }

  /** All or nothing. */
  write<T>(work: () => T): T {
    return onProject(this.file, () => this.#db.transaction(work).immediate());
  }

  /** Makes one step, all or nothing. `plan` runs under the write lock, so it sees what it will change. */
  commit<Planned extends Plan>(plan: (working: Snapshot) => Planned): Planned {
    return this.write(() => {
      const before = this.working;
      const planned = plan(before);
      const after = applyOperations(before, planned.operations);
      const effects = this.#record(planned, before, after);
      if (after.hash === before.hash && !effects.head) return planned;
      if (planned.label) this.steps.add(planned.label, planned.operations, effects);
      this.#setWorking(after);
      return planned;
    });
  }

  /** Writes down what a step means for the versions and the source files. */
  #record({ safeguard, isArrival, merges, synced }: Plan, before: Snapshot, after: Snapshot): Effects {
    const { history } = this;
    const effects: Effects = {};
    if (synced) {
      const earlier = this.synced.all;
      effects.synced = [
        Object.fromEntries(Object.keys(synced).map((file) => [file, earlier[file] ?? null])),
        synced,
      ];
      this.synced.put(synced);
    }
    if (after.hash === before.hash && !merges) return effects;
    if (safeguard) history.keep({ ...safeguard, snapshot: before.hash });
    if (merges) {
      history.add(merges);
      const saving = { ...safeguard, automatic: 'merged' as const, snapshot: after.hash };
      effects.head = [history.current.head, history.save(saving, history.current, [merges.at(-1)!.id]).id];
    } else if (isArrival && history.head.automatic === 'start' && history.head.snapshot === before.hash)
      effects.head = [history.current.head, history.save({ automatic: 'start', snapshot: after.hash }).id];
    return effects;
  }

  /** Only what still stands as the step left it: a version saved since, or a file written since, stays. */
  #replay({ head, synced }: Effects, direction: 'undo' | 'redo'): void {
    const [from, to] = direction === 'undo' ? ([1, 0] as const) : ([0, 1] as const);
    const { current } = this.history;
    if (head?.[from] === current.head) this.history.moveHead(current.name, head[to]);
    const files = this.synced.all;
    for (const [file, bytes] of Object.entries(synced?.[from] ?? {}))
      if ((files[file] ?? null) === bytes) this.synced.put({ [file]: synced![to][file]! });
  }

  /** Makes a step that a worker planned on the snapshot `from`. */
  commitPlanned(from: Hash, plan: Plan): void {
    this.commit((working) => ({
      ...plan,
      operations: working.hash === from ? plan.operations : caughtUp(working, plan.operations).operations,
    }));
  }

  /** One step, or every step up to and including the one with the id `through`. All or nothing. */
  travel(direction: 'undo' | 'redo', through?: number): void {
    this.write(() => {
      for (let step; (step = this.steps.next(direction));) {
        if (through !== undefined && (direction === 'undo' ? step.id < through : step.id > through)) return;
        const { operations: logged, effects } = this.steps.toggle(step);
        this.#replay(effects, direction);
        const operations = direction === 'undo' ? invert(logged) : logged;
        this.#setWorking(
          this.steps.hasOthersSince(step)
            ? caughtUp(this.working, operations).snapshot
            : applyOperations(this.working, operations),
        );
        if (through === undefined) return;
      }
    });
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
    this.#ifPossible(() => {
      const { lastInsertRowid } = this.#db
        .prepare('INSERT OR REPLACE INTO runs (key, outcome) VALUES (?, ?)')
        .run(key, JSON.stringify(outcome));
      this.#db.prepare('DELETE FROM runs WHERE rowid <= ?').run(Number(lastInsertRowid) - KEPT_RUNS);
    });
  }

  noteWritten(files: readonly { path: string; bytes: Buffer }[]): void {
    if (files.length === 0) return;
    this.#ifPossible(() => {
      this.synced.put(
        Object.fromEntries(files.map((file) => [file.path, this.objects.putBytes(file.bytes)])),
      );
      this.objects.flush();
    });
  }

  /** For housekeeping, which a read-only, busy or full file can do without. */
  #ifPossible(work: () => void): void {
    try {
      this.#db.transaction(work).immediate();
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
    }
  }

  #needed(): Set<Hash> {
    const { working } = this;
    const done = this.steps.allDone();
    const snapshots = [working, ...this.history.snapshots.map((hash) => working.at(hash))];
    const needed = reachable(
      snapshots,
      done.flatMap(({ operations }) => operations),
    );
    for (const files of [this.synced.all, ...done.flatMap(({ effects }) => effects.synced ?? [])])
      for (const bytes of Object.values(files)) if (bytes) needed.add(bytes);
    return needed;
  }

  close(): void {
    try {
      if (!this.edited) return;
      // Anyone else with the file open may be reading an old snapshot. An exclusive lock proves that nobody is.
      this.#db.pragma('busy_timeout = 0');
      this.#db.pragma('locking_mode = EXCLUSIVE');
      this.#ifPossible(() => {
        this.objects.keepOnly(this.#needed());
        this.#db.pragma('incremental_vacuum');
      });
    } finally {
      this.#db.close();
    }
  }
}

/** A job's view of a project: one snapshot, which later edits cannot touch. */
export interface SnapshotRef {
  file: string;
  snapshot: Hash;
}

/** Shared by a worker's jobs, which mostly read the same pages. */
const jobCache = new Map<Hash, unknown>();

/** A job may add objects, but only the process that opened the project can make them part of it. */
export function withSnapshot<T>(
  { file, snapshot }: SnapshotRef,
  access: 'read' | 'add objects',
  work: (snapshot: Snapshot, objects: StoredObjects) => T,
): T {
  return onProject(file, () => {
    const db = attach(file, access === 'read');
    try {
      const objects = new StoredObjects(db, jobCache);
      const result = work(new Snapshot(objects, snapshot), objects);
      if (access !== 'read') objects.flush();
      return result;
    } finally {
      db.close();
    }
  });
}
