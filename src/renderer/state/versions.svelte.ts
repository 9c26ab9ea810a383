import { messageOf, titleOf } from '../../core/history/describe';
import { WORKING, type Version } from '../../core/history/graph';
import { api } from '../backend/api';
import type { ProjectInfo } from './app.svelte';
import { liveQuery } from './live-query.svelte';
import { unsaved } from './unsaved.svelte';
import { formatMoment, t, words } from './words.svelte';

/** An entry in the history list: a version, or a variant's working state. */
export interface HistoryEntry {
  id: string;
  parents: string[];
  title: string;
  message?: string;
  /** The entry's second line, such as a version's author, time and changed tables. */
  detail: string;
  kind: 'working' | 'variant' | 'saved' | 'automatic';
}

export const whoAndWhen = ({ author, time }: Pick<Version, 'author' | 'time'>): string =>
  [author, formatMoment(time)].filter(Boolean).join(' · ');

/** Lists the variants and versions, newest first, and keeps the list current while the calling component is mounted. */
export function versionHistory(project: () => ProjectInfo) {
  const heads = $derived(JSON.stringify(project().variants));
  const found = liveQuery(() => (void heads, () => api.listVersions()));
  const entries = $derived.by((): HistoryEntry[] => {
    const { variants, variant: current } = project();
    const own = variants
      .filter(({ name }) => name === current)
      .map(({ name, head }): HistoryEntry => ({
        id: WORKING,
        parents: [head],
        title: variants.length > 1 ? t('versions.nowOn', { name }) : t('versions.now'),
        detail:
          unsaved.count > 0
            ? t('versions.changes', { count: unsaved.count - unsaved.recalculated || unsaved.count })
            : t('versions.noChanges'),
        kind: 'working',
      }));
    const others = variants
      .filter(({ name }) => name !== current)
      .map(({ name, head }): HistoryEntry => ({
        id: name,
        parents: [head],
        title: name,
        detail: t('versions.variant'),
        kind: 'variant',
      }));
    const saved = (found.answer ?? []).map((version): HistoryEntry => ({
      id: version.id,
      parents: version.parents,
      title: titleOf(version, words),
      detail: [whoAndWhen(version), version.touched.join(', ')].filter(Boolean).join(' · '),
      message: version.name ? messageOf(version, words) : undefined,
      kind: version.automatic ? 'automatic' : 'saved',
    }));
    return [...own, ...others, ...saved];
  });
  return {
    get entries() {
      return entries;
    },
    get options() {
      return entries.map(({ id, title }) => [id, title] as const);
    },
  };
}
