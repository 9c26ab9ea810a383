import type { CellRef } from '../../core/base/cell-ref';

export const TAB_KINDS = ['tables', 'timelines', 'scenarios', 'studies', 'proposals'] as const;

export interface Tab {
  kind: (typeof TAB_KINDS)[number] | 'versions';
  id: number;
}

/** A place to go to in a table. The row and the column are optional. */
type Destination = Pick<CellRef, 'table'> & Partial<CellRef> & { keepsFocus?: boolean };

/** The overview shows when `active` is null. Setting `reveal` asks a table's grid to move to that cell. */
export const tabs = $state({
  open: [] as Tab[],
  active: null as Tab | null,
  reveal: null as Destination | null,
});

export const sameTab = (a: Tab | null, b: Tab | null): boolean => a?.kind === b?.kind && a?.id === b?.id;

export const VERSIONS_TAB: Tab = { kind: 'versions', id: 0 };

export function openTab(tab: Tab | null): void {
  if (tab && !tabs.open.some((other) => sameTab(other, tab))) tabs.open.push(tab);
  tabs.active = tab;
}

export function closeTab(tab: Tab): void {
  const index = tabs.open.findIndex((other) => sameTab(other, tab));
  tabs.open.splice(index, 1);
  if (sameTab(tabs.active, tab)) tabs.active = tabs.open[Math.min(index, tabs.open.length - 1)] ?? null;
}

export function replaceTab(old: Tab, tab: Tab): void {
  tabs.open = tabs.open.map((other) => (sameTab(other, old) ? tab : other));
  if (sameTab(tabs.active, old)) tabs.active = tab;
}

export function revealCell(cell: Destination): void {
  openTab({ kind: 'tables', id: cell.table });
  tabs.reveal = cell;
}
