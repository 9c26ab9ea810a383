import { randomUUID } from 'node:crypto';
import Sqlite, { type Database } from 'better-sqlite3';
import type { StepLabel } from '../../core/changes/change';
import { settle } from '../../core/changes/settle';
import { refuse } from '../../core/problems';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import { applyOperations, invert, type Operation } from '../../core/project/operations';
import { reachable } from '../../core/project/reachable';
import { Snapshot } from '../../core/project/snapshot';
import { WORKING } from '../../core/versions/graph';
import { connect, onProject } from './connect';
import { recordEffects, replayEffects, type Intents } from './effects';
import { History } from './history';
import { StoredObjects } from './objects';
import { Steps, type Origin } from './steps';
import { Synced } from './synced';
import { Trail } from './trail';

const KEPT_RUNS = 100;

export interface Plan extends Intents {
  /** Without one, the step cannot be undone. */
  label?: StepLabel;
  operations: readonly Operation[];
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
  readonly trail: Trail;
  /** Names this connection. Old snapshots can be read for as long as it lasts. */
  readonly opening = randomUUID();
  /** Whether this connection has changed anything. */
  edited = false;
  readonly #db: Database;

  constructor(db: Database, origin: Origin) {
    this.#db = db;
    this.file = db.name;
    this.objects = new StoredObjects(db);
    this.steps = new Steps(db, origin);
    this.history = new History(db);
    this.synced = new Synced(db);
    this.trail = new Trail(db);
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

  /** Writes all that it holds into a new file. */
  copyTo(file: string): void {
    this.#db.prepare('VACUUM INTO ?').run(file);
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
      this.setWorking(this.working.at(wanted.parked));
    });
  }

  /** With no step to undo it by. */
  setWorking({ hash }: Snapshot): void {
    this.objects.flush();
    this.#db.prepare('INSERT OR REPLACE INTO working (id, snapshot) VALUES (1, ?)').run(hash);
    this.trail.advance();
    this.edited = true;
  }

  /** All or nothing. */
  write<T>(work: () => T): T {
    return onProject(this.file, () => this.#transact(work));
  }

  #transact<T>(work: () => T): T {
    return this.objects.tentatively(() => this.#db.transaction(work).immediate());
  }

  /** Makes one step, all or nothing. `plan` runs under the write lock, so it sees what it will change. */
  commit<Planned extends Plan>(plan: (working: Snapshot) => Planned): Planned {
    return this.write(() => {
      const before = this.working;
      const planned = plan(before);
      const after = applyOperations(before, planned.operations);
      const effects = recordEffects(this, planned, before.hash, after.hash);
      if (after.hash === before.hash && !effects.head) return planned;
      if (planned.label) this.steps.add(planned.label, planned.operations, effects);
      this.setWorking(after);
      return planned;
    });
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
        this.steps.setEffects(step, replayEffects(this, effects, direction));
        const operations = direction === 'undo' ? invert(logged) : logged;
        this.setWorking(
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
      this.#transact(work);
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
    }
  }

  #needed(): Set<Hash> {
    const { working } = this;
    const done = this.steps.allDone();
    const snapshots = [working.hash, ...this.history.snapshots, ...this.trail.snapshots].map((hash) =>
      working.at(hash),
    );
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
      this.#ifPossible(() => this.trail.keepPresent());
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
