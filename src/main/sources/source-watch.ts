// Notices source files that another program has changed or removed.
import fs from 'node:fs/promises';
import path from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import { isFileSet } from '../../formats/common/file-set';
import { LIMITS } from '../../formats/common/limits';
import { hashOf } from '../disk/hash';
import type { Pool } from '../pool/pool';
import type { Project } from '../store/project';
import { editsToPull, lastSynced } from '../store/synced';

/**
 * Polling works on network drives, and does not stop Windows from renaming a folder. Excel saves by replacing a file,
 * so one that returns within `atomic` milliseconds counts as changed rather than missing.
 */
const OPTIONS = {
  backend: 'polling',
  atomic: 1000,
  depth: 0,
  persistent: false,
} as const;

/** In milliseconds. The pause between polls grows with the number of files, so that thousands do not keep a core busy. */
const [MIN_POLLING_PAUSE, PAUSE_PER_FILE] = [300, 2];
const [MIN_SET_PAUSE, MAX_SET_PAUSE] = [2000, 20_000];

export class SourceWatch {
  readonly #project: Project;
  readonly #pool: Pool;
  /** By full path: what each file held when it was last read here, and what the project had last synced by then. */
  readonly #seen = new Map<string, { synced: Hash; hash?: Hash; isMissing?: boolean }>();
  readonly #touched = new Set<string>();
  #watching?: { files: string; watcher: FSWatcher };
  #isLooking = false;

  /** When the sets of files are next read. */
  #setsDue = 0;

  constructor(project: Project, pool: Pool) {
    [this.#project, this.#pool] = [project, pool];
  }

  /** The sources that had edits to pull at the last look. */
  get changed(): { id: number; fileName: string; hash: Hash }[] {
    const { state } = this.#project.synced;
    return this.#sources.flatMap(({ source, file }) => {
      const { hash, synced } = this.#seen.get(file) ?? {};
      // A file that was pulled or written since the last look has to be read again first.
      const isCurrent = hash !== undefined && synced === lastSynced(source, state.synced);
      return isCurrent && editsToPull(source, state, hash).length > 0
        ? { id: source.id, fileName: source.fileName, hash }
        : [];
    });
  }

  /** The names of the source files that are gone. */
  get missing(): string[] {
    return this.#sources.flatMap(({ source, file }) =>
      this.#seen.get(file)?.isMissing ? source.fileName : [],
    );
  }

  /** Reads the files that may have changed since the last look, and resolves to whether there were any. */
  async look(): Promise<boolean> {
    if (this.#isLooking) return false;
    const { all } = this.#project.synced;
    const files = new Map(this.#sources.map(({ source, file }) => [file, lastSynced(source, all)]));
    this.#watch([...files.keys()].filter((file) => !isFileSet(file)));
    if (performance.now() > this.#setsDue)
      for (const file of files.keys()) if (isFileSet(file)) this.#touched.add(file);
    const due = [...files].filter(
      ([file, synced]) => this.#touched.delete(file) || this.#seen.get(file)?.synced !== synced,
    );
    this.#isLooking = true;
    const sets = new Map(due.filter(([file]) => isFileSet(file)));
    await Promise.all([
      ...due.flatMap(([file, synced]) => (sets.has(file) ? [] : this.#read(file, synced))),
      this.#readSets(sets),
    ]);
    this.#isLooking = false;
    return due.length > 0;
  }

  close(): void {
    void this.#watching?.watcher.close();
  }

  get #sources() {
    const { working, folder } = this.#project;
    return linkedSources(working).map((source) => ({ source, file: path.resolve(folder, source.path) }));
  }

  #watch(files: string[]): void {
    if (this.#watching?.files === files.join('\n')) return;
    this.close();
    const pollingInterval = Math.max(MIN_POLLING_PAUSE, PAUSE_PER_FILE * files.length);
    const watcher = watch(files, { ...OPTIONS, pollingInterval }).on('all', (_, file) =>
      this.#touched.add(path.resolve(file)),
    );
    // A file that cannot be watched is reported when the user pulls or writes it.
    this.#watching = { files: files.join('\n'), watcher: watcher.on('error', () => {}) };
  }

  /** A set may have thousands of files, and gain more, so a worker reads it at intervals that grow with that work. */
  async #readSets(due: Map<string, Hash>): Promise<void> {
    if (due.size === 0) return;
    const { database: file, working, folder: projectFolder, synced } = this.#project;
    const sets = this.#sources.filter((one) => due.has(one.file));
    const job = {
      file,
      snapshot: working.hash,
      projectFolder,
      synced: synced.all,
      sources: sets.map(({ source }) => source.id),
    };
    const start = performance.now();
    const hashes = await this.#pool.run('hashSources', job, { isBackground: true }).catch(() => undefined);
    this.#setsDue =
      performance.now() + Math.min(MAX_SET_PAUSE, Math.max(MIN_SET_PAUSE, 10 * (performance.now() - start)));
    hashes?.forEach((hash, at) =>
      this.#seen.set(sets[at]!.file, { synced: due.get(sets[at]!.file)!, hash, isMissing: !hash }),
    );
  }

  async #read(file: string, synced: Hash): Promise<void> {
    try {
      const stats = await fs.stat(file);
      const isReadable = stats.isFile() && stats.size <= LIMITS.fileBytes;
      this.#seen.set(file, { synced, hash: isReadable ? hashOf(await fs.readFile(file)) : undefined });
    } catch (error) {
      // Any other failure, such as Excel's lock, is tried again at the next look.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT')
        this.#seen.set(file, { synced, isMissing: true });
      else this.#seen.delete(file);
    }
  }
}
