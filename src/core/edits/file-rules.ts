// What a game's files demand of their rows: that a row's position is its id, that each row has a file of its own, or
// that a region of a sheet keeps its shape.
import { refuse } from '../base/problems';
import { changedTables, diffTable } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { TableHead } from '../project/snapshot';
import { rowsWithText } from '../project/earlier-rows';
import { choicesFor } from '../sources/choices';
import { fileOfRow } from '../tables/family';
import { freeName } from '../tables/names';
import {
  isNumeric,
  keyColumns,
  putText,
  textOf,
  withoutHelpers,
  type Column,
  type Row,
} from '../tables/table';
import { replaceRows } from './follow-parents';
import { nextRowId } from './rows';

/** A new row may skip this many ids, which become blank rows. RPG Maker's editor allows 2,000 rows in all. */
const MAX_SKIPPED_IDS = 2000;

/** The game reads every field of every row, so a blank row holds zeros and not empty cells. */
function blankText(column: Column): string {
  if (isNumeric(column) || (column.type === 'reference' && isNumeric({ type: column.item ?? 'text' })))
    return '0';
  return column.type === 'boolean' ? 'false' : column.type === 'list' ? '[]' : '';
}

/** Puts each row at the position of its id. A new row goes to the end, and a deleted one leaves a blank in its place. */
function keepPositions(draft: Draft, old: TableHead, isReplaced: boolean): void {
  const table = draft.snapshot.table(old.id);
  const idColumn = table.columns.find(({ role }) => role === 'id')!;
  const earlier = new Map(draft.start.table(old.id).rows.map((row, at) => [row.id, at + 1]));
  const kept = isReplaced ? [] : table.rows.filter(({ id }) => earlier.has(id));
  const isDisturbed = (row: Row, at: number) =>
    textOf(row, idColumn) !== String(earlier.get(row.id)) ||
    (at > 0 && earlier.get(row.id)! < earlier.get(kept[at - 1]!.id)!);
  if (kept.some(isDisturbed)) refuse('positionIsId', { table: table.name, name: idColumn.name });

  const slots: (Row | undefined)[] = [];
  const unplaced = [...new Set([...kept, ...table.rows])].filter((row) => {
    const id = Number(textOf(row, idColumn));
    const fits = Number.isInteger(id) && id >= 1 && id <= table.rows.length + earlier.size + MAX_SKIPPED_IDS;
    if (!fits || slots[id - 1]) return true;
    slots[id - 1] = row;
    return false;
  });
  let next = nextRowId(draft, table.id);
  const filled = table.columns.filter(({ formula }) => formula === undefined);
  const rows = [...slots, ...unplaced].map((row = { id: next++, cells: [] }, at) => {
    if (textOf(row, idColumn) === String(at + 1) && (isReplaced || earlier.has(row.id))) return row;
    const copy = { ...row, cells: [...row.cells] };
    const isBlank = filled.every((column) => column === idColumn || textOf(row, column) === '');
    for (const column of isBlank ? filled : []) putText(copy, column.id, blankText(column));
    putText(copy, idColumn.id, String(at + 1));
    return copy;
  });
  replaceRows(draft, table, rows);
}

/** Names the file of each new row after its key. A row that has no folder yet gets that of the row above it. */
function nameNewFiles(draft: Draft, old: TableHead): void {
  const table = draft.snapshot.table(old.id);
  const [fileColumn, folderColumn] = ['file', 'folder'].map((wanted) =>
    table.columns.find(({ role }) => role === wanted),
  );
  const key = keyColumns(table).find(({ role }) => role === undefined);
  const inFiles = new Set(rowsWithText(draft.head(old.id)));
  const earlier = new Map(draft.start.table(old.id).rows.map((row) => [row.id, row]));
  const taken = new Set(
    table.rows.flatMap((row) => (inFiles.has(row.id) ? fileOfRow(table, row).toLowerCase() : [])),
  );
  let above: Row | undefined;
  const rows = table.rows.map((row) => {
    if (inFiles.has(row.id)) return (above = row);
    const [copy, before] = [{ ...row, cells: [...row.cells] }, earlier.get(row.id)];
    const isCopy = table.columns.some(
      (column) => !column.role && column !== key && textOf(row, column) !== '',
    );
    if (folderColumn && above && !before && !isCopy && textOf(row, folderColumn) === '')
      putText(copy, folderColumn.id, textOf(above, folderColumn));
    const isTaken = (file: string) => {
      const named = { ...copy, cells: [...copy.cells] };
      putText(named, fileColumn!.id, file);
      return taken.has(fileOfRow(table, named).toLowerCase());
    };
    const [file, name] = [textOf(row, fileColumn!), key ? textOf(row, key).trim() : ''];
    const isChosen = file !== '' && !isTaken(file) && file !== (key && before && textOf(before, key).trim());
    if (!isChosen && name !== '') putText(copy, fileColumn!.id, freeName(name, isTaken));
    taken.add(fileOfRow(table, copy).toLowerCase());
    return table.columns.every((column) => textOf(copy, column) === textOf(row, column)) ? row : copy;
  });
  replaceRows(draft, table, rows);
}

/** Loose cells have only their values in the sheet, and names beside values have no header to hold a column's name. */
function keepRegion({ snapshot }: Draft, old: TableHead, head: TableHead): void {
  const link = head.source;
  const reading = link && snapshot.byId('sources', link.source)?.reading;
  const layout = reading?.regions?.find(({ part }) => part === link!.part)?.layout;
  // A pull gives a table whatever shape its file has.
  if ((layout !== 'pairs' && layout !== 'cells') || old.source?.asRead !== link!.asRead) return;
  const [before, after] = [withoutHelpers(old).columns, withoutHelpers(head).columns];
  const keeps = (count: number) =>
    before.slice(0, count).every(({ id }, at) => after[at]?.id === id) &&
    after.every(({ id, name }) => before.some((column) => column.id === id && column.name === name));
  if (layout === 'pairs') {
    if (!choicesFor(reading!, link!.part).headerRow && !keeps(2))
      refuse('pairsHaveNoHeader', { table: head.name });
    return;
  }
  const { reordered, cells } = diffTable(snapshot.objects, old, head);
  if (reordered || !keeps(before.length) || before.slice(0, -1).some(({ id }) => cells.has(id)))
    refuse('regionIsFixed', { table: head.name });
}

export function followFileRules(draft: Draft): void {
  for (const [old, head] of changedTables(draft.start, draft.snapshot)) {
    if (old) keepRegion(draft, old, head);
    const column = old && head.columns.find(({ role }) => role === 'id' || role === 'file');
    if (!column) continue;
    const { reordered, cells } = diffTable(draft.snapshot.objects, old, head);
    if (!reordered && ![column.id, ...head.key].some((id) => cells.has(id))) continue;
    const isReplaced = draft.replacedTables().has(head.id);
    if (column.role === 'id') keepPositions(draft, old, isReplaced);
    else if (!isReplaced) nameNewFiles(draft, old);
  }
}
