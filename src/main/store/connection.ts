// A connection to one project file. It is read-only if the file cannot be written.
import fs from 'node:fs';
import path from 'node:path';
import type { Database } from 'better-sqlite3';
import { onCopyOf, refuse, UserError, type ProblemCode } from '../../core/base/problems';
import { identityOf, isWritable, onFile } from '../disk/files';
import { checkHeader, connect, FORMAT_VERSION } from './connect';
import { logsOf, ownLogs, prepareLogs, removeWithLogs, scratchCopy } from './logs';
import { OpenLock } from './open-lock';

/** The journal of each write lies beside the file for a moment, so the folder has to be writable too. */
export const canEdit = (file: string): boolean => isWritable(file) && isWritable(path.dirname(file));

function connectToCopy(file: string): Database {
  const copy = scratchCopy(file, ownLogs(file));
  try {
    return onCopyOf(file, copy, () => connect(copy));
  } catch (error) {
    removeWithLogs(copy);
    throw error;
  }
}

function connectForWritingOrReading(file: string, format: number): Pick<Connection, 'db' | 'readOnly'> {
  let readOnly: ProblemCode = 'projectReadOnly';
  try {
    if (canEdit(file)) {
      prepareLogs(file);
      return { db: connect(file) };
    }
  } catch (error) {
    if (!(error instanceof UserError && (error.is('diskFull') || error.is('noPermission')))) throw error;
    if (error.is('diskFull')) readOnly = 'diskFull';
  }
  // Migrating and playing a log both write, so they are done to a copy.
  const isReady = format === FORMAT_VERSION && logsOf(file).length === 0;
  return { db: isReady ? connect(file, { readonly: true }) : connectToCopy(file), readOnly };
}

export class Connection {
  readonly file: string;
  /** `db.name` is the path that jobs open: the file, or a temporary copy if the file cannot be read in place. */
  readonly db: Database;
  /** Set if the connection is read-only, to the reason. */
  readonly readOnly?: ProblemCode;
  /** A file descriptor, which still reads the opened file after it has been renamed, replaced or deleted. */
  readonly handle: number;
  readonly identity: string;
  readonly #openLock: OpenLock;

  constructor(file: string) {
    const format = onFile(file, () => checkHeader(file));
    this.file = file;
    this.handle = onFile(file, () => fs.openSync(file, 'r'));
    this.identity = identityOf(fs.fstatSync(this.handle, { bigint: true }));
    this.#openLock = new OpenLock(this.identity);
    try {
      ({ db: this.db, readOnly: this.readOnly } = connectForWritingOrReading(file, format));
    } catch (error) {
      this.#openLock.leave();
      fs.closeSync(this.handle);
      throw error;
    }
  }

  get isCopy(): boolean {
    return this.db.name !== this.file;
  }

  checkWritable(): void {
    if (this.readOnly) refuse(this.readOnly, {}, { place: this.file });
  }

  /** `ifLast` runs first, if nobody else on this computer has the file open. */
  close(ifLast?: () => void): void {
    if (!this.db.open) return;
    try {
      this.#openLock.leave(ifLast);
    } finally {
      this.db.close();
      fs.closeSync(this.handle);
      if (this.isCopy) removeWithLogs(this.db.name);
    }
  }
}
