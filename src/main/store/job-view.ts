import type { Hash } from '../../core/project/objects';
import { Snapshot } from '../../core/project/snapshot';
import { attach, onProject } from './connect';
import { newObjectCache, type StoredObjects } from './objects';
import { JobObjects } from './job-objects';

/** A job's view of a project: one snapshot, which later edits cannot touch. */
export interface SnapshotRef {
  file: string;
  snapshot: Hash;
}

/** Shared by a worker's jobs, which mostly read the same pages. */
const jobCache = newObjectCache();

/** A job may add objects, but only the process that opened the project can make them part of it. */
export function withSnapshot<T>(
  { file, snapshot }: SnapshotRef,
  access: 'read' | 'add objects',
  work: (snapshot: Snapshot, objects: StoredObjects) => T,
): T {
  return onProject(file, () => {
    // Even a reader has to be able to roll back the write of a worker that was killed.
    const db = attach(file);
    try {
      const objects = new JobObjects(db, jobCache, access === 'read');
      const result = work(new Snapshot(objects, snapshot), objects);
      if (access !== 'read') objects.flush();
      return result;
    } finally {
      db.close();
    }
  });
}
