// Tracks edits that the user has made but that have not reached the project yet, so that calls can wait for them.
import type { Api } from '../../main/api';

/** These calls must see every edit made so far. An edit must never make one of them, as it would wait for itself. */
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
  'openGameFolder',
  'closeProject',
] satisfies (keyof Api)[];

const pending = new Set<Promise<unknown>>();

export function trackEdit<T>(edit: Promise<T>): Promise<T> {
  const forget = () => pending.delete(edit);
  pending.add(edit);
  edit.then(forget, forget);
  return edit;
}

/** Resolves once the edits that are pending now have ended. Later ones are not waited for. */
export const earlierEdits = (): Promise<unknown> => Promise.allSettled([...pending]);

/** Returns the pending edits that the named API call has to wait for. */
export const editsToAwait = (call: string): Promise<unknown>[] =>
  CALLS_THAT_WAIT.includes(call) ? [...pending] : [];
