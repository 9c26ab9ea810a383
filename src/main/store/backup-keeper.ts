// Decides when to update the open project's backup, so that it has every edit and delays each as little as possible.
import fs from 'node:fs';
import type { Database } from 'better-sqlite3';
import { stampOf } from '../disk/files';
import { Backup } from './backup';
import type { Project } from './project';
import type { Milestone } from './trail';

/** About 4 MB, which takes a frame or two. */
const OBJECTS_AT_A_TIME = 250;

export class BackupKeeper {
  readonly #project: Project;
  #backup?: Backup;
  /** The state of the project file when the backup last matched it. */
  #taken?: { db: Database; dataVersion: number; milestone: string };

  constructor(project: Project) {
    this.#project = project;
  }

  read(): Buffer | undefined {
    return this.#backup?.read();
  }

  /** Makes sure that the backup's triggers are installed, which cannot be done once the write has begun. */
  beforeWrite(): void {
    this.#ifPossible(() => {});
  }

  beforeCommit(): void {
    this.#ifPossible((backup) => {
      if (this.#isCurrent) backup.takeWritten();
      else backup.takeAll();
      this.#noteTaken(this.#project.trail.milestone);
    });
  }

  /** Copies, a little at a time, what the file held when it was opened and what other processes have added. */
  catchUp(): void {
    this.#ifPossible((backup) => {
      if (this.#isCurrent) return;
      const project = this.#project;
      const { db, handle } = project.connection;
      const stampNow = () => stampOf(fs.fstatSync(handle, { bigint: true }));
      const stamp = stampNow();
      db.transaction(() => {
        if (!backup.takeObjects(OBJECTS_AT_A_TIME) || !project.trail.hasPassed(project.milestone)) return;
        backup.takeAll(() => {
          // A program that copies over the file takes no lock.
          if (stampNow() !== stamp) throw new Error('The project file changed while it was being read.');
        });
        this.#noteTaken(project.trail.milestone);
      })();
    });
  }

  close(): void {
    this.#backup?.discard();
  }

  get #isCurrent(): boolean {
    const { connection, dataVersion, milestone } = this.#project;
    const taken = this.#taken;
    return (
      taken?.db === connection.db && taken.dataVersion === dataVersion && taken.milestone === milestone.join()
    );
  }

  #noteTaken(milestone: Milestone): void {
    const { connection, dataVersion } = this.#project;
    this.#taken = { db: connection.db, dataVersion, milestone: milestone.join() };
  }

  /** A full temporary folder must not stop an edit, which is safe in the project file. The next call tries again. */
  #ifPossible(work: (backup: Backup) => void): void {
    const { db, readOnly } = this.#project.connection;
    if (readOnly) return;
    try {
      this.#backup ??= new Backup();
      this.#backup.listenTo(db);
      work(this.#backup);
    } catch {
      this.#taken = undefined;
    }
  }
}
