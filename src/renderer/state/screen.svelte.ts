// What the screen in front offers to the rest of the window, and which pane is open under it.
import type { Selection } from '../../core/project/areas';
import type { MenuItem } from './commands';
import { dialogs } from './dialogs.svelte';

export const DOCK_PANES = ['problems', 'rules', 'find', 'history'] as const;
export type DockPane = (typeof DOCK_PANES)[number];

export interface ActiveScreen {
  /** For the palette. */
  actions(): MenuItem[];
  selection?(): Selection;
  focus?(): void;
}

let active = $state.raw<ActiveScreen>();

/** `summons` rises each time a pane is asked for, so that one that is open already can take the focus. */
export const dock = $state({ pane: null as DockPane | null, openCount: 0, findEverywhere: false });

export function openDock(pane: DockPane): void {
  dock.pane = pane;
  dock.openCount++;
}

export const activeScreen = (): ActiveScreen | undefined => active;

/** For as long as the calling component lasts. */
export function registerActiveScreen(screen: ActiveScreen): void {
  $effect(() => {
    active = screen;
    return () => void (active === screen && (active = undefined));
  });
  // After a dialog the keys are the screen's again, unless the focus has gone back to a field.
  $effect(() => {
    if (dialogs.open.length > 0)
      return () =>
        void setTimeout(
          () => dialogs.open.length > 0 || document.activeElement?.matches('input') || active?.focus?.(),
        );
  });
}
