import { textOf } from '../../../core/tables/table';
import type { Format } from '../../common/format';
import { checkEncodable, decodeText } from '../../text/encoding';
import { textForm } from '../../text/form';
import { endOf, findTables, rootOf } from './document';
import { literal } from './literal';
import { statementsOf } from './outside';
import { patchTable } from './patch';
import { piecesOf } from './pieces';
import { readTable } from './read';

export const json: Format = {
  extensions: ['json', 'jsonc', 'jsonl', 'ndjson'],
  creates: { json: 'JSON' },
  isText: true,

  read(bytes, extension, choices) {
    const { text, encoding, remarks } = decodeText(bytes, choices.encoding);
    const readings = findTables(text, extension).map((found) => readTable(found, text));
    return {
      settled: { encoding, decimal: 'point' },
      // Several arrays in one file are named as the sheets of a workbook are.
      tables: readings.map(({ table }) =>
        readings.length > 1 ? { ...table, name: table.part.split('/').at(-1) } : table,
      ),
      remarks: [...remarks, ...readings.flatMap((reading) => reading.remarks)],
    };
  },

  patch(bytes, extension, reading, edits) {
    const file = decodeText(bytes, reading.encoding);
    let { text } = file;
    // From the end, so that earlier offsets still hold.
    for (const found of findTables(file.text, extension).toReversed()) {
      const edit = edits.find(({ part }) => part === found.part);
      if (!edit) continue;
      checkEncodable(edit.table, file);
      text =
        text.slice(0, found.container.offset) +
        patchTable(found, file.text, edit) +
        text.slice(endOf(found.container));
    }
    return file.encode(text);
  },

  outside(bytes, _, choices) {
    const { text, encoding } = decodeText(bytes, choices.encoding);
    return [`encoding ${encoding}`, ...statementsOf(text)];
  },

  ...textForm((bytes, extension, choices) => {
    const file = decodeText(bytes, choices.encoding);
    return { file, pieces: piecesOf(file.text, rootOf(file.text, extension)) };
  }),

  create({ columns, rows }) {
    const lines = rows.map((row) => {
      const properties = columns.map(
        (column) => `${JSON.stringify(column.name)}: ${literal(textOf(row, column), column)}`,
      );
      return `\n  { ${properties.join(', ')} }`;
    });
    return Buffer.from(`[${lines.join(',')}\n]\n`);
  },
};
