// Opens a game's folder: finds the project that goes with it, or makes one.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { PROJECT_EXTENSION } from '../../core/base/path-question';
import { refuse } from '../../core/base/problems';
import { linkedSources } from '../../core/project/linked-sources';
import { freePath, namesWithin, onFile, realPath, safeFileName } from '../disk/files';
import { documentsFolder } from '../disk/locations';
import type { Session } from '../session/session';
import { createProject } from '../store/create';
import { handler, type Context } from './handler';

const folderSchema = z.object({
  folder: z
    .string()
    .min(1)
    .transform((folder) => path.resolve(folder)),
});

export const gameFolderHandlers = { openGameFolder: handler(folderSchema, openGameFolder) };

/** The project that this folder was last opened in, or else the only one that lies at its top. */
function knownProject(folder: string, { preferences }: Session): string | undefined {
  const last = preferences.read().folderProjects?.[realPath(folder)];
  if (last && fs.existsSync(last)) return last;
  const names = onFile(folder, () => fs.readdirSync(folder)).filter((name) =>
    name.endsWith(PROJECT_EXTENSION),
  );
  return names.length === 1 ? path.join(folder, names[0]!) : undefined;
}

/** It goes among the user's documents, because an engine would import a file in the game's folder, or ship it. */
async function newProject(folder: string, { session, signal }: Context): Promise<string> {
  const { files, leftOut } = await session.pool.run('scanPaths', { paths: [folder] }, { signal });
  if (files === 0 && leftOut.length === 0) refuse('emptyFolder', {}, { place: folder });
  const name = safeFileName(path.basename(folder) || folder) + PROJECT_EXTENSION;
  const file = freePath(path.join(session.host.documentsFolder?.() ?? documentsFolder(), name));
  createProject(file);
  return file;
}

/** An open project that has no tables yet is used. `isImported` says whether the project already reads the folder. */
async function openGameFolder({ folder }: z.infer<typeof folderSchema>, context: Context) {
  const { session } = context;
  const { opened, preferences } = session;
  if (!onFile(folder, () => fs.statSync(folder)).isDirectory()) refuse('notAFolder', {}, { place: folder });
  if (!opened || opened.copyOf || opened.project.working.all('tables').length > 0)
    await session.open(knownProject(folder, session) ?? (await newProject(folder, context)));
  const { project } = session;
  preferences.update({
    folderProjects: { ...preferences.read().folderProjects, [realPath(folder)]: project.file },
  });
  const isImported = linkedSources(project.working).some((source) =>
    namesWithin(folder, path.resolve(project.folder, source.path)),
  );
  return { isImported };
}
