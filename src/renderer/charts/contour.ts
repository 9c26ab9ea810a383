import { contours } from 'd3-contour';

type Point = [x: number, y: number];

/** Where a grid of values crosses `level`, as straight pieces. There are none beside a missing value. */
export function contourOf(rows: readonly (readonly (number | null)[])[], level: number): [Point, Point][] {
  const around = (middle: number) => [Math.ceil(middle) - 1, Math.floor(middle) + 1];
  // The library closes each ring along the grid's edges and gaps, where nothing crosses the level.
  const isAmongValues = ([from, to]: [Point, Point]) =>
    around((from[1] + to[1]) / 2).every((y) =>
      around((from[0] + to[0]) / 2).every((x) => typeof rows[y]?.[x] === 'number'),
    );
  return contours()
    .size([rows[0]!.length, rows.length])
    .contour(
      rows.flat().map((value) => value ?? NaN),
      level,
    )
    .coordinates.flat()
    .map((ring) => ring.map(([x, y]): Point => [x! - 0.5, y! - 0.5]))
    .flatMap((ring) => ring.slice(1).map((to, at): [Point, Point] => [ring[at]!, to]))
    .filter(isAmongValues);
}
