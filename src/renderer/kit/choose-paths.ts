import { NEW_FILE_ENDINGS, type PathQuestion } from '../../core/base/path-question';
import { api } from '../backend/api';
import { app } from '../state/app.svelte';
import { showDialog } from '../state/dialogs.svelte';
import PathDialog from './PathDialog.svelte';

/**
 * Asks for paths and returns the result of `use`, or undefined if the user cancels. If `use` throws, Steelyard's
 * own dialog shows the error and stays open. A native dialog has already closed by then, so the error is rethrown.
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

/** Asks for paths. The list is empty if the user cancels. */
export const choosePaths = async (question: PathQuestion): Promise<string[]> =>
  (await withPaths(question, (paths) => paths)) ?? [];

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
