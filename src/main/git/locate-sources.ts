// Finds the repository that a project's source files lie in. The project file itself may be anywhere.
import fs from 'node:fs';
import path from 'node:path';
import { linkedSources } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import { isFileSet } from '../../formats/common/file-set';
import { relativePath } from '../disk/files';
import { Repository } from './repository';

/** Beyond this many, the sources are named to git by their top folders, as a command line has only so much room. */
const MAX_PATHS = 100;

export interface LocatedSources {
  repository: Repository;
  /** The path of each source from the top of the repository, by its id. Those that lie elsewhere are missing. */
  places: Map<number, string>;
  /** Files and folders that hold all of these sources. */
  paths: string[];
}

/** Follows links, also for a file that is not there. */
function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = path.dirname(file);
  return folder === file ? file : path.join(realPath(folder), path.basename(file));
}

function rootAbove(file: string): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return fs.existsSync(path.join(folder, '.git')) ? folder : rootAbove(folder);
}

/** If the sources lie in several repositories, the one with the most of them is taken. */
export function locateSources(snapshot: Snapshot, projectFolder: string): LocatedSources | undefined {
  const files = linkedSources(snapshot).map(({ id, path: own }) => ({
    id,
    file: realPath(path.resolve(projectFolder, own)),
  }));
  const [root, inside] =
    [...Map.groupBy(files, ({ file }) => rootAbove(file))]
      .filter(([found]) => found !== undefined)
      .sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (!root) return undefined;
  const places = new Map(inside!.map(({ id, file }) => [id, relativePath(root, file).normalize()]));
  const exact = [...places.values()].map((place) => (isFileSet(place) ? path.posix.dirname(place) : place));
  const tops = [...new Set(exact.map((place) => place.split('/')[0]!))];
  const paths = [exact, tops].find(({ length }) => length <= MAX_PATHS) ?? [];
  return { repository: new Repository(root), places, paths };
}
