// Which objects a project needs, and whether it has them all.
import type { Database } from 'better-sqlite3';
import { refuse } from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import { reachable } from '../../core/project/reachable';
import { Snapshot } from '../../core/project/snapshot';
import { filesNeededBy } from './effects';
import { History } from './history';
import { StoredObjects } from './objects';
import { SeenFiles } from './seen-files';
import { Steps } from './steps';
import { Synced } from './synced';
import { Trail } from './trail';

/** Returns every object that the working state, a version, a variant, an undo step or the next pull may read. */
export function neededObjects(db: Database, objects: StoredObjects): Set<Hash> {
  const [history, synced, done] = [new History(db), new Synced(db), new Steps(db, 'cli').allRecords()];
  const working = db.prepare<[], Hash>('SELECT snapshot FROM working').pluck().get() ?? '';
  const needed = reachable(
    [working, ...history.snapshots, ...new Trail(db).snapshots].map((hash) => new Snapshot(objects, hash)),
    done.flatMap(({ operations }) => operations),
  );
  const seenFiles = new SeenFiles(db);
  const files = [
    // Not every recorded hash is an object: the project stores neither a model's files nor exported copies under
    // theirs.
    ...[
      ...Object.values(synced.all),
      ...[...synced.writes.values()].flat().flatMap(({ before, after }) => [before, after]),
      ...Object.values(seenFiles.all),
      ...seenFiles.unfinished.map(({ hash }) => hash),
    ].filter((hash) => hash !== null && objects.has(hash)),
    ...history.variants.flatMap(({ name }) => filesNeededBy({ pulled: synced.unpulled(name) })),
    ...done.flatMap(({ effects }) => filesNeededBy(effects)),
  ];
  for (const hash of files) needed.add(hash!);
  return needed;
}

/** Reads the whole file, and refuses it if any part is damaged. */
export function checkWhole(db: Database): void {
  if (db.pragma('integrity_check', { simple: true }) !== 'ok')
    refuse('damagedProject', {}, { place: db.name });
  const objects = new StoredObjects(db);
  for (const hash of neededObjects(db, objects)) objects.getBytes(hash);
}
