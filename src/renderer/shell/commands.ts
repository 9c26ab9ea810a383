// Defines what each command of the menus, the palette and the keyboard does.
import { SHORTCUTS, type CommandName } from '../../core/base/commands';
import type { StudyKind } from '../../core/project/study';
import { api } from '../backend/api';
import FileDiffDialog from '../features/diff/FileDiffDialog.svelte';
import { exportTables } from '../features/export/actions';
import { addModel, newModel } from '../features/models/actions';
import RuleForm from '../features/problems/RuleForm.svelte';
import { newStudy } from '../features/studies/actions';
import { proposeChanges } from '../features/proposals/actions';
import SyncDialog from '../features/sync/SyncDialog.svelte';
import NewTableForm from '../features/table/forms/NewTableForm.svelte';
import TargetForm from '../features/targets/TargetForm.svelte';
import { newTimeline } from '../features/timeline/setup/open';
import { mergeCopy, variantItems } from '../features/versions/actions';
import SaveForm from '../features/versions/SaveForm.svelte';
import VariantForm from '../features/versions/VariantForm.svelte';
import { undoOrRedo } from '../features/undo/actions';
import { app } from '../state/app.svelte';
import { appearanceMenu, commandItem, isTyping, runCommand, type Commands } from '../state/commands';
import { showDialog } from '../state/dialogs.svelte';
import { keysOf } from '../state/keys';
import { activeScreen, openDock, openFind } from '../state/screen.svelte';
import { openTab, VERSIONS_TAB } from '../state/tabs.svelte';
import {
  importTables,
  newProject,
  newScenario,
  openGameFolder,
  openProject,
  saveCopy,
  writeBundle,
} from './actions';
import Palette from './Palette.svelte';

const undoCommand = (direction: 'undo' | 'redo') => () =>
  isTyping() ? document.execCommand(direction) : undoOrRedo(direction);
const hasProject = () => app.project !== null;
const hasTables = () => Boolean(app.project?.tables.length);

const study = (kind: StudyKind) => ({ run: () => newStudy({ kind }), when: hasTables });

async function withScenario(add: typeof newModel) {
  const model = await add();
  if (model) await newScenario({ model });
}

export const COMMANDS: Commands = {
  openGameFolder: { run: () => openGameFolder() },
  newProject: { run: () => newProject() },
  openProject: { run: () => openProject() },
  openBundle: { run: () => openProject('folder') },
  saveCopy: { run: saveCopy, when: hasProject },
  closeProject: { run: () => api.closeProject(), when: hasProject },
  importFiles: { run: () => importTables() },
  importFolder: { run: () => importTables('folder') },
  exportTables: { run: () => exportTables(), when: hasTables },
  writeBundle: { run: writeBundle, when: hasProject },
  syncFiles: { run: () => showDialog(SyncDialog, {}), when: hasTables },
  compareFiles: { run: () => showDialog(FileDiffDialog, {}) },
  saveVersion: { run: () => showDialog(SaveForm, {}), when: hasProject },
  showVersions: { run: () => openTab(VERSIONS_TAB), when: hasProject },
  newVariant: { run: () => showDialog(VariantForm, {}), when: hasProject },
  mergeCopy: { run: mergeCopy, when: hasProject },
  newTable: { run: () => showDialog(NewTableForm, {}), when: hasProject },
  newTimeline: { run: newTimeline, when: hasProject },
  newRule: { run: () => showDialog(RuleForm, {}), when: hasTables },
  find: { run: () => openFind(false), when: hasTables },
  findEverywhere: { run: () => openFind(true), when: hasTables },
  showProblems: { run: () => openDock('problems'), when: hasProject },
  showRules: { run: () => openDock('rules'), when: hasProject },
  showHistory: { run: () => openDock('history'), when: hasProject },
  newScenario: { run: () => newScenario(), when: hasProject },
  newModel: { run: () => withScenario(newModel), when: hasProject },
  addModel: { run: () => withScenario(addModel), when: hasProject },
  newTarget: { run: () => showDialog(TargetForm, {}), when: hasTables },
  newTune: study('tune'),
  newSweep: study('sweep'),
  newSensitivity: study('sensitivity'),
  newCompare: study('compare'),
  propose: { run: () => proposeChanges(), when: hasTables },
  showOverview: { run: () => openTab(null), when: hasProject },
  undo: { run: undoCommand('undo'), when: () => isTyping() || Boolean(app.project?.undo) },
  redo: { run: undoCommand('redo'), when: () => isTyping() || Boolean(app.project?.redo) },
  palette: {
    run: () =>
      showDialog(Palette, {
        actions: [
          ...allCommands(),
          ...(app.project ? variantItems(app.project).flat() : []),
          ...(activeScreen()?.actions() ?? []),
          ...appearanceMenu().flat(),
        ],
      }),
  },
};

const allCommands = () =>
  (Object.keys(COMMANDS) as CommandName[]).filter((name) => name !== 'palette').map(commandItem);

/** Extra shortcuts that Excel users expect. */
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
