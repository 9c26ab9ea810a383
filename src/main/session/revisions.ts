// Reads git revisions for the calls that name them, so that `Project.at` can then give them like any version.
import { LRUCache } from 'lru-cache';
import { UserError } from '../../core/base/problems';
import { revisionIn } from '../../core/history/revision';
import { hashOf } from '../disk/hash';
import type { Output, Pool } from '../pool/pool';
import type { Project } from '../store/project';

const KEPT_COMMITS = 50;

export class Revisions {
  readonly #project: Project;
  readonly #pool: Pool;
  readonly #closing: AbortSignal;
  /** By the commit, and the state of the project that it was read into. */
  readonly #read = new LRUCache<string, Promise<Output<'readCommit'>>>({ max: KEPT_COMMITS });

  constructor(project: Project, pool: Pool, closing: AbortSignal) {
    [this.#project, this.#pool, this.#closing] = [project, pool, closing];
  }

  get #job() {
    const { database, working, folder } = this.#project;
    return { file: database, snapshot: working.hash, projectFolder: folder };
  }

  list(signal: AbortSignal) {
    return this.#pool.run('listRevisions', this.#job, { signal });
  }

  /** The project's own versions come first, and any other name may be git's. */
  async load(versions: readonly string[], signal: AbortSignal): Promise<void> {
    for (const version of new Set(versions))
      if (!this.#project.history.has(version)) await this.#load(version, signal);
  }

  /** Asks git each time, because a branch moves. A name without `git:` that git cannot find is left unknown. */
  async #load(version: string, signal: AbortSignal): Promise<void> {
    const { revisions, connection, synced } = this.#project;
    const revision = revisionIn(version);
    const commit = await this.#pool
      .run('findCommit', { ...this.#job, revision: revision ?? version }, { signal })
      .catch((error) => {
        if (revision !== undefined || !(error instanceof UserError) || error.is('cancelled')) throw error;
      });
    if (!commit) return void revisions.delete(version);

    // The commit's rows are kept in the project file until it is closed.
    connection.checkWritable();
    const job = { ...this.#job, synced: synced.all, commit };
    const key = hashOf(JSON.stringify([connection.identity, job]));
    const reading = this.#read.get(key) ?? this.#pool.run('readCommit', job, { signal: this.#closing });
    this.#read.set(key, reading);
    try {
      const ref = commit.id.startsWith(revision ?? version) ? undefined : (revision ?? version);
      revisions.set(version, { ...commit, ref, ...(await reading) });
    } catch (error) {
      this.#read.delete(key);
      throw error;
    }
  }
}
