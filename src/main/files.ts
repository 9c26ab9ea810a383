// File access whose failures reach the user as plain refusals.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { refuse, type ProblemCode } from '../core/problems';

const SYSTEM_ERRORS: Record<string, ProblemCode> = {
  ENOENT: 'notFound',
  ENOTDIR: 'notAFolder',
  EISDIR: 'isAFolder',
  EEXIST: 'alreadyExists',
  EACCES: 'noPermission',
  EROFS: 'noPermission',
  // Windows gives either of these for a file that Excel holds open.
  EBUSY: 'fileLocked',
  EPERM: 'fileLocked',
  ENOSPC: 'diskFull',
  EDQUOT: 'diskFull',
  EFBIG: 'diskFull',
  ENAMETOOLONG: 'nameTooLong',
};

export function onFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = SYSTEM_ERRORS[(error as NodeJS.ErrnoException).code ?? ''];
    if (!code) throw error;
    return refuse(code, {}, { place: file });
  }
}

export function makeFolder(folder: string): void {
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory())
    refuse('notAFolder', {}, { place: folder });
  onFile(folder, () => fs.mkdirSync(folder, { recursive: true }));
}

/** In the same folder as `file`, so that renaming it there is atomic. */
export const draftFor = (file: string): string =>
  path.join(path.dirname(file), `.steelyard-${randomUUID()}.tmp`);

/** Excel and LibreOffice leave these beside an open file, and would save over whatever is written meanwhile. */
function checkNotOpen(file: string): void {
  const name = path.basename(file);
  const mark = [`~$${name}`, `.~lock.${name}#`].find((lock) =>
    fs.existsSync(path.join(path.dirname(file), lock)),
  );
  if (mark) refuse('fileOpenElsewhere', { mark }, { place: file });
}

/** Writes all the files before it replaces any, so a reader never sees half of one, and a full disk changes none. */
export function replaceFiles(files: readonly { file: string; bytes: Buffer | string }[]): void {
  const drafts = files.map(({ file }) => draftFor(file));
  try {
    files.forEach(({ file, bytes }, at) => {
      makeFolder(path.dirname(file));
      onFile(file, () => {
        const old = fs.statSync(file, { throwIfNoEntry: false });
        if (old?.isDirectory()) refuse('isAFolder', {}, { place: file });
        if (old) checkNotOpen(file);
        // Fails now, before anything is replaced, for a file that is read-only or held by another program.
        if (old) fs.closeSync(fs.openSync(file, 'r+'));
        fs.writeFileSync(drafts[at]!, bytes, { flush: true, mode: old?.mode });
      });
    });
    files.forEach(({ file }, at) => onFile(file, () => fs.renameSync(drafts[at]!, file)));
  } finally {
    for (const draft of drafts) if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/** A name that is one file's name on every system, whatever a table is called. */
export function safeFileName(name: string): string {
  const safe = name.replace(/[\p{Cc}<>:"/\\|?*]|[. ]$/gu, '_').replace(/^\./, '_');
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^$/i.test(safe) ? `_${safe}` : safe;
}

/** With links followed, as far as the path exists. */
const realPath = (file: string): string =>
  fs.existsSync(file) || path.dirname(file) === file
    ? fs.realpathSync(file)
    : path.join(realPath(path.dirname(file)), path.basename(file));

/** Refuses a name that leads out of the folder. */
export function fileInside(folder: string, name: string): string {
  const root = realPath(path.resolve(folder));
  const file = realPath(path.resolve(root, name));
  return file.startsWith(path.join(root, path.sep)) ? file : refuse('outsideBundle', { name });
}

export const relativePath = (from: string, file: string): string =>
  path.relative(from, file).split(path.sep).join('/');
