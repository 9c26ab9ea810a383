// Edits to many cells at once: paste, clear, fill, arithmetic, replace.
import { z } from 'zod';
import { problem } from '../base/problems';
import { Book } from '../formulas/book';
import { areaSchema, cellsIn, withoutRepeats, rowsIn, selectionSchema } from '../project/areas';
import { columnOf, type Draft } from '../project/draft';
import { matcherOf, rowFilter, searchSchema, searchScopeSchema } from '../project/search';
import { withParentheses } from '../syntax/parse';
import { isCounter } from '../tables/family';
import { continueSeries } from '../tables/series';
import { isResult, textOf } from '../tables/table';
import { adjustCells, adjustmentSchema } from './adjust';
import {
  editCells,
  writeCells,
  cellWriteOptions,
  cellWriteOptionsSchema,
  type CellWriteOptions,
  type CellWrite,
} from './cells';
import { change } from './change';
import { insertRows } from './rows';

/** Writes a block of cells but skips those that cannot be typed, so that whole rows can be copied to Excel and pasted back. */
function writeAround(draft: Draft, table: number, cells: CellWrite[], options: CellWriteOptions) {
  const typeable = cells.filter(({ column }) => !column.helper && !isCounter(column));
  const changed = writeCells(draft, table, typeable.length > 0 ? typeable : cells, options);
  return { changed, name: draft.head(table).name };
}

const blockSchema = selectionSchema.extend(cellWriteOptionsSchema.shape);

export const blockChanges = {
  /** Pastes `block`, repeated to fill each area. `extraRows` new rows are added to the table to extend the last area. */
  pasteCells: change(
    'paste',
    blockSchema.extend({
      block: z.array(z.array(z.string()).min(1)).min(1),
      extraRows: z.int().min(0).default(0),
    }),
    (draft, { table, areas, block, extraRows, ...options }, context) => {
      const head = draft.head(table);
      const rowsPerArea = areas.map((area) => rowsIn(draft.snapshot, head, area.rows));
      const added = insertRows(
        draft,
        table,
        Array.from({ length: Math.min(extraRows, block.length) }, () => ({ cells: [] })),
      );
      const cells = areas.flatMap((area, at) => {
        const columns = area.columns.map((id) => columnOf(head, id));
        return rowsPerArea[at]!.concat(at === areas.length - 1 ? added : []).flatMap(
          ({ row, index }, down) => {
            const texts = block[down % block.length]!;
            return columns.map((column, across) => ({
              row,
              index,
              column,
              text: texts[across % texts.length]!,
            }));
          },
        );
      });
      // Pasting one key renames its row, as typing does. A larger paste brings other records, so references do not
      // follow.
      const replacesRecords = cells.length > 1;
      return {
        ...writeAround(draft, table, withoutRepeats(cells, areas), {
          ...cellWriteOptions(options, context),
          replacesRecords,
        }),
        added: added.map(({ row }) => row.id),
      };
    },
  ),

  clearCells: change('clear', blockSchema, (draft, selection, context) => {
    const cells = cellsIn(draft.snapshot, selection).map((cell) => ({ ...cell, text: '' }));
    return writeAround(draft, selection.table, cells, cellWriteOptions(selection, context));
  }),

  /** The fill handle. In each row or column of `area`, the first `seeds` cells in its direction fill the rest. */
  fillCells: change(
    'fill',
    cellWriteOptionsSchema.extend({
      table: z.int(),
      area: areaSchema,
      direction: z.enum(['down', 'up', 'right', 'left']),
      seeds: z.int().min(1),
      /** `toggle` is a fill with Ctrl held, as in Excel: it counts on from a single number, and copies a series. */
      mode: z.enum(['copy', 'series', 'toggle']),
    }),
    (draft, { table, area, direction, seeds, mode, ...options }, context) => {
      const isBack = direction === 'up' || direction === 'left';
      const lines = Map.groupBy(cellsIn(draft.snapshot, { table, areas: [area] }), ({ row, column }) =>
        direction === 'down' || direction === 'up' ? column.id : row.id,
      );
      const sheet = new Book(draft.snapshot).sheet(table);
      const cells = [...lines.values()].flatMap((inOrder) => {
        const line = isBack ? inOrder.toReversed() : inOrder;
        const texts = line.slice(0, seeds).map(({ row, column }) => textOf(row, column));
        const { column } = line[0]!;
        const next = continueSeries(texts, {
          mode,
          step: isBack ? -1 : 1,
          ...sheet.reading(column),
          holdsQuantities: sheet.holdsQuantities(column),
        });
        return line.slice(seeds).map((cell, at) => {
          // As in Excel, filling a formula's result down its column fills in the formula. Emptying a cell does that.
          const from = line[at % seeds]!;
          if (from.column.id !== cell.column.id || !from.column.formula || !isResult(from.row, from.column))
            return { ...cell, text: next(seeds + at) };
          return { ...cell, text: isResult(cell.row, cell.column) ? textOf(cell.row, cell.column) : '' };
        });
      });
      // Filling only key columns renumbers the rows, and references follow. Filling others too makes new records.
      const replacesRecords = area.columns.some((id) => !draft.head(table).key.includes(id));
      return writeAround(draft, table, cells, {
        ...cellWriteOptions(options, context),
        replacesRecords,
      });
    },
  ),

  adjustCells: change(
    'adjust',
    adjustmentSchema.extend(cellWriteOptionsSchema.shape),
    (draft, adjustment, context) => {
      const { cells, rounded, skipped } = adjustCells(draft.snapshot, adjustment, context);
      if (rounded > 0) draft.warnings.push(problem('roundedToWhole', { cells: rounded }));
      if (skipped > 0) draft.warnings.push(problem('notAdjusted', { cells: skipped }));
      const { changed, name } = writeAround(
        draft,
        adjustment.table,
        cells,
        cellWriteOptions(adjustment, context),
      );
      return { changed, name: `${name} ${withParentheses(adjustment.formula)}`.trim() };
    },
  ),

  /** Replaces text in `areas`, or else in all shown rows of `tables`. Results of formulas are left alone. */
  replaceText: change(
    'replace',
    searchSchema.extend({
      ...searchScopeSchema.shape,
      ...cellWriteOptionsSchema.shape,
      by: z.string(),
      areas: z.array(areaSchema).optional(),
    }),
    (draft, input, context) => {
      const { matches, replace } = matcherOf(input);
      // All matches are found before any is replaced, so that a reference that follows its key is not replaced twice.
      const edits = input.tables.flatMap((table) => {
        const whole = { rows: { start: 0 }, columns: draft.head(table).columns.map(({ id }) => id) };
        const isShown = rowFilter(input, table);
        return cellsIn(draft.snapshot, { table, areas: input.areas ?? [whole] })
          .filter(({ row, column }) => isShown(row) && matches(textOf(row, column)) && !isResult(row, column))
          .map(({ row, column }) => {
            const text = replace(textOf(row, column), input.by);
            return { table, row: row.id, column: column.id, text };
          });
      });
      const changed = editCells(draft, edits, { ...cellWriteOptions(input, context), mayRespell: true });
      return { changed, name: input.text };
    },
  ),
};
