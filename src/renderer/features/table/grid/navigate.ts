// Moves the cursor and the selection with the same keys as Excel.
import { stepsToEdge } from '../../../../core/tables/edges';
import { api } from '../../../backend/api';
import { tryOrNotify } from '../../../state/notices.svelte';
import type { TableEditor } from '../state/editor.svelte';
import type { Position } from '../state/geometry';

const ARROWS: Record<string, [axis: keyof Position, by: 1 | -1]> = {
  ArrowUp: ['row', -1],
  ArrowDown: ['row', 1],
  ArrowLeft: ['column', -1],
  ArrowRight: ['column', 1],
};

async function edgeFrom(
  editor: TableEditor,
  from: Position,
  axis: keyof Position,
  by: 1 | -1,
): Promise<number> {
  const { rows, layout } = editor;
  if (axis === 'row' && rows.queue.outcome) {
    // The project does not have these rows yet. One that is not loaded counts as filled.
    const { column } = layout.columns[from.column]!;
    const filled = Array.from(
      rows.queue.outcome.rows,
      (placed) => !placed || rows.text(placed.row, column) !== '',
    );
    return (
      from.row + by * stepsToEdge(by > 0 ? filled.slice(from.row) : filled.slice(0, from.row + 1).reverse())
    );
  }
  if (axis === 'row') {
    const line = by > 0 ? rows.between(from.row, rows.count - 1) : rows.between(0, from.row);
    const column = layout.columns[from.column]!.column.id;
    return from.row + by * (await api.findEdge({ table: editor.id, column, rows: line, backwards: by < 0 }));
  }
  const row = rows.drawnAt(from.row)?.row;
  const filled = layout.columns.map(({ column }) => row !== undefined && rows.text(row, column) !== '');
  return (
    from.column +
    by * stepsToEdge(by > 0 ? filled.slice(from.column) : filled.slice(0, from.column + 1).reverse())
  );
}

/** Ctrl+arrow has to ask the backend where the data ends. Keys that are pressed meanwhile wait on this promise. */
let jumping: Promise<unknown> | null = null;

function afterJumps(work: () => Promise<unknown> | undefined): void {
  const started = jumping ? jumping.then(work) : work();
  if (!started) return;
  const current = (jumping = tryOrNotify(() => started).finally(
    () => jumping === current && (jumping = null),
  ));
}

/** Handles keys that move or select, and returns whether these were such keys. */
export function navigate(editor: TableEditor, keys: string): boolean {
  const { selection, grid } = editor;
  const [, ctrl, shift, key = ''] = /^(Ctrl\+)?(Shift\+)?(\w+)$/.exec(keys) ?? [];
  const origin = () => (shift ? selection.extent : selection.cursor);
  const go = (to: Partial<Position>): undefined => {
    if (!shift) return void editor.goTo({ ...selection.cursor, ...to });
    selection.extendTo(to);
    grid?.reveal(
      Object.fromEntries(Object.keys(to).map((axis) => [axis, selection.extent[axis as keyof Position]])),
    );
  };
  const { top, left, bottom, right } = selection.last;
  if (ARROWS[key]) {
    const [axis, by] = ARROWS[key];
    afterJumps(() =>
      ctrl
        ? edgeFrom(editor, origin(), axis, by).then((edge) => go({ [axis]: edge }))
        : go({ [axis]: origin()[axis] + by }),
    );
  } else if (key === 'Home' || key === 'End') {
    const edge = key === 'Home' ? 0 : Number.MAX_SAFE_INTEGER;
    afterJumps(() => go(ctrl ? { row: edge, column: edge } : { column: edge }));
  } else if ((key === 'PageUp' || key === 'PageDown') && !ctrl)
    afterJumps(() => go({ row: origin().row + (key === 'PageUp' ? -1 : 1) * (grid?.pageRows() ?? 1) }));
  else if (keys === 'Ctrl+A' || keys === 'Ctrl+Shift+Space') selection.selectAll();
  else if (keys === 'Shift+Space') selection.selectRows(top, bottom);
  else if (keys === 'Ctrl+Space') selection.selectColumns(left, right, false, selection.cursor.row);
  else return false;
  return true;
}
