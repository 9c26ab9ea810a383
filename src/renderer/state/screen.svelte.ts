// Tracks the active screen, which offers its actions to the rest of the window, and the dock pane that is open.
import type { Selection } from '../../core/project/areas';
import type { TableShape } from '../../core/tables/table';
import type { MenuItem } from './commands';
import { dialogs } from './dialogs.svelte';

export const DOCK_PANES = ['problems', 'rules', 'find', 'history'] as const;
export type DockPane = (typeof DOCK_PANES)[number];

interface ActiveScreen {
  /** Returns the screen's actions for the command palette. */
  actions(): MenuItem[];
  selection?(): Selection;
  focus?(): void;
  /** Whether the screen shows rows of this table beside its own, as a form shows its children. */
  showsTable?(table: TableShape): boolean;
}

let active = $state.raw<ActiveScreen>();

/** `openCount` rises on each request for a pane, so that a pane which is already open can take the focus again. */
export const dock = $state({
  pane: null as DockPane | null,
  openCount: 0,
  findEverywhere: false,
  findText: '',
});

export function openDock(pane: DockPane): void {
  dock.pane = pane;
  dock.openCount++;
}

/** Without a text, the last search is shown again. */
export function openFind(everywhere: boolean, text = dock.findText): void {
  dock.findEverywhere = everywhere;
  dock.findText = text;
  openDock('find');
}

export const activeScreen = (): ActiveScreen | undefined => active;

/** Makes `screen` the active screen for as long as the calling component is mounted. */
export function registerActiveScreen(screen: ActiveScreen): void {
  $effect(() => {
    active = screen;
    return () => void (active === screen && (active = undefined));
  });
  // When the last dialog closes, the screen gets the focus back, unless it has returned to an input.
  $effect(() => {
    if (dialogs.open.length > 0)
      return () =>
        void setTimeout(
          () => dialogs.open.length > 0 || document.activeElement?.matches('input') || active?.focus?.(),
        );
  });
}
