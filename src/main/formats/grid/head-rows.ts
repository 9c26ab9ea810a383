import type { TableShape } from '../../../core/tables/table';

/** The rows above the data in a new file: the names, and the descriptions where there are any. */
export function headRows({ columns }: TableShape): string[][] {
  const names = columns.map(({ name }) => name);
  const descriptions = columns.map(({ description }) => description);
  return descriptions.some((text) => text !== '') ? [names, descriptions] : [names];
}
