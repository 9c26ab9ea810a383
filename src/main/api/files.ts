// Choosing files: by a native dialog in the desktop app, and from listings and uploads in a browser.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { PATH_KINDS, PROJECT_EXTENSION } from '../../core/base/path-question';
import { isBundle } from '../bundles/manifest';
import { onFile, safeFileName } from '../disk/files';
import { documentsFolder } from '../disk/locations';
import { replaceFile } from '../disk/write-files';
import { isCode } from '../own-models/files';
import type { Session } from '../session/session';
import { handler, loadFormats } from './handler';

async function kindOf(file: string) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return isBundle(file) ? 'bundle' : 'folder';
  if (file.endsWith(PROJECT_EXTENSION)) return 'project';
  if (isCode(file)) return 'code';
  const { EXTENSIONS, extensionOf } = await loadFormats();
  return EXTENSIONS.includes(extensionOf(file)) ? 'table' : 'other';
}

const listable = (file: string) => kindOf(file).catch(() => 'other' as const);

/** The folder in which to start: the project's own, unless the project is a temporary copy. */
const usualFolder = ({ opened }: Session) =>
  opened && !opened.copyOf ? opened.project.folder : documentsFolder();

export const fileHandlers = {
  /**
   * Makes a typed path absolute, from the usual folder. The folder in which the app was started means nothing to its
   * user.
   */
  resolvePath: handler(
    z.object({ typed: z.string(), from: z.string().optional() }),
    ({ typed, from }, { session }) =>
      path.resolve(
        from ?? usualFolder(session),
        typed.replace(/^~(?=$|[\\/])/, () => os.homedir()),
      ),
  ),

  choosePaths: handler(
    z.object({
      kind: z.enum(PATH_KINDS),
      title: z.string(),
      suggestedName: z.string().optional(),
    }),
    (question, { session }) => session.host.choosePaths?.(question) ?? [],
  ),

  listFolder: handler(z.object({ folder: z.string().optional() }), async ({ folder: given }, { session }) => {
    const folder = path.resolve(given ?? usualFolder(session));
    const entries = onFile(folder, () => fs.readdirSync(folder))
      .filter((name) => !name.startsWith('.'))
      .map(async (name) => ({
        name,
        path: path.join(folder, name),
        kind: await listable(path.join(folder, name)),
      }));
    return { folder, parent: path.dirname(folder), separator: path.sep, entries: await Promise.all(entries) };
  }),

  kindsOf: handler(z.object({ paths: z.array(z.string()) }), ({ paths }) => Promise.all(paths.map(listable))),

  /** A browser gives a dropped file's content but not its path, so the content gets a temporary one. */
  stageFile: handler(
    z.object({ batch: z.uuid(), segments: z.array(z.string()).min(1), base64: z.string() }),
    ({ batch, segments, base64 }, { session }) => {
      session.stagingFolder ??= fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-'));
      const names = segments.map(safeFileName);
      replaceFile(path.join(session.stagingFolder, batch, ...names), Buffer.from(base64, 'base64'));
      return path.join(session.stagingFolder, batch, names[0]!);
    },
  ),
};
