import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PROJECT_EXTENSION } from '../../core/base/path-question';
import { discard, relativePath } from '../disk/files';
import { EditQueue } from '../edits/editor';
import type { Pool } from '../pool/pool';
import { createProject } from '../store/create';
import { folderForCopy } from '../store/file-watch';
import { Project } from '../store/project';
import type { Origin } from '../store/steps';

/** Reads a bundle into a new project. The app puts it in the user's data folder, because it is kept once it is edited. */
export async function copyBundle(folder: string, origin: Origin, pool: Pool, isExample: boolean) {
  const copyFolder =
    origin === 'app'
      ? folderForCopy()
      : fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-')));
  const file = path.join(copyFolder, path.basename(folder) + PROJECT_EXTENSION);
  createProject(file);
  const project = Project.open(file, origin);
  try {
    await new EditQueue(project, pool).run((editor) =>
      editor.applyPlan(async (from) => {
        const { operations, seen } = await pool.run('readBundle', { ...from, folder });
        const read = isExample ? [] : seen.map(([place, hash]) => [relativePath(copyFolder, place), hash]);
        const step = { operations, onlyAddsTables: true, seenFiles: Object.fromEntries(read) };
        return { step, result: null };
      }),
    );
    project.edited = false;
    return project;
  } catch (error) {
    project.close();
    await discard(copyFolder);
    throw error;
  }
}
