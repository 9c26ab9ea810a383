import type { Pieces } from '../../text/form';
import type { Placement } from '../layout/placement';
import type { Tokens } from './tokenize';

/** Each row of data without its line end, and what stands between it and the row before: comments and blank rows. */
export function piecesOf(text: string, { starts }: Tokens, { records }: Placement): Pieces {
  let copied = 0;
  const pieces = records.flatMap((record, index): Pieces => {
    const above = text.slice(copied, starts[record]);
    const row = text.slice(starts[record], starts[record + 1]).replace(/\r\n$|[\r\n]$/, '');
    copied = starts[record]! + row.length;
    return [
      [`Above row ${index + 1} of the data`, above],
      [`Row ${index + 1} of the data`, row],
    ];
  });
  return [...pieces, ['The end of the file', text.slice(copied)]];
}
