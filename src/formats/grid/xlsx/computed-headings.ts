// A heading that is a formula changes with its inputs. Its column keeps the name that the project knows it by, as
// otherwise an edit to an input would look like columns that were removed and added.
import { changeReferences } from '../../../core/excel/addresses';
import { choicesFor, type Choices } from '../../../core/sources/choices';
import { distinctNames } from '../../../core/tables/names';
import type { Grid } from '../layout/read-grid';
import { placeInSheet } from '../layout/region';
import type { Sheet } from './parts/sheet';

/** The positions of the columns whose headings are formulas, by those formulas without their references, which may move. */
function computedHeadings({ formulas }: Sheet, { frame, placement, table }: Grid): Map<string, number[]> {
  const { header, nameRows, firstColumn } = placement;
  if (header < 0) return new Map();
  const places = table.columns.map((_, at) =>
    Array.from({ length: nameRows }, (_, down) => placeInSheet(frame, header + down, firstColumn + at)),
  );
  const rows = new Set(places.flat().map(({ row }) => row));
  const texts = new Map(
    formulas.flatMap(({ row, column, text }) => (rows.has(row) ? [[`${row} ${column}`, text]] : [])),
  );
  const patterns = places.map((cells) =>
    cells
      .map(({ row, column }) => changeReferences(texts.get(`${row} ${column}`) ?? '', () => null))
      .join(''),
  );
  return Map.groupBy(
    [...patterns.keys()].filter((at) => patterns[at] !== ''),
    (at) => patterns[at]!,
  );
}

/** `earlier` gives the same table in the state of the file that the project has. Without it, the reading has the names. */
export function withKeptNames(
  sheet: Sheet,
  grid: Grid,
  choices: Choices,
  earlier?: () => [Sheet, Grid] | undefined,
): Grid {
  const headings = computedHeadings(sheet, grid);
  if (headings.size === 0) return grid;
  const { columns, part, layout } = grid.table;
  const kept = new Map(earlier ? [] : choicesFor(choices, part).keptNames);
  const old = earlier?.();
  for (const [pattern, before] of old ? computedHeadings(...old) : []) {
    const now = headings.get(pattern);
    if (now?.length === before.length)
      now.forEach((at, nth) => kept.set(at, old![1].table.columns[before[nth]!]!.name));
  }
  const keptNames = [...kept].filter(([at, name]) => columns[at] && columns[at].name !== name);
  const names = distinctNames(columns.map(({ name }, at) => kept.get(at) ?? name));
  return {
    ...grid,
    computedHeadings: new Set([...headings.values()].flat()),
    table: {
      ...grid.table,
      columns: columns.map((column, at) => ({ ...column, name: names[at]! })),
      layout: { ...layout, ...(keptNames.length > 0 && { keptNames }) },
    },
  };
}
