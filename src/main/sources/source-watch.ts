// Notices source files that another program has changed or removed.
import fs from 'node:fs/promises';
import path from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import { LIMITS } from '../../formats/common/limits';
import { hashOf } from '../disk/hash';
import type { Project } from '../store/project';
import { editsToPull, lastSynced } from '../store/synced';

/**
 * Polling works on network drives, and does not stop Windows from renaming a folder. Excel saves by replacing a file,
 * so one that returns within `atomic` milliseconds counts as changed rather than missing.
 */
const OPTIONS = {
  backend: 'polling',
  pollingInterval: 300,
  atomic: 1000,
  depth: 0,
  persistent: false,
} as const;

export class SourceWatch {
  readonly #project: Project;
  /** By full path: what each file held when it was last read here, and what the project had last synced by then. */
  readonly #seen = new Map<string, { synced: Hash; hash?: Hash; isMissing?: boolean }>();
  readonly #touched = new Set<string>();
  #watching?: { files: string; watcher: FSWatcher };
  #isLooking = false;

  constructor(project: Project) {
    this.#project = project;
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
    this.#watch([...files.keys()]);
    const due = [...files].filter(
      ([file, synced]) => this.#touched.delete(file) || this.#seen.get(file)?.synced !== synced,
    );
    this.#isLooking = true;
    await Promise.all(due.map(([file, synced]) => this.#read(file, synced)));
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
    const watcher = watch(files, OPTIONS).on('all', (_, file) => this.#touched.add(path.resolve(file)));
    // A file that cannot be watched is reported when the user pulls or writes it.
    this.#watching = { files: files.join('\n'), watcher: watcher.on('error', () => {}) };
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
