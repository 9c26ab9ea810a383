// From a knob as it is written to the cells that it sets, and the values that it may take.
import { applying } from '../simulation/applies';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { traceCell } from '../formulas/trace';
import type { Field, NumberField } from '../model';
import { at, nearest, refuse } from '../problems';
import type { Snapshot } from '../project/snapshot';
import type { Resolved } from '../simulation/request';
import {
  findColumn,
  findRow,
  formatAddress,
  formatRowName,
  nameRow,
  type CellAddress,
} from '../tables/address';
import { findColumnPath, readNested } from '../tables/nested';
import { parseNumber, roundTo, tidy } from '../tables/numbers';
import { isWholeColumn, textOf, type CellRef, type Column, type Table } from '../tables/table';
import { parseKnobAddress, type ColumnAddress } from './knob-address';
import type { Knob, KnobPart } from './knobs';
import type { KnobSpec } from './study';

/** Without bounds, a knob goes this far either way. */
const USUAL_REACH = 0.1;

interface Found {
  parts: KnobPart[];
  isWhole: boolean;
  /** What a model takes there, where one reads it directly. */
  field?: NumberField;
}

const sameCell = (a: CellRef, b: CellRef) => a.table === b.table && a.row === b.row && a.column === b.column;
const powerBelow = (size: number) => Number(`1e${Math.floor(Math.log10(size) + 1e-9)}`);
const asNumberField = (field?: Pick<Field, 'kind'> | { kind: string }) =>
  field?.kind === 'number' ? (field as NumberField) : undefined;

function fieldReading(runs: readonly Resolved[], cell: CellRef): NumberField | undefined {
  for (const { input, model, binding } of runs) {
    const read = input.cells.find(
      (other) => sameCell(other.cell, cell) && typeof binding[other.input]?.fields[other.field] !== 'object',
    );
    if (read) return asNumberField(model.inputs[read.input]!.fields[read.field]);
  }
  return undefined;
}

function checkTurnable(table: Table, column: Column): void {
  if (column.helper) refuse('helperCell', { name: column.name });
  if (table.key.includes(column.id)) refuse('knobIsKey');
}

function findCell(snapshot: Snapshot, runs: readonly Resolved[], address: CellAddress): Found {
  const table = snapshot.table(address.table);
  const row = table.rows[findRow(table, address.row)]!;
  const { column, path } = findColumnPath(table, address.column);
  checkTurnable(table, column);
  const text = readNested(textOf(row, column), path);
  const value = parseNumber(text, column.decimalComma) ?? refuse('knobNotANumber', { text });
  const cell = { table: table.id, row: row.id, column: column.id };
  const field = path.length === 0 ? fieldReading(runs, cell) : undefined;
  const place = formatAddress(table.name, formatRowName(address.row), [column.name, ...path].join('.'));
  return {
    parts: [{ address: place, path, text, value, decimalComma: column.decimalComma, cell }],
    isWhole: isWholeColumn(column) || Boolean(field?.whole),
    field,
  };
}

function findCells(snapshot: Snapshot, { table: name, column: columnName, where }: ColumnAddress): Found {
  const table = snapshot.table(name);
  const column = findColumn(table, columnName);
  checkTurnable(table, column);
  const book = new Book(snapshot);
  const test = where === undefined ? undefined : compileFormula(where, { book, sheet: book.sheet(table.id) });
  const parts = table.rows.flatMap((row, index) => {
    const text = textOf(row, column);
    const value = parseNumber(text, column.decimalComma);
    if (value === null || (test && test.evaluate(row, index) !== true)) return [];
    const address = formatAddress(table.name, nameRow(table, row, index), column.name);
    return {
      address,
      text,
      value,
      decimalComma: column.decimalComma,
      cell: { table: table.id, row: row.id, column: column.id },
    };
  });
  return parts.length > 0 ? { parts, isWhole: isWholeColumn(column) } : refuse('knobOfNoCells');
}

/** A parameter is set where each run gets it from: its segment, or else its scenario. */
function findParam(snapshot: Snapshot, runs: readonly Resolved[], name: string): Found {
  const taking = runs.filter(({ model }) => Object.hasOwn(model.params, name));
  const { model } = taking[0] ?? runs[0]!;
  if (taking.length === 0)
    refuse(
      'unknownParam',
      { name, owner: model.name },
      { suggestion: nearest(name, Object.keys(model.params)) },
    );
  const field =
    asNumberField(model.params[name]) ??
    refuse('knobNotANumber', { text: String(taking[0]!.input.params[name]) });
  const parts = taking.map(({ scenario, segment, input }): KnobPart => {
    const inSegment = snapshot
      .all('segments')
      .some((other) => other.name === segment && Object.hasOwn(other.params, name));
    return {
      address: `@${name}`,
      ...(inSegment ? { segment } : { scenario }),
      text: String(input.params[name]),
      value: Number(input.params[name]),
    };
  });
  return {
    parts: [...new Map(parts.map((part) => [`${part.scenario} ${part.segment}`, part])).values()],
    isWhole: Boolean(field.whole),
    field,
  };
}

/** Enough digits for a factor to show in the smallest cell, and no fewer than the column has. */
function roundingOf({ parts, isWhole }: Found): number {
  if (isWhole) return 1;
  const steps = parts.flatMap(({ value }) => {
    const decimals = /\.(\d+)$/.exec(String(value))?.[1]!.length ?? 0;
    return value === 0 ? [] : Math.min(1, powerBelow(Math.abs(value) / 100), Number(`1e-${decimals}`));
  });
  return steps.reduce((least, step) => Math.min(least, step), 1);
}

function usualBounds(start: number, { isWhole, field }: Omit<Found, 'parts'>): [number, number] {
  const rough = Math.abs(start) * USUAL_REACH || (field?.unit === 'share' ? USUAL_REACH / 2 : USUAL_REACH);
  const reach = isWhole ? Math.max(1, Math.round(rough)) : roundTo(rough, powerBelow(rough) / 10);
  const floor =
    field?.above !== undefined && start - reach <= field.above
      ? start
      : (field?.min ?? (start >= 0 ? 0 : -Infinity));
  return [tidy(Math.max(floor, start - reach)), tidy(Math.min(field?.max ?? Infinity, start + reach))];
}

function resolveKnob(snapshot: Snapshot, runs: readonly Resolved[], spec: KnobSpec): Knob {
  const address = parseKnobAddress(spec.address);
  const isFactor = 'table' in address && !('row' in address);
  const found =
    'parameter' in address
      ? findParam(snapshot, runs, address.parameter)
      : 'row' in address
        ? findCell(snapshot, runs, address)
        : findCells(snapshot, address);
  const [start, isWhole] = isFactor ? [1, false] : [found.parts[0]!.value, found.isWhole];
  const usual = usualBounds(start, { isWhole, field: found.field });
  const [min, max] = [spec.min ?? usual[0], spec.max ?? usual[1]];
  const [first, last] = isWhole ? [Math.ceil(min), Math.floor(max)] : [min, max];
  if (first > last) refuse('badBounds', { min, max });
  if (isWhole && !Number.isInteger(spec.step ?? 1)) refuse('stepNotWhole', { step: spec.step });
  const fine = powerBelow((last - first || Math.abs(last) || 1) / 50);
  return {
    address: spec.address,
    name: spec.name,
    parts: found.parts,
    rounding: isFactor ? roundingOf(found) : undefined,
    start,
    min: first,
    max: last,
    step: spec.step ?? (isWhole ? 1 : fine),
    origin: spec.step === undefined && first < last ? 0 : first,
    isStepped: spec.step !== undefined || isWhole,
  };
}

/** `runs` are the scenarios that the study plays. */
export function resolveKnobs(
  snapshot: Snapshot,
  runs: readonly Resolved[],
  specs: readonly KnobSpec[],
): Knob[] {
  const knobs = specs.map((spec) => at(spec.address, () => resolveKnob(snapshot, runs, spec)));
  const taken = new Set<string>();
  // By cell, since a row can be named by its key or by its position.
  for (const { address, cell, path = [], scenario, segment } of knobs.flatMap(({ parts }) => parts))
    if (taken.size === taken.add(JSON.stringify([cell ?? address, path, scenario, segment])).size)
      refuse('knobTwice', {}, { place: address });
  return knobs;
}

/** Every number that a run reads: its parameters and its cells, and for a formula's result, the cells behind it. */
export function everyKnob(snapshot: Snapshot, { input, model }: Resolved): KnobSpec[] {
  const seen = new Set<string>();
  const leavesOf = ({ cell, address, text }: { cell: CellRef; address: string; text: string }): string[] => {
    if (seen.size === seen.add(`${cell.table} ${cell.row} ${cell.column}`).size) return [];
    const head = snapshot.head(cell.table);
    const column = head.columns.find(({ id }) => id === cell.column)!;
    const trace = column.formula === undefined ? undefined : traceCell(snapshot, cell);
    if (trace && !trace.override) return trace.inputs.flatMap(leavesOf);
    const isNumber =
      !head.key.includes(column.id) &&
      !['reference', 'boolean'].includes(column.type) &&
      parseNumber(text, column.decimalComma) !== null;
    return isNumber ? [address] : [];
  };
  const numeric = input.cells.filter(
    (read) => model.inputs[read.input]!.fields[read.field]!.kind === 'number',
  );
  const params = applying(model, model.params, input.params).flatMap(([name, { kind }]) =>
    kind === 'number' ? `@${name}` : [],
  );
  return [...numeric.flatMap(leavesOf), ...params].map((address) => ({ address }));
}
