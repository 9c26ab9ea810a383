// The project's tables that seem to hold waves. They are looked for only when a screen asks, and once for each layout.
import { tablesUnder } from '../../../../core/timelines/reading/sentence';
import { api } from '../../../backend/api';
import { app, type TableInfo } from '../../../state/app.svelte';
import { tryOrNotify } from '../../../state/notices.svelte';

let asked: string | undefined;
let found = $state.raw<{ layout: string; names: string[] }>();

/** The likeliest first. It is undefined until they have been found. */
export function likelyTables(): TableInfo[] | undefined {
  const { file, tables } = app.project!;
  const layout = JSON.stringify([
    file,
    tables.map(({ name, columns, rows }) => [name, rows > 0, columns.map((column) => column.name)]),
  ]);
  if (asked !== layout) {
    asked = layout;
    void tryOrNotify(() => api.findSpawnTables({})).then((answer = []) => {
      if (asked === layout) found = { layout, names: answer.map(({ table }) => table) };
    });
  }
  return found?.layout === layout
    ? found.names.flatMap((name) => tables.filter((table) => table.name === name))
    : undefined;
}

/** Whether a table is one of those, or is nested with one. */
export function seemsToHoldWaves(table: TableInfo): boolean {
  const family = (top: TableInfo) => [
    top,
    ...tablesUnder(app.project!.tables, top).map((below) => below.table),
  ];
  return (likelyTables() ?? []).some(
    (likely) =>
      family(likely).some(({ id }) => id === table.id) || family(table).some(({ id }) => id === likely.id),
  );
}
