import { explain } from '../../../../core/i18n/explain';
import type { TimelineItem } from '../../../../core/timelines/view/items';
import { t, words } from '../../../state/words.svelte';
import { findings } from '../../problems/findings.svelte';
import type { TimelineEditor } from '../state/editor.svelte';

/** What the rules have against an item's row. */
export function findingsOf({ saved }: TimelineEditor, { part, row }: Pick<TimelineItem, 'part' | 'row'>) {
  const found = findings.inRow(saved!.tables[part]?.table ?? -1, row);
  if (found.length === 0) return undefined;
  const message = found
    .map(({ name, problem }) =>
      name === undefined ? explain(problem, words) : t('timeline.breaks', { name }),
    )
    .join('\n');
  return { severity: found.some(({ severity }) => severity === 'error') ? 'error' : 'warning', message };
}
