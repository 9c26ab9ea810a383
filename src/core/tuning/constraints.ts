// Keeps points within the limits. A limit with a slack is a linear row, and any other is found by trying.
import { sortedBy } from '../base/lists';
import { fromUnits, isSamePoint, totalChange, toUnits } from './axis';
import { solveRows, type Row } from './least-squares';
import type { Point } from './problem';
import type { Sampler } from './sampler';
import { indices, norm } from './vectors';

/** The weight of a row that must hold. It far outweighs the targets' rows, whose length is at most 1. */
const HARD_WEIGHT = 1e5;

export interface SlackRow extends Row {
  /** The limit's index in an inspection's `slacks`. */
  slack: number;
}

/** Linearises each slack around `point`, as a row of length 1 over a move on the unit scale. */
export async function slackRows(sampler: Sampler, point: Point): Promise<SlackRow[]> {
  const [here] = await sampler.inspect([point]);
  if (!here || here.slacks.length === 0) return [];
  const nudged = sampler.axes.map((axis, at) => {
    const unit = axis.toUnit(point[at]!);
    const by = Math.max(0.005, axis.unitStep(point[at]!)) * (unit > 0.5 ? -1 : 1);
    return point.with(at, axis.fromUnit(unit + by));
  });
  const around = await sampler.inspect(nudged);
  return here.slacks.flatMap((level, slack) => {
    const slopes = sampler.axes.map((axis, at) => {
      const slope =
        (around[at]!.slacks[slack]! - level) / (axis.toUnit(nudged[at]![at]!) - axis.toUnit(point[at]!));
      return Number.isFinite(slope) ? slope : 0;
    });
    const length = norm(slopes);
    if (length === 0) return [];
    const scaled = slopes.map((each) => each / length);
    return { slack, slopes: scaled, low: -level / length, high: Infinity, weight: HARD_WEIGHT };
  });
}

export function boundRows(sampler: Sampler, point: Point): Row[] {
  return toUnits(sampler.axes, point).map((unit, knob) => ({
    slopes: point.map((_, at) => Number(at === knob)),
    low: -unit,
    high: sampler.axes[knob]!.isFixed ? 0 : 1 - unit,
    weight: HARD_WEIGHT,
  }));
}

/** Follows the slacks to an allowed point. It tries several times, as curvature or the grid can spoil a try. */
export async function nearbyAllowedPoint(sampler: Sampler, wanted: Point): Promise<Point | null> {
  const { axes } = sampler;
  let point = wanted;
  for (let attempt = 0; attempt < 6; attempt++) {
    const [inspection] = await sampler.inspect([point]);
    if (inspection!.isAllowed) return point;
    if (!inspection!.slacks.some((slack) => slack <= 0)) return null;
    const steps = axes.map((axis, at) => axis.unitStep(point[at]!));
    const rows = (await slackRows(sampler, point)).map((row) => ({
      ...row,
      low: row.low + (attempt / 2) * norm(row.slopes.map((slope, at) => slope * steps[at]!)),
    }));
    const damping = axes.map(() => 1);
    const move = solveRows([...rows, ...boundRows(sampler, point)], damping);
    const units = toUnits(axes, point).map((unit, at) => unit + move[at]!);
    point = fromUnits(axes, units);
  }
  return (await sampler.isAllowed(point)) ? point : null;
}

/** Goes from an allowed point towards another, one knob at a time, as far as is allowed. */
export async function furthestAllowedPoint(sampler: Sampler, from: Point, to: Point): Promise<Point> {
  let point = from;
  for (const [at, axis] of sampler.axes.entries()) {
    let barred = to[at]!;
    for (let [value, halving] = [barred, 0]; halving < 6 && value !== point[at]; halving++) {
      if (await sampler.isAllowed(point.with(at, value))) point = point.with(at, value);
      else barred = value;
      value = axis.snap((point[at]! + barred) / 2);
    }
  }
  return point;
}

/** Allowed points near the start, nearest first. */
export async function allowedStarts(sampler: Sampler): Promise<Point[]> {
  const { axes, home, random } = sampler;
  const alone = axes.flatMap((axis, at) =>
    indices(5).map((share) => home.with(at, axis.fromUnit(share / 4))),
  );
  const together = indices(100).map((draw) =>
    axes.map((axis) => {
      const unit = axis.toUnit(axis.home);
      return axis.fromUnit(unit + Math.min(1, (draw + 1) / 50) * (random.next() - unit));
    }),
  );
  const found = await sampler.allowed([...alone, ...together].filter((point) => !isSamePoint(point, home)));
  const ranked = sortedBy(found, (point) => totalChange(axes, point)).slice(0, 12);
  return ranked[0] ? [await furthestAllowedPoint(sampler, ranked[0], home), ...ranked] : [];
}
