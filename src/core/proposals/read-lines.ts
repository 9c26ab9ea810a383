// Reads what a project now has at the places that a proposal's lines point to.
import type { ModelInfo } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import { unlessRefused } from '../base/problems';
import { findField, spellSource } from '../binding/field-sources';
import { resolveParams } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { spellPart } from '../diff/facts';
import { hasSeveralSpellings } from '../row-matching/compare';
import { tableAddressIn } from '../project/knob-address';
import type { Snapshot } from '../project/snapshot';
import type { ProposalLine } from '../project/study';
import { findColumn, parseAssignment, rowIndexer } from '../tables/address';
import { columnSpeller } from '../tables/column-style';
import { labelColumn } from '../tables/label-column';
import { locateCell } from '../tables/locate';
import { readNested } from '../tables/nested';
import { parseNumber } from '../tables/numbers';
import { quantitySpeller } from '../tables/quantity-style';
import { isResult, keyOf, textOf, type Column, type Row } from '../tables/table';
import { cellsFor, holdsCells, parseRowAddress, spellRow } from './row-lines';

/** What is at a line's place now, or null if the place is gone. An equal value is spelled as in the line. */
export type CurrentValue = {
  text: string;
  /** A formula line has no row here, and a row line no column. A row that is not in its table has neither. */
  cell?: Pick<CellRef, 'table'> & Partial<CellRef>;
  rowName?: string;
} | null;

function spellAsInLine({ before, after }: ProposalLine, text: string, column?: Column): string {
  const value = parseNumber(text, column?.decimalComma);
  const isIt = (own: string) =>
    column?.type === 'text'
      ? quantitySpeller(column, [text])?.(own, text) === text
      : (value !== null && (parseNumber(own, column?.decimalComma) ?? parseNumber(own)) === value) ||
        (column !== undefined && columnSpeller(column, [text])(own) === text);
  return [before, after].includes(text) ? text : ([after, before].find(isIt) ?? text);
}

function readFormula(snapshot: Snapshot, line: ProposalLine): CurrentValue {
  const address = tableAddressIn(line.address);
  if (!address) return null;
  const table = snapshot.head(address.table);
  const { id, formula = '' } = findColumn(table, address.column);
  return { text: formula, cell: { table: table.id, column: id } };
}

/** `taken` holds the rows that earlier lines have matched, so that two lines never match the same row. */
function readRow(snapshot: Snapshot, line: ProposalLine, taken: Set<Row>): CurrentValue {
  const address = parseRowAddress(line.address);
  if (!address || !line.row) return null;
  const { position, twins = 0 } = line.row;
  const table = snapshot.table(address.table);
  const cells = cellsFor(table, line.row.cells);
  const key = 'key' in address.row ? address.row.key.join('\0') : undefined;
  const fitting = [...table.rows.entries()].filter(([, row]) =>
    key === undefined ? holdsCells(row, cells) : keyOf(table, row).join('\0') === key,
  );
  const distance = ([index]: [number, Row]) => Math.abs(index + 1 - position);
  const [, row] =
    fitting.filter(([, each]) => !taken.has(each)).sort((a, b) => distance(a) - distance(b))[0] ?? [];
  if (!row || fitting.length <= twins) return { text: '', cell: { table: table.id } };
  taken.add(row);
  const text = holdsCells(row, cells)
    ? line.before || line.after
    : spellRow(cells.map(({ column }) => ({ column: column.name, text: textOf(row, column) })));
  return { text, cell: { table: table.id, row: row.id } };
}

export function readLines(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  lines: readonly ProposalLine[],
): CurrentValue[] {
  const [indexOf, taken] = [rowIndexer(), new Set<Row>()];
  const read = (line: ProposalLine): CurrentValue => {
    if (line.kind === 'field') {
      const { bound, field } = findField(snapshot, line);
      const source = bound.fields[field];
      return { text: spellSource(source) ?? spellPart(source) };
    }
    if (line.kind) return line.kind === 'row' ? readRow(snapshot, line, taken) : readFormula(snapshot, line);
    const { address } = parseAssignment(`${line.address}=`);
    const { scenario, segment, computed } = line;
    if ('parameter' in address) {
      const owner =
        segment === undefined
          ? snapshot.scenario(scenario ?? '')
          : snapshot.all('segments').find(({ name }) => name === segment);
      const model = models.find(({ name }) => name === owner?.model);
      const binding = segment === undefined ? snapshot.scenario(scenario!).binding : {};
      const value = model && resolveParams(modelAsBound(model, binding), [owner!.params])[address.parameter];
      return value === undefined ? null : { text: spellAsInLine(line, String(value)) };
    }
    const { table, row, column, path } = locateCell(
      snapshot,
      snapshot.table(address.table),
      address,
      indexOf,
    );
    const named = labelColumn(table, table.rows);
    const text = computed && isResult(row, column) ? line[computed] : readNested(textOf(row, column), path);
    return {
      text: hasSeveralSpellings(column) || column.type === 'text' ? spellAsInLine(line, text, column) : text,
      cell: { table: table.id, row: row.id, column: column.id },
      rowName: named && textOf(row, named),
    };
  };
  return lines.map((line) => unlessRefused(() => read(line)) ?? null);
}
