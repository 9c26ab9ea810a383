// Opens and creates project files. A file that is refused is never written to.
import fs from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { refuse, type ProblemCode } from '../../core/problems';
import { onFile } from '../files';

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
  // SQLite says only this of a quota or a size limit, and of having no room for its shared index.
  IOERR_WRITE: 'diskFull',
  IOERR_SHMSIZE: 'diskFull',
  IOERR_SHMOPEN: 'diskFull',
};

/** Runs `work`, and turns SQLite's complaints about the file into refusals that name it. */
export function onProject<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    const [, kind = '', detail] = error.code.split('_');
    const code = SQLITE_ERRORS[`${kind}_${detail}`] ?? SQLITE_ERRORS[kind];
    if (!code) throw error;
    return refuse(code, {}, { place: file });
  }
}

function checkVersion(file: string, version: number): void {
  if (version > FORMAT_VERSION)
    refuse('newerProject', { version, supported: FORMAT_VERSION }, { place: file });
}

/** Reads the header without SQLite, which would roll back or checkpoint another program's database. */
export function checkHeader(file: string): void {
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
}

function migrate(db: Database, file: string): void {
  const version = () => db.pragma('user_version', { simple: true }) as number;
  checkVersion(file, version());
  if (version() === FORMAT_VERSION) return;
  db.transaction(() => {
    // Asked again under the lock: another process may have got here first.
    for (const sql of MIGRATIONS.slice(version())) db.exec(sql);
    db.pragma(`user_version = ${FORMAT_VERSION}`);
  }).immediate();
}

/** For a file that this process or its parent has already accepted. */
export function attach(file: string, readonly: boolean): Database {
  return new Sqlite(file, { readonly, fileMustExist: true, timeout: BUSY_MILLISECONDS });
}

export function connect(file: string): Database {
  onFile(file, () => checkHeader(file));
  const db = onProject(file, () => attach(file, false));
  try {
    onProject(file, () => {
      if (fs.statSync(file).size <= CHECKED_BYTES && db.pragma('quick_check', { simple: true }) !== 'ok') {
        refuse('damagedProject', {}, { place: file });
      }
      migrate(db, file);
      db.pragma('synchronous = FULL');
    });
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Makes an empty project, or readies a copy of one. */
export function initialise(file: string): Database {
  const db = new Sqlite(file);
  db.pragma('auto_vacuum = INCREMENTAL');
  db.pragma(`application_id = ${APPLICATION_ID}`);
  migrate(db, file);
  // The app and the command line can then read while the other writes.
  db.pragma('journal_mode = WAL');
  return db;
}
