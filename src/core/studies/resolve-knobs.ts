// Resolves a knob's address to the cells or parameters that it sets, and the values that it may take.
import type { Field, NumberField } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import { nearest, refuse, withPlace } from '../base/problems';
import { Book } from '../formulas/book';
import { parseKnobAddress, type ColumnAddress } from '../project/knob-address';
import type { Snapshot } from '../project/snapshot';
import type { KnobSpec } from '../project/study';
import type { ResolvedRequest } from '../scenarios/request';
import { formatRowName, nameRow, type CellAddress } from '../tables/address';
import { locateCell, type LocatedCell } from '../tables/locate';
import { nestedPaths, readNested } from '../tables/nested';
import { roundTo, tidy } from '../tables/numbers';
import { isWholeColumn, textOf, type Column, type Table } from '../tables/table';
import { computedTest } from '../project/computed';
import { onFreshCells } from '../targets/fresh';
import { checkKnobSpecs } from '../project/field-problems';
import { cellPart, decimalsOf, looksWhole, type Knob, type KnobPart } from './knobs';
import { labelCells, pickCells } from './pick-cells';

/** A knob with no bounds may move by this share of its value, either way. */
const USUAL_REACH = 0.1;

interface KnobParts {
  parts: KnobPart[];
  isWhole: boolean;
  /** Whether it is only written like a whole number. A bound or a step with a fraction overrules this. */
  looksWhole?: boolean;
  /** The model's field that reads the value directly, if there is one. Its limits bound the knob. */
  field?: NumberField;
}

const sameCell = (a: CellRef, b: CellRef) => a.table === b.table && a.row === b.row && a.column === b.column;
const powerBelow = (size: number) => Number(`1e${Math.floor(Math.log10(size) + 1e-9)}`);
const asNumberField = (field?: Pick<Field, 'kind'> | { kind: string }) =>
  field?.kind === 'number' ? (field as NumberField) : undefined;

/** Finds the field that gets the cell's number unchanged. A field in another unit has other limits. */
function fieldReading(runs: readonly ResolvedRequest[], { cell, value }: KnobPart): NumberField | undefined {
  for (const { input, model, binding } of runs) {
    const read = input.cells.find(
      (other) => sameCell(other.cell, cell!) && typeof binding[other.input]?.fields[other.field] !== 'object',
    );
    const row = read && input.inputs[read.input]!.find(({ key }) => key === read.row);
    if (read && row?.[read.field] === value)
      return asNumberField(model.inputs[read.input]!.fields[read.field]);
  }
  return undefined;
}

function checkCanBeKnob(table: Table, column: Column): void {
  if (column.helper) refuse('helperCell', { name: column.name });
  if (table.key.includes(column.id) || column.role) refuse('knobIsKey');
}

/** The number in a cell or at a path inside it, or nothing if there is none. */
export function partAt({ table, row, index, column, path }: LocatedCell): KnobPart[] {
  const hasPath =
    path.length === 0 || nestedPaths(textOf(row, column)).some((own) => own.join('.') === path.join('.'));
  const part = hasPath && cellPart(table, row, nameRow(table, row, index), column, path);
  return part ? [part] : [];
}

function findCell(snapshot: Snapshot, runs: readonly ResolvedRequest[], address: CellAddress): KnobParts {
  const { table, row, index, column, path } = locateCell(snapshot, snapshot.table(address.table), address);
  const rowName = table.name === address.table ? formatRowName(address.row) : nameRow(table, row, index);
  checkCanBeKnob(table, column);
  const part =
    cellPart(table, row, rowName, column, path) ??
    refuse('knobNotANumber', { text: readNested(textOf(row, column), path) });
  const field = path.length === 0 ? fieldReading(runs, part) : undefined;
  const alike =
    path.length === 0
      ? [part]
      : table.rows.flatMap((other, at) => partAt({ table, row: other, index: at, column, path }));
  const isWhole = isWholeColumn(column) || Boolean(field?.whole);
  return { parts: [part], isWhole, looksWhole: alike.every(looksWhole), field };
}

/** A factor leaves alone the cells that Excel computes, unless the column has no others. */
export function findCells(snapshot: Snapshot, address: ColumnAddress): KnobParts {
  const book = new Book(snapshot);
  const cells = onFreshCells(book, () => pickCells(book, address));
  const { table, column } = cells[0] ?? refuse('knobOfNoCells');
  checkCanBeKnob(table, column);
  const isComputed = computedTest(snapshot.objects, snapshot.head(table.id));
  const typed = cells.filter((cell) => !isComputed(cell.row, cell.column)).flatMap(partAt);
  const parts = typed.length > 0 ? typed : cells.flatMap(partAt);
  if (parts.length === 0) refuse('knobOfNoCells');
  return { parts, isWhole: isWholeColumn(column), looksWhole: parts.every(looksWhole) };
}

/** A parameter is set where each run gets it from: its segment, or else its scenario. */
function findParam(snapshot: Snapshot, runs: readonly ResolvedRequest[], name: string): KnobParts {
  const taking = runs.filter(({ model }) => Object.hasOwn(model.params, name));
  const { model } = taking[0] ?? runs[0] ?? refuse('knobNeedsScenario');
  if (taking.length === 0)
    refuse(
      'unknownParam',
      { name, owner: model.name },
      { suggestion: nearest(name, Object.keys(model.params)) },
    );
  const param = model.params[name]!;
  const textIn = ({ params, inputs }: ResolvedRequest['input']) =>
    String(params[name]) || (param.kind === 'rows' && inputs[param.input]?.[0]?.key) || '';
  const field = asNumberField(param);
  // A row that is named by a whole number, such as a stage, can be stepped through.
  const isNumbered =
    (param.kind === 'rows' || param.kind === 'text') && /^(?:0|[1-9]\d*)$/.test(textIn(taking[0]!.input));
  if (!field && !isNumbered)
    refuse(param.kind === 'rows' ? 'knobNotNumbered' : 'knobNotANumber', { text: textIn(taking[0]!.input) });
  const parts = taking.map(({ scenario, segment, input }): KnobPart => {
    const inSegment = snapshot
      .all('segments')
      .some((other) => other.name === segment && Object.hasOwn(other.params, name));
    return {
      address: `@${name}`,
      ...(inSegment ? { segment } : { scenario }),
      text: textIn(input),
      value: Number(textIn(input)),
    };
  });
  return {
    parts: [...new Map(parts.map((part) => [`${part.scenario} ${part.segment}`, part])).values()],
    isWhole: isNumbered || Boolean(field?.whole),
    field,
  };
}

/** Chooses enough decimals for a factor to change the smallest cell, and no fewer than the cells have. */
function roundingOf({ parts, isWhole, looksWhole: mayBeWhole }: KnobParts): number {
  if (isWhole || mayBeWhole) return 1;
  const steps = parts.flatMap(({ value }) =>
    value === 0 ? [] : Math.min(1, powerBelow(Math.abs(value) / 100), Number(`1e-${decimalsOf(value)}`)),
  );
  return steps.reduce((least, step) => Math.min(least, step), 1);
}

/** The default bounds are a tenth of `size` either way. `size` is the start, or the middle of a range. */
function usualBounds(start: number, size: number, { isWhole, field }: Omit<KnobParts, 'parts'>) {
  const rough = Math.abs(size) * USUAL_REACH || (field?.unit === 'share' ? USUAL_REACH / 2 : USUAL_REACH);
  const reach = isWhole ? Math.max(1, Math.round(rough)) : roundTo(rough, powerBelow(rough) / 10);
  const floor =
    field?.above !== undefined && start - reach <= field.above
      ? start
      : (field?.min ?? (start >= 0 ? 0 : -Infinity));
  return {
    min: tidy(Math.max(floor, start - reach)),
    max: tidy(Math.min(field?.max ?? Infinity, start + reach)),
    toTenth: isWhole ? tidy(rough / reach) : 1,
  };
}

function resolveKnob(snapshot: Snapshot, runs: readonly ResolvedRequest[], spec: KnobSpec): Knob {
  const address = parseKnobAddress(spec.address);
  const isFactor = 'table' in address && !('row' in address);
  const found =
    'parameter' in address
      ? findParam(snapshot, runs, address.parameter)
      : 'row' in address
        ? findCell(snapshot, runs, address)
        : findCells(snapshot, address);
  const part = found.parts[0]!;
  const [start, size] = isFactor ? [1, 1] : [part.value, (part.value + (part.max ?? part.value)) / 2];
  const isGivenWhole = [spec.min, spec.max, spec.step].every((given = 0) => Number.isInteger(given));
  const isWhole = !isFactor && (found.isWhole || (Boolean(found.looksWhole) && isGivenWhole));
  const usual = usualBounds(start, size, { isWhole, field: found.field });
  const { min = usual.min, max = usual.max } = spec;
  const [first, last] = isWhole ? [Math.ceil(min), Math.floor(max)] : [min, max];
  if (first > last) refuse('badBounds', { min, max });
  if (isWhole && !Number.isInteger(spec.step ?? 1)) refuse('stepNotWhole', { step: spec.step });
  const fine = powerBelow((last - first || Math.abs(last) || 1) / 50);
  return {
    address: spec.address,
    label: 'table' in address ? labelCells(snapshot, address) : undefined,
    name: spec.name,
    parts: found.parts,
    rounding: isFactor ? roundingOf(found) : undefined,
    start,
    min: first,
    max: last,
    step: spec.step ?? (isWhole ? 1 : fine),
    origin: spec.step === undefined && first < last ? 0 : first,
    isStepped: spec.step !== undefined || isWhole,
    toTenth: {
      min: spec.min === undefined ? usual.toTenth : 1,
      max: spec.max === undefined ? usual.toTenth : 1,
    },
  };
}

/** `runs` are the scenarios that the study plays. */
export function resolveKnobs(
  snapshot: Snapshot,
  runs: readonly ResolvedRequest[],
  specs: readonly KnobSpec[],
): Knob[] {
  checkKnobSpecs(specs);
  const knobs = specs.map((spec) => withPlace(spec.address, () => resolveKnob(snapshot, runs, spec)));
  const taken = new Set<string>();
  // Duplicates are found by cell, not by address, since a row can be named by its key or by its position.
  for (const { address, cell, path = [], scenario, segment } of knobs.flatMap(({ parts }) => parts))
    if (taken.size === taken.add(JSON.stringify([cell ?? address, path, scenario, segment])).size)
      refuse('knobTwice', {}, { place: address });
  return knobs;
}
