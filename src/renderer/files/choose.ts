import { NEW_FILE_ENDINGS, type PathQuestion } from '../../core/path-question';
import { api } from '../backend/api';
import { app } from '../state/app.svelte';
import { ask } from '../state/dialogs.svelte';
import PathDialog from './PathDialog.svelte';

/** Empty if the user backs out. */
export async function choosePaths(question: PathQuestion): Promise<string[]> {
  const paths = app.info?.hasNativeDialogs
    ? await api.choosePaths(question)
    : ((await ask(PathDialog, { question })) ?? []);
  const ending = NEW_FILE_ENDINGS[question.kind] ?? '';
  return paths.map((path) => (path.endsWith(ending) ? path : path + ending));
}

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
