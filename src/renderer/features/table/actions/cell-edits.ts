// The edits that change the content of cells: typing, clearing, pasting and filling.
import { problem, refuse } from '../../../../core/base/problems';
import { isNumberSetting, isAdjustment } from '../../../../core/edits/adjust';
import { readBlock, writeBlock } from '../../../../core/tables/clipboard-text';
import type { Column, Row } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import { readClipboard, writeClipboard } from '../../../kit/clipboard';
import { tryEdit } from '../../../kit/edits';
import { showDialog } from '../../../state/dialogs.svelte';
import { tryOrNotify, notify } from '../../../state/notices.svelte';
import { t } from '../../../state/words.svelte';
import ColumnForm from '../forms/ColumnForm.svelte';
import { isPlaceholder, placeholderRow } from '../state/change-queue.svelte';
import type { TableEditor } from '../state/editor.svelte';
import { heightOf, widthOf, type Range } from '../state/geometry';

async function storeCell(editor: TableEditor, row: Row, column: Column, text: string): Promise<boolean> {
  const edits = [{ table: editor.id, row: row.id, column: editor.idOf(column), text }];
  const done = await tryEdit(editor, async (consent) => {
    const { warnings } = await api.editCells({ edits, ...consent });
    // A wrong type needs no notice, because the cell is in view and is marked as invalid.
    return { warnings: warnings.filter(({ code }) => code !== 'wrongType') };
  });
  return done !== undefined;
}

/** Edits one cell, and returns whether the project took the text. The grid shows it at once, without waiting. */
export function setCell(editor: TableEditor, row: Row, column: Column, text: string): Promise<boolean> {
  const edit = editor.rows.queue.inTurn(() => storeCell(editor, row, column, text));
  return editor.rows.showWhile([{ row, column, text }], edit);
}

/** Writes a block over the ranges, repeating it to fill them. Rows are added for the part that lies below the last one. */
function putBlock(editor: TableEditor, ranges: Range[], block: string[][]) {
  const { rows, id: table } = editor;
  const extraRows = Math.max(0, ranges.at(-1)!.bottom + 1 - rows.count);
  const paste = (selected: TableEditor['selected']) =>
    tryEdit(editor, (consent) => api.pasteCells({ ...selected, block, extraRows, ...consent }));
  const columns = editor.columnsIn(ranges[0]!);
  const added = Array.from({ length: extraRows }, (_, at) => placeholderRow(rows.count + at));
  const edit =
    extraRows === 0
      ? editor.aim(ranges)(paste)
      : rows.queue.change(
          (shown) => ({ rows: shown.rows.concat(added) }),
          () => paste({ table, areas: [editor.areaOf(ranges[0]!, columns)] }),
        );
  return rows.showWhile(drawnCells(editor, ranges, block), edit);
}

/** The loaded cells of the ranges, each with its text from a block that is repeated to fill them. */
function drawnCells(editor: TableEditor, ranges: Range[], block: string[][]) {
  return ranges.flatMap((range) => {
    const columns = editor.columnsIn(range);
    return Array.from({ length: heightOf(range) }, (_, down) => down).flatMap((down) => {
      const [row, texts] = [editor.rows.drawnAt(range.top + down)?.row, block[down % block.length]!];
      return row ? columns.map((column, at) => ({ row, column, text: texts[at % texts.length]! })) : [];
    });
  });
}

const isNewFormula = (column: Column, text: string) => column.formula !== undefined && text.startsWith('=');
const editFormula = (editor: TableEditor, column: Column, text: string) =>
  showDialog(ColumnForm, { editor, column, formula: text.slice(1).trim() });

/** Takes text that was typed for one cell outside the grid, as the grid would. Returns false if it was refused. */
export async function typeInCell(
  editor: TableEditor,
  row: Row,
  column: Column,
  text: string,
): Promise<boolean> {
  if (isNewFormula(column, text)) return editFormula(editor, column, text).then(() => true);
  const selected = { table: editor.id, areas: [{ rows: [row.id], columns: [column.id] }] };
  const replaced = editor.rows.text(row, column);
  return (editor.hasNumbers(column) || isNumberSetting(column, replaced)) && isAdjustment(text, replaced)
    ? editor.rows.queue.inTurn(() => adjust(editor, text, selected, column))
    : setCell(editor, row, column, text);
}

export type CommitTyping = (text: string, intoAll?: boolean) => { isArithmetic: boolean };

/**
 * Captures the selection when editing starts. The returned function saves the text there, even if the cursor has
 * moved.
 */
export function beginTyping(editor: TableEditor): CommitTyping {
  const { selection, rows } = editor;
  const { isSingle, ranges, cursor } = selection;
  const [column, shown] = [editor.column!, cursor.row];
  const [onSelected, guarded] = [editor.aim(), rows.queue.guard()];
  const isOnBlankLine = shown >= rows.count;
  const row = isOnBlankLine ? undefined : rows.drawnAt(shown)?.row;
  /** A row that is not loaded, or is still being added, is found by its position. */
  const setLine = async (text: string) => {
    const [placed] = await rows.read(shown, shown);
    return placed && storeCell(editor, placed.row, column, text);
  };
  const replaced = editor.text ?? '';
  return (text, intoAll = false) => {
    const isArithmetic =
      (editor.hasNumbers(column) || isNumberSetting(column, replaced)) &&
      !isOnBlankLine &&
      isAdjustment(text, isSingle || intoAll ? replaced : undefined);
    if (isNewFormula(column, text)) void editFormula(editor, column, text);
    else if (isArithmetic) void onSelected((selected) => adjust(editor, text, selected, column));
    else if (intoAll && !isSingle) void guarded(() => putBlock(editor, ranges, [[text]]));
    else if (row && !isPlaceholder(row)) void setCell(editor, row, column, text);
    else if (!isOnBlankLine) {
      const edit = tryOrNotify(() => rows.queue.enqueue(() => guarded(() => setLine(text))));
      void rows.showWhile(row ? [{ row, column, text }] : [], edit);
    } else if (text !== '') {
      const line = { top: rows.count, bottom: rows.count, left: cursor.column, right: cursor.column };
      void putBlock(editor, [line], [[text]]);
    }
    return { isArithmetic };
  };
}

async function adjust(
  editor: TableEditor,
  formula: string,
  selected: TableEditor['selected'],
  column: Column,
): Promise<boolean> {
  const done = await tryEdit(editor, (consent) => api.adjustCells({ ...selected, formula, ...consent }));
  if (!done || !formula.startsWith('=') || !/\p{L}/u.test(formula) || /\bvalue\b/.test(formula))
    return done !== undefined;
  const run = () => editFormula(editor, column, formula);
  notify({
    level: 'done',
    message: t('table.workedOutOnce'),
    action: { label: t('table.makeFormula'), run },
  });
  return true;
}

export function clearCells(
  editor: TableEditor,
  ranges = editor.selection.ranges,
  onCells = editor.aim(ranges),
) {
  const edit = onCells((selected) =>
    tryEdit(editor, (consent) => api.clearCells({ ...selected, ...consent })),
  );
  return editor.rows.showWhile(drawnCells(editor, ranges, [['']]), edit);
}

/** Several ranges make one block where they share their columns or their rows, as in Excel. */
function blockRanges({ selection: { ranges } }: TableEditor): Range[][] {
  const [first] = ranges as [Range];
  if (ranges.every(({ left, right }) => left === first.left && right === first.right))
    return ranges.toSorted((a, b) => a.top - b.top).map((range) => [range]);
  if (ranges.every(({ top, bottom }) => top === first.top && bottom === first.bottom))
    return [ranges.toSorted((a, b) => a.left - b.left)];
  return refuse('notABlock');
}

/** Copies the selection. Loaded rows go straight into the event's clipboard, and others are fetched first. */
export function copyCells(
  editor: TableEditor,
  { cuts = false, event }: { cuts?: boolean; event?: ClipboardEvent } = {},
) {
  return tryOrNotify(async () => {
    const { rows, id: table } = editor;
    const [{ ranges }, onSelected] = [editor.selection, editor.aim()];
    const bands = blockRanges(editor).map((band) => ({
      ...band[0]!,
      columns: band.flatMap((range) => editor.columnsIn(range)),
    }));
    const loaded = bands.flatMap((band) =>
      Array.from({ length: heightOf(band) }, (_, at) => {
        const row = rows.drawnAt(band.top + at)?.row;
        return row && band.columns.map((column) => rows.text(row, column));
      }),
    );
    if (event?.clipboardData && loaded.every((cells) => cells !== undefined))
      event.clipboardData.setData('text/plain', writeBlock(loaded));
    else {
      const blocks = await rows.queue.inTurn(() =>
        Promise.all(bands.map((band) => api.readBlock({ table, area: editor.areaOf(band, band.columns) }))),
      );
      await writeClipboard(writeBlock(blocks.flat()));
    }
    if (cuts) await clearCells(editor, ranges, onSelected);
  });
}

export async function pasteText(editor: TableEditor, text: string): Promise<void> {
  const { selection, rows, layout } = editor;
  const block = readBlock(text);
  const [height, width] = [block.length, block[0]!.length];
  // As in Excel, the block is repeated to fill the selection if it fits a whole number of times.
  const repeats =
    selection.last.bottom < rows.count &&
    selection.ranges.every((range) => heightOf(range) % height === 0 && widthOf(range) % width === 0);
  if (repeats) return void (await putBlock(editor, selection.ranges, block));

  const { top, left } = selection.last;
  const range = { top, left, bottom: top + height - 1, right: left + width - 1 };
  const room = layout.columns.length - left;
  if (width > room) return notify({ level: 'error', problems: [problem('pasteTooWide', { width, room })] });
  const done = putBlock(editor, [range], block);
  selection.selectRange(range);
  await done;
}

export async function pasteFromMenu(editor: TableEditor): Promise<void> {
  const text = await readClipboard();
  if (text !== '') await pasteText(editor, text);
}

/** Fills the range `whole` from the cells in `seeds`, which lies at one of its edges. */
export async function fill(
  editor: TableEditor,
  seeds: Range,
  whole: Range,
  mode: 'copy' | 'series' | 'toggle',
) {
  const direction =
    whole.bottom > seeds.bottom
      ? 'down'
      : whole.top < seeds.top
        ? 'up'
        : whole.right > seeds.right
          ? 'right'
          : whole.left < seeds.left
            ? 'left'
            : null;
  if (!direction) return;
  const count = direction === 'down' || direction === 'up' ? heightOf(seeds) : widthOf(seeds);
  await editor.aim([whole])(({ table, areas: [area] }) =>
    tryEdit(editor, (consent) =>
      api.fillCells({ table, area: area!, direction, seeds: count, mode, ...consent }),
    ),
  );
}

/**
 * Ctrl+D and Ctrl+R copy the selection's first row or column over the rest. If it has only one, they copy its
 * neighbour.
 */
export function fillFromEdge(editor: TableEditor, edge: 'top' | 'left') {
  const { last } = editor.selection;
  const far = edge === 'top' ? 'bottom' : 'right';
  const from = Math.max(0, last[edge] - Number(last[edge] === last[far]));
  return fill(editor, { ...last, [edge]: from, [far]: from }, { ...last, [edge]: from }, 'copy');
}
