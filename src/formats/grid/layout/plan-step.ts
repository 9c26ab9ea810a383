// Plans how one table's lines change among its neighbours. All areas here are turned, so that the lines are rows.
import { Axis, type Span } from './axis';
import { overlaps } from './region';
import { crossing, lastLine, Step, type Block, type Direction, type Lane, type StepParts } from './step';
import type { Area } from '../../../core/excel/cells';

/** For each line of the result, its old index in the sheet, or null if it is new. */
type Origins = (number | null)[];

export interface LineEdit {
  direction: Direction;
  /** The cells that move: the table, with its totals. */
  unit: Area;
  origins: Origins;
  /** Everything else in the sheet. */
  others: Block[];
  records?: StepParts['records'];
}

/** A remark lies at most this far from its record. */
const MARGIN = 2;

const upTo = (count: number): Origins => Array.from({ length: count }, (_, at) => at);
const blanks = (count: number): Origins => new Array<null>(count).fill(null);

/** The strips on either side of a table that hold nothing but remarks on its records, which go where those go. */
function marginsOf({ unit, others, records }: LineEdit): { left: number; right: number; remarks: Block[] }[] {
  if (!records) return [];
  const sides: Span[] = [
    [unit.left - MARGIN, unit.left - 1],
    [unit.right + 1, unit.right + MARGIN],
  ];
  return sides.flatMap(([left, right], side) => {
    const remarks = others.filter((block) => overlaps(block, { ...unit, left, right }));
    if (remarks.length === 0) return [];
    const margin = side
      ? { left, right: remarks.reduce((end, block) => Math.max(end, block.right), left) }
      : { left: remarks.reduce((end, block) => Math.min(end, block.left), right), right };
    // A text that touches something else is the label of that.
    const around = {
      top: unit.top - 1,
      bottom: unit.bottom + 1,
      left: margin.left - 1,
      right: margin.right + 1,
    };
    const near = others.filter((block) => overlaps(block, { ...around, ...(side ? { left } : { right }) }));
    const areRemarks = remarks.every(({ kind, top }) => kind === 'text' && top >= records.old[0]);
    return areRemarks && near.length === remarks.length ? [{ ...margin, remarks }] : [];
  });
}

/** The first line from `cut` on before which whole lines can be inserted without parting anything. */
function clearLine(others: Block[], cut: number): number {
  const starting = Map.groupBy(others, ({ top }) => top);
  let line = cut;
  for (const block of others.toSorted((a, b) => a.top - b.top)) {
    if (block.top >= line) break;
    if (block.bottom < line - 1) continue;
    const under = { ...block, bottom: block.bottom + 1 };
    const isTouched = starting.get(under.bottom)?.some((other) => overlaps(other, under));
    line = Math.max(line, under.bottom + Number(isTouched ?? false));
  }
  return line;
}

/** For each position across, the line from which cells must give way to a growing table, if that is before `clear`. */
function pushedFrom({ left, right, bottom }: Area, others: Block[], clear: number): Map<number, number> {
  const starts = new Map<number, number>();
  const push = (block: Area) => {
    for (let at = block.left; at <= block.right; at++) if (!starts.has(at)) starts.set(at, block.top);
  };
  push({ left, right, top: bottom + 1, bottom });
  const between = others
    .filter(({ top }) => top > bottom && top < clear)
    .sort((a, b) => a.top - b.top || a.left - b.left);
  for (const level of Map.groupBy(between, ({ top }) => top).values()) {
    // What is pushed takes along whatever it would touch, on either side.
    for (const block of [...level, ...level.toReversed()]) {
      let at = block.left - 1;
      while (at <= block.right + 1 && !starts.has(at)) at++;
      if (at <= block.right + 1) push(block);
    }
  }
  return starts;
}

/** Joins the positions that have the same axis into lanes. `rest` is the axis of all others. */
function lanesOf(axes: Map<number, Axis>, rest: Axis, last: number): Lane[] {
  const lanes: Lane[] = [];
  const add = (right: number, axis: Axis) => {
    const left = (lanes.at(-1)?.right ?? -1) + 1;
    if (left > right) return;
    if (lanes.at(-1)?.axis === axis) lanes.at(-1)!.right = right;
    else lanes.push({ left, right, axis });
  };
  for (const [at, axis] of [...axes].sort(([a], [b]) => a - b)) {
    add(at - 1, rest);
    add(at, axis);
  }
  add(last, rest);
  return lanes;
}

/** Whole lines move if that harms nobody. Otherwise the table's own cells do, and push away what lies after them. */
export function planStep(edit: LineEdit): Step {
  const { direction, unit, origins, records } = edit;
  const [cut, lastAcross] = [unit.bottom + 1, lastLine(crossing(direction))];
  const axisOf = (lines: Origins, count: number) => new Axis(lines, count, lastLine(direction));
  const margins = marginsOf(edit);
  const remarks = new Set(margins.flatMap((margin) => margin.remarks));
  const others = edit.others.filter((block) => !remarks.has(block));
  const parts = {
    direction,
    records,
    unit: { ...unit, bottom: unit.top + origins.length - 1 },
    blocks: [{ ...unit, kind: 'table' as const }, ...others],
  };

  // The remark of a deleted record goes to the end.
  const kept = new Set(origins);
  const orphans = [...new Set([...remarks].map(({ top }) => top))].filter((line) => !kept.has(line));
  const length = unit.top + origins.length + orphans.length;
  const firstChange = unit.top + [...origins, null].findIndex((origin, at) => origin !== unit.top + at);
  const beside = others.filter(
    ({ top, bottom, kind }) => kind !== 'joined' && top < cut && bottom >= Math.min(firstChange, cut),
  );
  const clear = length > cut ? clearLine(others, cut) : cut;
  // The lines that a shrinking table leaves may be all that parts two of its neighbours.
  const closesUp = others.every(({ top, bottom }) => top > cut || bottom < length);
  if (beside.length === 0 && orphans.length === 0 && clear === cut && (length >= cut || closesUp)) {
    const own = axisOf([...upTo(unit.top), ...origins], cut);
    return new Step({ ...parts, own, lines: own, lanes: [{ left: 0, right: lastAcross, axis: own }] });
  }

  const end = length > cut || closesUp ? length : cut;
  const filled = (lines: Origins) =>
    axisOf([...upTo(unit.top), ...lines, ...blanks(end - unit.top - lines.length)], cut);
  const shifts = new Map<number, Axis>();
  const shiftAt = (line: number) => {
    const lines = () => (end > cut ? [...upTo(line), ...blanks(end - cut)] : upTo(end));
    return shifts.get(line) ?? shifts.set(line, axisOf(lines(), line)).get(line)!;
  };
  const own = filled(origins);
  const inMargins = orphans.length > 0 ? filled([...origins, ...orphans]) : own;
  const wide = {
    ...unit,
    left: Math.min(unit.left, ...margins.map(({ left }) => left)),
    right: Math.max(unit.right, ...margins.map(({ right }) => right)),
  };
  const axes = new Map([...pushedFrom(wide, others, clear)].map(([at, line]) => [at, shiftAt(line)]));
  for (let at = wide.left; at <= wide.right; at++)
    axes.set(at, at < unit.left || at > unit.right ? inMargins : own);
  const lines = beside.some(({ kind }) => kind === 'table') ? shiftAt(clear) : own;
  return new Step({ ...parts, own, lines, lanes: lanesOf(axes, shiftAt(clear), lastAcross) });
}
