// Gives the first table of a file any rows and columns at once, and exports it.
import { expect } from 'vitest';
import { applyOperations, putItem } from '../../src/core/project/operations';
import { storeRows } from '../../src/core/project/pages';
import { Snapshot } from '../../src/core/project/snapshot';
import { textOf } from '../../src/core/tables/table';
import { extensionOf, formatFor } from '../../src/formats';
import { editOf } from '../../src/core/project/edit-of';
import { readFile } from '../../src/formats/read-file';
import { storeSource, storeTable } from '../../src/main/edits/store-table';
import { choicesToReadAgain } from '../../src/main/sources/read-again';
import { objectsWithBytes } from '../support/memory';
import { brokenRules } from '../support/sound-workbook';

const contentOf = (columns, rows) => ({
  names: columns.map(({ name }) => name),
  descriptions: columns.map(({ description }) => description),
  rows,
});

/**
 * `rows` and `columns` list old positions in their new order. A new row is its cells, by old position, and a new column
 * is its name. `names` and `descriptions` go by old name, and `cells` is `[row, column, text]` by new position.
 * `describe` asks for a row of descriptions.
 */
export function rearrange(fileName, content, change, choices = {}) {
  const bytes = Buffer.from(content);
  const objects = objectsWithBytes();
  const read = readFile(bytes, fileName, choices);
  const source = { id: 1, fileName, choices: {}, ...storeSource(objects, bytes, read) };
  const head = storeTable(objects, read.tables[0], { id: 1, name: 'T', source: 1 });
  const old = read.tables[0].rows;

  const columns = (change.columns ?? [...head.columns.keys()])
    .map((at, place) => head.columns[at] ?? { id: head.columns.length + place, name: at, type: 'text' })
    .map((column) => ({
      ...column,
      name: change.names?.[column.name] ?? column.name,
      description: change.descriptions?.[column.name] ?? column.description ?? '',
    }));
  const rows = (change.rows ?? [...old.keys()]).map((at, place) =>
    Array.isArray(at) ? { id: old.length + place + 1, cells: [...at] } : { id: at + 1, cells: [...old[at]] },
  );
  for (const [row, column, text] of change.cells ?? []) rows[row].cells[columns[column].id] = text;

  const empty = Snapshot.empty(objects);
  const snapshot = applyOperations(empty, [
    putItem(empty, 'sources', 1, source),
    putItem(empty, 'tables', 1, { ...head, columns, groups: storeRows(objects, rows) }),
  ]);
  const extension = extensionOf(fileName);
  const [edits, options] = [[editOf(snapshot, snapshot.head('T'))], { describe: change.describe }];
  const exported = formatFor(extension).patch(bytes, extension, source.reading, edits, options);
  if (extension === 'xlsx') expect(brokenRules(exported)).toEqual([]);
  return {
    snapshot,
    objects,
    bytes: exported,
    text: String(exported),
    table: contentOf(
      columns,
      rows.map((row) => columns.map((column) => textOf(row, column))),
    ),
    /** With nothing pinned, as a new import would. */
    readBack() {
      const [table] = readFile(exported, fileName, {}).tables;
      return contentOf(table.columns, table.rows);
    },
    /** As a pull or a second import reads it, or a later state of it. */
    readAgain(later = exported) {
      const choices = choicesToReadAgain(snapshot, objects, source, Buffer.from(later));
      const { tables, reading } = readFile(Buffer.from(later), fileName, choices);
      const [stored] = readFile(Buffer.from(later), fileName, reading).tables;
      expect(stored.rows, 'the rows under the stored reading').toEqual(tables[0].rows);
      return contentOf(tables[0].columns, tables[0].rows);
    },
  };
}
