// The edits that add, move and delete rows, columns and tables. They also keep the selection on the right cells.
import { refuse, type Problem } from '../../../../core/base/problems';
import { keysIn } from '../../../../core/usages/usages';
import { api } from '../../../backend/api';
import { tryEdit } from '../../../kit/edits';
import { app } from '../../../state/app.svelte';
import { openTab, revealCell } from '../../../state/tabs.svelte';
import type { TableEditor } from '../state/editor.svelte';
import { heightOf } from '../state/geometry';
import { isNumbered } from '../state/headings';

/** The ids of the columns being moved. The selection follows them a moment later, and cannot be trusted until then. */
const movingColumns = new WeakMap<TableEditor, number[]>();
const columnIds = (editor: TableEditor) =>
  movingColumns.get(editor) ?? editor.selectedColumns.map(({ id }) => id);

/** Adds rows at `line`. The cursor moves there at once, and anything typed waits until the rows exist. */
async function addAt(
  editor: TableEditor,
  line: number,
  add: () => Promise<{ warnings: Problem[] }>,
): Promise<void> {
  const { rows } = editor;
  const done = rows.enqueue(async () => {
    rows.addingAt = line;
    await tryEdit(editor, add);
    rows.addingAt = undefined;
  });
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
  return addAt(editor, edge + Number(where === 'after' && !editor.isOnBlankLine), async () => {
    const [beside] = await rows.read(edge, edge);
    return api.addRows({
      table,
      count: isColumns ? 1 : heightOf(last),
      ...(beside && { [where]: beside.row.id }),
    });
  });
}

export function duplicateRows(editor: TableEditor): Promise<void> {
  const [rows, line] = [
    editor.selectedRows(),
    Math.max(...editor.selection.ranges.map(({ bottom }) => bottom)) + 1,
  ];
  return addAt(editor, line, async () => api.duplicateRows({ table: editor.id, rows: await rows }));
}

export async function deleteRows(editor: TableEditor): Promise<void> {
  const [rows, { top, left }] = [editor.selectedRows(), editor.selection.last];
  const done = editor.rows.enqueue(() =>
    tryEdit(editor, async (consent) => api.deleteRows({ table: editor.id, rows: await rows, ...consent })),
  );
  editor.goTo({ row: top, column: left });
  await done;
}

/** Moves the selected rows before the row at `to`. The selection moves at once, so a repeat moves the same rows. */
export async function moveRows(editor: TableEditor, to: number): Promise<void> {
  if (!editor.rows.isInTableOrder) refuse('moveWhileSorted');
  const { selection } = editor;
  const [rows, { last, ranges, isRows }] = [editor.selectedRows(), selection];
  const lines = new Set(
    ranges.flatMap((range) => Array.from({ length: heightOf(range) }, (_, at) => range.top + at)),
  );
  const place = Math.min(Math.max(0, to), editor.rows.count);
  const select = (top: number, bottom: number) =>
    isRows ? selection.selectRows(top, bottom) : selection.selectRange({ ...last, top, bottom });

  const done = editor.rows.enqueue(() =>
    tryEdit(editor, async () => api.moveRows({ table: editor.id, rows: await rows, to: place })),
  );
  const top = place - [...lines].filter((line) => line < place).length;
  select(top, top + lines.size - 1);
  editor.grid?.reveal({ row: top });
  if (!(await done)) select(last.top, last.bottom);
}

/** Moves the selected columns before the column that is shown at `to`. */
export async function moveColumns(editor: TableEditor, to: number): Promise<void> {
  const { layout, selection } = editor;
  const [columns, { last, isColumns }] = [columnIds(editor), selection];
  const before = layout.columns[Math.max(0, to)]?.column.id;
  movingColumns.set(editor, columns);
  const moved = await tryEdit(editor, () => api.moveColumns({ table: editor.id, columns, before }));
  movingColumns.delete(editor);
  // The user may have selected something else meanwhile.
  if (!moved || selection.last.left !== last.left || selection.last.right !== last.right) return;
  const left = layout.columns.findIndex(({ column }) => column.id === columns[0]);
  // The moved columns may have been deleted or hidden since.
  if (left < 0) return;
  const right = left + columns.length - 1;
  if (isColumns) selection.selectColumns(left, right);
  else selection.selectRange({ ...selection.last, left, right });
  editor.grid?.reveal({ column: left });
}

export async function duplicateColumn(editor: TableEditor): Promise<void> {
  const made = await tryEdit(editor, () =>
    api.duplicateColumn({ table: editor.id, column: editor.column!.id }),
  );
  if (made) await editor.show({ column: made.column });
}

export async function deleteColumns(editor: TableEditor): Promise<void> {
  const [columns, { cursor, last }] = [columnIds(editor), editor.selection];
  if (await tryEdit(editor, (consent) => api.deleteColumns({ table: editor.id, columns, ...consent })))
    editor.goTo({ row: cursor.row, column: last.left });
}

export function lockColumns(editor: TableEditor, locked: boolean) {
  return tryEdit(editor, () => api.lockColumns({ table: editor.id, columns: columnIds(editor), locked }));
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
