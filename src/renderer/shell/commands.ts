// One list for the menus, the palette and the keyboard.
import { SHORTCUTS, type CommandName } from '../../core/commands';
import type { StudyKind } from '../../core/studies/study';
import { api } from '../backend/api';
import FileDiffDialog from '../diff/FileDiffDialog.svelte';
import { keysOf, showKeys } from '../kit/keys';
import type { MenuItem } from '../kit/Menu.svelte';
import { addModel, newModel } from '../models/actions';
import RuleForm from '../problems/RuleForm.svelte';
import { proposeChanges } from '../proposals/actions';
import { app } from '../state/app.svelte';
import { ask, dialogs } from '../state/dialogs.svelte';
import { attempt } from '../state/notices.svelte';
import { dock, frontScreen, openDock } from '../state/screen.svelte';
import { travel } from '../state/send';
import { openTab, VERSIONS_TAB } from '../state/tabs.svelte';
import { t } from '../state/words.svelte';
import { newStudy } from '../studies/actions';
import SyncDialog from '../sync/SyncDialog.svelte';
import NewTableForm from '../table/forms/NewTableForm.svelte';
import TargetForm from '../targets/TargetForm.svelte';
import NewTimelineForm from '../timeline/forms/NewTimelineForm.svelte';
import { mergeCopy, variantItems } from '../versions/actions';
import SaveForm from '../versions/SaveForm.svelte';
import VariantForm from '../versions/VariantForm.svelte';
import {
  exportTables,
  importTables,
  newProject,
  newScenario,
  openProject,
  saveCopy,
  writeBundle,
} from './actions';
import Palette from './Palette.svelte';

/** The grid's own input counts only while a cell is being edited. */
const isTyping = () =>
  document.activeElement?.matches(
    'textarea:not([data-idle]), input:not([type="range"], [type="checkbox"])',
  ) ?? false;

const undoOrRedo = (direction: 'undo' | 'redo') => () =>
  isTyping() ? document.execCommand(direction) : travel(direction);
const hasProject = () => app.project !== null;
const hasTables = () => Boolean(app.project?.tables.length);
const hasScenarios = () => Boolean(app.project?.scenarios.length);

const study = (kind: StudyKind) => ({ run: () => newStudy({ kind }), when: hasScenarios });

async function withScenario(add: typeof newModel) {
  const model = await add();
  if (model) await newScenario({ model });
}

const find = (everywhere: boolean) => () => {
  dock.findEverywhere = everywhere;
  openDock('find');
};

const COMMANDS: Record<CommandName, { run(): unknown; when?(): boolean }> = {
  newProject: { run: () => newProject() },
  openProject: { run: () => openProject() },
  openBundle: { run: () => openProject('folder') },
  saveCopy: { run: saveCopy, when: hasProject },
  closeProject: { run: () => api.closeProject(), when: hasProject },
  importFiles: { run: () => importTables() },
  importFolder: { run: () => importTables('folder') },
  exportTables: { run: () => exportTables(), when: hasTables },
  writeBundle: { run: writeBundle, when: hasProject },
  syncFiles: { run: () => ask(SyncDialog, {}), when: hasTables },
  compareFiles: { run: () => ask(FileDiffDialog, {}) },
  saveVersion: { run: () => ask(SaveForm, {}), when: hasProject },
  showVersions: { run: () => openTab(VERSIONS_TAB), when: hasProject },
  newVariant: { run: () => ask(VariantForm, {}), when: hasProject },
  mergeCopy: { run: mergeCopy, when: hasProject },
  newTable: { run: () => ask(NewTableForm, {}), when: hasProject },
  newTimeline: { run: () => ask(NewTimelineForm, {}), when: hasProject },
  newRule: { run: () => ask(RuleForm, {}), when: hasTables },
  find: { run: find(false), when: hasTables },
  findEverywhere: { run: find(true), when: hasTables },
  showProblems: { run: () => openDock('problems'), when: hasProject },
  showRules: { run: () => openDock('rules'), when: hasProject },
  showHistory: { run: () => openDock('history'), when: hasProject },
  newScenario: { run: () => newScenario(), when: hasProject },
  newModel: { run: () => withScenario(newModel), when: hasProject },
  addModel: { run: () => withScenario(addModel), when: hasProject },
  newTarget: { run: () => ask(TargetForm, {}), when: hasScenarios },
  newTune: study('tune'),
  newSweep: study('sweep'),
  newSensitivity: study('sensitivity'),
  newCompare: study('compare'),
  propose: { run: () => proposeChanges(), when: hasTables },
  showOverview: { run: () => openTab(null), when: hasProject },
  undo: { run: undoOrRedo('undo'), when: () => isTyping() || Boolean(app.project?.undo) },
  redo: { run: undoOrRedo('redo'), when: () => isTyping() || Boolean(app.project?.redo) },
  palette: {
    run: () =>
      ask(Palette, {
        actions: [
          ...allCommands(),
          ...(app.project ? variantItems(app.project).flat() : []),
          ...(frontScreen()?.actions() ?? []),
          ...appearance().flat(),
        ],
      }),
  },
};

function shortcutHint(name: CommandName): string | undefined {
  const keys = SHORTCUTS[name];
  return keys && showKeys(`Ctrl+${keys}`);
}

export function command(name: CommandName): MenuItem {
  const { run, when } = COMMANDS[name];
  return { label: t(`command.${name}`), hint: shortcutHint(name), disabled: when?.() === false, run };
}

const allCommands = () =>
  (Object.keys(COMMANDS) as CommandName[]).filter((name) => name !== 'palette').map(command);

export function appearance(): MenuItem[][] {
  const { language = 'system', theme = 'system' } = app.info?.preferences ?? {};
  const tick = (isChosen: boolean) => (isChosen ? '✓' : undefined);
  return [
    (['system', 'en', 'ko'] as const).map((option) => ({
      label: t(`language.${option}`),
      hint: tick(option === language),
      run: () => api.savePreferences({ language: option }),
    })),
    (['system', 'light', 'dark'] as const).map((option) => ({
      label: t(`theme.${option}`),
      hint: tick(option === theme),
      run: () => api.savePreferences({ theme: option }),
    })),
  ];
}

export function runCommand(name: CommandName): void {
  const { disabled, run } = command(name);
  const isForText = (name === 'undo' || name === 'redo') && isTyping();
  if (!disabled && (isForText || dialogs.open.length === 0)) void attempt(async () => run());
}

/** Excel's. */
const OTHER_SHORTCUTS: Record<string, CommandName> = { Y: 'redo', H: 'find' };

export function onShortcut(event: KeyboardEvent): void {
  const keys = /^Ctrl\+(.*)/.exec(keysOf(event))?.[1] ?? '';
  const name =
    OTHER_SHORTCUTS[keys] ??
    (Object.keys(SHORTCUTS) as CommandName[]).find((known) => SHORTCUTS[known] === keys);
  if (!name || ((name === 'undo' || name === 'redo') && isTyping())) return;
  event.preventDefault();
  runCommand(name);
}
