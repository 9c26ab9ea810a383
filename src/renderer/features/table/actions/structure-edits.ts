// The edits that add, move and delete rows, columns and tables. They also keep the selection on the right cells.
import { refuse, type Problem } from '../../../../core/base/problems';
import type { PlacedRow } from '../../../../core/project/pages';
import { keysIn } from '../../../../core/usages/usages';
import { api } from '../../../backend/api';
import { tryEdit } from '../../../kit/edits';
import { app } from '../../../state/app.svelte';
import { openTab, revealCell } from '../../../state/tabs.svelte';
import { isPlaceholder, placeholderColumn, placeholderRow } from '../state/change-queue.svelte';
import type { TableEditor } from '../state/editor.svelte';
import { heightOf, type Range } from '../state/geometry';
import { isNumbered } from '../state/headings';

const linesIn = (ranges: Range[]) =>
  new Set(
    ranges
      .flatMap((range) => Array.from({ length: heightOf(range) }, (_, at) => range.top + at))
      .sort((a, b) => a - b),
  );

/** Unlike `filter`, this keeps the holes of rows that are not loaded. */
const without = <Item>(items: Item[], lines: Set<number>) => [...items].filter((_, at) => !lines.has(at));

const withInserted = <Item>(items: Item[], at: number, added: Item[]) =>
  items.slice(0, at).concat(added, items.slice(at));

/** Adds rows at `line`, and moves the cursor there. */
async function addAt(
  editor: TableEditor,
  line: number,
  added: PlacedRow[],
  add: () => Promise<{ warnings: Problem[] }>,
): Promise<void> {
  const { rows } = editor;
  const done = rows.queue.change(
    (shown) => ({ rows: withInserted(shown.rows, line, added) }),
    () => {
      rows.addingAt = line;
      return tryEdit(editor, add).finally(() => (rows.addingAt = undefined));
    },
  );
  const typedFirst = editor.layout.columns.find(
    ({ column }) => column.role !== 'ancestor' && !isNumbered(column),
  );
  editor.goTo({ row: line, column: typedFirst?.index ?? 0 });
  await done;
}

/** Inserts as many empty rows as are selected. */
export function addRows(editor: TableEditor, where: 'before' | 'after'): Promise<void> {
  const { rows, selection, id: table } = editor;
  const { last, isColumns } = selection;
  const edge = where === 'before' ? last.top : last.bottom;
  const line = edge + Number(where === 'after' && !editor.isOnBlankLine);
  const count = isColumns ? 1 : heightOf(last);
  const added = Array.from({ length: count }, (_, at) => placeholderRow(line + at));
  return addAt(editor, line, added, async () => {
    const [beside] = await rows.read(edge, edge);
    return api.addRows({ table, count, ...(beside && { [where]: beside.row.id }) });
  });
}

export function duplicateRows(editor: TableEditor): Promise<void> {
  const { rows, selection, table } = editor;
  const { ranges } = selection;
  const lines = [...linesIn(ranges)];
  const line = lines.at(-1)! + 1;
  const copies = lines.map((from, at) => {
    const [row, cells] = [rows.drawnAt(from)?.row, [] as string[]];
    // A copy gets a key of its own, which is not known yet.
    for (const column of table.columns)
      if (row && !table.key.includes(column.id)) cells[column.id] = rows.text(row, column);
    return placeholderRow(line + at, cells);
  });
  return addAt(editor, line, copies, async () =>
    api.duplicateRows({ table: editor.id, rows: await editor.rowsIn(ranges) }),
  );
}

export async function deleteRows(editor: TableEditor): Promise<void> {
  const { ranges, last } = editor.selection;
  const done = editor.rows.queue.change(
    (shown) => ({ rows: without(shown.rows, linesIn(ranges)) }),
    () =>
      tryEdit(editor, async (consent) =>
        api.deleteRows({ table: editor.id, rows: await editor.rowsIn(ranges), ...consent }),
      ),
  );
  editor.goTo({ row: last.top, column: last.left });
  await done;
}

/** Moves the selected rows before the row at `to`. The selection moves at once, so a repeat moves the same rows. */
export async function moveRows(editor: TableEditor, to: number): Promise<void> {
  if (!editor.rows.isInTableOrder) refuse('moveWhileSorted');
  const { selection } = editor;
  const { last, ranges, isRows } = selection;
  const lines = linesIn(ranges);
  const place = Math.min(Math.max(0, to), editor.rows.count);
  const select = (top: number, bottom: number) =>
    isRows ? selection.selectRows(top, bottom) : selection.selectRange({ ...last, top, bottom });

  const top = place - [...lines].filter((line) => line < place).length;
  const done = editor.rows.queue.change(
    ({ rows }) => ({
      rows: withInserted(
        without(rows, lines),
        top,
        [...lines].map((line) => rows[line]),
      ),
    }),
    () =>
      tryEdit(editor, async () =>
        api.moveRows({ table: editor.id, rows: await editor.rowsIn(ranges), to: place }),
      ),
  );
  select(top, top + lines.size - 1);
  editor.grid?.reveal({ row: top });
  if (!(await done)) select(last.top, last.bottom);
}

/** Moves the selected columns before the column that is shown at `to`. */
export async function moveColumns(editor: TableEditor, to: number): Promise<void> {
  const { layout, selection, selectedColumns: moved, idOf } = editor;
  const { last, isColumns } = selection;
  const before = layout.columns[Math.max(0, to)]?.column;
  if (before && moved.includes(before)) return;
  const select = (left: number, right: number) =>
    isColumns ? selection.selectColumns(left, right) : selection.selectRange({ ...last, left, right });

  const done = editor.rows.queue.change(
    ({ columns }) => {
      const others = columns.filter((column) => !moved.includes(column));
      return { columns: withInserted(others, before ? others.indexOf(before) : others.length, moved) };
    },
    () =>
      tryEdit(editor, () =>
        api.moveColumns({ table: editor.id, columns: moved.map(idOf), before: before && idOf(before) }),
      ),
  );
  const left = layout.columns.findIndex(({ column }) => column === moved[0]);
  select(left, left + moved.length - 1);
  editor.grid?.reveal({ column: left });
  if (!(await done)) select(last.left, last.right);
}

export async function duplicateColumn(editor: TableEditor): Promise<void> {
  const { queue } = editor.rows;
  // A column can have only one placeholder at a time.
  if (queue.outcome?.columns.some(isPlaceholder)) await queue.idle();
  const [original, { cursor }] = [editor.column!, editor.selection];
  const copy = placeholderColumn(original);
  delete queue.madeColumns[copy.id];
  const done = queue.change(
    ({ columns }) => ({ columns: withInserted(columns, columns.indexOf(original) + 1, [copy]) }),
    async () => {
      const made = await tryEdit(editor, () =>
        api.duplicateColumn({ table: editor.id, column: original.id }),
      );
      if (made) queue.madeColumns[copy.id] = made.column;
      return made;
    },
  );
  editor.goTo({ ...cursor, column: cursor.column + 1 });
  await done;
}

export async function deleteColumns(editor: TableEditor): Promise<void> {
  const [deleted, { cursor, last }] = [editor.selectedColumns, editor.selection];
  const done = editor.rows.queue.change(
    ({ columns }) =>
      deleted.length < columns.length
        ? { columns: columns.filter((column) => !deleted.includes(column)) }
        : {},
    () =>
      tryEdit(editor, (consent) =>
        api.deleteColumns({ table: editor.id, columns: deleted.map(editor.idOf), ...consent }),
      ),
  );
  editor.goTo({ row: cursor.row, column: last.left });
  await done;
}

export function lockColumns(editor: TableEditor, locked: boolean) {
  const columns = editor.selectedColumns.map(editor.idOf);
  return tryEdit(editor, () => api.lockColumns({ table: editor.id, columns, locked }));
}

export async function duplicateTable(table: number): Promise<void> {
  const made = await tryEdit(undefined, () => api.duplicateTable({ table }));
  if (made) openTab({ kind: 'tables', id: made.table });
}

export async function goToReferenced({ column, text }: TableEditor): Promise<void> {
  const table = app.project?.tables.find(({ name }) => name === column?.references);
  if (!table || !column || !text) return;
  const { choices } = await api.rowChoices({ table: table.name, keys: keysIn(text, column).slice(0, 1) });
  const { row } = choices[0] ?? refuse('danglingReference', { text, table: table.name });
  revealCell({ table: table.id, row: row!, column: table.key[0]! });
}
