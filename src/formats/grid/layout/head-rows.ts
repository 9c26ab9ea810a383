import type { TableShape } from '../../../core/tables/table';
import type { WriteOptions } from '../../common/format';

/** The rows above the data in a new file: the names, and the descriptions where there are any and they are wanted. */
export function headRows({ columns }: TableShape, { describe }: WriteOptions): string[][] {
  const names = columns.map(({ name }) => name);
  const descriptions = columns.map(({ description }) => description);
  return describe && descriptions.some((text) => text.trim() !== '') ? [names, descriptions] : [names];
}
