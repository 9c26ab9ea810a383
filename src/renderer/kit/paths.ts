// Takes apart the backend's paths, which may have either kind of slash.
import { baseName } from './choose-paths';

const namesIn = (path: string) => path.split(/[\\/]/).filter(Boolean);

export const folderOf = (path: string): string => path.replace(/[\\/]?[^\\/]*$/, '');

/** The names that lead from a folder down to a path, if it is that folder or lies in it. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const [above, names] = [namesIn(folder), namesIn(path)];
  return above.every((name, at) => name === names[at]) ? names.slice(above.length) : undefined;
}

/** A path as it is shown: from the first of these folders that holds it, or else by its name alone. */
export const shownFrom = (folders: readonly string[], path: string): string =>
  folders.map((folder) => namesBelow(folder, path)?.join('/')).find(Boolean) ?? baseName(path);

/** Whether a source's path is the pattern of a set of files, such as `monsters/*.json`. */
export const isSetPath = (path: string): boolean => baseName(path).startsWith('*');
