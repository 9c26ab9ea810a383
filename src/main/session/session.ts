// The state behind the API: the open project, the pool, and who is listening.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { CommandName } from '../../core/base/commands';
import { PROJECT_EXTENSION, type PathQuestion } from '../../core/base/path-question';
import { refuse } from '../../core/base/problems';
import type { Occasion } from '../../core/history/graph';
import { exampleFolder } from '../bundles/examples';
import { isBundle } from '../bundles/manifest';
import { discard, onFile, relativePath } from '../disk/files';
import { userDataFolder } from '../disk/locations';
import { OwnModels } from '../own-models/own-models';
import { describeOwn } from '../own-models/trust';
import { Pool } from '../pool/pool';
import type { SpawnWorker } from '../pool/protocol';
import { createTrialCache } from '../runs/scenario-runner';
import { ProjectWrites } from '../sources/project-writes';
import { SourceWatch } from '../sources/source-watch';
import type { Connection } from '../store/connection';
import { createProject } from '../store/create';
import { FileWatch, folderForCopy } from '../store/file-watch';
import type { SnapshotRef } from '../store/job-view';
import { Project } from '../store/project';
import type { Origin } from '../store/steps';
import { PreferenceFile } from './preferences';

const WATCH_MILLISECONDS = 400;

export interface Host {
  origin: Origin;
  spawnWorker: SpawnWorker;
  /** How many workers. One for each core, unless set. */
  jobs?: number;
  /** A native dialog. Without one, the screens draw their own. */
  choosePaths?(question: PathQuestion): Promise<string[]>;
}

export type SessionEvent =
  { type: 'opened' | 'changed' | 'preferences' } | { type: 'command'; command: CommandName };

interface Opened {
  project: Project;
  /** The example or bundle that this is a temporary copy of. */
  copyOf?: string;
  /** The folder that was made for that copy. */
  scratch?: string;
  closing: AbortController;
  fileWatch: FileWatch;
  sources: SourceWatch;
  writes: ProjectWrites;
  models: OwnModels;
}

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
  /** The job in each what-if lane, which the next one replaces. */
  readonly #lanes = new Map<string, AbortController>();
  opened: Opened | null = null;
  /** Where files that a browser hands over are put. */
  stagingFolder?: string;
  readonly #listeners = new Set<(event: SessionEvent) => void>();
  readonly #watcher?: NodeJS.Timeout;
  #lastChange: Promise<unknown> = Promise.resolve();
  #seen: { connection?: Connection; dataVersion: number; state: string } = { dataVersion: 0, state: '' };
  /** The file under which the open project stands among the recent ones. */
  #listed?: string;

  constructor(host: Host) {
    this.host = host;
    this.pool = new Pool(host.spawnWorker, host.jobs ?? os.availableParallelism());
    if (host.origin === 'app')
      this.#watcher = setInterval(() => void this.#watch(), WATCH_MILLISECONDS).unref();
  }

  get project(): Project {
    return this.opened?.project ?? refuse('noProject');
  }

  get models(): OwnModels {
    return this.opened?.models ?? refuse('noProject');
  }

  get writes(): ProjectWrites {
    return this.opened?.writes ?? refuse('noProject');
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

  safeguard(automatic: Occasion, message = '') {
    return { automatic, message, author: this.author };
  }

  /** A change that a worker plans takes time, and those asked for after it must not overtake it. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const { project } = this;
    const result = this.#lastChange.then(() =>
      project === this.opened?.project ? work() : refuse('cancelled'),
    );
    this.#lastChange = result.catch(() => {});
    return result;
  }

  /** Resolves once the changes and the writes that have been asked for are over, whatever came of them. */
  async changesFinished(): Promise<void> {
    await this.#lastChange;
  }

  /** Runs a call in the file that holds the project now. If that is moved from under the call, it is made once more. */
  async inCurrentFile<T>(call: () => Promise<T>): Promise<T> {
    const { opened } = this;
    if (!opened) return call();
    opened.fileWatch.follow();
    const { connection } = opened.project;
    try {
      return await call();
    } catch (error) {
      if (opened !== this.opened) throw error;
      opened.fileWatch.follow();
      if (opened.project.connection.file === connection.file) throw error;
      return call();
    }
  }

  /** From now on, a change to a bundle or an example is refused, because it would be thrown away with the copy. */
  refuseChangesToCopy(): void {
    const { project, copyOf } = this.opened!;
    if (copyOf) project.beforeCommit = () => refuse('copyNotKept', { name: copyOf });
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

  /** Tells the screens if the project is not as they last heard. */
  announceChanges(): void {
    if (!this.opened || this.host.origin !== 'app') return;
    const { project, copyOf } = this.opened;
    if (this.#seen.state === this.#look().state) return;
    // An edited copy of an example is work, and has to be found again even after a crash. So has a file that has moved.
    if (this.#listed !== project.file && (project.edited || !copyOf)) this.#addRecent();
    this.emit({ type: 'changed' });
  }

  #addRecent(): void {
    this.preferences.addRecent((this.#listed = this.project.file));
  }

  #look() {
    const { project, sources, fileWatch } = this.opened!;
    const withheld = project.working.all('models').map((model) => describeOwn(model).withheld);
    const place = [project.file, project.connection.readOnly, fileWatch.rescue];
    const files = [sources.changed, sources.missing, project.synced.all];
    const state = JSON.stringify([place, project.working.hash, project.history.variants, files, withheld]);
    return (this.#seen = { connection: project.connection, dataVersion: project.dataVersion, state });
  }

  async #watch(): Promise<void> {
    const { opened } = this;
    if (!opened) return;
    try {
      const { project, sources, fileWatch } = opened;
      fileWatch.follow();
      fileWatch.backup?.catchUp();
      const hasNews = await sources.look();
      const hasModels = project.working.root.models !== undefined;
      if (hasModels) await opened.models.reload();
      const isAsSeen =
        project.connection === this.#seen.connection && project.dataVersion === this.#seen.dataVersion;
      if (hasNews || hasModels || !isAsSeen) this.announceChanges();
    } catch {
      // The file is busy, or has been closed meanwhile. Whatever the user does next will say so.
    }
  }

  /** Opens a project file, a bundle folder or `example:NAME`. If that fails, what was open stays open. */
  async open(target: string): Promise<void> {
    const example = /^example:(.*)$/s.exec(target)?.[1];
    const file =
      example === undefined ? onFile(target, () => fs.realpathSync(target)) : exampleFolder(example);
    if (file === this.opened?.project.file) return;
    const bundle = path.basename(file) === 'steelyard.json' ? path.dirname(file) : file;
    const isFolder = fs.statSync(bundle).isDirectory();
    if (isFolder && !isBundle(bundle)) refuse('notABundle', {}, { place: target });
    await this.changesFinished();
    const project = isFolder
      ? await this.#copyBundle(bundle, example !== undefined)
      : Project.open(file, this.host.origin);
    const released = this.#release();
    const isFileInApp = !isFolder && this.host.origin === 'app';
    const fileWatch = new FileWatch(project, {
      keepsBackup: isFileInApp,
      onRescue: (rescue) => this.preferences.addRescue(rescue),
    });
    // The merge stays on offer until it has been done.
    if (isFileInApp) fileWatch.rescue = this.preferences.rescueOf(file);
    this.opened = {
      project,
      copyOf: isFolder ? target : undefined,
      scratch: isFolder ? project.folder : undefined,
      closing: new AbortController(),
      fileWatch,
      sources: new SourceWatch(project),
      writes: new ProjectWrites(project, this.pool, isFolder ? bundle : undefined),
      models: new OwnModels(project, this.pool),
    };
    this.#look();
    if (isFileInApp) this.#addRecent();
    this.emit({ type: 'opened' });
    await released;
  }

  async #copyBundle(folder: string, isExample: boolean): Promise<Project> {
    const scratch =
      this.host.origin === 'app'
        ? folderForCopy()
        : fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-')));
    const file = path.join(scratch, path.basename(folder) + PROJECT_EXTENSION);
    createProject(file);
    const project = Project.open(file, this.host.origin);
    try {
      const job = { file, snapshot: project.working.hash, folder };
      const { operations, seen } = await this.pool.run('readBundle', job);
      project.write(() => {
        project.commit(() => ({ operations, isArrival: true }));
        for (const [read, hash] of isExample ? [] : seen)
          project.seenFiles.put(relativePath(scratch, read), hash);
      });
      project.edited = false;
      return project;
    } catch (error) {
      project.close();
      await discard(scratch);
      throw error;
    }
  }

  /** The project is closed at once. What it resolves for is the removal of a temporary copy. */
  async #release(): Promise<void> {
    if (!this.opened) return;
    const { project, copyOf, scratch, closing, fileWatch, sources } = this.opened;
    try {
      fileWatch.follow();
      if (this.host.origin === 'app' && !copyOf && this.#listed !== project.file) this.#addRecent();
    } catch {
      // Every edit has been written already, so closing goes ahead.
    }
    this.opened = null;
    closing.abort();
    sources.close();
    project.close();
    fileWatch.backup?.close();
    const isWorthKeeping = project.edited && this.host.origin === 'app';
    if (scratch && !isWorthKeeping) await discard(scratch);
  }

  async closeProject(): Promise<void> {
    const released = this.#release();
    this.emit({ type: 'opened' });
    await released;
  }

  async end(): Promise<void> {
    clearInterval(this.#watcher);
    // A command that is interrupted stops at once, but never between two files.
    await (this.host.origin === 'app' ? this.changesFinished() : this.opened?.writes.underWay);
    // Workers go first, so that closing can roll back a write that one of them was killed in.
    await this.pool.close();
    await this.#release();
    if (this.stagingFolder) await discard(this.stagingFolder);
  }
}
