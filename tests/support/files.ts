// Imports, edits and exports a file in this process, with no project file and no workers.
import { computedCells } from '../../src/core/workbooks/results';
import { applyOperations, putItem } from '../../src/core/project/operations';
import { Snapshot } from '../../src/core/project/snapshot';
import { findColumn, nameRow } from '../../src/core/tables/address';
import { keyColumns, textOf } from '../../src/core/tables/table';
import { valueOf } from '../../src/core/tables/values';
import { formatFor } from '../../src/formats';
import { readFile } from '../../src/formats/read-file';
import { storeSource, storeTable } from '../../src/main/edits/store-table';
import { writeBack } from '../../src/main/sources/write-back';
import { changed, objectsWithBytes } from './memory';

/** Its tables are called T, T2, T3 and so on. Rows are given by their position from 0. */
export function openFile(fileName, content, choices = {}) {
  const bytes = Buffer.from(content);
  const objects = objectsWithBytes();
  const read = readFile(bytes, fileName, choices);
  const source = { id: 1, fileName, choices, ...storeSource(objects, bytes, read) };
  let snapshot = Snapshot.empty(objects);
  const apply = (operations) => ((snapshot = applyOperations(snapshot, operations)), file);
  const change = (name, input) => ((snapshot = changed(snapshot, name, { table: 1, ...input })), file);
  const head = (name = 'T') => snapshot.head(name);
  const table = (name = 'T') => snapshot.table(name);
  const mapCells = (name, read) =>
    table(name).rows.map((row) => table(name).columns.map((column) => read(textOf(row, column), column)));

  const file = {
    reading: read.reading,
    parts: read.tables.map(({ part }) => part),
    remarks: read.remarks.map(({ code }) => code),
    table,
    change,
    snapshot: () => snapshot,
    names: (name) => table(name).columns.map((column) => column.name),
    types: (name) => table(name).columns.map((column) => column.type),
    key: (name) => keyColumns(table(name)).map((column) => column.name),
    rows: (name) => mapCells(name, (text) => text),
    values: (name) => mapCells(name, valueOf),
    set: (...assignments) => change('assign', { assignments }),
    overwrite: (...assignments) => change('assign', { assignments, overwriteFormulas: true }),
    setAt: (row, column, text) =>
      change('editCells', {
        edits: [{ table: 1, row: table().rows[row].id, column: table().columns[column].id, text }],
      }),
    addRow: (cells, after) => change('addRows', { cells, after: table().rows[after]?.id }),
    deleteRow: (row) => change('deleteRows', { rows: [table().rows[row].id] }),
    addColumn: (name, type, { description = '', after } = {}) =>
      change('addColumn', { name, type, description, after: after && findColumn(head(), after).id }),
    deleteColumn: (name) => change('deleteColumns', { columns: [findColumn(head(), name).id] }),
    /** The computed cells as `key.column`, or only the stale ones. */
    computed: (name = 'T', onlyStale = false) =>
      computedCells(
        snapshot,
        head(name),
        table(name).rows.map(({ id }) => id),
      )
        .cells.filter(
          ({ row, column }) => !table(name).rows.find(({ id }) => id === row).tags?.[column]?.override,
        )
        .filter(({ stale }) => stale || !onlyStale)
        .map(
          (cell) =>
            `${nameRow(
              table(name),
              table(name).rows.find(({ id }) => id === cell.row),
              0,
            )}.${head(name).columns.find(({ id }) => id === cell.column).name}`,
        ),
    bytes: () => writeBack(snapshot, objects, source),
    text: () => String(file.bytes()),
    convert: (extension) => formatFor(extension).create(table(), extension),
  };
  apply([putItem(snapshot, 'sources', 1, source)]);
  read.tables.forEach((found, at) => {
    const stored = storeTable(objects, found, {
      id: at + 1,
      name: at === 0 ? 'T' : `T${at + 1}`,
      source: 1,
      parent: found.parent && file.parts.indexOf(found.parent.part) + 1,
    });
    apply([putItem(snapshot, 'tables', stored.id, stored)]);
  });
  return file;
}
