// Reads and judges a target that is set on cells. Nothing is played, so its result is exact.
import type { Unit } from '../../sdk';
import { refuse } from '../base/problems';
import { Book } from '../formulas/book';
import { compileFormula, type Formula } from '../formulas/compile';
import { Amount, toNumber, writeResult } from '../formulas/results';
import { refuseStale } from '../formulas/stale';
import type { Snapshot } from '../project/snapshot';
import { verdictOf } from '../runner/result';
import { exactly, UNKNOWN } from '../stats/intervals';
import type { LocatedCell } from '../tables/locate';
import { readNested } from '../tables/nested';
import { tidy } from '../tables/numbers';
import { readQuantity, type Quantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import { sampledRows, textOf } from '../tables/table';
import { isPlaceholder } from '../tables/values';
import { bandOf, type Band, type Wanted } from '../targets/band';
import { onFreshCells } from '../targets/fresh';
import { isWrittenAsTime, secondsPerUnit, wholeShareIn } from './goal-units';
import { labelCells, parseTableAddress, pickCells, refOf, type PickedCell } from './pick-cells';
import { addressOf, rowLabelOf } from '../tables/cell-label';
import type { CellResult, TargetResult } from './results';

export type CellTarget = Wanted & { cells: string };

/** A time is taken for seconds in a column that names no unit, unless every cell is this many times smaller. */
const TOO_SMALL_FOR_SECONDS = 20;

export const textAt = ({ row, column, path }: LocatedCell): string => readNested(textOf(row, column), path);

export function quantityAt(cell: LocatedCell): Quantity | undefined {
  const { table, column, path } = cell;
  const text = textAt(cell);
  const read =
    path.length === 0 ? quantityOf(table, column, text) : readQuantity(text, { bareM: column.bareM });
  return read && read !== 'unclear' && read.max === undefined ? read : undefined;
}

export const unitAt = (cell: LocatedCell): Unit | undefined =>
  (({ seconds: 'seconds', percent: 'share', times: undefined }) as const)[quantityAt(cell)?.unit ?? 'times'];

/** An empty cell or a `-` says that the row has no such figure. An error or a `TBD` misses the target. */
const isAbsent = (text: string) => text.trim() === '' || (isPlaceholder(text) && !text.startsWith('#'));

/** Returns a function that gives a cell's band in its column's unit, or undefined where the row's goal is empty. */
export function bandReader(book: Book, target: CellTarget) {
  const table = book.snapshot.table(parseTableAddress(target.cells).table);
  const parts = new Map<string, { amount?: Quantity; formula?: Formula; isTime: boolean }>();
  const compile = (text: string, { column }: LocatedCell) => {
    const amount = readQuantity(text, column);
    const isTime = isWrittenAsTime(text);
    if (!amount || amount === 'unclear' || amount.max !== undefined)
      return { isTime, formula: compileFormula(text, { book, sheet: book.sheet(table.id) }) };
    return { isTime, amount };
  };
  let scales: { seconds: number; share: number } | undefined;
  const scalesOf = ({ table: { rows }, column }: LocatedCell) => {
    const sample = () =>
      sampledRows(rows.length, (from, to) => rows.slice(from, to)).map((row) => textOf(row, column));
    return (scales ??= { seconds: secondsPerUnit(column) ?? 1, share: wholeShareIn(column, sample) });
  };
  function read(text: string, cell: PickedCell): number {
    const { amount, formula, isTime } = parts.get(text) ?? parts.set(text, compile(text, cell)).get(text)!;
    const result = formula ? formula.evaluate(table.rows[cell.position]!, cell.position) : amount!.value;
    const number = toNumber(result) ?? NaN;
    if (typeof number !== 'number')
      refuse(
        'notANumber',
        { label: text, text: writeResult(result) },
        { place: addressOf(cell), cell: refOf(cell) },
      );
    const unit = isTime ? 'seconds' : (result instanceof Amount ? result.quantity : amount)?.unit;
    if (!unit || unit === 'times' || quantityAt(cell)?.unit) return number;
    return tidy(unit === 'seconds' ? number / scalesOf(cell).seconds : number * scalesOf(cell).share);
  }
  return (cell: PickedCell): Band | undefined => {
    const band = bandOf(target, (text) => read(text, cell));
    return [band.min, band.max].some(Number.isNaN) ? undefined : band;
  };
}

export function judgeCell(cell: PickedCell, band: Band): CellResult {
  const value = quantityAt(cell)?.value ?? null;
  const verdict = value === null ? 'missed' : verdictOf(exactly(value), band);
  const [address, label] = [addressOf(cell), rowLabelOf(cell)];
  return { address, label, cell: refOf(cell), text: textAt(cell), value, ...band, verdict };
}

/** The cells that a target judges, each with its result. It refuses if any of them is out of date. */
export function readCellTarget(snapshot: Snapshot, target: CellTarget) {
  const [book, address] = [new Book(snapshot), parseTableAddress(target.cells)];
  const isColumn = !('row' in address);
  const { picked, judged } = onFreshCells(book, () => {
    const [all, bandAt] = [pickCells(book, address), bandReader(book, target)];
    const kept = all.flatMap((cell) => {
      const band = isColumn && isAbsent(textAt(cell)) ? undefined : bandAt(cell);
      return band ? { cell, result: judgeCell(cell, band) } : [];
    });
    return { picked: all, judged: kept };
  });
  refuseStale(snapshot, picked.map(refOf));
  if (judged.length === 0) refuse('targetOfNoCells', {}, { place: target.cells });
  for (const { min, max, address: place, cell } of judged.map(({ result }) => result))
    if ((min ?? -Infinity) > (max ?? Infinity) || (min ?? max) === null)
      refuse('badCellBand', {}, { place, cell });
  const unit = unitAt((judged.find(({ result }) => result.value !== null) ?? judged[0]!).cell);
  return {
    isColumn,
    label: labelCells(snapshot, address),
    unit,
    cells: judged.map(({ cell }) => cell),
    results: judged.map(({ result }) => result),
  };
}

/** Refuses a goal such as `40h` for a column that names no unit, and whose numbers look like minutes or hours. */
export function checkTimeUnit(
  target: CellTarget,
  { cells, results, unit }: ReturnType<typeof readCellTarget>,
) {
  const time = [target.goal, target.min, target.max].find(
    (part) => typeof part === 'string' && isWrittenAsTime(part),
  );
  const { column } = cells[0]!;
  const isTooSmall = ({ value, min, max }: CellResult) =>
    value !== null && value > 0 && value * TOO_SMALL_FOR_SECONDS < (min ?? max)!;
  if (time && !unit && !secondsPerUnit(column) && results.every(isTooSmall))
    refuse('timeUnitUnclear', { name: column.name, text: time }, { place: target.cells });
}

/** A column's figure is the number of its rows that lie in their bands, and all of them have to. */
export function summarizeCells({
  isColumn,
  label,
  unit,
  results,
}: Pick<ReturnType<typeof readCellTarget>, 'isColumn' | 'label' | 'unit' | 'results'>): Pick<
  TargetResult,
  'value' | 'low' | 'high' | 'isExact' | 'min' | 'max' | 'verdict' | 'unit' | 'cellResults'
> {
  const met = results.filter(({ verdict }) => verdict === 'met').length;
  const verdict = met === results.length ? 'met' : 'missed';
  const cellResults = { isColumn, label, unit, results };
  if (isColumn)
    return { ...exactly(met), min: results.length, max: null, verdict, unit: undefined, cellResults };
  const { value, min, max } = results[0]!;
  return {
    ...(value === null ? UNKNOWN : exactly(value)),
    isExact: true,
    min,
    max,
    verdict,
    unit,
    cellResults,
  };
}
