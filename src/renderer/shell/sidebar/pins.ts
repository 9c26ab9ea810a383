// The tables that are pinned to the top of the sidebar. They are personal, so the preferences store them.
import { api } from '../../backend/api';
import { app } from '../../state/app.svelte';

const REMEMBERED_PROJECTS = 100;

export const pinsOf = (file: string): number[] => app.info?.preferences.pins?.[file] ?? [];

export function savePins(file: string, tables: number[]): Promise<unknown> {
  const others = Object.entries(app.info?.preferences.pins ?? {}).filter(([other]) => other !== file);
  return api.savePreferences({
    pins: Object.fromEntries([...others.slice(-REMEMBERED_PROJECTS), [file, tables]]),
  });
}
