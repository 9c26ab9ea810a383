// Adds the changes to a workbook's formulas to the diffs of its tables.
import { unlessRefused } from '../base/problems';
import { copyFormula, LAST_COLUMN, LAST_ROW } from '../excel/addresses';
import type { SheetCell } from '../excel/cells';
import type { Snapshot } from '../project/snapshot';
import type { Source } from '../project/source';
import { cellKey, type SheetFormula } from '../sources/workbook-file';
import type { Column, Table } from '../tables/table';
import { placeNames } from '../workbooks/distrust';
import { liveWorkbook, workbooksIn } from '../workbooks/open';
import type { Fact, TableChanges } from './changes';
import { FormulaComparison } from './excel-formulas';
import { matchSources } from './match';
import type { Workbook } from './workbook-moves';

/** The most lines about formulas under one table. */
const MAX_LINES = 20;
const SHOWN_RANGES = 3;

interface FormulaChange {
  place: SheetCell;
  old?: SheetFormula;
  now?: SheetFormula;
}

/** The tables' cells, by their `cellKey`. */
export function cellsOfTables({ file, tables }: Workbook) {
  const cells = new Map<string, { place: SheetCell; table: Table; column: Column; isTypedOver?: boolean }>();
  for (const { part, table } of tables)
    table.rows.forEach((row, at) =>
      table.columns.forEach((column, position) => {
        const place = file.placeOf(part, at, position);
        if (place)
          cells.set(cellKey(place), { place, table, column, isTypedOver: row.tags?.[column.id]?.override });
      }),
    );
  return cells;
}

/** A text that is the same for a formula and its copies. */
const patternOf = (formula?: SheetFormula) =>
  formula && copyFormula(formula.text, LAST_ROW - formula.row, LAST_COLUMN - formula.column);

/** The changed formulas, by the name of their table. One outside the tables goes with the first table of its sheet. */
export function formulaFacts(before: Workbook, after: Workbook): Map<string, Fact[]> {
  const comparison = new FormulaComparison(before, after);
  const cells = cellsOfTables(after);
  const filled = new Set(after.file.formulas.map(cellKey));
  const changes: FormulaChange[] = comparison
    .written()
    .flatMap((now) => (now.isCopy ? [] : { place: now, old: now.old, now }));
  // A value that was typed over a formula in the project is shown as that already.
  let earlierCells: typeof cells | undefined;
  for (const [key, { place, isTypedOver }] of cells) {
    const old = !filled.has(key) && !isTypedOver && comparison.removedAt(place);
    if (old && !(earlierCells ??= cellsOfTables(before)).get(cellKey(old))?.isTypedOver)
      changes.push({ place, old });
  }
  const firsts = new Map(
    after.tables.toReversed().map(({ part, table }) => [after.file.placeOf(part, 0, 0)?.sheet, table]),
  );
  const byTable = Map.groupBy(
    changes,
    ({ place }) =>
      (cells.get(cellKey(place))?.table ?? firsts.get(place.sheet) ?? after.tables[0]?.table)?.name ?? '',
  );
  const columnOf = ({ place }: FormulaChange) => cells.get(cellKey(place))?.column.name;
  function factsOf(name: string, own: FormulaChange[]): Fact[] {
    const alike = Map.groupBy(own, (change) =>
      JSON.stringify([change.place.sheet, columnOf(change), patternOf(change.old), patternOf(change.now)]),
    );
    const groups = [...alike.values()];
    const facts = groups.slice(0, MAX_LINES).map((group): Fact => {
      const [{ old, now }, column] = [group[0]!, columnOf(group[0]!)];
      const places = placeNames(
        group.map(({ place }) => place),
        SHOWN_RANGES,
      );
      return {
        subject: 'cell',
        name: column === undefined ? places : `${places} (${column})`,
        what: 'changed',
        field: ['excelFormula'],
        before: old ? `=${old.text}` : '',
        after: now ? `=${now.text}` : '',
      };
    });
    const count = groups.slice(MAX_LINES).flat().length;
    return count > 0 ? [...facts, { subject: 'table', name, what: 'moreFormulas', count }] : facts;
  }
  return new Map([...byTable].map(([name, own]) => [name, factsOf(name, own)]));
}

/** A table that came or went is not described in detail. */
export const withFacts = (changes: TableChanges, facts: Fact[] | undefined): TableChanges =>
  facts && (changes.state === 'same' || changes.state === 'changed')
    ? { ...changes, state: 'changed', facts: [...changes.facts, ...facts] }
    : changes;

/** A workbook as it would be written, so that what writing does to its formulas is nobody's change. */
function asWritten(snapshot: Snapshot, { id }: Source): Workbook | undefined {
  const live = workbooksIn(snapshot).has(id) ? unlessRefused(() => liveWorkbook(snapshot, id)) : undefined;
  if (!live) return undefined;
  const tables = live.tables.map(({ head, columns, rows }) => ({
    part: head.source!.part,
    table: { ...snapshot.head(head.id), columns, rows: [...rows] },
  }));
  return { file: live.file, tables };
}

/** Only another state of a file can have other formulas, so a project's own edits cost nothing here. */
export function formulaFactsBetween(before: Snapshot, after: Snapshot): Map<string, Fact[]> {
  if (workbooksIn(after).size === 0) return new Map();
  const { pairs } = matchSources(before.all('sources'), after.all('sources'));
  return new Map(
    pairs.flatMap(([earlier, later]) => {
      const now = earlier.bytes !== later.bytes && asWritten(after, later);
      if (!now) return [];
      const old = workbooksIn(before).has(earlier.id)
        ? asWritten(before, earlier)
        : { ...now, file: { ...now.file, formulas: [] } };
      return old ? [...formulaFacts(old, now)] : [];
    }),
  );
}
