import { isTimeline } from '../../core/timelines/view/timeline';
import { openStudies } from '../features/studies/open-studies.svelte';
import { app, type ProjectInfo } from '../state/app.svelte';
import { openTab, tabs, type Tab } from '../state/tabs.svelte';
import { t } from '../state/words.svelte';

export function itemOf(project: ProjectInfo, { kind, id }: Tab) {
  if (kind === 'studies' && id < 0) return openStudies.get(id)?.study;
  return kind === 'versions' ? { name: t('shell.versions') } : project[kind].find((item) => item.id === id);
}

/** Closes every tab when a project opens. An example starts on its first scenario, so that one click shows a chart. */
export function resetTabs(project: ProjectInfo | null): void {
  const first = project?.copyOf ? project.scenarios[0] : undefined;
  tabs.open = [];
  openStudies.clear();
  openTab(first ? { kind: isTimeline(app.models, first) ? 'timelines' : 'scenarios', id: first.id } : null);
}
