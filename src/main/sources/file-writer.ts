// Writes a project's files, and remembers what went into each, so that a later write can tell it from somebody's edit.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { problem, UserError, toOutcome, type Problem } from '../../core/base/problems';
import { relativePath } from '../disk/files';
import { hashOf } from '../disk/hash';
import { userDataFolder } from '../disk/locations';
import { hashOfFile, replaceFile } from '../disk/write-files';
import type { Pool } from '../pool/pool';
import type { Project } from '../store/project';
import type { IntendedFile } from '../store/seen-files';
import type { PlannedFile, SeenFileList } from './planned-file';

export class FileWriter {
  /** Set while files are being written. It never rejects. */
  underWay?: Promise<unknown>;
  readonly #project: Project;
  readonly #pool: Pool;
  /** The bundle or example that the project is a temporary copy of. */
  readonly #bundle?: string;

  constructor(project: Project, pool: Pool, bundle?: string) {
    [this.#project, this.#pool, this.#bundle] = [project, pool, bundle];
  }

  get seen(): SeenFileList {
    const { seenFiles, folder } = this.#project;
    const own = Object.entries(seenFiles.all).map(([file, hash]): SeenFileList[number] => [
      path.resolve(folder, file),
      hash,
    ]);
    return [...own, ...Object.entries(this.#seenByUser)];
  }

  /** A bundle, an example or a read-only project cannot store what it wrote, so that is kept in the user's folder. */
  get #userRecord(): string {
    const name = Buffer.from(hashOf(this.#bundle ?? this.#project.file)).toString('hex');
    return path.join(userDataFolder(), 'written', `${name}.json`);
  }

  get #seenByUser(): Record<string, string> {
    try {
      return z.record(z.string(), z.string()).parse(JSON.parse(fs.readFileSync(this.#userRecord, 'utf8')));
    } catch {
      return {};
    }
  }

  /** Writes the files and returns warnings. It cannot be cancelled, as that would leave only some of them written. */
  write(files: readonly PlannedFile[], { force = false } = {}): Promise<Problem[]> {
    const writing = this.#write(files, force).finally(() => (this.underWay = undefined));
    this.underWay = writing.catch(() => {});
    return writing;
  }

  async #write(files: readonly PlannedFile[], force: boolean): Promise<Problem[]> {
    const project = this.#project;
    const obstacles = files.flatMap(({ blocked = [], unreadable = [] }) =>
      force ? blocked : [...blocked, ...unreadable],
    );
    if (obstacles.length > 0) throw new UserError(obstacles);
    const variant = project.history.current.name;
    const intended = new Map(
      files.flatMap(({ file, bytes, source }): [string, IntendedFile][] => {
        if (bytes === null) return [];
        const relative = source?.path ?? relativePath(project.folder, file);
        return [[file, { path: relative, hash: hashOf(bytes), source: source && { ...source, variant } }]];
      }),
    );
    const isNoted = project.writeIfPossible(() => {
      for (const { bytes, isKept } of files) if (isKept) project.objects.putBytes(bytes as Buffer);
      project.objects.flush();
      project.seenFiles.unfinished = [...intended.values()];
    });

    const writes = files.flatMap(
      ({ file, bytes, replaces, refusal, members }) => members ?? { file, bytes, replaces, refusal },
    );
    const { written, problems } = await this.#pool.run('writeFiles', writes);
    const isWritten = new Set(written);
    const done = files.flatMap(
      (planned) =>
        ((planned.members ?? [planned]).every(({ file }) => isWritten.has(file)) &&
          intended.get(planned.file)) ||
        [],
    );
    const isRemembered =
      isNoted &&
      project.writeIfPossible(() => {
        done.forEach((file) => this.#remember(file));
        project.seenFiles.unfinished = [];
      });
    if (!isRemembered || this.#bundle) await toOutcome(() => this.#rememberForUser(done));
    if (problems.length > 0) throw new UserError(problems);
    return files.flatMap((file) => file.warnings ?? []);
  }

  /** If an earlier write was killed, this records which files it finished, and warns of the rest until the next write. */
  recover(): Problem[] {
    const project = this.#project;
    const holds = ({ path: relative, hash }: IntendedFile) => {
      try {
        return hashOfFile(path.resolve(project.folder, relative)) === hash;
      } catch {
        return false;
      }
    };
    const earlier = project.seenFiles.unfinished;
    const found = earlier.filter((file) => !file.isWritten && holds(file));
    const files = earlier.map((file) => (found.includes(file) ? { ...file, isWritten: true } : file));
    if (found.length > 0)
      project.writeIfPossible(() => {
        found.forEach((file) => this.#remember(file));
        project.seenFiles.unfinished = files;
      });
    const names = (isWritten: boolean) =>
      files.flatMap((file) => (Boolean(file.isWritten) === isWritten ? file.path : [])).join(', ');
    if (names(false) === '') return [];
    return [problem('earlierWriteCutOff', { written: names(true) || '–', others: names(false) })];
  }

  #remember({ path: relative, hash, source }: IntendedFile): void {
    const { synced, seenFiles, history } = this.#project;
    if (!source) return seenFiles.put(relative, hash);
    const { variant, tables, dropsOutsideEdits } = source;
    synced.put(relative, hash, { variant, tables });
    if (dropsOutsideEdits && history.variant(variant))
      synced.setUnpulled(
        synced.unpulled(variant).filter((edit) => edit.path !== relative),
        variant,
      );
  }

  #rememberForUser(files: readonly IntendedFile[]): void {
    const added = files.map(({ path: relative, hash }) => [
      path.resolve(this.#project.folder, relative),
      hash,
    ]);
    if (added.length > 0)
      replaceFile(this.#userRecord, JSON.stringify({ ...this.#seenByUser, ...Object.fromEntries(added) }));
  }
}
