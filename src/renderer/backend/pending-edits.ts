// Typing can run ahead of the project: an edit may wait for its row, or for the edit before it.
import type { Api } from '../../main/api';

/** The calls that act on the project as the user sees it. An edit must not make one, as it would wait for itself. */
const CALLS_THAT_WAIT: readonly string[] = [
  'previewExport',
  'exportTables',
  'exportTimelines',
  'previewSync',
  'pullFiles',
  'writeFiles',
  'writeBundle',
  'writeReport',
  'proposeChanges',
  'saveVersion',
  'restoreVersion',
  'addVariant',
  'switchVariant',
  'merge',
  'saveCopy',
  'createProject',
  'openProject',
  'closeProject',
] satisfies (keyof Api)[];

const pending = new Set<Promise<unknown>>();

export function trackEdit<T>(edit: Promise<T>): Promise<T> {
  const forget = () => pending.delete(edit);
  pending.add(edit);
  edit.then(forget, forget);
  return edit;
}

/** The edits that this call has to wait for. */
export const editsToAwait = (call: string): Promise<unknown>[] =>
  CALLS_THAT_WAIT.includes(call) ? [...pending] : [];
