import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/problems';
import { applyOperations, putItem } from '../../core/project/operations';
import { Snapshot } from '../../core/project/snapshot';
import { linkedSources } from '../../core/sources/source';
import { draftFor, makeFolder, onFile, relativePath } from '../files';
import { initialise, onProject } from './connect';
import { Project } from './project';

/** Puts a finished file in place, unless something is there. */
function publish(draft: string, file: string): void {
  try {
    fs.linkSync(draft, file);
  } catch {
    // Some file systems have no links.
    onFile(file, () => fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL));
  }
}

function begin(project: Project): void {
  const empty = Snapshot.empty(project.objects);
  project.history.begin(empty.hash);
  project.setWorking(empty);
}

/** A copy reads the same source files as its original, from wherever it lies. */
function rebaseSources(project: Project, oldFolder: string): void {
  const { history, synced, working } = project;
  const move = (relative: string) =>
    relativePath(path.dirname(project.file), path.resolve(oldFolder, relative));
  const rebase = (snapshot: Snapshot) =>
    applyOperations(snapshot, [
      ...linkedSources(snapshot).map((source) =>
        putItem(snapshot, 'sources', source.id, { ...source, path: move(source.path) }),
      ),
      ...snapshot
        .all('models')
        .flatMap((model) =>
          model.folder === undefined
            ? []
            : putItem(snapshot, 'models', model.id, { ...model, folder: move(model.folder) }),
        ),
    ]);
  for (const { parked, ...variant } of history.variants)
    if (parked) history.putVariant({ ...variant, parked: rebase(working.at(parked)).hash });
  const files = Object.entries(synced.all);
  synced.put(Object.fromEntries(files.map(([file]) => [file, null])));
  synced.put(Object.fromEntries(files.map(([file, bytes]) => [move(file), bytes])));
  project.steps.clear();
  project.trail.keepPresent();
  project.setWorking(rebase(working));
}

/** Makes a new file, empty or with all that `original` holds. It appears whole or not at all. */
export function createProject(file: string, original?: Project): void {
  if (fs.existsSync(file)) refuse('alreadyExists', {}, { place: file });
  makeFolder(path.dirname(file));
  const draft = draftFor(file);
  try {
    onProject(file, () => {
      original?.copyTo(draft);
      const project = new Project(initialise(draft), 'cli');
      try {
        if (original) rebaseSources(project, path.dirname(original.file));
        else begin(project);
      } finally {
        project.close();
      }
    });
    // Closing has folded the log into the file, unless there was no room for that.
    if (fs.existsSync(`${draft}-wal`)) refuse('diskFull', {}, { place: file });
    publish(draft, file);
  } finally {
    for (const ending of ['', '-wal', '-shm', '-journal']) fs.rmSync(draft + ending, { force: true });
  }
}
