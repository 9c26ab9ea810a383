// File access that turns system errors into `UserError`s.
import fs from 'node:fs';
import path from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import filenamify from 'filenamify';
import { refuse, type ProblemCode } from '../../core/base/problems';
import { isFileSet } from '../../formats/common/file-set';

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

/** Runs `work`, and turns a known system error into a `UserError` that names `file`. */
export function onFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = SYSTEM_ERRORS[(error as NodeJS.ErrnoException).code ?? ''];
    if (!code) throw error;
    return refuse(code, {}, { place: file });
  }
}

/** Reads JSON or code, which is UTF-8 unless it has a byte order mark. Loading the detector would slow every start. */
export const readText = (file: string): string => legacyHookDecode(onFile(file, () => fs.readFileSync(file)));

export function makeFolder(folder: string): void {
  // On Windows, making a folder that is a drive's root fails even though it exists.
  if (!fs.existsSync(folder)) onFile(folder, () => fs.mkdirSync(folder, { recursive: true }));
  else if (!fs.statSync(folder).isDirectory()) refuse('notAFolder', {}, { place: folder });
}

/**
 * Removes a temporary file or folder, as far as that is possible: a leftover is no reason to fail.
 * `fs.rmSync` will not do, because on Windows some versions of Node delete nothing or abort for a Korean path.
 */
export const discard = (place: string): Promise<void> =>
  fs.promises.rm(place, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});

export function isWritable(place: string): boolean {
  try {
    fs.accessSync(place, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Returns undefined if the path leads to no file. It uses bigints, because Windows has 64-bit file ids. */
export function statOf(file: string): fs.BigIntStats | undefined {
  try {
    return fs.statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

/**
 * An id that is the same for every path to one file: through a link, in another letter case, or with decomposed Hangul.
 */
export const identityOf = ({ dev, ino }: fs.BigIntStats): string => `${dev} ${ino}`;

/** A text that changes whenever the file is written, replaced or given another mode. */
export const stampOf = (stats: fs.BigIntStats | undefined): string =>
  stats ? `${identityOf(stats)} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : '';

/** A unique key for a file or folder: its identity, or its real path if it does not exist or its disk has no ids. */
export function fileKey(file: string): string {
  const stats = statOf(file);
  return stats?.ino ? identityOf(stats) : realPath(path.resolve(file));
}

/** The names that lead from a folder down to a file, if it lies in that folder. The file need not exist. */
export function namesWithin(folder: string, file: string): string[] | undefined {
  const [wanted, names] = [fileKey(folder), [] as string[]];
  for (let place = path.resolve(file); ; place = path.dirname(place)) {
    if (fileKey(place) === wanted) return names;
    if (place === path.dirname(place)) return undefined;
    names.unshift(path.basename(place));
  }
}

/** A name that every system accepts for a file, and does not hide. */
export function safeFileName(name: string): string {
  const safe = filenamify(name, { replacement: '_', maxLength: Infinity }).replace(/^\./, '_');
  // The library also composes Hangul and narrows wide spaces, but a game finds its file only by the exact name.
  return safe === name.normalize().replace(/[^ \P{Zs}]+/gu, ' ') ? name : safe;
}

/** `file` itself if nothing is there, and otherwise the first free one of "game 2", "game 3" and so on. */
export function freePath(file: string): string {
  const { dir, name, ext } = path.parse(file);
  let free = file;
  for (let number = 2; fs.existsSync(free); number++) free = path.join(dir, `${name} ${number}${ext}`);
  return free;
}

/** Resolves symbolic links, even if the file that they lead to does not exist yet. */
export function realPath(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || path.dirname(file) === file) return file;
    const [folder, name] = [realPath(path.dirname(file)), path.basename(file)];
    const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPath(path.resolve(folder, fs.readlinkSync(file))) : path.join(folder, name);
  }
}

/** Resolves a name within a folder, and refuses one that leads out of it. */
export function fileInside(folder: string, name: string): string {
  const root = realPath(path.resolve(folder));
  const file = realPath(path.resolve(root, name));
  return file.startsWith(path.join(root, path.sep)) ? file : refuse('outsideBundle', { name });
}

export const relativePath = (from: string, file: string): string =>
  path.relative(from, file).split(path.sep).join('/');

/** What `relativePath` gives for a full path that is known to lie in the folder, in a fraction of the time. */
export const pathBelow = (folder: string, file: string): string =>
  file.slice(folder.length + (folder.endsWith(path.sep) ? 0 : 1)).replaceAll(path.sep, '/');

/** Whether a full path is the folder's, or is spelled as lying in it. */
export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** Whether a source's file is there or, for a set of files, its folder. */
export const sourceExists = (file: string): boolean =>
  fs.existsSync(isFileSet(file) ? path.dirname(file) : file);
