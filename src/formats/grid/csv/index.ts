import { problem, refuse } from '../../../core/base/problems';
import type { Format, Remark } from '../../common/format';
import { pictured } from '../layout/left-over';
import { checkEncodable, lineAt } from '../../text/encoding';
import { textForm, type Pieces } from '../../text/form';
import { dataRows, otherRows } from '../layout/outside-tables';
import { planGrid } from '../layout/plan-grid';
import { SheetPlan } from '../layout/plan-sheet';
import { settledRegions } from '../layout/read-regions';
import { openDelimited } from './open';
import { patchText } from './patch';
import { patchRegions } from './patch-regions';
import { LINE_END, type Tokens } from './tokenize';
import { countApostrophes, createDelimited, writeCells, type CellWriter } from './write';

const visible = (delimiter: string) => (delimiter === '\t' ? 'tab' : delimiter);

/** Cuts the text into data rows, without their line ends, and the comments and blank rows between them. */
function piecesOf(text: string, { starts }: Tokens, records: number[]): Pieces {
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
    const { file, delimiter, runnerUp, apostrophes, tokens, grids } = openDelimited(
      bytes,
      extension,
      choices,
    );
    const tables = grids.map(({ table }) => table).filter(({ columns }) => columns.length > 0);
    if (tables.length === 0) refuse('noTable');
    const remarks: Remark[] = [...file.remarks, ...grids.flatMap((grid) => grid.remarks)];
    if (runnerUp) {
      const details = { delimiter: visible(delimiter), other: visible(runnerUp) };
      remarks.push({ ...problem('ambiguousDelimiter', details), choice: 'delimiter' });
    }
    if (tables.every(({ columns }) => columns.length === 1) && !choices.delimiter)
      remarks.push({ ...problem('noDelimiter'), choice: 'delimiter' });
    const [stray] = tokens.strayQuotes;
    if (stray !== undefined) remarks.push(problem('strayQuote', { line: lineAt(file.text, stray) }));
    if (apostrophes && choices.apostrophes === undefined)
      remarks.push({ ...problem('apostrophesTakenOff'), choice: 'apostrophes' });
    const settled = {
      encoding: file.encoding,
      delimiter,
      ...settledRegions(grids, choices),
      ...(apostrophes && { apostrophes }),
    };
    return { settled, tables, remarks, sheets: [pictured({ name: '', records: tokens.records })] };
  },

  patch(bytes, extension, reading, edits, options) {
    const { file, delimiter, apostrophes, tokens, grids } = openDelimited(bytes, extension, reading);
    for (const { table } of edits) checkEncodable(table, file);
    const plan = grids[0]!.frame
      ? new SheetPlan({ name: '', records: tokens.records }, grids, edits, options)
      : planGrid(tokens.records, grids[0]!, edits[0]!, options);
    const compose = (write: CellWriter) =>
      plan instanceof SheetPlan
        ? patchRegions(file.text, delimiter, tokens, plan, write)
        : patchText(file.text, delimiter, tokens, plan, write);
    return file.encode(writeCells({ extension, delimiter, apostrophes }, compose));
  },

  outside(bytes, extension, choices) {
    const { file, delimiter, tokens, grids } = openDelimited(bytes, extension, choices);
    const settings = [`encoding ${file.encoding}`, `delimiter ${visible(delimiter)}`];
    return [...settings, ...otherRows(tokens.records, grids)];
  },

  ...textForm((bytes, extension, choices) => {
    const { file, tokens, grids } = openDelimited(bytes, extension, choices);
    return { file, pieces: piecesOf(file.text, tokens, dataRows(grids)) };
  }),

  create: createDelimited,
  countApostrophes,
};
