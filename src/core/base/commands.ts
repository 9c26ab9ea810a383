// What the screens can be told to do, shared with the desktop app's menus.
import type { en } from '../../locales/en';

export type CommandName = keyof typeof en.command;

/** The key that runs each command together with Ctrl, or with ⌘ on a Mac. */
export const SHORTCUTS: Partial<Record<CommandName, string>> = {
  openGameFolder: 'Shift+O',
  openProject: 'O',
  importFiles: 'I',
  exportTables: 'E',
  saveVersion: 'S',
  undo: 'Z',
  redo: 'Shift+Z',
  find: 'F',
  findEverywhere: 'Shift+F',
  palette: 'K',
};

export const PROJECT_MENU: CommandName[][] = [
  ['openGameFolder', 'newProject', 'openProject', 'openBundle'],
  ['importFiles', 'importFolder', 'exportTables', 'syncFiles'],
  ['saveVersion', 'showVersions', 'mergeCopy', 'compareFiles'],
  ['saveCopy', 'writeBundle', 'closeProject'],
];
