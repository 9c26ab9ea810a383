import { z } from 'zod';
import { findNamed, problem, unlessRefused } from '../base/problems';
import { adjustCells, adjustmentSchema } from '../edits/adjust';
import { cellEditSchema } from '../edits/cells';
import { Book } from '../formulas/book';
import { Amount, UnknownValue, toNumber } from '../formulas/results';
import { traceCell } from '../formulas/trace';
import { tryFormula } from '../formulas/try';
import { areaSchema, cellsIn, rowsIn, rowsSchema, selectionSchema } from '../project/areas';
import { changedHeadings } from '../workbooks/headings';
import { computedCells } from '../workbooks/results';
import { columnOf } from '../project/draft';
import { findRows, locateRow, readRows } from '../project/pages';
import { sampler } from '../project/sample';
import { search, searchSchema, searchScopeSchema } from '../project/search';
import { readLines } from '../proposals/read-lines';
import { applyWhatIf } from '../scenarios/request';
import { labelCells, parseTableAddress } from '../studies/pick-cells';
import { findColumn, findRow, parseCellAddress, parseRowNames } from '../tables/address';
import { stepsToEdge } from '../tables/edges';
import { locateCell } from '../tables/locate';
import { tidy } from '../tables/numbers';
import { paramsSchema } from '../project/settings';
import { unclearQuantity } from '../tables/quantities';
import { holdsQuantities, quantityReading, readCellQuantity } from '../tables/quantity-columns';
import { isNumeric, textOf } from '../tables/table';
import { readTimeline, timelineScenario } from '../timelines/view/read';
import { usagesOfColumn, usagesOfRows, usagesOfTable } from '../usages/usages';
import { bindingQueries, draftSchema } from './bindings';
import { distinctValues, filterChoices, rowChoices } from './choices';
import { query } from './query';
import { recordQueries } from './record';
import { sinceQueries } from './since';
import { timelinePanelQueries } from './timeline-panels';
import { viewRows, viewSchema } from './view';
import { findStaleIn } from '../formulas/stale';

const PREVIEWED = 5;
const MAX_USAGES = 500;

/** A query with this field reads that version's snapshot, and not the working one. */
const version = z.string().optional();
const tableSchema = z.object({ table: z.int() });
const columnSchema = tableSchema.extend({ column: z.int() });

export const queries = {
  ...sinceQueries,
  ...timelinePanelQueries,
  ...bindingQueries,
  ...recordQueries,

  readRows: query(
    tableSchema.extend({ version, start: z.int().min(0).default(0), end: z.int().min(0).optional() }),
    (snapshot, { table, start, end }) => readRows(snapshot.objects, snapshot.head(table).groups, start, end),
  ),

  /** Reads rows with their positions, and skips ids that no longer exist. */
  placeRows: query(tableSchema.extend({ rows: rowsSchema }), (snapshot, { table, rows }) => {
    const head = snapshot.head(table);
    return Array.isArray(rows)
      ? findRows(snapshot.objects, head.groups, new Set(rows))
      : rowsIn(snapshot, head, rows);
  }),

  /** The position of a row, or null if it is gone. */
  locateRow: query(
    tableSchema.extend({ row: z.int() }),
    (snapshot, { table, row }) =>
      locateRow(snapshot.objects, snapshot.head(table).groups, row)?.index ?? null,
  ),

  /** Finds rows by their keys or by positions such as `#3`. */
  findRows: query(tableSchema.extend({ names: z.array(z.string()) }), (snapshot, { table: id, names }) => {
    const table = snapshot.table(id);
    const indexes = names.flatMap((name) => parseRowNames(name, table)).map((name) => findRow(table, name));
    return indexes.map((index) => ({ id: table.rows[index]!.id, index }));
  }),

  /** Finds the whole cell that an address names, which may be in a child table. */
  findCell: query(z.object({ address: z.string() }), (snapshot, { address: text }) => {
    const address = parseCellAddress(text);
    const { id } = findNamed(snapshot.all('tables'), address.table, 'unknownTable');
    const { table, row, column, path } = locateCell(snapshot, snapshot.table(id), address);
    return {
      table: table.id,
      row: row.id,
      column: (path.length > 0 ? findColumn(table, address.column) : column).id,
    };
  }),

  readBlock: query(tableSchema.extend({ area: areaSchema }), (snapshot, { table, area }) =>
    rowsIn(snapshot, snapshot.head(table), area.rows).map(({ row }) =>
      area.columns.map((id) => textOf(row, { id })),
    ),
  ),

  /** How many rows Ctrl with an arrow key moves the cursor along a column. */
  findEdge: query(
    columnSchema.extend({ rows: rowsSchema, backwards: z.boolean() }),
    (snapshot, { table, column, rows, backwards }) => {
      const filled = rowsIn(snapshot, snapshot.head(table), rows).map(
        ({ row }) => textOf(row, { id: column }) !== '',
      );
      return stepsToEdge(backwards ? filled.reverse() : filled);
    },
  ),

  viewRows: query(viewSchema.extend({ table: z.int() }), (snapshot, { table, ...view }) =>
    viewRows(snapshot, table, view),
  ),

  /** The status bar's figures for a selection. `unknown` counts TBDs, errors and ranges, which the figures leave out. */
  summarise: query(selectionSchema, (snapshot, selection) => {
    const found = { filled: 0, numbers: 0, unknown: 0, sum: 0, min: Infinity, max: -Infinity };
    const sheet = new Book(snapshot).sheet(selection.table);
    for (const { row, column } of cellsIn(snapshot, selection)) {
      const read = sheet.readFigure(row, column);
      const value = read instanceof Amount || isNumeric(column) ? toNumber(read) : read;
      if (value !== null) found.filled++;
      if (value instanceof UnknownValue) found.unknown++;
      if (typeof value !== 'number' || column.type === 'reference') continue;
      found.numbers++;
      found.sum += value;
      found.min = Math.min(found.min, value);
      found.max = Math.max(found.max, value);
    }
    const { filled, numbers, unknown, sum, min, max } = found;
    return {
      filled,
      unknown,
      figures: numbers > 0 ? { sum: tidy(sum), mean: tidy(sum / numbers), min, max } : null,
    };
  }),

  /** The text columns that hold quantities such as `1:30`, with how each is read and any question about a `5m` in it. */
  quantityColumns: query(z.object({ table: z.int() }), (snapshot, { table }) => {
    const head = snapshot.head(table);
    const sampleOf = sampler(snapshot, head);
    return head.columns.flatMap((column) => {
      if (isNumeric(column) || !holdsQuantities(column, sampleOf(column))) return [];
      const reading = quantityReading(column, sampleOf(column));
      const unclear = sampleOf(column).find((text) => readCellQuantity(text, column, reading) === 'unclear');
      return {
        column: column.id,
        reading,
        question: unclear ? unclearQuantity(head.name, column.name, unclear) : undefined,
      };
    });
  }),

  search: query(searchSchema.extend(searchScopeSchema.shape), search),

  columnValues: query(
    columnSchema.extend({ typed: z.string().default('') }),
    (snapshot, { table, column, typed }) => {
      const head = snapshot.head(table);
      return filterChoices(distinctValues(snapshot, head, columnOf(head, column)), typed);
    },
  ),

  /** A table's keys with the names of their rows: those that match `typed`, or else those among `keys`. */
  rowChoices: query(
    z.object({ table: z.string(), typed: z.string().default(''), keys: z.array(z.string()).optional() }),
    (snapshot, { table, typed, keys }) =>
      filterChoices(rowChoices(snapshot, snapshot.head(table), keys), typed),
  ),

  /** Finds what uses a row, or with no row a column, or with neither the table. */
  findUsages: query(
    tableSchema.extend({ row: z.int().optional(), column: z.int().optional() }),
    (snapshot, { table, row, column }, { models }) => {
      const head = snapshot.head(table);
      const usages =
        row !== undefined
          ? usagesOfRows(snapshot, models, head, rowsIn(snapshot, head, [row]))
          : column !== undefined
            ? usagesOfColumn(snapshot, head, columnOf(head, column))
            : usagesOfTable(snapshot, head);
      return { usages: usages.slice(0, MAX_USAGES), count: usages.length };
    },
  ),

  readTimeline: query(
    z.object({
      version,
      scenario: z.string(),
      edits: z.array(cellEditSchema).optional(),
      unsaved: draftSchema.optional(),
      /** Parameters to use in place of the scenario's, such as another stage. */
      params: paramsSchema.optional(),
    }),
    (snapshot, { scenario, edits, unsaved, params }, { models, staysWhole }) => {
      const whatIf = edits?.length
        ? applyWhatIf(snapshot, models, { edits, ignoreLocks: true })
        : { snapshot };
      const source = unsaved
        ? { ...unsaved, name: scenario }
        : timelineScenario(whatIf.snapshot, models, scenario);
      return readTimeline(
        whatIf.snapshot,
        models,
        { ...source, params: { ...source.params, ...params } },
        staysWhole,
      );
    },
  ),

  /** The current value at the address of each line of a proposal. */
  readProposal: query(z.object({ version, proposal: z.int() }), (snapshot, { proposal }, { models }) =>
    readLines(snapshot, models, snapshot.byId('proposals', proposal)?.lines ?? []),
  ),

  /** Names the cells at each address. A parameter, or an address that leads nowhere, gets no label. */
  labelCells: query(z.object({ addresses: z.array(z.string()) }), (snapshot, { addresses }) =>
    Object.fromEntries(
      addresses.map((text) => [text, unlessRefused(() => labelCells(snapshot, parseTableAddress(text)))]),
    ),
  ),

  traceCell: query(columnSchema.extend({ row: z.int() }), traceCell),

  /** The cells of a table that Excel computes. */
  computedCells: query(tableSchema.extend({ rows: z.array(z.int()) }), (snapshot, { table, rows }) =>
    computedCells(snapshot, snapshot.head(table), rows),
  ),

  /** The stale results that a table holds, or that its formulas read. */
  findStale: query(tableSchema.extend({ version }), (snapshot, { table }) => findStaleIn(snapshot, table)),

  /** Says which columns have a heading that no longer gives their name. A workbook that cannot be laid out has none. */
  findChangedHeadings: query(tableSchema.extend({ version }), (snapshot, { table }) =>
    (unlessRefused(() => changedHeadings(snapshot, snapshot.head(table))) ?? []).map(({ name, text }) =>
      problem('headingChanged', { name, text }),
    ),
  ),

  listConstants: query(z.void(), (snapshot) =>
    new Book(snapshot).constants().map(({ name, row, column }) => ({ name, text: textOf(row, column) })),
  ),

  /** Previews a formula in a table's first rows, or with no table by itself. `column` names the column that it is for. */
  tryFormula: query(
    z.object({
      table: z.string().optional(),
      column: z.string().optional(),
      formula: z.string(),
      rows: z.int().min(1).default(PREVIEWED),
    }),
    tryFormula,
  ),

  tryAdjustment: query(adjustmentSchema, (snapshot, adjustment, context) => {
    const { cells } = adjustCells(snapshot, adjustment, context);
    const shown = cells
      .slice(0, PREVIEWED)
      .map(({ row, column, text }) => ({ before: textOf(row, column), after: text }));
    return { shown, count: cells.length };
  }),
};

export type QueryName = keyof typeof queries;
