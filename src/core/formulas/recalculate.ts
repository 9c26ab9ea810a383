// Formula results are stored in their cells, so that everything else reads a formula column like any other.
import { diffTables, type TableDiff } from '../project/changed-rows';
import type { Operation, SetCell, SetTag } from '../project/operations';
import { sampler } from '../project/sample';
import type { Snapshot } from '../project/snapshot';
import { columnSpeller } from '../tables/column-style';
import { numberStyleOf } from '../tables/number-style';
import { quantitySpeller } from '../tables/quantity-style';
import { isNumeric, notationOf, putText, textOf, withTag, type Column, type Row } from '../tables/table';
import { parseCell } from '../tables/values';
import { Book, type Read } from './book';
import { formulaStages, type FormulaColumn } from './columns';
import { Amount, UnknownValue, identityOf, readResult, writeResult } from './results';

/** The rows whose result may differ after these changes. */
export function outdatedRows(
  table: number,
  reads: readonly Read[],
  diffs: ReadonlyMap<number, TableDiff>,
): Set<number> | 'all' {
  const rows = new Set(diffs.get(table)?.added);
  for (const { table: read, column, reach } of reads) {
    const diff = diffs.get(read);
    if (!diff) continue;
    const cells = column === undefined ? undefined : diff.cells.get(column);
    if (column !== undefined && diff.retyped.has(column)) return 'all';
    if (reach !== 'row' && (diff.reordered || cells)) return 'all';
    for (const row of cells ?? []) rows.add(row);
  }
  return rows;
}

/** Compares by value, so that a cell of `2.50` is not rewritten as `2.5` and an export changes no more than it must. */
function sameValue(a: string, b: string, column: Column): boolean {
  if (a === b) return true;
  const [first, second] = [readResult(a, column), readResult(b, column)];
  return (
    !(first instanceof UnknownValue || second instanceof UnknownValue) &&
    identityOf(first) === identityOf(second)
  );
}

type ResultSpeller = (result: string, replaced: string) => string;

/** Writes an exported column's results in that column's style, such as `25%` or `1:30`. Plain digits need none. */
function resultSpeller(before: Snapshot, table: number, column: Column): ResultSpeller | undefined {
  const head = before.byId('tables', table);
  if (!head || column.helper || !(isNumeric(column) || ['boolean', 'text'].includes(column.type)))
    return undefined;
  const texts = sampler(before, head)(column);
  if (column.type === 'text') return quantitySpeller(column, texts, { isWorkedOut: true });
  const { percent, groupMark, width } = numberStyleOf(texts, column);
  if (!percent && !groupMark && !width && column.type !== 'boolean') return undefined;
  const spell = columnSpeller(column, texts);
  // A result that does not fit the column's type is not restyled, or it would never compare as up to date.
  return (result: string) => (parseCell(result, column).state === 'value' ? spell(result) : result);
}

const signature = ({ column, reads, problems }: FormulaColumn) =>
  JSON.stringify([column.formula, notationOf(column), reads, problems.length]);
const placeOf = ({ sheet, column }: FormulaColumn) => `${sheet.head.id} ${column.id}`;

export interface RecalculateOptions {
  /** Whether text that was typed into a formula column, and differs from the formula's result, becomes an override. */
  adopt: boolean;
}

/** The operations that bring the formula columns of `after` up to date, given that those of `before` were. */
export function recalculate(before: Snapshot, after: Snapshot, { adopt }: RecalculateOptions): Operation[] {
  const stages = formulaStages(new Book(after));
  if (stages.length === 0) return [];
  const earlier = new Map(
    formulaStages(new Book(before)).flatMap((stage) => stage.map((old) => [placeOf(old), signature(old)])),
  );
  const diffs = diffTables(before, after);
  const cells: SetCell[] = [];
  const tags: SetTag[] = [];
  const spellers = new Map<Column, ResultSpeller | undefined>();

  function update({ sheet, column, evaluate }: FormulaColumn, row: Row, index: number, wasTyped: boolean) {
    const cell = { table: sheet.head.id, row: row.id, column: column.id };
    const [text, tag] = [textOf(row, column), row.tags?.[column.id]];
    if (tag?.override && !wasTyped) return;
    const value = evaluate(row, index);
    const plain = writeResult(value, column);
    // In a text column only a numeric result is restyled, and a cell of `1:39` is up to date if the result is 99.
    const isStyled = column.type !== 'text' || (typeof value === 'number' && !column.helper);
    const held = isStyled && column.type === 'text' ? sheet.read(row, column) : undefined;
    const isCurrent = sameValue(
      held instanceof Amount ? writeResult(held.number, column) : text,
      plain,
      column,
    );
    const override = wasTyped && text.trim() !== '' && !isCurrent;
    if (override !== Boolean(tag?.override))
      tags.push({ kind: 'setTag', ...cell, before: tag ?? null, after: withTag(tag, { override }) });
    if (override || isCurrent) return;
    if (!spellers.has(column)) spellers.set(column, resultSpeller(before, sheet.head.id, column));
    const result = (isStyled ? spellers.get(column)?.(plain, text) : undefined) ?? plain;
    cells.push({ kind: 'setCell', ...cell, before: text, after: result });
    putText(row, column.id, result);
    diffs.noteCell(cell);
  }

  for (const stage of stages) {
    const { sheet } = stage[0]!;
    const diff = diffs.get(sheet.head.id);
    const touched = stage.map(
      ({ column }) => new Set([...(diff?.cells.get(column.id) ?? []), ...(diff?.added ?? [])]),
    );
    const outdated = stage.map((found) =>
      earlier.get(placeOf(found)) === signature(found)
        ? outdatedRows(sheet.head.id, found.reads, diffs)
        : 'all',
    );
    const retagged = stage.flatMap(({ column }) => [...(diff?.tags.get(column.id) ?? [])]);
    const ids = new Set(
      [...outdated, ...touched].flatMap((rows) => (rows === 'all' ? [] : [...rows])).concat(retagged),
    );
    const feedsItself = stage.some(({ reads }) => reads.some(({ reach }) => reach === 'above'));
    const isWhole = outdated.includes('all') || (feedsItself && ids.size > 0);
    const rows = isWhole ? sheet.rows.map((row, index) => ({ row, index })) : sheet.pick(ids);
    for (const { row, index } of rows)
      stage.forEach((found, at) =>
        update(found, row, index, adopt && !found.column.helper && touched[at]!.has(row.id)),
      );
  }
  return [...cells.sort((a, b) => a.table - b.table), ...tags];
}
