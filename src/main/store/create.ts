import fs from 'node:fs';
import path from 'node:path';
import { onCopyOf, refuse, UserError } from '../../core/base/problems';
import { Snapshot } from '../../core/project/snapshot';
import { tempFileFor, removeAbandonedTempFiles } from '../disk/temp-files';
import { makeFolder, onFile, realPath } from '../disk/files';
import { initialise, onProject } from './connect';
import { checkWhole } from './contents';
import { History } from './history';
import { logsOf, removeWithLogs, setLogsAside } from './logs';
import { keepPathsFrom } from './move-paths';
import { StoredObjects } from './objects';
import { Project } from './project';
import { Trail } from './trail';

/** Gives a finished draft its final name, and fails if a file has that name already. */
function publish(draft: string, file: string): void {
  // A project of this name may have crashed and been deleted. SQLite would play its log into the new one.
  setLogsAside(file, logsOf(file));
  try {
    fs.linkSync(draft, file);
  } catch {
    // Some file systems have no links.
    onFile(file, () => fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL));
  }
}

function begin(draft: string): void {
  const db = initialise(draft);
  try {
    db.transaction(() => {
      const objects = new StoredObjects(db);
      const { hash } = Snapshot.empty(objects);
      objects.flush();
      new History(db).begin(hash);
      db.prepare('INSERT INTO working VALUES (1, ?)').run(hash);
      new Trail(db).advance();
    })();
  } finally {
    db.close();
  }
}

/** A project that can be copied: `copyTo` writes all of it into a new file. */
export type Original = Pick<Project, 'file' | 'copyTo'>;

function copy(original: Original, draft: string): void {
  try {
    onProject(draft, () => original.copyTo(draft));
    const project = Project.open(draft, 'cli');
    try {
      onProject(draft, () => checkWhole(project.connection.db));
      keepPathsFrom(path.dirname(original.file), project);
    } finally {
      project.close();
    }
  } catch (error) {
    if (error instanceof UserError && error.is('damagedProject'))
      refuse('damagedProject', {}, { place: original.file });
    throw error;
  }
}

/** Makes a new file, empty or with all that `original` holds. It appears whole or not at all. */
export function createProject(file: string, original?: Original): void {
  if (fs.existsSync(file)) refuse('alreadyExists', {}, { place: file });
  const target = realPath(file);
  makeFolder(path.dirname(target));
  removeAbandonedTempFiles(path.dirname(target));
  const draft = tempFileFor(target);
  try {
    onCopyOf(file, draft, () => {
      if (original) copy(original, draft);
      else onProject(draft, () => begin(draft));
      publish(draft, target);
    });
  } finally {
    removeWithLogs(draft);
  }
}
