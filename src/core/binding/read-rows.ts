// Turns a table's rows into the checked values that a model gets, and notes the cells behind them.
import type { Input } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { Amount, UnknownValue, writeResult } from '../formulas/results';
import { formatAddress, nameRow } from '../tables/address';
import { textOf, type Column, type Row, type Table } from '../tables/table';
import { readingOf, textIn, type Feed } from './feeds';
import { readField, type FieldValue, type Reading } from './field-values';
import { namingOf, namingRows } from './groups';
import type { Findings } from './input-problems';

type Where = Pick<Problem, 'place' | 'cell'>;

/** By each field that names a group on its first row alone: for each row, the one whose cell it goes by. */
function groupRows(table: Table, input: Input, feeds: Map<string, Feed>, findings: Findings) {
  const found = new Map<string, number[]>();
  for (const [name, feed] of feeds) {
    const field = input.fields[name]!;
    if (field.kind !== 'text' || !field.isGroup || !('column' in feed)) continue;
    const { column } = feed;
    const naming = namingOf(table.rows, column);
    if (naming === 'first') found.set(name, namingRows(table.rows, column));
    if (naming !== 'mixed') continue;
    const index = table.rows.findIndex((row) => textOf(row, column).trim() === '');
    const row = table.rows[index]!;
    findings.problems.push(
      problem(
        'groupUnnamed',
        { label: field.label },
        {
          place: formatAddress(table.name, nameRow(table, row, index), column.name),
          cell: { table: table.id, row: row.id, column: column.id },
        },
      ),
    );
  }
  return found;
}

/** Reads the row at a position. A value is missing where `findings` got a problem. */
export function rowReader(
  table: Table,
  inputName: string,
  input: Input,
  feeds: Map<string, Feed>,
  findings: Findings,
) {
  const named = groupRows(table, input, feeds, findings);
  return (index: number) => {
    const row = table.rows[index] ?? { id: 0, cells: [] };
    const key = input.settings ? '' : nameRow(table, row, index);
    const values: Record<string, FieldValue | undefined> = {};
    const places = new Map<string, Where>();
    for (const [fieldName, feed] of feeds) {
      const field = input.fields[fieldName]!;
      const noteCell = (from: Pick<Table, 'id' | 'name'>, name: string, read: Row, column: Column) => {
        const cell = { table: from.id, row: read.id, column: column.id };
        const [address, text] = [formatAddress(from.name, name, column.name), textOf(read, column)];
        const marked = read.tags?.[column.id]?.mark === 'illustrative' && { isIllustrative: true };
        findings.cells.push({ cell, address, text, input: inputName, row: key, field: fieldName, ...marked });
        return { place: address, cell };
      };
      const read = (text: string, place: Where, reading?: Reading) => {
        places.set(fieldName, place);
        return findings.attempt(() => readField(field, text, reading), place);
      };
      if ('column' in feed) {
        const from = named.get(fieldName)?.[index] ?? index;
        const { column, row: own = table.rows[from]!, path = [] } = feed;
        const place = noteCell(table, own === row && key ? key : nameRow(table, own, from), own, column);
        const inner = { ...place, place: [place.place, ...path].join('.') };
        values[fieldName] = read(textIn(feed, own), inner, readingOf(table, feed));
      } else if ('formula' in feed) {
        feed.book.onRead = (sheet, other, column) => noteCell(sheet.head, sheet.nameOf(other), other, column);
        const given = feed.formula.evaluate(row, index);
        const result = given instanceof Amount && field.kind === 'number' ? given.number : given;
        if (result instanceof UnknownValue && result.cause) findings.problems.push(result.cause());
        else values[fieldName] = read(writeResult(result), { place: `${table.name}[${key}]: ${feed.text}` });
      } else values[fieldName] = 'value' in feed ? feed.value : values[feed.copyOf];

      const floor = field.kind === 'number' ? field.notBelow : undefined;
      if (floor && values[fieldName] !== '' && Number(values[floor]) > Number(values[fieldName])) {
        const details = {
          label: input.fields[floor]!.label,
          text: String(values[floor]),
          other: places.get(fieldName)?.place ?? field.label,
          bound: Number(values[fieldName]),
        };
        findings.problems.push(problem('minAboveMax', details, places.get(floor) ?? places.get(fieldName)));
      }
    }
    return { ...(values as Record<string, FieldValue>), key };
  };
}
