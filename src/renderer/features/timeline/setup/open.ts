// The ways into the screen that sets up a timeline.
import { freeName } from '../../../../core/tables/names';
import { SPAWNS_MODEL } from '../../../../core/timelines/view/timeline';
import { api } from '../../../backend/api';
import { app, type ScenarioInfo, type TableInfo } from '../../../state/app.svelte';
import type { MenuItem } from '../../../state/commands';
import { showDialog } from '../../../state/dialogs.svelte';
import { notify } from '../../../state/notices.svelte';
import { t } from '../../../state/words.svelte';
import NewTimelineForm from '../forms/NewTimelineForm.svelte';
import { chosenStageOf } from '../state/shown-stage';
import { seemsToHoldWaves } from './likely-tables.svelte';
import TablePicker from './TablePicker.svelte';
import TimelineSetup, { type SetupStart } from './TimelineSetup.svelte';

async function showSetup(start: SetupStart): Promise<void> {
  const left = await showDialog(TimelineSetup, { start });
  if (!left) return;
  // The user has gone to a cell that a problem names. A notice with problems stays, so the corrections are not lost.
  const action = { label: t('setup.resume'), run: () => void showSetup(left.start) };
  notify({ level: 'warning', message: left.start.name, problems: left.problems.slice(0, 1), action });
}

/** Shows how a saved timeline reads its tables, to be corrected. */
export const openTimelineSetup = (saved: ScenarioInfo): Promise<void> =>
  showSetup({
    name: saved.name,
    model: saved.model,
    binding: saved.binding,
    params: { ...saved.params, ...chosenStageOf(saved.id) },
    id: saved.id,
  });

export const setupItem = (saved: ScenarioInfo): MenuItem => ({
  label: t('setup.open'),
  run: () => void openTimelineSetup(saved),
});

/** Proposes a new timeline from any one table of a game's waves. No model plays it, so no table is made up. */
export async function showAsTimeline(table: string): Promise<void> {
  const proposed = await api.proposeTimeline({ table, model: SPAWNS_MODEL });
  const isTaken = (name: string) => app.project!.scenarios.some((other) => other.name === name);
  await showSetup({ ...proposed, name: freeName(table.split('.')[0] || table, isTaken) });
}

/** What a table's own menu offers, if the table seems to hold waves. */
export const timelineItems = (table: TableInfo): MenuItem[] =>
  seemsToHoldWaves(table)
    ? [{ label: t('setup.showAsTimeline'), run: () => showAsTimeline(table.name) }]
    : [];

export async function newTimeline(): Promise<void> {
  const table = app.project!.tables.length > 0 ? await showDialog(TablePicker, {}) : null;
  if (table === null) await showDialog(NewTimelineForm, {});
  else if (table !== undefined) await showAsTimeline(table);
}
