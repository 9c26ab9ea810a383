// The actions on a timeline, which its menus, its keyboard shortcuts and the command palette all share.
import { refuse } from '../../../../core/base/problems';
import { copyItems, pasteItems } from '../../../../core/timelines/gestures/clipboard';
import { addWithin, setField, shiftItems } from '../../../../core/timelines/gestures/edits';
import type { TimelineFormat } from '../../../../core/timelines/export';
import {
  idOf,
  itemsOf,
  WAVES_MODEL,
  type TimelineItem,
  type Part,
} from '../../../../core/timelines/view/timeline';
import type { en } from '../../../../locales/en';
import { api } from '../../../backend/api';
import { defineActions } from '../../../kit/action-set';
import { readClipboard, writeClipboard } from '../../../kit/clipboard';
import { choosePaths } from '../../../kit/choose-paths';
import { withConsent } from '../../../kit/edits';
import { app } from '../../../state/app.svelte';
import { showDialog } from '../../../state/dialogs.svelte';
import { notify } from '../../../state/notices.svelte';
import { openTab } from '../../../state/tabs.svelte';
import { t, words } from '../../../state/words.svelte';
import StretchForm from '../forms/StretchForm.svelte';
import type { TimelineEditor } from '../state/editor.svelte';
import { addItem } from '../state/gestures.svelte';

const ZOOM_STEP = 1.5;

export const fieldsOf = (part: Part) => app.model(WAVES_MODEL)!.inputs[part]!.fields;

const hasSelection = ({ selected }: TimelineEditor) => selected.length;
const triggersAmong = (items: TimelineItem[]) =>
  items.filter((item): item is TimelineItem<'triggers'> => item.part === 'triggers');
const atPlayhead = (editor: TimelineEditor) =>
  editor.snapped(editor.playhead ?? editor.axis.start + editor.axis.length / 2);

export const removeSelected = (editor: TimelineEditor) =>
  editor.commit({ remove: editor.selected.map(({ part, row }) => ({ part, row })) });

/** Pastes items at the playhead, or else just after the selection, or else at their original times. */
export function paste(editor: TimelineEditor, text: string) {
  const fields = { phases: Object.keys(fieldsOf('phases')), triggers: Object.keys(fieldsOf('triggers')) };
  const last = Math.max(...editor.selected.map(({ time }) => time));
  const at =
    editor.playhead !== null ? atPlayhead(editor) : last >= 0 ? last + (editor.snap || 5) : undefined;
  const edit = pasteItems(editor.saved!, text, at, fields);
  return edit.add?.length ? editor.commit(edit) : refuse('nothingToPaste');
}

/** Places copies of the selected items after the originals. A single selected phase is split in two instead. */
async function duplicate(editor: TimelineEditor): Promise<void> {
  const { saved, selected, snap } = editor;
  const times = selected.map(({ time }) => time);
  const end = saved!.phases.find(({ time }) => time > times[0]!)?.time ?? saved!.durationSec;
  const isOnePhase = selected.length === 1 && selected[0]!.part === 'phases';
  const by = isOnePhase
    ? Math.round((end - times[0]!) / 2)
    : Math.max(...times) - Math.min(...times) + Math.max(10, snap);
  const copies = selected.map(({ part, row, time }) => ({ part, from: row, time: time + by }));
  return editor.commit(addWithin(saved!, copies));
}

function toggleSpike(editor: TimelineEditor): void {
  const triggers = triggersAmong(editor.selected);
  editor.draft = { set: setField(triggers, 'isSpike', !triggers.every(({ isSpike }) => isSpike)) };
  editor.commitDraft();
}

function selectNeighbour(editor: TimelineEditor, by: number): void {
  const items = itemsOf(editor.shown).sort((a, b) => a.time - b.time);
  const from = items.findIndex(editor.isSelected);
  const next = items.at(from < 0 && by < 0 ? -1 : (from + by) % items.length);
  editor.select(next ? [next] : []);
  if (next) editor.axis.reveal(next.time);
}

async function exportAs({ name }: TimelineEditor, format: TimelineFormat): Promise<void> {
  const [folder] = await choosePaths({ kind: 'folder', title: t('timeline.exportTitle') });
  if (!folder) return;
  const request = { scenarios: [name], format, folder, name: `${name}.timeline` };
  const written = await withConsent(({ overwrite }) => api.exportTimelines({ ...request, overwrite }));
  if (written) notify({ level: 'done', message: t('timeline.exported', { file: written.file }) });
}

async function addRules({ name }: TimelineEditor): Promise<void> {
  const { rules } = await api.addTimelineRules({ scenario: name, language: words.language });
  notify({ level: 'done', message: t('timeline.rulesAdded', { rules }) });
}

function togglePlay(editor: TimelineEditor): void {
  if (editor.playhead === null || editor.playhead >= editor.shown.durationSec) editor.playhead = 0;
  editor.isPlaying = !editor.isPlaying;
}

const copy = ({ selected }: TimelineEditor) => writeClipboard(copyItems(selected));
const openTable = (part: Part) => ({
  run: ({ shown }: TimelineEditor) => openTab({ kind: 'tables', id: shown.tables[part].table }),
});

export const timelineActions = defineActions<TimelineEditor, keyof typeof en.timelineAction>(
  (name) => t(`timelineAction.${name}`),
  {
    addTrigger: {
      run: (editor) =>
        addItem(editor, atPlayhead(editor), {
          kind: 'enemy',
          name: triggersAmong(editor.selected)[0]?.enemyType || (editor.shown.enemyTypes[0] ?? ''),
        }),
      keys: 'T',
    },
    addPhase: {
      run: (editor) => addItem(editor, atPlayhead(editor), { kind: 'phases', name: 'phases' }),
      keys: 'P',
    },
    cut: {
      run: (editor) => copy(editor).then(() => removeSelected(editor)),
      keys: 'Ctrl+X',
      isNative: true,
      can: hasSelection,
    },
    copy: { run: copy, keys: 'Ctrl+C', isNative: true, can: hasSelection },
    paste: { run: async (editor) => paste(editor, await readClipboard()), keys: 'Ctrl+V', isNative: true },
    duplicate: {
      run: (editor) => (editor.lastCopy = editor.lastCopy.catch(() => {}).then(() => duplicate(editor))),
      keys: 'Ctrl+D',
      can: hasSelection,
    },
    remove: { run: removeSelected, keys: 'Delete', can: hasSelection },
    toggleSpike: {
      run: toggleSpike,
      keys: 'S',
      can: ({ selected }) => triggersAmong(selected).length,
    },
    selectAll: { run: (editor) => editor.select(itemsOf(editor.shown)), keys: 'Ctrl+A' },
    selectNext: { run: (editor) => selectNeighbour(editor, 1), keys: ']' },
    selectPrevious: { run: (editor) => selectNeighbour(editor, -1), keys: '[' },
    zoomIn: {
      run: ({ axis, selected, playhead }) => axis.zoom(ZOOM_STEP, selected[0]?.time ?? playhead ?? undefined),
      keys: 'Equal',
    },
    zoomOut: { run: ({ axis }) => axis.zoom(1 / ZOOM_STEP), keys: 'Minus', can: ({ axis }) => axis.isZoomed },
    zoomFit: { run: ({ axis }) => axis.show(0, Infinity), keys: '0', can: ({ axis }) => axis.isZoomed },
    play: { run: togglePlay, keys: 'Space' },
    stretch: { run: ({ shown }) => showDialog(StretchForm, { timeline: shown }) },
    openPhases: openTable('phases'),
    openTriggers: openTable('triggers'),
    openResults: { run: ({ id }) => openTab({ kind: 'scenarios', id }) },
    addRules: { run: addRules },
    exportJson: { run: (editor) => exportAs(editor, 'json') },
    exportModule: { run: (editor) => exportAs(editor, 'ts') },
  },
);

export const editMenu = (editor: TimelineEditor) =>
  timelineActions.groups(editor, [
    ['addTrigger', 'addPhase'],
    ['cut', 'copy', 'paste', 'duplicate', 'remove'],
    ['toggleSpike'],
    ['selectAll', 'selectPrevious', 'selectNext'],
  ]);

export const timelineMenu = (editor: TimelineEditor) =>
  timelineActions.groups(editor, [
    ['stretch', 'addRules'],
    ['zoomIn', 'zoomOut', 'zoomFit', 'play'],
    ['openPhases', 'openTriggers', 'openResults'],
    ['exportJson', 'exportModule'],
  ]);

/**
 * Handles the arrow keys, which nudge the selection, or the playhead if nothing is selected. Holding a key builds
 * up one draft, which is committed on release. Returns whether the keys were handled.
 */
export function nudge(editor: TimelineEditor, keys: string): boolean {
  const [, shifted, arrow] = /^(Shift\+)?Arrow(\w+)$/.exec(keys) ?? [];
  const { selected, shown, draft } = editor;
  const isSideways = arrow === 'Left' || arrow === 'Right';
  const by = (arrow === 'Left' || arrow === 'Down' ? -1 : 1) * (!shifted ? 1 : isSideways ? 10 : 5);
  if (isSideways && selected.length === 0)
    editor.playhead = Math.max(0, Math.min(shown.durationSec, (editor.playhead ?? 0) + by));
  if (!arrow || selected.length === 0) return isSideways;
  const denser = (item: TimelineItem<'triggers'>) =>
    setField([item], 'density', Math.max(0, (item.density ?? 0) + by));
  const { set = [], durationSec = draft?.durationSec } = isSideways
    ? shiftItems(shown, selected, by, editor.ripple)
    : { set: triggersAmong(selected).flatMap(denser) };
  const latest = new Map(
    [...(draft?.set ?? []), ...set].map((change) => [`${idOf(change)} ${change.field}`, change]),
  );
  editor.draft = { set: [...latest.values()], durationSec };
  return true;
}
