// Names a region's table as a designer would.
import type { Area } from '../../../core/excel/cells';
import type { Chosen } from './choose-regions';
import type { Grid } from './read-grid';
import { contains, overlaps, type Place } from './region';
import { isWord, type Survey } from './survey';

const TITLE_ROWS = 3;
const LONGEST_NAME = 40;
const UNNAMED_TABLE = /^(?:table|tabelle|tabla|tableau|표|테이블|テーブル|表|таблица)_?\d*$/i;

const asName = (text: string) =>
  text.replace(/^(?:\/\/|[\s#*=~<[■□▶▷●○◆◇【-])+|[\s*=~>\]】:-]+$/g, '').replace(/\s+/g, ' ');

/** The one short text that stands above a table. */
export function titleOf(
  survey: Survey,
  area: Area,
  tables: readonly Area[],
): (Place & { text: string }) | undefined {
  for (let row = area.top - 1; row >= Math.max(0, area.top - TITLE_ROWS); row--) {
    const [cell, ...others] = survey.line(area, row);
    if (!cell) continue;
    const place = { row, column: cell.column };
    if (others.length > 0 || !isWord(cell) || tables.some((table) => contains(table, place)))
      return undefined;
    const text = asName(cell.text);
    if (text !== '' && text.length <= LONGEST_NAME) return { ...place, text };
  }
  return undefined;
}

/** `base` is the name of the sheet, or of a delimited file. */
export function nameOfRegion(
  survey: Survey,
  region: Chosen,
  grid: Grid,
  tables: readonly Area[],
  base: string,
) {
  const declared = survey.sheet.tables?.find(({ area }) => overlaps(area, region))?.name;
  const own =
    titleOf(survey, region, tables)?.text ?? (UNNAMED_TABLE.test(declared ?? '') ? undefined : declared);
  if (own !== undefined || region.layout === 'pairs') return own ?? `${base}_settings`;
  const header = grid.records[grid.placement.header]?.find((text) => text.trim() !== '') ?? '';
  return `${base}_${asName(header).slice(0, LONGEST_NAME) || grid.table.locate(0, 0)}`;
}
