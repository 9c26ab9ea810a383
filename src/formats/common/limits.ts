import { refuse } from '../../core/base/problems';

export const MEGABYTE = 1024 * 1024;

/** Far above what studios bring, and low enough that a file within them fits in one process's memory. */
export const LIMITS = {
  fileBytes: 128 * MEGABYTE,
  unpackedBytes: 400 * MEGABYTE,
  cells: 20_000_000,
  columns: 16_384,
};

export function checkSize(rows: number, columns: number): void {
  if (columns > LIMITS.columns) refuse('tooManyColumns', { limit: LIMITS.columns });
  if (rows * columns > LIMITS.cells) refuse('tooManyCells', { limit: LIMITS.cells });
}
