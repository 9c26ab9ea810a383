// Where each file of an export goes. Sources keep the folders that they have among themselves.
import path from 'node:path';
import type { Source } from '../../core/project/source';
import { freeName } from '../../core/tables/names';
import { extensionOf, EXTENSIONS } from '../../formats';
import { isFileSet } from '../../formats/common/file-set';
import { namesWithin, safeFileName, sourceExists } from '../disk/files';

/** Only table files are ever created, because a project may come from anyone and could name any path. */
export const isTableFile = (file: string): boolean => EXTENSIONS.includes(extensionOf(file));

const folded = (name: string) => name.normalize().toLowerCase();

/** Hands out file names that are safe, and different even where case does not count. */
export function fileNamer(taken: readonly string[] = []): (name: string) => string {
  const given = new Set(taken.map(folded));
  return (wanted) => {
    const { name, ext } = path.parse(safeFileName(wanted));
    const free = freeName(name, (stem) => given.has(folded(stem + ext))) + ext;
    given.add(folded(free));
    return free;
  };
}

/** How many of their first names all the paths share. */
function sharedDepth([first = [], ...others]: string[][]): number {
  const differsAt = first.findIndex((name, at) => others.some((names) => names[at] !== name));
  return differsAt < 0 ? first.length : differsAt;
}

/**
 * Returns each linked source's path below `folder`, by source id. All of the project's sources are considered, so that
 * a table goes to the same place whether it is exported alone or with the others.
 */
export function placeSources(sources: readonly Source[], projectFolder: string, folder: string) {
  const linked = sources.flatMap(({ id, path: relative }) => {
    if (relative === undefined || !isTableFile(relative)) return [];
    const file = path.resolve(projectFolder, relative);
    return { id, file, names: file.split(path.sep) };
  });
  const depth = sharedDepth(linked.map(({ file, names }) => names.slice(0, isFileSet(file) ? -2 : -1)));
  const endings = linked.flatMap(({ names }) => names.map((_, at) => folded(names.slice(at).join('/'))));
  const owners = Map.groupBy(endings, (ending) => ending);

  /**
   * Finds the source's file in a folder that is a copy of the game or holds an earlier export. A path ending that two
   * sources share identifies neither.
   */
  const counterpart = (names: string[]) =>
    names
      .map((_, at) => names.slice(at))
      .slice(1)
      .find(
        (end) =>
          owners.get(folded(end.join('/')))!.length === 1 &&
          (end.length > 1 || !isFileSet(end[0]!)) &&
          sourceExists(path.join(folder, ...end)),
      );

  return new Map(
    linked.map(({ id, file, names }) => [
      id,
      namesWithin(folder, file) ??
        counterpart(names) ??
        names.slice(depth).map((name) => (isFileSet(name) ? name : safeFileName(name))),
    ]),
  );
}
