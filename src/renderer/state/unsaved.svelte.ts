// Counts the changes between the last saved version and the working state.
import { api } from '../backend/api';
import type { ProjectInfo } from './app.svelte';
import { liveQuery } from './live-query.svelte';

let counted = $state.raw<{ answer?: { count: number; recalculated: number; tables: number[] } }>({});

export const unsaved = {
  get count() {
    return counted.answer?.count ?? 0;
  },
  get recalculated() {
    return counted.answer?.recalculated ?? 0;
  },
  has: (table: number): boolean => counted.answer?.tables.includes(table) ?? false,
};

export function trackUnsavedChanges(project: () => ProjectInfo): void {
  const [snapshot, since] = $derived([project().snapshot, project().baseline.snapshot]);
  counted = liveQuery(() => {
    const request = { since };
    return snapshot !== since && (() => api.countChanges(request));
  });
}
