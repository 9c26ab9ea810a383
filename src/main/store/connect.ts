// Opens and creates project files. A file that is refused is never written to.
import fs from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { problem, UserError, refuse, type ProblemCode } from '../../core/base/problems';

/** "STYD" */
const APPLICATION_ID = 0x53545944;
const BUSY_MILLISECONDS = 15_000;
/** Larger files are not read through on opening. Their objects are checked against their hashes as they are used. */
const CHECKED_BYTES = 8 * 1024 * 1024;

const MIGRATIONS = Object.entries(
  import.meta.glob<string>('../../../db/*.sql', { query: '?raw', import: 'default', eager: true }),
)
  .sort(([a], [b]) => a.localeCompare(b))
  .map(([, sql]) => sql);

export const FORMAT_VERSION = MIGRATIONS.length;

const SQLITE_ERRORS: Record<string, ProblemCode> = {
  CORRUPT: 'damagedProject',
  NOTADB: 'damagedProject',
  BUSY: 'projectBusy',
  READONLY: 'noPermission',
  CANTOPEN: 'noPermission',
  FULL: 'diskFull',
  // SQLite says only this of a quota or a size limit, and of having no room for the index of an old format's log.
  IOERR_WRITE: 'diskFull',
  IOERR_SHMSIZE: 'diskFull',
  IOERR_SHMOPEN: 'diskFull',
};

/** Turns an SQLite error about the file into a `UserError` that names it. Any other error is returned as it is. */
export function userErrorFor(file: string, error: unknown): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const [, kind = '', detail] = error.code.split('_');
  const code = SQLITE_ERRORS[`${kind}_${detail}`] ?? SQLITE_ERRORS[kind];
  return code ? new UserError([problem(code, {}, { place: file })]) : error;
}

export function onProject<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw userErrorFor(file, error);
  }
}

function checkVersion(file: string, version: number): void {
  if (version > FORMAT_VERSION)
    refuse('newerProject', { version, supported: FORMAT_VERSION }, { place: file });
}

/**
 * Checks that the file is a project, and returns its format version. It avoids SQLite, which could write to another
 * program's database on opening it.
 */
export function checkHeader(file: string): number {
  const header = Buffer.alloc(100);
  const handle = fs.openSync(file, 'r');
  try {
    fs.readSync(handle, header);
  } finally {
    fs.closeSync(handle);
  }
  if (header.toString('latin1', 0, 16) !== 'SQLite format 3\0' || header.readInt32BE(68) !== APPLICATION_ID) {
    refuse('foreignProject', {}, { place: file });
  }
  checkVersion(file, header.readInt32BE(60));
  return header.readInt32BE(60);
}

function migrate(db: Database, file: string): void {
  const version = () => db.pragma('user_version', { simple: true }) as number;
  checkVersion(file, version());
  if (version() === FORMAT_VERSION) return;
  db.transaction(() => {
    // The version is read again under the lock, because another process may have migrated the file first.
    for (const sql of MIGRATIONS.slice(version())) db.exec(sql);
    db.pragma(`user_version = ${FORMAT_VERSION}`);
  }).immediate();
}

/** Opens a file without checking it. Use it only for one that this process or its parent has already checked. */
export function attach(file: string, readonly = false): Database {
  const db = new Sqlite(file, { readonly, fileMustExist: true, timeout: BUSY_MILLISECONDS });
  // Without cache spills, a write touches the file only while it commits, so readers wait no longer than that.
  db.pragma('cache_spill = OFF');
  return db;
}

/**
 * With a rollback journal the file is whole between writes, and needs no memory that is shared between computers.
 * A write-ahead log, which formats 1 and 2 had, is played into the file here and removed.
 */
function makeDurable(db: Database): void {
  db.pragma('journal_mode = DELETE');
  db.pragma('synchronous = EXTRA');
}

export function connect(file: string, { readonly = false } = {}): Database {
  const db = onProject(file, () => attach(file, readonly));
  try {
    onProject(file, () => {
      if (fs.statSync(file).size <= CHECKED_BYTES && db.pragma('quick_check', { simple: true }) !== 'ok') {
        refuse('damagedProject', {}, { place: file });
      }
      if (readonly) return;
      makeDurable(db);
      migrate(db, file);
    });
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Makes a project with nothing in it, not even a first version. */
export function initialise(file: string): Database {
  const db = new Sqlite(file);
  db.pragma('auto_vacuum = INCREMENTAL');
  db.pragma(`application_id = ${APPLICATION_ID}`);
  migrate(db, file);
  return db;
}
