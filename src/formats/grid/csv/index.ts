import { problem, refuse } from '../../../core/base/problems';
import type { Format, Remark } from '../../common/format';
import { checkEncodable, lineAt } from '../../text/encoding';
import { textForm, type Pieces } from '../../text/form';
import { otherRows, type Placement } from '../layout/placement';
import { planGrid } from '../layout/plan-grid';
import { openDelimited } from './open';
import { patchText } from './patch';
import { LINE_END, type Tokens } from './tokenize';
import { countApostrophes, createDelimited, writeCells } from './write';

const visible = (delimiter: string) => (delimiter === '\t' ? 'tab' : delimiter);

/** Cuts the text into data rows, without their line ends, and the comments and blank rows between them. */
function piecesOf(text: string, { starts }: Tokens, { records }: Placement): Pieces {
  let copied = 0;
  const pieces = records.flatMap((record, index): Pieces => {
    const above = text.slice(copied, starts[record]);
    const row = text.slice(starts[record], starts[record + 1]).replace(LINE_END, '');
    copied = starts[record]! + row.length;
    return [
      [`Above row ${index + 1} of the data`, above],
      [`Row ${index + 1} of the data`, row],
    ];
  });
  return [...pieces, ['The end of the file', text.slice(copied)]];
}

export const delimited: Format = {
  extensions: ['csv', 'tsv', 'txt', 'tab'],
  creates: { csv: 'CSV', tsv: 'TSV' },
  isText: true,

  read(bytes, extension, choices) {
    const { file, delimiter, runnerUp, apostrophes, tokens, grid } = openDelimited(bytes, extension, choices);
    if (grid.table.columns.length === 0) refuse('noTable');
    const remarks: Remark[] = [...file.remarks, ...grid.remarks];
    if (runnerUp) {
      const details = { delimiter: visible(delimiter), other: visible(runnerUp) };
      remarks.push({ ...problem('ambiguousDelimiter', details), choice: 'delimiter' });
    }
    if (grid.table.columns.length === 1 && !choices.delimiter)
      remarks.push({ ...problem('noDelimiter'), choice: 'delimiter' });
    const [stray] = tokens.strayQuotes;
    if (stray !== undefined) remarks.push(problem('strayQuote', { line: lineAt(file.text, stray) }));
    if (apostrophes && choices.apostrophes === undefined)
      remarks.push({ ...problem('apostrophesTakenOff'), choice: 'apostrophes' });
    const settled = { encoding: file.encoding, delimiter, ...(apostrophes && { apostrophes }) };
    return { settled, tables: [grid.table], remarks };
  },

  patch(bytes, extension, reading, [edit], _, options) {
    const { file, delimiter, apostrophes, tokens, grid } = openDelimited(bytes, extension, reading);
    checkEncodable(edit!.table, file);
    const plan = planGrid(tokens.records, grid, edit!, options);
    const style = { extension, delimiter, apostrophes };
    return file.encode(writeCells(style, (write) => patchText(file.text, delimiter, tokens, plan, write)));
  },

  outside(bytes, extension, choices) {
    const { file, delimiter, tokens, grid } = openDelimited(bytes, extension, choices);
    const settings = [`encoding ${file.encoding}`, `delimiter ${visible(delimiter)}`];
    return [...settings, ...otherRows(tokens.records, grid.placement)];
  },

  ...textForm((bytes, extension, choices) => {
    const { file, tokens, grid } = openDelimited(bytes, extension, choices);
    return { file, pieces: piecesOf(file.text, tokens, grid.placement) };
  }),

  create: createDelimited,
  countApostrophes,
};
