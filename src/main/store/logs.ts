// Handles SQLite's logs: the journal of a write that was killed, and the write-ahead log of formats 1 and 2. SQLite
// applies any log that it finds beside a file, even if the file has been replaced by a backup since.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../core/base/problems';
import { tempFileFor, removeTempFile } from '../disk/temp-files';
import { onFile, stampOf, statOf } from '../disk/files';
import { connect, onProject } from './connect';
import { checkWhole } from './contents';

const [JOURNAL, WAL, WAL_INDEX] = ['-journal', '-wal', '-shm'];
const OWNER_MAY_WRITE = 0o200;

/** The endings of the logs beside a file that have something in them. */
export const logsOf = (file: string): string[] =>
  [JOURNAL, WAL].filter((ending) => statOf(file + ending)?.size);

export function removeWithLogs(draft: string): void {
  for (const ending of ['', JOURNAL, WAL, WAL_INDEX]) removeTempFile(draft + ending);
}

/** A copy in the temporary folder that can be written to, with those of the file's logs that are named. */
export function scratchCopy(file: string, logs: readonly string[]): string {
  const copy = tempFileFor(path.join(os.tmpdir(), 'project'));
  try {
    for (const ending of ['', ...logs])
      onFile(file, () => {
        // Another program's write may have finished meanwhile.
        if (ending !== '' && !fs.existsSync(file + ending)) return;
        fs.copyFileSync(file + ending, copy + ending);
        fs.chmodSync(copy + ending, 0o600);
      });
    return copy;
  } catch (error) {
    removeWithLogs(copy);
    throw error;
  }
}

function isWholeWith(file: string, logs: readonly string[]): boolean {
  const copy = scratchCopy(file, logs);
  try {
    const db = connect(copy);
    try {
      onProject(copy, () => checkWhole(db));
    } finally {
      db.close();
    }
    return true;
  } catch (error) {
    if (error instanceof UserError && error.is('diskFull')) throw error;
    return false;
  } finally {
    removeWithLogs(copy);
  }
}

/** Whether the logs belong to another file. They do if the file is sound without them and damaged with them. */
function areForeign(file: string, logs: readonly string[]): boolean {
  const stamps = () => ['', ...logs].map((ending) => stampOf(statOf(file + ending))).join();
  const before = stamps();
  const spoils = logs.length > 0 && !isWholeWith(file, logs) && isWholeWith(file, []);
  // A log that is still changing belongs to a program that is writing to the file right now.
  return spoils && stamps() === before;
}

export function ownLogs(file: string): string[] {
  const logs = logsOf(file);
  return areForeign(file, logs) ? [] : logs;
}

/** Renames logs instead of deleting them, because they may hold the last edits of the file that they belong to. */
export function setLogsAside(file: string, logs: readonly string[]): void {
  for (const ending of logs) onFile(file, () => fs.renameSync(file + ending, `${file}${ending}.set-aside`));
}

/** Leaves beside a file only the logs that belong to it, and leaves those writable. */
export function prepareLogs(file: string): void {
  const logs = logsOf(file);
  if (areForeign(file, logs)) setLogsAside(file, logs);
  // SQLite gives these the mode that the project had, and it may have been read-only then.
  for (const ending of [WAL, WAL_INDEX]) {
    const mode = Number(statOf(file + ending)?.mode ?? OWNER_MAY_WRITE);
    if (!(mode & OWNER_MAY_WRITE)) onFile(file, () => fs.chmodSync(file + ending, mode | OWNER_MAY_WRITE));
  }
}
