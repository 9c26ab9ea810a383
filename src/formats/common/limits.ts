import { refuse } from '../../core/base/problems';

export const MEGABYTE = 1024 * 1024;

/** Far above what studios bring, and low enough that a file within them fits in one process's memory. */
export const LIMITS = {
  fileBytes: 128 * MEGABYTE,
  unpackedBytes: 400 * MEGABYTE,
  cells: 20_000_000,
  columns: 16_384,
  /** In one file, child tables included. */
  tables: 2000,
  /** Table files in one import. */
  files: 20_000,
};

export function checkSize(rows: number, columns: number): void {
  if (columns > LIMITS.columns) refuse('tooManyColumns', { limit: LIMITS.columns });
  if (rows * columns > LIMITS.cells) refuse('tooManyCells', { limit: LIMITS.cells });
}
