// Finds the cells that an edit writes.
import type { CellEdit } from '../../base/cell-ref';
import { splitItems } from '../../spawns/lists';
import { LISTS_OF_NUMBERS, rowIdOf, type Timeline } from '../view/timeline';
import { spellValue, type FieldChange, type TimelineEdit } from './edits';
import { columnFor, hasCell, listPlace, textIn } from './fields';
import { replaceItem, spellLike, withAmount } from './list-text';

/** Each row of a wave has its own of these. Its other fields are the whole wave's. */
export const LISTS_OF_WAVE = ['elites', 'bosses', 'groupIds'];

/** A list with another number at one place. */
export function withNumberAt(text: string, field: string, value: number, decimalComma = false): string {
  const { list, position } = listPlace(field)!;
  if (!LISTS_OF_NUMBERS.includes(list)) return replaceItem(text, position, (item) => withAmount(item, value));
  const isOneNumber = decimalComma && /^\d+(?:,\d+)?$/.test(text);
  return isOneNumber || splitItems(text).length === 0
    ? spellLike(text, value, decimalComma)
    : replaceItem(text, position, (item) => spellLike(item, value, decimalComma));
}

/** The rows that state a field of a wave that is merged from several, or else the one row. */
function rowsStating({ plan, texts }: Timeline, { part, row, field }: FieldChange): number[] {
  const isShared = part === 'waves' && !LISTS_OF_WAVE.includes(listPlace(field)?.list ?? field);
  const rows = (isShared && plan.waves.find((wave) => wave.row === row)?.rows) || [];
  const stating = rows.filter((any) => texts[rowIdOf({ part, row: any })]?.[field]?.trim());
  return stating.length > 0 ? stating : [row];
}

/** The changes as one for each cell. Places in a list are gathered into the list's text. */
export function changesByCell(timeline: Timeline, set: readonly FieldChange[] = []): FieldChange[] {
  const found = new Map<string, FieldChange>();
  for (const change of set) {
    const { part, field, value } = change;
    const list = hasCell(timeline, part, field) ? undefined : listPlace(field)?.list;
    for (const row of rowsStating(timeline, change)) {
      const key = `${rowIdOf({ part, row })} ${list ?? field}`;
      if (list === undefined) found.set(key, { part, row, field, value });
      else {
        const text = String(found.get(key)?.value ?? textIn(timeline, { part, row }, list));
        const { decimalComma } = columnFor(timeline, part, list) ?? {};
        found.set(key, {
          part,
          row,
          field: list,
          value: withNumberAt(text, field, Number(value), decimalComma),
        });
      }
    }
  }
  return [...found.values()];
}

function writtenCells(timeline: Timeline, { set }: TimelineEdit) {
  return changesByCell(timeline, set).flatMap(({ part, row, field, value }) => {
    const column = columnFor(timeline, part, field);
    if (!column) return [];
    const before = timeline.texts[rowIdOf({ part, row })]?.[field] ?? '';
    return { table: timeline.tables[part]!.table, row, column, before, after: spellValue(value, column) };
  });
}

/** The cells that an edit sets, for a what-if. Added and removed rows are left out. */
export function cellEditsOf(timeline: Timeline, edit: TimelineEdit): CellEdit[] {
  const edits = writtenCells(timeline, edit).map(({ table, row, column, after }) => ({
    table,
    row,
    column: column.id,
    text: after,
  }));
  const length = timeline.cells.durationSec;
  if (edit.durationSec === undefined || !length) return edits;
  const { table, row, column } = length;
  return [...edits, { table, row, column, text: spellValue(edit.durationSec, length) }];
}

/** What an edit does to the game's cells, for showing during a drag. */
export function describeEdit(timeline: Timeline, edit: TimelineEdit) {
  const { durationSec } = edit;
  const stage = timeline.cells.durationSec;
  const length: FieldChange[] =
    stage && durationSec !== undefined
      ? [{ part: 'stage', row: stage.row, field: 'durationSec', value: durationSec }]
      : [];
  const cells = writtenCells(timeline, { set: [...(edit.set ?? []), ...length] });
  // One cell may feed several fields.
  const once = new Map(cells.map((cell) => [`${cell.table} ${cell.row} ${cell.column.id}`, cell]));
  return [...once.values()].map((cell) => ({ ...cell, column: cell.column.name }));
}
