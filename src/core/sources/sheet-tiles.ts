// The picture of a sheet is sent in tiles, so that a screen holds little more than what it shows.
export const TILE = { rows: 64, columns: 32 };

/** Names the tile that holds a cell. */
export const tileOf = (row: number, column: number): string =>
  `${Math.floor(row / TILE.rows)},${Math.floor(column / TILE.columns)}`;
