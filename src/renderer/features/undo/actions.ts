import { api } from '../../backend/api';
import { earlierEdits } from '../../backend/pending-edits';
import { refreshProject, app } from '../../state/app.svelte';
import { notify } from '../../state/notices.svelte';
import { activeScreen } from '../../state/screen.svelte';
import { tabs, sameTab, revealCell } from '../../state/tabs.svelte';
import { t } from '../../state/words.svelte';

/**
 * Undoes or redoes, and shows where: the changed table opens if a table is showing, and otherwise a notice names
 * it.
 */
export async function undoOrRedo(direction: 'undo' | 'redo', range?: { through: number }): Promise<void> {
  await earlierEdits();
  const place = await api[direction](range);
  await refreshProject();
  const [table, activeTab] = [app.project?.tables.find(({ id }) => id === place?.table), tabs.active];
  // A timeline already shows its tables' changes, so it needs no notice.
  if (
    !place ||
    !table ||
    activeTab?.kind === 'timelines' ||
    activeScreen()?.showsTable?.(table) ||
    sameTab(activeTab, { kind: 'tables', id: table.id })
  )
    return;
  const run = () => revealCell(place);
  if (activeTab?.kind === 'tables') run();
  else
    notify({
      level: 'done',
      message: t(`undoNotice.${direction}`, { name: table.name }),
      action: { label: t('undoNotice.show'), run },
    });
}
