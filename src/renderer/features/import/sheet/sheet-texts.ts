// The texts of a sheet's cells, which are fetched as they come into view.
import { SvelteMap } from 'svelte/reactivity';
import type { Area } from '../../../../core/excel/cells';
import { TILE, tileOf } from '../../../../core/sources/sheet-tiles';
import type { PictureRequest } from '../../../../main/sources/sheet-pictures';
import { api } from '../../../backend/api';

const KEPT_TILES = 60;

function tilesIn({ top, left, bottom, right }: Area): string[] {
  const tiles: string[] = [];
  for (let row = top - (top % TILE.rows); row <= bottom; row += TILE.rows)
    for (let column = left - (left % TILE.columns); column <= right; column += TILE.columns)
      tiles.push(tileOf(row, column));
  return tiles;
}

export class SheetTexts {
  readonly #request: PictureRequest & { sheet: string };
  readonly #tiles = new SvelteMap<string, string[][]>();

  constructor(request: PictureRequest & { sheet: string }) {
    this.#request = request;
  }

  at(row: number, column: number): string {
    return this.#tiles.get(tileOf(row, column))?.[row % TILE.rows]?.[column % TILE.columns] ?? '';
  }

  /** Fetches the rows around the area too, so that they are there when it scrolls. */
  async load(area: Area): Promise<void> {
    const wanted = tilesIn({
      ...area,
      top: Math.max(0, area.top - TILE.rows),
      bottom: area.bottom + TILE.rows,
    });
    const fetchTile = async (tile: string) =>
      this.#tiles.set(tile, await api.readSheetTile({ ...this.#request, tile }));
    await Promise.all(wanted.filter((tile) => !this.#tiles.has(tile)).map(fetchTile));
    for (const tile of this.#tiles.keys())
      if (this.#tiles.size > KEPT_TILES && !wanted.includes(tile)) this.#tiles.delete(tile);
  }

  /** An area that has not all been fetched is taken to hold something. */
  isBlank(area: Area): boolean {
    if (!tilesIn(area).every((tile) => this.#tiles.has(tile))) return false;
    for (let row = area.top; row <= area.bottom; row++)
      for (let column = area.left; column <= area.right; column++) if (this.at(row, column)) return false;
    return true;
  }
}
