// A least-squares solver in which each row asks for a band, not a value, so that a row can also be a bound.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { distanceOutside, type Band } from './estimate';
import { dot, indices, norm, sum, type Vector } from './vectors';

/** A row costs `weight` times the square of how far `slopes · x` lies outside its band. */
export interface Row extends Band {
  slopes: Vector;
  weight: number;
}

const MOST_ITERATIONS = 60;

/** The weighted sum of the rows' outer products, plus a diagonal. */
export function normalMatrix(rows: Pick<Row, 'slopes' | 'weight'>[], diagonal: Vector): Matrix {
  const cells = diagonal.map((own, at) => diagonal.map((_, other) => (at === other ? own : 0)));
  for (const { slopes, weight } of rows) {
    slopes.forEach((slope, at) => {
      if (slope === 0) return;
      const line = cells[at]!;
      for (let other = 0; other <= at; other++) line[other]! += weight * slope * slopes[other]!;
    });
  }
  cells.forEach((line, at) => indices(at).forEach((other) => (cells[other]![at] = line[other]!)));
  return new Matrix(cells);
}

/** Minimises the rows' costs plus `damping · (x - anchor)²`, by Newton's method on the rows that are outside. */
export function solveRows(rows: Row[], damping: Vector, anchor: Vector = damping.map(() => 0)): number[] {
  let x = anchor.map(() => 0);
  for (let iteration = 0; iteration < MOST_ITERATIONS && x.length > 0; iteration++) {
    const levels = rows.map((row) => dot(row.slopes, x));
    const pulls = rows.map((row, at) => row.weight * distanceOutside(levels[at]!, row));
    const springs = x.map((value, at) => damping[at]! * (value - anchor[at]!));
    const downhill = springs.map(
      (spring, at) => -spring - sum(rows.map((row, r) => pulls[r]! * row.slopes[at]!)),
    );
    const outside = rows.filter((_, at) => pulls[at] !== 0);
    const factors = new CholeskyDecomposition(normalMatrix(outside, damping));
    if (!factors.isPositiveDefinite()) break;
    const direction = factors.solve(Matrix.columnVector(downhill)).to1DArray();
    if (norm(direction) < 1e-9) break;

    // More rows may leave their bands along the way, so the minimum may lie before the full step.
    const rates = rows.map((row) => dot(row.slopes, direction));
    const [pull, stiffness] = [dot(springs, direction), sum(direction.map((d, at) => damping[at]! * d * d))];
    const slopeAt = (length: number) =>
      rows.reduce(
        (total, row, at) =>
          total + row.weight * rates[at]! * distanceOutside(levels[at]! + length * rates[at]!, row),
        pull + length * stiffness,
      );
    let [short, long] = [0, 1];
    for (let halving = 0; halving < 30; halving++) {
      if (slopeAt((short + long) / 2) > 0) long = (short + long) / 2;
      else short = (short + long) / 2;
    }
    x = x.map((value, at) => value + long * direction[at]!);
  }
  return x;
}
