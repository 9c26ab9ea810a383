import type { PathQuestion } from '../../main/session';
import { api } from '../backend/api';
import { app } from '../state/app.svelte';
import { ask } from '../state/dialogs.svelte';
import PathDialog from './PathDialog.svelte';

/** Empty if the user backs out. */
export async function choosePaths(question: PathQuestion): Promise<string[]> {
  const paths = app.info?.hasNativeDialogs
    ? await api.choosePaths(question)
    : ((await ask(PathDialog, { question })) ?? []);
  return question.kind === 'newProject'
    ? paths.map((path) => path.replace(/(?:\.steelyard)?$/, '.steelyard'))
    : paths;
}

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
