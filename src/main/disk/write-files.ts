// The one way in which Steelyard writes a file. It never replaces content that the caller has not seen.
import fs from 'node:fs';
import path from 'node:path';
import {
  problem,
  problemsOf,
  UserError,
  refuse,
  type Problem,
  type ProblemCode,
} from '../../core/base/problems';
import type { Hash } from '../../core/project/objects';
import { tempFileFor, removeAbandonedTempFiles, removeTempFile } from './temp-files';
import { fileKey, makeFolder, onFile, realPath, stampOf, statOf } from './files';
import { hashOf } from './hash';

/** A virus scanner or an indexer holds a file for a moment after it changes. These are the pauses between tries. */
const RETRY_MILLISECONDS = [20, 50, 100, 200, 400, 800];
const LOCK_ERRORS = ['EPERM', 'EACCES', 'EBUSY'];

export interface FileWrite {
  file: string;
  /** Null deletes the file. */
  bytes: Buffer | string | null;
  /**
   * The hashes of the contents that may be replaced. Use `anything` for reports, or if the user has chosen to
   * overwrite.
   */
  replaces: readonly Hash[] | 'anything';
  /** The problem to report if the file holds any other content. */
  refusal?: ProblemCode;
}

export interface WriteOutcome {
  /** The files that now hold what was asked. */
  written: string[];
  /** Why the other files were not written. */
  problems: Problem[];
}

interface CheckedWrite extends FileWrite {
  /** The file's path with symbolic links resolved. */
  target: string;
  old?: fs.Stats;
  isDone: boolean;
  tempFile?: string;
}

/** Returns undefined if there is no such file. */
export function hashOfFile(file: string): Hash | undefined {
  return onFile(file, () => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) refuse('isAFolder', {}, { place: file });
    return stats && hashOf(fs.readFileSync(file));
  });
}

/**
 * Refuses a file that has an Excel or LibreOffice lock file beside it, as that program would save over the new content.
 */
function checkNotOpen(file: string): void {
  const name = path.basename(file);
  const mark = [`~$${name}`, `.~lock.${name}#`].find((lock) =>
    fs.existsSync(path.join(path.dirname(file), lock)),
  );
  if (mark) refuse('fileOpenElsewhere', { mark }, { place: file });
}

/** Returns whether the file already has the new content. It refuses a file whose content the caller has not seen. */
function checkContent({ file, bytes, replaces, refusal = 'unseenContent' }: FileWrite): boolean {
  const stamp = stampOf(statOf(file));
  const hash = hashOfFile(file);
  if (hash === (bytes === null ? undefined : hashOf(bytes))) return true;
  const isSeen = hash === undefined || replaces === 'anything' || replaces.includes(hash);
  const wasSavedMeanwhile = replaces !== 'anything' && stamp !== stampOf(statOf(file));
  return isSeen && !wasSavedMeanwhile ? false : refuse(refusal, {}, { place: file });
}

function check(write: FileWrite): CheckedWrite {
  const { file } = write;
  const [target, isDone] = [realPath(path.resolve(file)), checkContent(write)];
  return onFile(file, () => {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    if (old && !isDone) {
      for (const place of new Set([file, target])) checkNotOpen(place);
      // Fails now, before anything is replaced, for a file that is read-only or held by another program.
      fs.closeSync(fs.openSync(target, 'r+'));
    }
    return { ...write, target, old, isDone };
  });
}

/** Checks every file before it throws, so that the user hears of all the problems at once. */
function checkAll(writes: readonly FileWrite[]): CheckedWrite[] {
  const problems: Problem[] = [];
  const contents = new Map<string, Hash | null>();
  const checked = writes.flatMap((write) => {
    try {
      const [key, content] = [fileKey(write.file), write.bytes === null ? null : hashOf(write.bytes)];
      if (contents.has(key) && contents.get(key) !== content)
        refuse('writtenTwice', {}, { place: write.file });
      contents.set(key, content);
      return check(write);
    } catch (error) {
      problems.push(...problemsOf(error));
      return [];
    }
  });
  if (problems.length > 0) throw new UserError(problems);
  return checked;
}

/**
 * Gives the temporary file the old file's owner and mode. Returns false if that fails, or if renaming would break a
 * hard link.
 */
function takeAttributes(tempFile: string, old: fs.Stats): boolean {
  try {
    const made = fs.statSync(tempFile);
    if (made.uid !== old.uid || made.gid !== old.gid) fs.chownSync(tempFile, old.uid, old.gid);
    if (made.mode !== old.mode) fs.chmodSync(tempFile, old.mode);
    return old.nlink <= 1;
  } catch {
    return false;
  }
}

function retryWhileLocked(work: () => void): void {
  for (const pause of RETRY_MILLISECONDS) {
    try {
      return work();
    } catch (error) {
      if (!LOCK_ERRORS.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  work();
}

function putInPlace(write: CheckedWrite): void {
  const { file, target, bytes, tempFile, old } = write;
  const canRename = tempFile !== undefined && (!old || takeAttributes(tempFile, old));
  onFile(file, () =>
    retryWhileLocked(() => {
      // Somebody may have saved while the other files were being written.
      if (checkContent(write)) return;
      if (bytes === null) fs.unlinkSync(file);
      else if (canRename) fs.renameSync(tempFile, target);
      else fs.writeFileSync(target, bytes, { flush: true });
    }),
  );
}

/**
 * Checks all the files and writes a temporary copy of each before it replaces any, so that a locked file or a full disk
 * changes none. A file that already has the new content is left alone. If it fails partway, the outcome lists what was
 * written.
 */
export function tryWriting(writes: readonly FileWrite[]): WriteOutcome {
  let checked: CheckedWrite[] = [];
  let hasBegun = false;
  const files = (isDone: boolean) => checked.flatMap((write) => (write.isDone === isDone ? write.file : []));
  try {
    checked = checkAll(writes);
    for (const folder of new Set(checked.map(({ target }) => path.dirname(target))))
      removeAbandonedTempFiles(folder);
    const waiting = checked.filter(({ isDone }) => !isDone);
    for (const write of waiting) {
      const { file, target, bytes, old } = write;
      if (bytes === null) continue;
      makeFolder(path.dirname(target));
      const tempFile = (write.tempFile = tempFileFor(target));
      // Waiting for the disk is slow, and is needed only where a power cut could lose what the file held before.
      onFile(file, () => fs.writeFileSync(tempFile, bytes, { flush: old !== undefined, mode: old?.mode }));
    }
    for (const write of waiting) {
      putInPlace(write);
      write.isDone = hasBegun = true;
    }
    return { written: files(true), problems: [] };
  } catch (error) {
    const account = problem('writeCutOff', {
      written: files(true).join(', '),
      others: files(false).join(', '),
    });
    return { written: files(true), problems: [...problemsOf(error), ...(hasBegun ? [account] : [])] };
  } finally {
    for (const { tempFile } of checked) if (tempFile) removeTempFile(tempFile);
  }
}

export function writeFiles(writes: readonly FileWrite[]): void {
  const { problems } = tryWriting(writes);
  if (problems.length > 0) throw new UserError(problems);
}

/** For a file that nobody edits by hand, such as a report at a path that the user has named. */
export const replaceFile = (file: string, bytes: Buffer | string): void =>
  writeFiles([{ file, bytes, replaces: 'anything' }]);
