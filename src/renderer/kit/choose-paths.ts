import { NEW_FILE_ENDINGS, type PathQuestion } from '../../core/base/path-question';
import { api } from '../backend/api';
import { app } from '../state/app.svelte';
import { showDialog } from '../state/dialogs.svelte';
import PathDialog from './PathDialog.svelte';

/**
 * Asks for paths, and gives what `use` makes of them, unless the user backs out. If that is refused, as a name in use
 * is, Steelyard's own dialog stays open with what was typed. A native one has closed by then, and the refusal is thrown.
 */
export async function withPaths<Result>(
  question: PathQuestion,
  use: (paths: string[]) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const ending = NEW_FILE_ENDINGS[question.kind] ?? '';
  let result: Result | undefined;
  async function take(paths: string[]) {
    if (paths.length > 0)
      result = await use(paths.map((path) => (path.endsWith(ending) ? path : path + ending)));
  }
  if (app.info?.hasNativeDialogs) await take(await api.choosePaths(question));
  else await showDialog(PathDialog, { question, use: take });
  return result;
}

/** Empty if the user backs out. */
export const choosePaths = async (question: PathQuestion): Promise<string[]> =>
  (await withPaths(question, (paths) => paths)) ?? [];

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
