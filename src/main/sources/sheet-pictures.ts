// Reads a file's sheets as text, for the picture on which the user redraws their regions.
import { areaName, parseArea } from '../../core/excel/addresses';
import type { Choices } from '../../core/sources/choices';
import type { Region } from '../../core/sources/regions';
import { TILE, tileOf } from '../../core/sources/sheet-tiles';
import { parseNumber } from '../../core/tables/numbers';
import { extensionOf, formatFor } from '../../formats';
import { checkFileSize } from '../../formats/read-file';
import { readBytes } from './scan';

const MEASURED_ROWS = 200;
const SHOWN_CHARACTERS = 200;
/** A long decimal is cut short, and does not widen its column. */
const NUMBER_WIDTH = 7;

export interface PictureRequest {
  file: string;
  /** The choices that decide what text the cells have. */
  reading: Pick<Choices, 'encoding' | 'delimiter' | 'apostrophes'>;
}

export interface SheetSummary {
  name: string;
  rows: number;
  /** How many characters wide each column's texts are. */
  widths: number[];
  /** The regions that are found when nothing is chosen. A sheet that is one table has none. */
  detected: Region[];
}

function widthOf(text: string, mayRunOn: boolean): number {
  if (parseNumber(text) !== null)
    return text.includes('.') ? Math.min(text.length, NUMBER_WIDTH) : text.length;
  // As in Excel, a text runs on over the blank cell beside it.
  if (mayRunOn) return 0;
  return [...text.slice(0, 50)].reduce((sum, character) => sum + (character > '\u2e7f' ? 1.8 : 1), 0);
}

function measure(records: readonly string[][]): Pick<SheetSummary, 'rows' | 'widths'> {
  const columns = records.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const widths = new Array<number>(columns).fill(0);
  for (const cells of [...records.slice(0, MEASURED_ROWS), ...records.slice(-MEASURED_ROWS)])
    cells.forEach((text, at) => {
      if (text) widths[at] = Math.max(widths[at]!, widthOf(text, !cells[at + 1] && !cells[at - 1]));
    });
  return { rows: records.findLastIndex((cells) => cells.some(Boolean)) + 1, widths };
}

/** Each tile is one JSON text, because millions of small strings would stall the process that receives them. */
function cutIntoTiles(records: readonly string[][]): Map<string, string> {
  const tiles = new Map<string, string>();
  for (let top = 0; top < records.length; top += TILE.rows) {
    const rows = records.slice(top, top + TILE.rows);
    const width = Math.max(...rows.map((cells) => cells.length));
    for (let left = 0; left < width; left += TILE.columns) {
      const texts = rows.map((cells) =>
        Array.from(cells.slice(left, left + TILE.columns), (text = '') => text.slice(0, SHOWN_CHARACTERS)),
      );
      tiles.set(tileOf(top, left), JSON.stringify(texts));
    }
  }
  return tiles;
}

function readSheets({ file, reading }: PictureRequest) {
  const [extension, bytes] = [extensionOf(file), readBytes(file)];
  checkFileSize(bytes.length);
  return formatFor(extension).read(bytes, extension, reading);
}

/** The tables in what remains of the range `old`, once the user has `drawn` a region in its place. */
export function findLeftOver({ old, drawn, ...request }: PictureRequest & { old: string; drawn: Region }) {
  const sheet = readSheets(request).sheets?.find(({ name }) => name === drawn.sheet);
  const found = sheet?.findLeftOver(parseArea(old), { ...parseArea(drawn.range), layout: drawn.layout });
  return (found ?? []).map((table) => ({ range: areaName(table), layout: table.layout }));
}

export function readPictures(request: PictureRequest) {
  const { sheets = [], tables } = readSheets(request);
  return sheets.map(({ name, records }) => {
    const detected = tables.flatMap(({ region }) => (region?.sheet === name ? region : []));
    const summary: SheetSummary = { name, ...measure(records), detected };
    return { summary, tiles: cutIntoTiles(records) };
  });
}
