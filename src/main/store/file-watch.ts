// Notices when the open project file is renamed, replaced, deleted or made read-only, and keeps the work of both sides.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_EXTENSION } from '../../core/base/path-question';
import { UserError } from '../../core/base/problems';
import { freeName } from '../../core/tables/names';
import { identityOf, isWritable, makeFolder, realPath, stampOf, statOf } from '../disk/files';
import { userDataFolder } from '../disk/locations';
import { BackupKeeper } from './backup-keeper';
import { attach, checkHeader, onProject } from './connect';
import { canEdit, type Connection } from './connection';
import { createProject } from './create';
import type { Project } from './project';
import { Trail, type Milestone } from './trail';

/** The user's work went into a `copy`, because the `original` was replaced by another file or is gone. */
export interface Rescue {
  reason: 'replaced' | 'gone';
  original: string;
  copy: string;
}

/** Makes a new folder in the user's data folder, for a project that has no other place. */
export function folderForCopy(): string {
  const parent = path.join(userDataFolder(), 'copies');
  makeFolder(parent);
  return fs.realpathSync(fs.mkdtempSync(path.join(parent, 'steelyard-')));
}

/**
 * Whether the file has been through the milestone. It uses a new connection, as the open one may answer from its cache.
 */
function hasPassed(file: string, milestone: Milestone): boolean {
  try {
    checkHeader(file);
    return onProject(file, () => {
      const db = attach(file);
      try {
        return new Trail(db).hasPassed(milestone);
      } finally {
        db.close();
      }
    });
  } catch (error) {
    if (error instanceof UserError && error.is('projectBusy')) throw error;
    return false;
  }
}

/** Finds the new path of the open file. Linux reports it, and on other systems only the old folder is searched. */
function findRenamed({ file, handle, identity }: Connection): string | undefined {
  const folder = path.dirname(file);
  const neighbours = fs.existsSync(folder)
    ? fs.readdirSync(folder).map((name) => path.join(folder, name))
    : [];
  return [realPath(`/proc/self/fd/${handle}`), ...neighbours].find((place) => {
    // The trash and a sync client's cache are hidden folders, and work must not continue in them.
    const isHidden = /(?:^|[\\/])\.(?!\.[\\/])/.test(path.relative(folder, place));
    const stats = !isHidden && path.extname(place) === path.extname(file) && statOf(place);
    return stats && identityOf(stats) === identity;
  });
}

interface Options {
  keepsBackup: boolean;
  onRescue(rescue: Rescue): void;
}

export class FileWatch {
  rescue?: Rescue;
  readonly #project: Project;
  readonly #onRescue: Options['onRescue'];
  /** Only the app keeps a backup, because a command is over in a moment. */
  readonly backup?: BackupKeeper;
  /** The file's size and times when it was last confirmed to be this project. */
  #stamp: string;

  constructor(project: Project, { keepsBackup, onRescue }: Options) {
    this.#project = project;
    this.#onRescue = onRescue;
    if (keepsBackup) this.backup = new BackupKeeper(project);
    this.#stamp = stampOf(statOf(project.file));
    project.beforeWrite = () => {
      this.follow();
      this.backup?.beforeWrite();
    };
    project.beforeCommit = () => this.backup?.beforeCommit();
  }

  /** Makes sure that the project is connected to a file that holds all of its work. It is cheap if nothing has changed. */
  follow(): void {
    const project = this.#project;
    const { file, identity, readOnly, isCopy, db } = project.connection;
    const stats = statOf(file);
    const stamp = stampOf(stats);
    const isSameFile = stats !== undefined && identityOf(stats) === identity;
    const isSameAccess = () => readOnly === 'diskFull' || canEdit(file) === !readOnly;
    if (isSameFile && stamp === this.#stamp && (!readOnly || isSameAccess())) return;

    if (!stats) this.#leaveMissingFile();
    // Nothing can have been edited in a read-only file, so whatever has taken its place is simply read.
    else if (readOnly) project.reconnect(file);
    else if (!hasPassed(file, project.milestone)) this.#leaveReplacedFile(isSameFile);
    else if (!isSameFile || isCopy || !isSameAccess()) project.reconnect(file);
    else {
      // SQLite detects changes by a counter, which a file copied over this one may happen to share. So its cache is
      // emptied.
      db.pragma('shrink_memory');
      project.milestone = project.trail.milestone;
    }
    this.#stamp = project.file === file ? stamp : stampOf(statOf(project.file));
  }

  #leaveMissingFile(): void {
    const { connection } = this.#project;
    const renamed = findRenamed(connection);
    if (renamed) this.#project.reconnect(renamed);
    else this.#continueInCopy('gone', () => fs.readFileSync(connection.handle));
  }

  #leaveReplacedFile(wasOverwritten: boolean): void {
    const { connection } = this.#project;
    const backup = wasOverwritten && this.#project.edited && this.backup?.read();
    const renamed = wasOverwritten ? undefined : findRenamed(connection);
    if (renamed) {
      this.#project.reconnect(renamed);
      this.rescue = { reason: 'replaced', original: connection.file, copy: renamed };
      this.#onRescue(this.rescue);
    } else if (!wasOverwritten) this.#continueInCopy('replaced', () => fs.readFileSync(connection.handle));
    else if (backup) this.#continueInCopy('replaced', () => backup);
    // Nothing has been edited since the project was opened, so there is no work to rescue.
    else this.#project.reconnect(connection.file);
  }

  #continueInCopy(reason: Rescue['reason'], read: () => Buffer): void {
    const original = this.#project.file;
    const { dir, name } = path.parse(original);
    const isBeside = reason === 'replaced' && isWritable(dir);
    const folder = isBeside ? dir : folderForCopy();
    const fileFor = (stem: string) => path.join(folder, stem + PROJECT_EXTENSION);
    const copy = fileFor(
      freeName(isBeside ? `${name} (mine)` : name, (stem) => fs.existsSync(fileFor(stem))),
    );
    createProject(copy, { file: original, copyTo: (draft) => fs.writeFileSync(draft, read()) });
    this.#project.reconnect(copy);
    this.rescue = { reason, original, copy };
    this.#onRescue(this.rescue);
  }
}
