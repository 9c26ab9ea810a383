// Reads how far each of a goal's rows is from its aim.
import { unlessRefused } from '../base/problems';
import { Book } from '../formulas/book';
import type { Snapshot } from '../project/snapshot';
import { verdictOf } from '../runner/result';
import { exactly } from '../stats/intervals';
import { bandReader, quantityAt, type CellTarget } from '../studies/cell-targets';
import type { PickedCell } from '../studies/pick-cells';
import { goalIn } from '../targets/band';
import type { Probe } from './find-setting';
import { cellsIn } from './try-out';

export interface ProbedRow {
  cell: PickedCell;
  /** Whether the figure started below its band, which is then entered from below. */
  isBelow?: boolean;
}

/** `reach` is half the width of the row's band, and `near` is how far off a figure may be and still be close. */
export type RowProbe = (Probe & { reach: number; near: number }) | null;

/** A search aims inside a band's edge by this share of the band, so that it does not end just outside. */
const INSET = 0.02;
const FLOAT_ERROR = 1e-9;
/** A goal with no tolerance is sought to within this share of it. */
const EXACT = 1e-12;

export function probeRows(state: Snapshot, target: CellTarget, rows: readonly ProbedRow[]): RowProbe[] {
  const bandAt = bandReader(new Book(state), target);
  const isExact = target.goal !== undefined && target.tolerance === undefined;
  const cells = cellsIn(
    state,
    rows.map(({ cell }) => cell),
  );
  return cells.map((cell, at) => {
    const [value, band] = [quantityAt(cell)?.value, unlessRefused(() => bandAt(cell))];
    if (value === undefined || !band) return null;
    const [min, max] = [band.min ?? -Infinity, band.max ?? Infinity];
    const isMet = verdictOf(exactly(value), band) === 'met';
    const isBelow = (rows[at]!.isBelow ??= value < min || max === Infinity);
    const edge = isBelow ? min : max;
    const inset = INSET * Math.min(max - min, Math.abs(edge) * INSET || INSET);
    const off = value - (target.goal === undefined ? edge + (isBelow ? inset : -inset) : goalIn(band));
    const near = isExact ? EXACT * (Math.abs(goalIn(band)) || 1) : inset;
    return { off, isMet, isExact, near, isClose: Math.abs(off) <= near, reach: (max - min) / 2 };
  });
}

/** In a running total, what a row adds to the miss of the row above. Each row may add its share of the tolerance. */
export const increasesOf = (probes: readonly RowProbe[]): RowProbe[] =>
  probes.map((probe, at) => {
    const above = at === 0 ? { off: 0 } : probes[at - 1];
    if (!probe || !above) return null;
    const [off, reach] = [probe.off - above.off, probe.reach / probes.length];
    const near = probe.isExact ? probe.near / probes.length : 2 * INSET * reach;
    return { ...probe, off, reach, near, isMet: Math.abs(off) <= reach, isClose: Math.abs(off) <= near };
  });

/** Whether the rows are as far off as their searches believed, but for a difference too small to matter. */
export const agree = (believed: readonly (Probe | null)[], found: readonly RowProbe[]): boolean =>
  found.every((probe, at) => {
    const other = believed[at];
    if (!probe || !other) return !probe === !other;
    const noise = Math.max(FLOAT_ERROR, probe.isExact ? probe.near * found.length : 0);
    const allowed = INSET * Math.min(probe.reach, Math.abs(other.off) || 1) + noise;
    return probe.isMet === other.isMet && Math.abs(probe.off - other.off) <= allowed;
  });

export const totalMiss = (probes: readonly RowProbe[]): number =>
  probes.reduce((sum, probe) => sum + (probe && !probe.isMet ? Math.abs(probe.off) : 0), 0);
