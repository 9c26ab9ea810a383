// The actions on a timeline, which its menus, its keyboard shortcuts and the command palette all share.
import type { TimelineFormat } from '../../../../core/timelines/export';
import {
  addAt,
  copyItems,
  duplicateItems,
  pasteItems,
  removeItems,
  setField,
} from '../../../../core/timelines/gestures';
import { mixOf } from '../../../../core/timelines/view/item-names';
import { itemsOf, type TimelineItem } from '../../../../core/timelines/view/items';
import { SPAWNS_MODEL, type Part } from '../../../../core/timelines/view/timeline';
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
import { stepStage } from './stages';

const ZOOM_STEP = 1.5;

/** Whether the timeline's model plays the stage, and does not only add it up. */
export const isPlayed = ({ shown }: TimelineEditor): boolean => shown.model !== SPAWNS_MODEL;

export const hasSpikes = ({ shown }: TimelineEditor): boolean =>
  Boolean(shown.tables.triggers && app.model(shown.model)?.inputs.triggers?.fields.isSpike);

const hasSelection = ({ selected }: TimelineEditor) => selected.length;
/** The timeline's rules and exports are about phases, and spawns that each have a time of their own. */
const isPlainList = ({ shown: { tables } }: TimelineEditor) => !tables.waves && !tables.rates;
const hasStages = ({ stages }: TimelineEditor) => stages.length > 1;
const triggersAmong = (items: TimelineItem[]) => items.filter(({ part }) => part === 'triggers');
const atPlayhead = (editor: TimelineEditor) =>
  editor.snapped(editor.playhead ?? editor.axis.start + editor.axis.length / 2);

export const removeSelected = async (editor: TimelineEditor) =>
  editor.commit(removeItems(editor.shown, editor.selected));

/** Pastes items at the playhead, or else just after the selection, or else at their original times. */
export async function paste(editor: TimelineEditor, text: string): Promise<void> {
  const last = editor.selected.at(-1);
  const at = editor.playhead !== null ? atPlayhead(editor) : last && last.time + (editor.snapStep || 5);
  return editor.commit(pasteItems(editor.saved!, text, at));
}

const duplicate = async (editor: TimelineEditor) =>
  editor.commit(duplicateItems(editor.saved!, editor.selected, Math.max(10, editor.snapStep)));

/** A new item brings the selected enemy, or else the stage's first. */
const adding = (part: Part, keys?: string) => ({
  keys,
  applies: ({ shown }: TimelineEditor) => shown.tables[part],
  async run(editor: TimelineEditor) {
    const { shown, selected } = editor;
    const [enemy] = [
      ...selected.flatMap((item) => mixOf(shown, item)),
      ...shown.enemies.filter(({ isUsed }) => isUsed),
      ...shown.enemies,
    ];
    const isSpawn = part === 'triggers' || part === 'bosses';
    return editor.commit(
      addAt(shown, atPlayhead(editor), { part, enemy: isSpawn ? enemy?.name : undefined }),
    );
  },
});

function toggleSpike(editor: TimelineEditor): void {
  const triggers = triggersAmong(editor.selected);
  editor.draft = { set: setField(triggers, 'isSpike', !triggers.every(({ values }) => values.isSpike)) };
  editor.commitDraft();
}

function selectNeighbour(editor: TimelineEditor, by: number): void {
  const items = itemsOf(editor.shown);
  const from = items.findIndex(editor.isSelected);
  const next = items.at(from < 0 && by < 0 ? -1 : (from + by) % items.length);
  editor.select(next ? [next] : []);
  if (next) editor.axis.reveal(next.time);
}

async function exportAs({ name, stage }: TimelineEditor, format: TimelineFormat): Promise<void> {
  const [folder] = await choosePaths({ kind: 'folder', title: t('timeline.exportTitle') });
  if (!folder) return;
  const request = { scenarios: [name], params: stage, format, folder, name: `${name}.timeline` };
  const written = await withConsent(({ overwrite }) => api.exportTimelines({ ...request, overwrite }));
  if (written) notify({ level: 'done', message: t('timeline.exported', { file: written.file }) });
}

async function addRules({ name, stage }: TimelineEditor): Promise<void> {
  const { rules } = await api.addTimelineRules({ scenario: name, params: stage, language: words.language });
  notify({ level: 'done', message: t('timeline.rulesAdded', { rules }) });
}

function togglePlay(editor: TimelineEditor): void {
  if (editor.playhead === null || editor.playhead >= editor.lengthSec) editor.playhead = 0;
  editor.isPlaying = !editor.isPlaying;
}

const copy = ({ shown, selected }: TimelineEditor) => writeClipboard(copyItems(shown, selected));

function tableItems({ shown }: TimelineEditor) {
  const read = new Set(Object.values(shown.tables).map(({ table }) => table));
  return (app.project?.tables ?? [])
    .filter(({ id }) => read.has(id))
    .map(({ id, name }) => ({
      label: t('timelineAction.openTable', { name }),
      run: () => openTab({ kind: 'tables', id }),
    }));
}

export const timelineActions = defineActions<
  TimelineEditor,
  Exclude<keyof typeof en.timelineAction, 'openTable'>
>((name) => t(`timelineAction.${name}`), {
  addWave: adding('waves', 'W'),
  addTrigger: adding('triggers', 'T'),
  addBoss: adding('bosses', 'B'),
  addRate: adding('rates', 'K'),
  addMixKey: adding('mixKeys'),
  addHpKey: adding('hpKeys'),
  addPhase: adding('phases', 'P'),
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
    applies: hasSpikes,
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
  play: { run: togglePlay, keys: 'Space', applies: isPlayed },
  stretch: { run: ({ shown, stage }) => showDialog(StretchForm, { timeline: shown, params: stage }) },
  previousStage: { run: (editor) => stepStage(editor, -1), keys: 'PageUp', applies: hasStages },
  nextStage: { run: (editor) => stepStage(editor, 1), keys: 'PageDown', applies: hasStages },
  openResults: { run: ({ id }) => openTab({ kind: 'scenarios', id }) },
  addRules: { run: addRules, applies: isPlainList },
  exportJson: { run: (editor) => exportAs(editor, 'json'), applies: isPlainList },
  exportModule: { run: (editor) => exportAs(editor, 'ts'), applies: isPlainList },
});

export const editMenu = (editor: TimelineEditor) =>
  timelineActions.groups(editor, [
    ['addWave', 'addTrigger', 'addBoss', 'addRate', 'addMixKey', 'addHpKey', 'addPhase'],
    ['cut', 'copy', 'paste', 'duplicate', 'remove'],
    ['toggleSpike'],
    ['selectAll', 'selectPrevious', 'selectNext'],
  ]);

export const timelineMenu = (editor: TimelineEditor) => [
  ...timelineActions.groups(editor, [
    ['stretch', 'addRules'],
    ['previousStage', 'nextStage'],
    ['zoomIn', 'zoomOut', 'zoomFit', 'play'],
  ]),
  [...tableItems(editor), timelineActions.item(editor, 'openResults')],
  timelineActions.items(editor, ['exportJson', 'exportModule']),
];
