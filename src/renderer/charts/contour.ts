type Point = [x: number, y: number];

/** Where a grid of values crosses `level`, as straight pieces between its points. A square with a gap has none. */
export function contourOf(rows: readonly (readonly (number | null)[])[], level: number): [Point, Point][] {
  return rows.slice(1).flatMap((row, y) =>
    row.slice(1).flatMap((_, x) => {
      const corners: Point[] = [
        [x, y],
        [x + 1, y],
        [x + 1, y + 1],
        [x, y + 1],
      ];
      const values = corners.map(([across, up]) => rows[up]![across] ?? null);
      if (values.includes(null)) return [];
      const crossings = corners.flatMap(([fromX, fromY], at): Point[] => {
        const [from, to, [toX, toY]] = [values[at]!, values[(at + 1) % 4]!, corners[(at + 1) % 4]!];
        const share = (level - from) / (to - from);
        return from < level === to < level
          ? []
          : [[fromX + (toX - fromX) * share, fromY + (toY - fromY) * share]];
      });
      return [0, 2].flatMap((at): [Point, Point][] =>
        crossings[at] ? [[crossings[at], crossings[at + 1]!]] : [],
      );
    }),
  );
}
