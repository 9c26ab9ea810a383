// Notices source files that were changed outside. It polls, because Excel saves by replacing a file, which ends a watch on it.
import fs from 'node:fs/promises';
import path from 'node:path';
import { linkedSources } from '../../core/project/linked-sources';
import type { Hash } from '../../core/project/objects';
import { LIMITS } from '../../formats/common/limits';
import { hashOf } from '../disk/hash';
import type { Project } from '../store/project';
import { editsToPull, lastSynced } from '../store/synced';

/** A program that saves by replacing a file leaves none there for a moment. */
const ABSENT_LOOKS = 3;

export class SourceWatch {
  readonly #project: Project;
  /** By path. A file is read again only when its size or its time has changed. */
  readonly #files = new Map<string, { stamp: string; hash: Hash; synced: Hash }>();
  /** By path: how many looks in a row have found no file. */
  readonly #absences = new Map<string, number>();
  #isLooking = false;

  constructor(project: Project) {
    this.#project = project;
  }

  /** As far as was last seen. */
  get changed(): { id: number; fileName: string; hash: Hash }[] {
    const { state } = this.#project.synced;
    return linkedSources(this.#project.working).flatMap((source) => {
      const { hash, synced: then } = this.#files.get(source.path) ?? {};
      // A file that has been read or written since it was looked at has to be looked at again.
      const isCurrent = hash !== undefined && then === lastSynced(source, state.synced);
      return isCurrent && editsToPull(source, state, hash).length > 0
        ? { id: source.id, fileName: source.fileName, hash }
        : [];
    });
  }

  /** The names of those that are not where they were. */
  get missing(): string[] {
    return linkedSources(this.#project.working)
      .filter((source) => (this.#absences.get(source.path) ?? 0) >= ABSENT_LOOKS)
      .map(({ fileName }) => fileName);
  }

  /** Resolves to whether any file is not as it was last seen. */
  async look(): Promise<boolean> {
    if (this.#isLooking) return false;
    const [sources, synced] = [linkedSources(this.#project.working), this.#project.synced.all];
    this.#isLooking = true;
    const found = await Promise.all(
      sources.map((source) => this.#lookAt(source.path, lastSynced(source, synced))),
    );
    this.#isLooking = false;
    return found.includes(true);
  }

  async #lookAt(relative: string, synced: Hash): Promise<boolean> {
    try {
      const file = path.resolve(this.#project.folder, relative);
      const stats = await fs.stat(file);
      this.#absences.delete(relative);
      const stamp = `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size} ${synced}`;
      if (stamp === this.#files.get(relative)?.stamp || !stats.isFile() || stats.size > LIMITS.fileBytes)
        return false;
      this.#files.set(relative, { stamp, synced, hash: hashOf(await fs.readFile(file)) });
      return true;
    } catch (error) {
      const absences =
        (error as NodeJS.ErrnoException).code === 'ENOENT' ? (this.#absences.get(relative) ?? 0) + 1 : 0;
      this.#absences.set(relative, absences);
      return this.#files.delete(relative) || absences === ABSENT_LOOKS;
    }
  }
}
