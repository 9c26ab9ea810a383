// The state behind the API: the open project, the pool, and who is listening.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { CommandName } from '../core/commands';
import { PROJECT_EXTENSION, type PathQuestion } from '../core/path-question';
import { refuse } from '../core/problems';
import type { Occasion } from '../core/versions/graph';
import { OwnModels } from './code/own-models';
import { describeOwn } from './code/trust';
import { exampleFolder } from './examples';
import { isBundle } from './exchange/manifest';
import { makeFolder, onFile } from './files';
import { Pool } from './jobs/pool';
import type { SpawnWorker } from './jobs/protocol';
import { userDataFolder } from './locations';
import { PreferenceFile } from './preferences';
import { SourceWatch } from './source-watch';
import { createProject } from './store/create';
import type { SnapshotRef } from './store/job-view';
import { Project } from './store/project';
import type { Origin } from './store/steps';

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
  name: string;
  /** The example or bundle that this is a temporary copy of. */
  copyOf?: string;
  closing: AbortController;
  sources: SourceWatch;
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
  readonly preferences = new PreferenceFile(userDataFolder());
  /** The job in each what-if lane, which the next one replaces. */
  readonly #lanes = new Map<string, AbortController>();
  opened: Opened | null = null;
  /** Where files that a browser hands over are put. */
  stagingFolder?: string;
  readonly #listeners = new Set<(event: SessionEvent) => void>();
  readonly #watcher?: NodeJS.Timeout;
  #lastChange: Promise<unknown> = Promise.resolve();
  #seen = { dataVersion: 0, state: '' };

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

  get snapshotRef(): SnapshotRef {
    return { file: this.project.file, snapshot: this.project.working.hash };
  }

  refTo(version?: string): SnapshotRef {
    return { file: this.project.file, snapshot: this.project.at(version).hash };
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
    const { file } = this.project;
    const result = this.#lastChange.then(() =>
      file === this.opened?.project.file ? work() : refuse('cancelled'),
    );
    this.#lastChange = result.catch(() => {});
    return result;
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
    // An edited copy of an example is work, and has to be found again even after a crash.
    if (copyOf && project.edited && this.preferences.recent[0] !== project.file)
      this.preferences.addRecent(project.file);
    this.emit({ type: 'changed' });
  }

  #look() {
    const { project, sources } = this.opened!;
    const withheld = project.working.all('models').map((model) => describeOwn(model).withheld);
    const state = JSON.stringify([project.working.hash, project.history.variants, sources.changed, withheld]);
    return (this.#seen = { dataVersion: project.dataVersion, state });
  }

  async #watch(): Promise<void> {
    try {
      const hasNews = await this.opened?.sources.look();
      const hasModels = this.opened?.project.working.root.models !== undefined;
      if (hasModels) await this.models.reload();
      if (hasNews || hasModels || (this.opened && this.opened.project.dataVersion !== this.#seen.dataVersion))
        this.announceChanges();
    } catch {
      // The file is busy or gone. Whatever the user does next will say so.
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
    const project = isFolder ? await this.#copyBundle(bundle) : Project.open(file, this.host.origin);
    this.#release();
    const name = path.basename(project.file, PROJECT_EXTENSION);
    this.opened = {
      project,
      name,
      copyOf: isFolder ? target : undefined,
      closing: new AbortController(),
      sources: new SourceWatch(project),
      models: new OwnModels(project, this.pool),
    };
    this.#look();
    if (!isFolder && this.host.origin === 'app') this.preferences.addRecent(file);
    this.emit({ type: 'opened' });
  }

  async #copyBundle(folder: string): Promise<Project> {
    const parent = this.host.origin === 'app' ? path.join(userDataFolder(), 'copies') : os.tmpdir();
    makeFolder(parent);
    const scratch = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'steelyard-')));
    const file = path.join(scratch, path.basename(folder) + PROJECT_EXTENSION);
    createProject(file);
    const project = Project.open(file, this.host.origin);
    try {
      const operations = await this.pool.run('readBundle', { file, snapshot: project.working.hash, folder });
      project.commit(() => ({ operations, isArrival: true }));
      project.edited = false;
      return project;
    } catch (error) {
      project.close();
      fs.rmSync(scratch, { recursive: true, force: true });
      throw error;
    }
  }

  #release(): void {
    if (!this.opened) return;
    const { project, copyOf, closing } = this.opened;
    this.opened = null;
    closing.abort();
    project.close();
    const isWorthKeeping = project.edited && this.host.origin === 'app';
    // Retried, because on Windows a worker that is just stopping may still hold the file.
    if (copyOf && !isWorthKeeping)
      fs.rmSync(path.dirname(project.file), { recursive: true, force: true, maxRetries: 5 });
  }

  closeProject(): void {
    this.#release();
    this.emit({ type: 'opened' });
  }

  async end(): Promise<void> {
    clearInterval(this.#watcher);
    // Workers go first: the last connection to close folds the log into the file, and it must be ours.
    await this.pool.close();
    this.#release();
    if (this.stagingFolder) fs.rmSync(this.stagingFolder, { recursive: true, force: true });
  }
}
