import { problem, refuse } from '../../../core/problems';
import { choicesFor, type Choices } from '../../../core/sources/choices';
import type { Format, Remark } from '../format';
import { otherRows } from '../grid/other-rows';
import { planGrid } from '../grid/plan-grid';
import { readGrid } from '../grid/read-grid';
import { checkEncodable, decodeText, lineAt } from '../text/encoding';
import { countApostrophes, createDelimited } from './create';
import { detectDelimiter } from './detect-delimiter';
import { patchText } from './patch';
import { tokenizeWhole } from './tokenize';

const visible = (delimiter: string) => (delimiter === '\t' ? 'tab' : delimiter);

function open(bytes: Buffer, extension: string, choices: Choices) {
  const file = decodeText(bytes, choices.encoding);
  const { delimiter, rival } = choices.delimiter
    ? { delimiter: choices.delimiter }
    : detectDelimiter(file.text, extension);
  const tokens = tokenizeWhole(file.text, delimiter);
  const grid = readGrid(tokens.records, choicesFor(choices, ''));
  return { file, delimiter, rival, tokens, grid };
}

export const delimited: Format = {
  extensions: ['csv', 'tsv', 'txt', 'tab'],
  creates: { csv: 'CSV', tsv: 'TSV' },
  isText: true,

  read(bytes, extension, choices) {
    const { file, delimiter, rival, tokens, grid } = open(bytes, extension, choices);
    if (grid.table.columns.length === 0) refuse('noTable');
    const remarks: Remark[] = [...file.remarks, ...grid.remarks];
    if (rival) {
      const details = { delimiter: visible(delimiter), other: visible(rival) };
      remarks.push({ ...problem('ambiguousDelimiter', details), choice: 'delimiter' });
    }
    if (grid.table.columns.length === 1 && !choices.delimiter)
      remarks.push({ ...problem('noDelimiter'), choice: 'delimiter' });
    const [stray] = tokens.strayQuotes;
    if (stray !== undefined) remarks.push(problem('strayQuote', { line: lineAt(file.text, stray) }));
    return { settled: { encoding: file.encoding, delimiter }, tables: [grid.table], remarks };
  },

  patch(bytes, extension, reading, [edit], _, options) {
    const { file, delimiter, tokens, grid } = open(bytes, extension, reading);
    checkEncodable(edit!.table, file.encoding);
    return file.encode(
      patchText(file.text, delimiter, tokens, planGrid(tokens.records, grid, edit!, options)),
    );
  },

  outside(bytes, extension, choices) {
    const { file, delimiter, tokens, grid } = open(bytes, extension, choices);
    return [
      `encoding ${file.encoding}`,
      `delimiter ${visible(delimiter)}`,
      ...otherRows(tokens.records, grid.placement),
    ];
  },

  create: (table, extension, options) => createDelimited(table, extension === 'csv' ? ',' : '\t', options),
  countApostrophes,
};
