// The state behind the API: the open project, the workers, and the screens that listen for changes.
import os from 'node:os';
import type { CommandName } from '../../core/base/commands';
import type { PathQuestion } from '../../core/base/path-question';
import { refuse } from '../../core/base/problems';
import type { Occasion } from '../../core/history/graph';
import { discard } from '../disk/files';
import { userDataFolder } from '../disk/locations';
import { Pool } from '../pool/pool';
import type { SpawnWorker } from '../pool/protocol';
import { createTrialCache } from '../runs/scenario-runner';
import type { SnapshotRef } from '../store/job-view';
import type { Project } from '../store/project';
import type { Origin } from '../store/steps';
import { ChangeWatch } from './change-watch';
import { loadProject, OpenProject, resolveTarget } from './open-project';
import { PreferenceFile } from './preferences';

export interface Host {
  origin: Origin;
  spawnWorker: SpawnWorker;
  /** The number of workers. By default there is one for each core. */
  jobs?: number;
  /** A native dialog. Without one, the screens draw their own. */
  choosePaths?(question: PathQuestion): Promise<string[]>;
  /** Where the system keeps the user's documents, if the host can ask it. */
  documentsFolder?(): string;
}

export type SessionEvent =
  { type: 'opened' | 'changed' | 'preferences' } | { type: 'command'; command: CommandName };

function loginName(): string {
  try {
    return os.userInfo().username;
  } catch {
    // A container's user may have none.
    return '';
  }
}

export class Session {
  readonly host: Host;
  readonly pool: Pool;
  readonly trialCache = createTrialCache();
  readonly preferences = new PreferenceFile(userDataFolder());
  /** A lane is a name under which only one job runs at a time. This has the means to cancel each lane's job. */
  readonly #lanes = new Map<string, AbortController>();
  opened: OpenProject | null = null;
  /** Where files that a browser hands over are put. */
  stagingFolder?: string;
  readonly #listeners = new Set<(event: SessionEvent) => void>();
  /** Only the app has screens to keep up to date. */
  #changeWatch?: ChangeWatch;
  /** The path with which the open project is listed among the recent ones. */
  #listed?: string;

  constructor(host: Host) {
    this.host = host;
    this.pool = new Pool(host.spawnWorker, host.jobs ?? os.availableParallelism());
  }

  /** The open project. With none, the call that asks for it is refused. */
  get current(): OpenProject {
    return this.opened ?? refuse('noProject');
  }

  get project(): Project {
    return this.current.project;
  }

  get snapshotRef(): SnapshotRef {
    return { file: this.project.database, snapshot: this.project.working.hash };
  }

  refTo(version?: string): SnapshotRef {
    return { file: this.project.database, snapshot: this.project.at(version).hash };
  }

  /** Who versions are saved by. */
  get author(): string {
    return this.preferences.read().author || loginName();
  }

  /** Describes a version that Steelyard saves by itself, to keep the state before a merge, a pull or the like. */
  autoVersion(automatic: Occasion, message = '') {
    return { automatic, message, author: this.author };
  }

  /** Resolves once the edits and file writes that have been queued so far have succeeded or failed. */
  async changesFinished(): Promise<void> {
    await this.opened?.edits.finished();
  }

  /** Stops the job that was in this lane, and returns the signal by which the next one will stop this one. */
  takeLane(lane: string): AbortSignal {
    this.#lanes.get(lane)?.abort();
    return this.#lanes.set(lane, new AbortController()).get(lane)!.signal;
  }

  listen(listener: (event: SessionEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: SessionEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Tells the screens to refresh, if anything that they show has changed. */
  announceChanges(): void {
    this.#changeWatch?.check();
  }

  #onChange(): void {
    // An edited copy of an example, or a file that has moved, is listed at once, so it can be found after a crash.
    if (this.project.edited || !this.current.copyOf) this.#addRecent();
    this.emit({ type: 'changed' });
  }

  #addRecent(): void {
    const { file } = this.project;
    if (this.host.origin === 'app' && this.#listed !== file)
      this.preferences.addRecent((this.#listed = file));
  }

  /** Opens a project file, a bundle folder or `example:NAME`. If that fails, what was open stays open. */
  async open(name: string): Promise<void> {
    const target = resolveTarget(name);
    if (target.path === this.opened?.project.file) return;
    await this.changesFinished();
    const project = await loadProject(target, this.host.origin, this.pool);
    const released = this.#release();
    this.opened = new OpenProject(project, target, this.pool, this.preferences);
    if (this.host.origin === 'app') this.#changeWatch = new ChangeWatch(this.opened, () => this.#onChange());
    this.#listed = undefined;
    if (target.kind === 'file') this.#addRecent();
    this.emit({ type: 'opened' });
    await released;
  }

  async #release(): Promise<void> {
    const { opened } = this;
    if (!opened) return;
    try {
      opened.fileWatch.follow();
      if (!opened.copyOf) this.#addRecent();
    } catch {
      // Every edit has been written already, so closing goes ahead.
    }
    [this.opened, this.#changeWatch] = [null, undefined];
    await opened.close();
  }

  async closeProject(): Promise<void> {
    const released = this.#release();
    this.emit({ type: 'opened' });
    await released;
  }

  async end(): Promise<void> {
    // An interrupted command stops at once, unless it is in the middle of writing files.
    await (this.host.origin === 'app' ? this.changesFinished() : this.opened?.fileWriter.underWay);
    // Workers go first, so that closing can roll back a write that one of them was killed in.
    await this.pool.close();
    await this.#release();
    if (this.stagingFolder) await discard(this.stagingFolder);
  }
}
