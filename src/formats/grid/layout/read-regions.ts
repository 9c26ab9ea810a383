// Reads each table of a sheet, or of a delimited file.
import { problem } from '../../../core/base/problems';
import { areaName, cellName, parseArea } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { choicesFor, type Choices } from '../../../core/sources/choices';
import { regionPart, sheetOfPart, type Region } from '../../../core/sources/regions';
import type { FoundFile, ReadChoices, Remark } from '../../common/format';
import { around, findBlocks, inReadingOrder, wholeSheet } from './blocks';
import { namesOfCells } from './cell-names';
import { chooseRegions, regionsOn, type Chosen } from './choose-regions';
import { listSome } from './grid-remarks';
import { hasStoredLayout, knownTable } from './known-table';
import { findLooseCells, readLooseCells, withLabels } from './loose-cells';
import { readGrid, type Grid } from './read-grid';
import { readRegion } from './read-region';
import { contains } from './region';
import { nameOfRegion, titleOf } from './region-names';
import type { SheetText } from './sheet-text';
import { remarkOnSides } from './side-by-side';
import { isFigure, Survey } from './survey';

const MOST_CAPTIONS = 30;

const isStored = ({ parts = [] }: Choices) => parts.length > 0 && parts.every(hasStoredLayout);

/** Whether the file was imported by a release that read every sheet as one table. It then goes on being read so. */
function predatesRegions({ known, ...choices }: ReadChoices): boolean {
  const reading = known?.reading ?? choices;
  return isStored(reading) && reading.regions === undefined;
}

/** What a reading stores of the regions of a file's grids. */
export function settledRegions(grids: Grid[], choices: ReadChoices): FoundFile['settled'] {
  if (predatesRegions(choices) && !choices.regions?.length) return {};
  const drawn = isStored(choices) && !choices.known ? choices.drawn : choices.regions;
  return { regions: grids.flatMap(({ table }) => table.region ?? []), ...(drawn?.length && { drawn }) };
}

function readPlain(survey: Survey, { known, ...choices }: ReadChoices, isWhole: boolean): Grid {
  const { name, records, markOf } = survey.sheet;
  const hints = { markOf, known: knownTable(known, name), survey: isWhole ? undefined : survey };
  const grid = readGrid(records, choicesFor(choices, name), hints);
  const { headRows, records: rows, firstColumn: left } = grid.placement;
  const top = headRows[0] ?? rows[0] ?? 0;
  const right = left + Math.max(0, grid.table.columns.length - 1);
  const range = areaName({ top, left, bottom: rows.at(-1) ?? headRows.at(-1) ?? top, right });
  return { ...grid, table: { ...grid.table, extent: { sheet: name, range, layout: 'rows' } } };
}

function withRegion(grid: Grid, sheet: string, name: string | undefined, isAttached: boolean): Grid {
  const extent = { sheet, range: areaName(grid.frame!), layout: grid.frame!.layout };
  const region: Region = { ...extent, part: grid.table.part };
  return { ...grid, table: { ...grid.table, ...(name && { name }), isAttached, extent, region } };
}

/** Names the cells that no table has, other than titles and labels. */
function remarkOnRest(survey: Survey, tables: Area[], used: string[], part: string): Remark[] {
  const { sheet } = survey;
  const titles = tables.flatMap((table) => titleOf(survey, table, tables) ?? []);
  const records = [...sheet.records];
  for (const address of [...used, ...titles.map(({ row, column }) => cellName(row, column))]) {
    const { top, left } = parseArea(address);
    if (records[top] === sheet.records[top]) records[top] = [...(records[top] ?? [])];
    if (records[top]![left]) records[top]![left] = '';
  }
  const rest = findBlocks({ ...sheet, records }, wholeSheet(sheet), tables);
  return rest.length > 0
    ? [{ ...problem('cellsLeftOut', { ranges: listSome(rest.map(areaName)) }), part }]
    : [];
}

/** Whether a sheet has only lines of text, most of them merged across columns, as the captions of a diagram are. */
function hasOnlyCaptions(survey: Survey): boolean {
  const { merges = [], formulas = [] } = survey.sheet;
  if (merges.length === 0 || formulas.length > 0) return false;
  const lines = survey.lines(wholeSheet(survey.sheet), MOST_CAPTIONS + 1);
  const merged = lines.filter(({ row, cells }) =>
    merges.some((area) => area.right > area.left && contains(area, { row, column: cells[0]!.column })),
  );
  return (
    lines.length <= MOST_CAPTIONS &&
    merged.length * 2 > lines.length &&
    lines.every(({ cells }) => cells.length === 1 && !isFigure(cells[0]!))
  );
}

export function readRegions(sheet: SheetText, all: ReadChoices): Grid[] {
  const { known, stem, ...choices } = all;
  const { name } = sheet;
  const survey = new Survey(sheet);
  const [own, given] = [choicesFor(choices, name), regionsOn(choices.regions, name)];
  const isSettled = !known && isStored(choices) && (choices.regions !== undefined || hasStoredLayout(own));
  const wasWhole = predatesRegions(all) || choicesFor(known?.reading ?? {}, name).whole === true;
  const isWhole = given.length === 0 && (own.whole ?? (wasWhole && (known !== undefined || isSettled)));
  const hasChosenHead = given.length === 0 && (own.headerRow ?? own.dataRow) !== undefined;

  const isNamed = [choices, known?.reading].some((some) =>
    some?.parts?.some(({ part, whole }) => sheetOfPart(part) === name && whole !== false),
  );
  if (given.length === 0 && !isWhole && !hasChosenHead && !isNamed && hasOnlyCaptions(survey)) {
    const remarks = [problem('sheetHasNoTable', { sheet: name })];
    return [{ ...readGrid([], own, {}), remarks }];
  }

  const asStored = () =>
    given.flatMap(({ range, layout, part = regionPart(name, range) }): Chosen | [] =>
      layout === 'cells' ? [] : { ...parseArea(range), layout, part, isExact: true },
    );
  const isPlain = isWhole || hasChosenHead || (isSettled && given.length === 0);
  const regions = isPlain ? undefined : isSettled ? asStored() : chooseRegions(survey, choices, known);
  const warnOfSides = (grid: Grid | undefined, tables: Area[]) => {
    if (!grid || isPlain || isSettled || given.length > 0 || known) return;
    grid.remarks.push(
      ...remarkOnSides(survey, tables).map((remark) => ({ ...remark, part: grid.table.part })),
    );
  };
  if (!regions) {
    const grid = readPlain(survey, all, isWhole);
    if (isWhole && settledRegions([], all).regions) grid.table.layout.whole = true;
    warnOfSides(grid, [parseArea(grid.table.extent!.range)]);
    return [grid];
  }

  const base = name || (stem ?? '');
  const hasMain = regions.some(({ part }) => part === name);
  const grids = regions.toSorted(inReadingOrder).map((region) => {
    const grid = readRegion(survey, region, choices, known);
    const title = region.part === name ? undefined : nameOfRegion(survey, region, grid, regions, base);
    return withRegion(grid, name, title, hasMain && region.part !== name && region.layout === 'pairs');
  });

  const frames = grids.map(({ frame }) => frame!);
  const drawn = given.find(({ layout }) => layout === 'cells');
  const part = drawn?.part ?? regionPart(name, 'cells');
  const cells = isSettled
    ? ((drawn && choicesFor(choices, part).cells) ?? [])
    : withLabels(sheet, findLooseCells(survey, frames, drawn && parseArea(drawn.range)), frames);
  if (cells.length > 0) {
    const area = cells.map(([address]) => parseArea(address!)).reduce(around);
    const addresses = choicesFor(known?.reading ?? {}, part).cells?.map(([address]) => address!);
    const nameCells = (records: string[][]) =>
      choicesFor(choices, part).cellNames ?? namesOfCells(records, known?.tables.get(part), addresses);
    const title = grids.length > 0 ? `${base}_cells` : base;
    grids.push(withRegion(readLooseCells(sheet, area, part, cells, nameCells), name, title, true));
  }
  if (!isSettled) grids[0]?.remarks.push(...remarkOnRest(survey, regions, cells.flat(), grids[0].table.part));
  warnOfSides(
    grids[0],
    regions.filter(({ layout, excelName }) => layout === 'rows' && excelName === undefined),
  );
  return grids;
}
