// Finds a sheet's regions again after the sheet has changed. Detection could see other tables once rows have come or
// gone, so each region is looked for by its own texts, and reaches as far as what used to lie around it.
import type { Area } from '../../../core/excel/cells';
import { textOf, type Table } from '../../../core/tables/table';
import { wholeSheet } from './blocks';
import { hasOwnHeader } from './join-down';
import { contains, cutOut, overlaps, type Frame, type Place } from './region';
import type { SheetText } from './sheet-text';
import { isWord, Survey, widthOf, type Seen } from './survey';

const SAMPLE_ROWS = 20;
/** A text that a sheet has more often than this says nothing of where a table is. */
const MOST_REPEATS = 50;
const HEADER_WEIGHT = 100;

export interface EarlierRegion extends Frame {
  part: string;
  /** The position of the header among its records, or -1. */
  header: number;
  /** Its table as the project has it now, whose edits may have been written to the sheet. */
  table?: Table;
}

const turn = <T extends Area>(area: T): T => ({
  ...area,
  top: area.left,
  left: area.top,
  bottom: area.right,
  right: area.bottom,
});
const turned = (sheet: SheetText): SheetText => ({
  name: sheet.name,
  records: cutOut(sheet.records, { ...wholeSheet(sheet), layout: 'columns' }),
});
const textsOf = (cells: Seen[]) => cells.map(({ text }) => text);

/** The places that a region's first row may have now, the likeliest first. */
function findStarts(before: Survey, now: Survey, region: EarlierRegion): (Area & { score: number })[] {
  const first = region.top + Math.max(0, region.header);
  const weightAt = (row: number) => (region.header >= 0 && row === first ? HEADER_WEIGHT : 1);
  const lines = before.lines({ ...region, top: first }, SAMPLE_ROWS);
  const marks = lines.flatMap(({ row, cells }) =>
    cells.map((cell) => ({ ...cell, row, weight: weightAt(row) })),
  );
  const names = region.header < 0 ? [] : (region.table?.columns ?? []).map(({ name }) => name);
  const header = new Set([...textsOf(lines[0]?.cells ?? []), ...names]);
  names.forEach((text, at) => {
    if (!lines[0]?.cells.some((cell) => cell.text === text))
      marks.push({ text, kind: 'word', row: first, column: region.left + at, weight: HEADER_WEIGHT });
  });
  const places = new Map(marks.map(({ text }) => [text, [] as Place[]]));
  now.sheet.records.forEach((cells, row) =>
    cells.forEach((text, column) => places.get(text.trim())?.push({ row, column })),
  );
  const votes = new Map<string, { down: number; across: number; score: number }>();
  for (const { text, row, column, weight } of marks) {
    const found = places.get(text)!;
    for (const place of found.length > MOST_REPEATS && weight === 1 ? [] : found) {
      const [down, across] = [place.row - row, place.column - column];
      const key = `${down} ${across}`;
      const vote = votes.get(key) ?? votes.set(key, { down, across, score: 0 }).get(key)!;
      vote.score += weight;
    }
  }
  const own = new Set(textsOf(marks.filter(isWord)));
  return [...votes.values()]
    .filter(({ score }) => score >= Math.min(2, marks.length))
    .map((vote) => ({ ...vote, score: vote.score - (Math.abs(vote.down) + Math.abs(vote.across)) / 1e7 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_REPEATS)
    .flatMap(({ down, across, score }) => {
      const span = { left: Math.max(0, region.left + across), right: region.right + across };
      const start = { ...span, top: Math.max(0, region.top + down), bottom: Math.max(0, first + down) };
      const line = now.line(span, start.bottom);
      const seen = now.lines({ ...start, bottom: start.bottom + SAMPLE_ROWS }).flatMap(({ cells }) => cells);
      const named = line.filter(({ text }) => header.has(text));
      const isThere =
        (region.header >= 0 && named.length * 2 > line.length) ||
        (score % HEADER_WEIGHT) * 3 >= marks.length ||
        new Set(textsOf(seen).filter((text) => own.has(text))).size * 2 > own.size;
      if (!isThere) return [];
      if (region.header < 0 || named.length === 0) return { ...start, score };
      // Columns may have gone, and a neighbour may have moved up to take their place.
      const corner = Math.min(1, lines[0]!.cells[0]!.column - region.left);
      const left = Math.max(0, named[0]!.column - corner);
      return { ...start, left, right: named.at(-1)!.column, score };
    });
}

/** The texts of the nearest filled row above or below an area. */
function fenceOf(survey: Survey, area: Area, step: 1 | -1): Set<string> {
  const { length } = survey.sheet.records;
  for (let row = step > 0 ? area.bottom + 1 : area.top - 1; row >= 0 && row < length; row += step) {
    const cells = survey.line(area, row);
    if (cells.length > 0) return new Set(textsOf(cells));
  }
  return new Set();
}

/** Grows a region from its first row. `others` are the first rows of the other regions. */
function grow(before: Survey, now: Survey, region: EarlierRegion, start: Area, others: Area[]): Area {
  const area = { top: start.top, left: start.left, bottom: start.bottom, right: start.right };
  const { table } = region;
  const first = region.top + Math.max(0, region.header);
  const names = new Set([
    ...textsOf(before.line(region, first)),
    ...(table?.columns ?? []).map(({ name }) => name),
  ]);
  const keys = new Set([
    ...before.lines(region, Infinity).map(({ cells }) => cells[0]!.text),
    ...(table?.rows ?? []).map((row) =>
      table!.columns.map((column) => textOf(row, column).trim()).find(Boolean),
    ),
  ]);
  const isTaken = (part: Area) => others.some((other) => overlaps(other, part));
  const isFenced = (cells: Seen[], fence: Set<string>) => {
    const telling = cells.find(isWord) ?? cells[0]!;
    const isSame = cells.every(({ text }) => fence.has(text));
    return isSame || (fence.has(telling.text) && !keys.has(cells[0]!.text));
  };

  const neighbours = new Set(
    textsOf(
      before
        .line({ left: 0, right: Infinity }, first)
        .filter((cell) => !contains(region, { ...cell, row: first })),
    ),
  );
  for (const [side, step] of [
    ['left', -1],
    ['right', 1],
  ] as const)
    for (let column = area[side] + step, gap = 0; column >= 0 && gap <= widthOf(region); column += step) {
      const [cell] = now.line({ left: column, right: column }, start.bottom);
      if (isTaken({ ...area, left: column, right: column })) break;
      if (cell && !names.has(cell.text) && (gap > 0 || neighbours.has(cell.text))) break;
      if (cell && gap > 0 && neighbours.has(cell.text)) break;
      if (cell) [area[side], gap] = [column, 0];
      else gap++;
    }
  // Columns with no header still belong to it.
  const unnamed = region.right - (before.line(region, first).at(-1)?.column ?? region.right);
  const wider = { ...area, right: area.right + unnamed };
  if (region.header >= 0 && !isTaken(wider)) area.right = wider.right;

  const above = fenceOf(before, region, -1);
  for (let row = area.top - 1; region.header < 0 && row >= 0; row--) {
    const cells = now.line(area, row);
    const isRow = cells.length > 1 || (cells.length > 0 && keys.has(cells[0]!.text));
    if (!isRow || isFenced(cells, above) || isTaken({ ...area, top: row, bottom: row })) break;
    area.top = row;
  }

  const below = fenceOf(before, region, 1);
  const { length } = now.sheet.records;
  for (let row = area.bottom + 1, isAfterGap = false; row < length; row++) {
    if (isTaken({ ...area, top: row, bottom: row })) break;
    const cells = now.line(area, row);
    if (cells.length > 0 && isFenced(cells, below)) break;
    const isKnown = cells.length > 0 && keys.has(cells[0]!.text);
    if (cells.length === 0 || (isAfterGap && cells.length === 1 && !isKnown)) isAfterGap = true;
    else {
      const rest = { ...area, top: row, bottom: Math.min(length - 1, row + SAMPLE_ROWS) };
      const isNew = () =>
        cells.length * 2 < widthOf(area) || hasOwnHeader(now, rest, area, () => now.columnKinds(area));
      if (isAfterGap && !isKnown && isNew()) break;
      [area.bottom, isAfterGap] = [row, false];
    }
  }
  return area;
}

/** Where each region lies now. One that is gone is left out. */
export function followRegions(
  earlier: SheetText,
  sheet: SheetText,
  regions: EarlierRegion[],
): EarlierRegion[] {
  const upright = [new Survey(earlier), new Survey(sheet)] as const;
  const sideways = regions.some(({ layout }) => layout === 'columns')
    ? ([new Survey(turned(earlier)), new Survey(turned(sheet))] as const)
    : upright;
  const surveysOf = ({ layout }: Frame) => (layout === 'columns' ? sideways : upright);
  const asSeen = <T extends Area>({ layout }: Frame, area: T) => (layout === 'columns' ? turn(area) : area);

  const candidates = regions
    .flatMap((region) =>
      findStarts(...surveysOf(region), asSeen(region, region)).map((start) => ({
        region,
        start: asSeen(region, start),
      })),
    )
    .sort((a, b) => b.start.score - a.start.score);
  const areas = new Map<EarlierRegion, Area>();
  for (const { region, start } of candidates)
    if (!areas.has(region) && ![...areas.values()].some((other) => overlaps(other, start)))
      areas.set(region, start);

  return regions.flatMap((region) => {
    const start = areas.get(region);
    if (!start) return [];
    const others = [...areas].flatMap(([other, area]) => (other === region ? [] : asSeen(region, area)));
    const area = asSeen(
      region,
      grow(...surveysOf(region), asSeen(region, region), asSeen(region, start), others),
    );
    areas.set(region, area);
    return { ...region, ...area };
  });
}
