// Settles which tables a sheet has. What the user drew comes first, then what the project knows, and last detection.
import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../../../core/base/problems';
import { areaName, cellName, parseArea } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { choicesFor, type Choices } from '../../../core/sources/choices';
import { regionPart, type Region } from '../../../core/sources/regions';
import { freeName } from '../../../core/tables/names';
import type { KnownFile } from '../../common/format';
import { wholeSheet } from './blocks';
import { usedColumns } from './classify-records';
import { findRegions, type Found } from './find-regions';
import { followRegions, type EarlierRegion } from './follow-regions';
import { cellsOutside, findLooseCells } from './loose-cells';
import { contains, firstRecordOf, overlaps } from './region';
import { textAt, type SheetText } from './sheet-text';
import { heightOf, widthOf, type Survey } from './survey';

export interface Chosen extends Found {
  part: string;
  /** Whether the user drew it just so. Otherwise totals at its end are cut off. */
  isExact?: boolean;
}

export const regionsOn = (regions: Region[] = [], sheet: string): Region[] =>
  regions.filter((region) => region.sheet === sheet);

const tablesOn = (regions: Region[] | undefined, sheet: string) =>
  regionsOn(regions, sheet).filter(({ layout }) => layout !== 'cells');

const sizeOf = (area: Area) => widthOf(area) * heightOf(area);

const shared = (one: Area, other: Area) =>
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) + 1) *
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left) + 1);

/** The tables that the sheet had when the project last read it. A plain table counts as a region. */
function earlierRegions(earlier: SheetText, { reading, tables }: KnownFile): EarlierRegion[] {
  const withHead = (region: Omit<EarlierRegion, 'header'>) => {
    const { headerRow = 0 } = choicesFor(reading, region.part);
    const header = headerRow === 0 ? -1 : headerRow - 1 - firstRecordOf(region);
    return { ...region, header, table: tables.get(region.part) };
  };
  if (regionsOn(reading.regions, earlier.name).length > 0)
    return tablesOn(reading.regions, earlier.name).map(({ range, layout, part }) =>
      withHead({ ...parseArea(range), layout, part: part! }),
    );
  const { headerRow } = choicesFor(reading, earlier.name);
  if (headerRow === undefined) return [];
  const top = Math.max(0, headerRow - 1);
  const { firstColumn: left, end } = usedColumns(earlier.records, top);
  return [
    withHead({ ...wholeSheet(earlier), top, left, right: end - 1, layout: 'rows', part: earlier.name }),
  ];
}

/** Gives each table the part of the earlier one that it covers most, or else a new part. */
function withParts(
  sheet: string,
  tables: (Found & { part?: string })[],
  earlier: EarlierRegion[],
  used: string[],
) {
  const parts = new Map(tables.flatMap((table) => (table.part === undefined ? [] : [[table, table.part]])));
  const pairs = tables.flatMap((table) => earlier.map((old) => ({ table, old, size: shared(table, old) })));
  for (const { table, old, size } of pairs.sort((a, b) => b.size - a.size))
    if (size > 0 && !parts.has(table) && ![...parts.values()].includes(old.part)) parts.set(table, old.part);
  const taken = new Set([...used, ...parts.values()]);
  // A sheet's only table, or the only one beside its settings, is known by the sheet, as a plain table is.
  const [main, ...others] = tables.length === 1 ? tables : tables.filter(({ layout }) => layout !== 'pairs');
  return tables.map((table): Chosen => {
    const wanted = table === main && others.length === 0 && !taken.has(sheet) ? sheet : undefined;
    const corner = regionPart(sheet, cellName(table.top, table.left));
    const part = parts.get(table) ?? wanted ?? freeName(corner, (name) => taken.has(name));
    taken.add(part);
    return { ...table, part };
  });
}

function checkDrawn(survey: Survey, drawn: Found[]): void {
  const placeOf = (area: Area) => regionPart(survey.sheet.name, areaName(area));
  drawn.forEach((area, at) => {
    const other = drawn.slice(0, at).find((earlier) => overlaps(earlier, area));
    if (other) refuse('regionsOverlap', { range: placeOf(area), other: placeOf(other) });
    const filled = { ...area, bottom: Math.min(area.bottom, survey.sheet.records.length - 1) };
    if (survey.lines(filled, 1).length === 0) refuse('regionIsEmpty', { range: placeOf(area) });
  });
}

/** Whether the sheet is no more than one table with titles and notes, which is read without a frame. */
function isPlain(survey: Survey, tables: Found[]): boolean {
  const [table, ...others] = tables;
  if (others.length > 0 || (table && table.layout !== 'rows')) return false;
  if (findLooseCells(survey, tables).length > 0) return false;
  // A delimited file is read by a game, to which whatever a row holds belongs to it.
  if (!table || survey.sheet.name === '') return true;
  const outside = cellsOutside(survey.sheet, tables);
  const isInMargin = outside.some(
    ({ row, column }) => row >= table.top && (column > table.right + 1 || column < table.left - 1),
  );
  return !isInMargin || outside.length * 2 > sizeOf(table);
}

/** Whether most of a table's texts were outside every table before, as they are if the user drew around it. */
function wasLeftOut(survey: Survey, table: Found, earlier: SheetText, regions: Area[]): boolean {
  const left = new Set(cellsOutside(earlier, regions).map(({ row, column }) => textAt(earlier, row, column)));
  const texts = survey.lines(table, 3).flatMap(({ cells }) => cells);
  return texts.filter(({ text }) => left.has(text)).length * 2 > texts.length;
}

/** The sheet's tables, or undefined if it is one plain table. */
export function chooseRegions(survey: Survey, choices: Choices, known?: KnownFile): Chosen[] | undefined {
  const { sheet } = survey;
  const { name } = sheet;
  const given = regionsOn(choices.regions, name);
  const wasFramed = regionsOn(known?.reading.regions, name).length > 0;
  const isRedrawn = !isDeepStrictEqual(given, regionsOn(known?.reading.drawn, name));
  const fresh = given.length > 0 || (wasFramed && !isRedrawn) ? undefined : findRegions(survey);
  if (fresh && isPlain(survey, fresh)) return undefined;

  const used = (known?.reading.parts ?? []).map(({ part }) => part);
  const earlier = known && used.length > 0 ? sheet.earlier?.() : undefined;
  const before = earlier ? earlierRegions(earlier, known!) : [];
  const isSame = earlier && isDeepStrictEqual(earlier.records, sheet.records);
  const followed = !earlier || isSame ? before : followRegions(earlier, sheet, before);
  if (isRedrawn && given.length > 0) {
    const drawn = tablesOn(given, name).map(({ range, layout, part }) => ({
      ...parseArea(range),
      layout,
      part,
      isExact: true,
    }));
    checkDrawn(survey, drawn);
    return withParts(name, drawn, followed, used);
  }
  if (!earlier || isRedrawn) return withParts(name, fresh ?? findRegions(survey), followed, used);
  if (isSame) return wasFramed ? before.map((region) => ({ ...region, isExact: true })) : undefined;

  const lost = before.filter(({ part }) => !followed.some((region) => region.part === part));
  const added = findRegions(survey, followed).filter(
    (table) =>
      !wasLeftOut(survey, table, earlier, before) &&
      // A column beside a plain table is more likely to be one of its own.
      (wasFramed ||
        widthOf(table) > 1 ||
        !followed.some((old) => contains(old, { row: table.top, column: old.left }))),
  );
  if (!wasFramed && isPlain(survey, [...followed, ...added])) return undefined;
  const tables = withParts(name, [...followed, ...added], lost, used);
  return tables.length > 0 || findLooseCells(survey, []).length > 0 ? tables : undefined;
}
