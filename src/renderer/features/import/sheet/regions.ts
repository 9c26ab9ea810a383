// The regions on the picture of a sheet, and the choices that say where the user has drawn them.
import { areaName, parseArea } from '../../../../core/excel/addresses';
import { contains, type Place } from '../../../../core/excel/areas';
import type { Area } from '../../../../core/excel/cells';
import { choicesFor, type Choices } from '../../../../core/sources/choices';
import type { Region, RegionLayout } from '../../../../core/sources/regions';
import { columnLetters } from '../../../../core/tables/names';
import type { ImportedFile, ImportedTable } from '../../../../main/sources/imported-file';
import type { SheetSummary } from '../../../../main/sources/sheet-pictures';
import { firstWhere } from './axis';

export interface DrawnRegion {
  part: string;
  area: Area;
  layout: RegionLayout;
  /** It is missing until the preview has read the region. */
  table?: ImportedTable;
  isSkipped?: boolean;
  /** Whether it is its sheet's one table, and has no region of its own. */
  isPlain?: boolean;
  /** With the layout `cells`: the cells that it gathers, by their addresses. */
  cells?: Map<string, Area>;
}

export const CELL_ROLES = ['header', 'record', 'leftOut', 'loose', 'unused'] as const;
export type CellRole = (typeof CELL_ROLES)[number];

export const sheetOf = ({ extent }: ImportedTable): string | undefined => extent?.sheet;

/** How many of the sheet's rows come before a table's region, or how many columns if it has a record in each. */
export function linesBefore({ region }: ImportedTable): number {
  return region ? parseArea(region.range)[region.layout === 'columns' ? 'left' : 'top'] : 0;
}

/** What the sheet calls a table's row or column with this number. */
export const lineName = ({ region }: ImportedTable, number: number): string =>
  region?.layout === 'columns' ? columnLetters(number - 1) : String(number);

export const usedArea = ({ rows, widths }: SheetSummary): Area => ({
  top: 0,
  left: 0,
  bottom: Math.max(0, rows - 1),
  right: Math.max(0, widths.length - 1),
});

const chosenOn = ({ regions = [] }: Choices, sheet: string) => regions.filter((own) => own.sheet === sheet);

/** `choices` may be newer than the file's preview. What the user has just drawn is then shown ahead of it. */
export function regionsOn(sheet: SheetSummary, file: ImportedFile, choices: Choices): DrawnRegion[] {
  const tables = file.tables.filter((table) => sheetOf(table) === sheet.name);
  const chosen = chosenOn(choices, sheet.name);
  const isAhead = JSON.stringify(chosen) !== JSON.stringify(chosenOn(file.choices, sheet.name));
  const read = tables.map(({ part, extent }) => ({ ...extent!, part }));
  const isGathered = ({ layout }: Region) =>
    layout === 'cells' && !chosen.some((own) => own.layout === layout);
  const isPending = chosen.length > 0 && (isAhead || file.problems.length > 0);
  const places = isPending ? [...chosen, ...read.filter(isGathered)] : read;
  return places.map(({ range, layout, part = '' }) => {
    const table = tables.find((own) => own.part === part);
    const cells = table?.layout.cells?.map(([address]) => [address!, parseArea(address!)] as const);
    return {
      part,
      layout,
      table,
      area: parseArea(range),
      isSkipped: choicesFor(choices, part).skip ?? table?.skipped,
      isPlain: !isPending && !table?.region,
      cells: cells && new Map(cells),
    };
  });
}

/** The choices with these regions for the sheet. What was chosen for a table goes if it no longer fits its region. */
export function withRegions(
  choices: Choices,
  sheet: string,
  before: DrawnRegion[],
  after: DrawnRegion[],
): Choices {
  const parts = choices.parts?.flatMap((chosen) => {
    const [old, now] = [before, after].map((regions) => regions.find(({ part }) => part === chosen.part));
    if (!old || old === now) return chosen;
    if (!now) return [];
    if (now.layout !== old.layout) return { part: chosen.part, name: chosen.name };
    const { headerRow, dataRow, skip, whole, ...rest } = chosen;
    const startsAlike = now.area.top === old.area.top && now.area.left === old.area.left;
    return startsAlike ? { ...rest, headerRow, dataRow } : rest;
  });
  // Loose cells are gathered anew around the other regions, unless the user has drawn where they are.
  const wereDrawn = chosenOn(choices, sheet).some(({ layout }) => layout === 'cells');
  const drawn = after.filter((region) => region.layout !== 'cells' || wereDrawn || !before.includes(region));
  const regions = [
    ...(choices.regions ?? []).filter((region) => region.sheet !== sheet),
    ...drawn.map(({ area, layout, part }) => ({ sheet, range: areaName(area), layout, part })),
  ];
  return { ...choices, parts, regions: regions.length > 0 ? regions : undefined };
}

/** The region that has this cell. Loose cells lie between the other regions, so only they count for theirs. */
export function regionAt(regions: DrawnRegion[], place: Place, address: string): DrawnRegion | undefined {
  return (
    regions.find(({ area, layout }) => layout !== 'cells' && contains(area, place)) ??
    regions.find(({ cells }) => cells?.has(address))
  );
}

export function roleOf(region: DrawnRegion | undefined, { row, column }: Place): CellRole {
  if (!region || region.isSkipped) return 'unused';
  const { layout, table } = region;
  if (layout === 'cells') return 'loose';
  if (!table?.lines) return 'record';
  const line = (table.region?.layout === 'columns' ? column : row) - linesBefore(table);
  const { head, records } = table.lines;
  if (head.includes(line)) return 'header';
  const [first, count] = records[firstWhere(records.length, (at) => records[at]![0] > line) - 1] ?? [0, 0];
  if (line >= first + count) return 'leftOut';
  return layout === 'pairs' && column === region.area.left ? 'header' : 'record';
}
