// The open project, together with everything that lives exactly as long as it stays open.
import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import { copyBundle } from '../bundles/copy-bundle';
import { exampleFolder } from '../bundles/examples';
import { isBundle, MANIFEST } from '../bundles/manifest';
import { discard, onFile } from '../disk/files';
import { EditQueue } from '../edits/editor';
import type { Pool } from '../pool/pool';
import { FileWriter } from '../sources/file-writer';
import { SourceWatch } from '../sources/source-watch';
import { FileWatch } from '../store/file-watch';
import { Project } from '../store/project';
import type { Origin } from '../store/steps';
import { OwnModels } from './own-models';
import type { PreferenceFile } from './preferences';
import { Revisions } from './revisions';

/** What a user asked to open, and where that is on disk. */
interface Target {
  name: string;
  path: string;
  kind: 'file' | 'bundle' | 'example';
}

/** `name` is a project file, a bundle's folder or manifest, or `example:NAME`. */
export function resolveTarget(name: string): Target {
  const example = /^example:(.*)$/s.exec(name)?.[1];
  if (example !== undefined) return { name, path: exampleFolder(example), kind: 'example' };
  const real = onFile(name, () => fs.realpathSync(name));
  const folder = path.basename(real) === MANIFEST ? path.dirname(real) : real;
  if (!fs.statSync(folder).isDirectory()) return { name, path: real, kind: 'file' };
  return isBundle(folder)
    ? { name, path: folder, kind: 'bundle' }
    : refuse('notABundle', {}, { place: name });
}

export const loadProject = (target: Target, origin: Origin, pool: Pool): Project | Promise<Project> =>
  target.kind === 'file'
    ? Project.open(target.path, origin)
    : copyBundle(target.path, origin, pool, target.kind === 'example');

export class OpenProject {
  readonly project: Project;
  /** The example or bundle that this project is a temporary copy of. */
  readonly copyOf?: string;
  readonly closing = new AbortController();
  readonly edits: EditQueue;
  readonly fileWatch: FileWatch;
  readonly sources: SourceWatch;
  readonly fileWriter: FileWriter;
  readonly models: OwnModels;
  readonly revisions: Revisions;
  /** The folder that was made for the temporary copy. */
  readonly #copyFolder?: string;

  constructor(project: Project, target: Target, pool: Pool, preferences: PreferenceFile) {
    const isCopy = target.kind !== 'file';
    const isFileInApp = !isCopy && project.origin === 'app';
    this.project = project;
    if (isCopy) [this.copyOf, this.#copyFolder] = [target.name, project.folder];
    this.edits = new EditQueue(project, pool, this.closing.signal);
    this.fileWatch = new FileWatch(project, {
      keepsBackup: isFileInApp,
      onRescue: (rescue) => preferences.addRescue(rescue),
    });
    // The offer to merge a rescued copy comes back each time the project is opened, until that merge is done.
    if (isFileInApp) this.fileWatch.rescue = preferences.rescueOf(project.file);
    this.sources = new SourceWatch(project, pool);
    this.fileWriter = new FileWriter(project, pool, isCopy ? target.path : undefined);
    this.models = new OwnModels(project, pool, this.edits);
    this.revisions = new Revisions(project, pool, this.closing.signal);
  }

  /** Runs a call on whichever file holds the project now. If the file moves during the call, the call is made again. */
  async inCurrentFile<T>(call: () => Promise<T>): Promise<T> {
    this.fileWatch.follow();
    const { file } = this.project;
    try {
      return await call();
    } catch (error) {
      if (this.closing.signal.aborted) throw error;
      this.fileWatch.follow();
      if (this.project.file === file) throw error;
      return call();
    }
  }

  /** From now on, a change to a bundle or an example is refused, because it would be thrown away with the copy. */
  refuseChangesToCopy(): void {
    const name = this.copyOf;
    if (name) this.project.beforeCommit = () => refuse('copyNotKept', { name });
  }

  /** The project closes at once. The promise is for the removal of a temporary copy, which the app keeps if edited. */
  async close(): Promise<void> {
    const { project } = this;
    this.closing.abort();
    this.sources.close();
    project.close();
    this.fileWatch.backup?.close();
    if (this.#copyFolder && !(project.edited && project.origin === 'app')) await discard(this.#copyFolder);
  }
}
