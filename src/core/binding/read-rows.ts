// Turns a table's rows into the checked values that a model gets, and notes the cells behind them.
import type { Input, Text, ModelInfo } from '../../sdk';
import { ifRefused, nearest, problem, UserError, type Problem } from '../base/problems';
import { Amount, UnknownValue, writeResult } from '../formulas/results';
import { placeOf } from '../project/areas';
import type { Binding, Params } from '../project/settings';
import type { TableHead } from '../project/snapshot';
import { formatAddress, nameRow, formatRowName } from '../tables/address';
import { textOf, type Column, type Row, type Table } from '../tables/table';
import { readField, type FieldValue, type ParseOptions } from './field-values';
import { groupNamingOf, groupStartRows } from './groups';
import { locate, type ReadCell, type ModelInput } from './model-input';
import { applicable } from './models';
import { parseOptionsOf, textIn, type ValueSource } from './value-sources';

/** An unbound field, and the default that the model gets for it. */
export interface AssumedValue {
  input: Text;
  field: Text;
  value: Text;
}

/** Collects the cells, assumptions and problems met while reading inputs, so that one run reports every bad cell. */
export class ReadReport {
  readonly problems: Problem[] = [];
  readonly cells: ReadCell[] = [];
  readonly assumed: AssumedValue[] = [];
  readonly notes: Text[] = [];

  attempt<T>(work: () => T, more: Partial<Problem> = {}): T | undefined {
    return ifRefused(
      work,
      (problems) => void this.problems.push(...problems.map((found) => ({ ...found, ...more }))),
    );
  }

  throwAny(): void {
    if (this.problems.length > 0) throw new UserError(this.problems);
  }
}

type Where = Pick<Problem, 'place' | 'cell'>;

/** For each group field whose column names a group only on its first row: the row that each row takes its name from. */
function groupRows(
  table: Table & TableHead,
  input: Input,
  sources: Map<string, ValueSource>,
  report: ReadReport,
) {
  const found = new Map<string, number[]>();
  for (const [name, source] of sources) {
    const field = input.fields[name]!;
    if (field.kind !== 'text' || !field.isGroup || !('column' in source)) continue;
    const { column } = source;
    const naming = groupNamingOf(table.rows, column);
    if (naming === 'first') found.set(name, groupStartRows(table.rows, column));
    if (naming !== 'mixed') continue;
    const index = table.rows.findIndex((row) => textOf(row, column).trim() === '');
    const place = placeOf(table, { row: table.rows[index]!, index, column });
    report.problems.push(problem('groupUnnamed', { label: field.label }, place));
  }
  return found;
}

/**
 * Returns a function that reads the row at an index. A bad cell goes into `report`, and its value is undefined.
 * `isBlank` tells the texts that count as an empty cell, for a number that may be left empty.
 */
export function rowReader(
  table: Table & TableHead,
  inputName: string,
  input: Input,
  sources: Map<string, ValueSource>,
  report: ReadReport,
  isBlank?: (text: string) => boolean,
) {
  const named = groupRows(table, input, sources, report);
  return (index: number) => {
    const row = table.rows[index] ?? { id: 0, cells: [] };
    const key = input.settings ? '' : nameRow(table, row, index);
    const values: Record<string, FieldValue | undefined> = {};
    const places = new Map<string, Where>();
    for (const [fieldName, source] of sources) {
      const field = input.fields[fieldName]!;
      const noteCell = (from: Pick<Table, 'id' | 'name'>, name: string, read: Row, column: Column) => {
        const cell = { table: from.id, row: read.id, column: column.id };
        const [address, text] = [formatAddress(from.name, name, column.name), textOf(read, column)];
        const marked = read.tags?.[column.id]?.mark === 'illustrative' && { isIllustrative: true };
        report.cells.push({ cell, address, text, input: inputName, row: key, field: fieldName, ...marked });
        return { place: address, cell };
      };
      const read = (text: string, place: Where, parsing?: ParseOptions) => {
        places.set(fieldName, place);
        const isEmpty = field.kind === 'number' && field.mayBeEmpty && isBlank?.(text);
        return report.attempt(() => readField(field, isEmpty ? '' : text, parsing), place);
      };
      if ('column' in source) {
        const from = named.get(fieldName)?.[index] ?? index;
        const { column, row: own = table.rows[from]!, path = [] } = source;
        const place = noteCell(table, own === row && key ? key : nameRow(table, own, from), own, column);
        const inner = { ...place, place: [place.place, ...path].join('.') };
        values[fieldName] = read(textIn(source, own), inner, parseOptionsOf(table, source));
      } else if ('formula' in source) {
        source.book.onRead = (sheet, other, column) =>
          noteCell(sheet.head, sheet.nameOf(other), other, column);
        const given = source.formula.evaluate(row, index);
        const result = given instanceof Amount && field.kind === 'number' ? given.number : given;
        if (result instanceof UnknownValue && result.cause) report.problems.push(result.cause());
        else
          values[fieldName] = read(writeResult(result), { place: `${table.name}[${key}]: ${source.text}` });
      } else values[fieldName] = 'value' in source ? source.value : values[source.copyOf];

      const floor = field.kind === 'number' ? field.notBelow : undefined;
      if (floor && values[fieldName] !== '' && Number(values[floor]) > Number(values[fieldName])) {
        const details = {
          label: input.fields[floor]!.label,
          text: String(values[floor]),
          other: places.get(fieldName)?.place ?? field.label,
          bound: Number(values[fieldName]),
        };
        report.problems.push(problem('minAboveMax', details, places.get(floor) ?? places.get(fieldName)));
      }
    }
    return { ...(values as Record<string, FieldValue>), key };
  };
}

/** Replaces each reference to a row of another input with that row's key, and reports those that match no row. */
export function resolveRowReferences(
  model: ModelInfo,
  binding: Binding,
  params: Params,
  { inputs, cells }: { inputs: ModelInput['inputs']; cells: ReadCell[] },
): Problem[] {
  const problems: Problem[] = [];
  const read = new Map(applicable(model, model.inputs, params));
  for (const [input, { fields }] of read) {
    for (const [name, field] of Object.entries(fields)) {
      const other = 'rowOf' in field ? field.rowOf : undefined;
      if (!other || !read.has(other)) continue;
      const keys = new Set(inputs[other]!.map(({ key }) => key));
      for (const row of new Set(inputs[input])) {
        const link = (text: string) => {
          const key = text === '' || keys.has(text) ? text : formatRowName({ key: [text] });
          if (key === '' || keys.has(key)) return key;
          const where = locate(cells, { input, key: row.key, field: name });
          const table = binding[other]?.table;
          const suggestion = nearest(text, [...keys]);
          problems.push(
            table === undefined
              ? problem('unboundInput', { label: read.get(other)!.label, name: other }, where)
              : problem('unknownRow', { table, name: text }, { ...where, suggestion }),
          );
          return key;
        };
        const value = row[name];
        row[name] = Array.isArray(value) ? value.map(link) : link(String(value));
      }
    }
  }
  return problems;
}
