import path from 'node:path';
import { at, findNamed, refuse } from '../../core/problems';
import type { Operation } from '../../core/project/operations';
import { storeRows } from '../../core/project/pages';
import type { Collection, Items, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/sources/source';
import { keyColumns, type Column } from '../../core/tables/table';
import { readFile, type ReadFile } from '../formats/read-file';
import type { StoredObjects } from '../store/objects';
import { validate } from '../validate';
import { readBytes } from './find-files';
import { inBundle, MANIFEST, readJson, readManifest, rowsSchema, type ManifestTable } from './manifest';
import { storeSource, storeTable } from './store-table';

/** The table as its file of rows has it, with the ids that tie it to the source. */
function withRows(objects: StoredObjects, head: TableHead, entry: ManifestTable, file: string): TableHead {
  let lastColumn = head.columns.length - 1;
  const columns = (entry.columns ?? []).map(({ origin, ...spec }): Column => {
    return { id: origin ?? ++lastColumn, description: '', ...spec };
  });
  let lastRow = head.source?.rowIds[0]?.[1] ?? 0;
  const used = new Set<number>();
  const rows = at(file, () => validate(rowsSchema, readJson(file))).map(([origin, ...texts]) => {
    const cells = new Array<string>(lastColumn + 1).fill('');
    columns.forEach(({ id }, position) => (cells[id] = texts[position] ?? ''));
    // A row that was copied by hand has the origin of another.
    const isOwn = origin !== null && origin < (head.source?.rowIds[0]?.[1] ?? 0) && !used.has(origin);
    if (isOwn) used.add(origin);
    return { id: isOwn ? origin + 1 : ++lastRow, cells };
  });
  return { ...head, columns, groups: storeRows(objects, rows) };
}

/** The operations that fill an empty project from a bundle. */
export function readBundle(objects: StoredObjects, folder: string): Operation[] {
  const manifest = readManifest(folder);
  const sources = new Map<string, ReadFile & { source: Source }>();
  const sourceFor = (name: string) => {
    if (sources.has(name)) return sources.get(name)!;
    const file = inBundle(folder, name);
    const { choices = {}, reading: pinned = choices } =
      manifest.files.find((entry) => entry.file === name) ?? {};
    const bytes = at(file, () => readBytes(file));
    const read = at(file, () => readFile(bytes, name, pinned));
    const source = {
      id: sources.size + 1,
      fileName: path.basename(name),
      choices,
      ...storeSource(objects, bytes, read),
    };
    return sources.set(name, { ...read, source }).get(name)!;
  };

  const readTable = (entry: ManifestTable, id: number): TableHead => {
    const { name, part = '' } = entry;
    let head: TableHead = { id, name, columns: [], key: [], groups: [] };
    if (entry.file) {
      const { source, tables, formulas } = sourceFor(entry.file);
      const read =
        tables.find((table) => table.part === part) ??
        (tables.length === 1 && !entry.part ? tables[0] : undefined);
      head = storeTable(
        objects,
        read ?? refuse('unknownTable', { name: part }),
        {
          id,
          name,
          source: source.id,
        },
        formulas,
      );
    }
    const keyNames = entry.key ?? keyColumns(head).map((column) => column.name);
    if (entry.rows) head = withRows(objects, head, entry, inBundle(folder, entry.rows));
    const columns = head.columns.map((column): Column => {
      const { origin, ...spec } = entry.columns?.find((other) => other.name === column.name) ?? {};
      return 'type' in spec
        ? ({ id: column.id, description: column.description, ...spec } as Column)
        : column;
    });
    return {
      ...head,
      columns,
      key: keyNames.map((key) => findNamed(columns, key, 'unknownColumn', { table: name }).id),
    };
  };

  const tables = at(path.join(folder, MANIFEST), () =>
    manifest.tables.map((entry, index) => readTable(entry, index + 1)),
  );
  const numbered = <T>(items: T[]) => items.map((item, index) => ({ ...item, id: index + 1 }));
  const additions = <C extends Collection>(collection: C, items: Items[C][]): Operation[] =>
    items.map((after, index) => ({ kind: 'putItem', collection, index, before: null, after }));
  return [
    ...additions('tables', tables),
    ...additions(
      'sources',
      [...sources.values()].map(({ source }) => source),
    ),
    ...additions('scenarios', numbered(manifest.scenarios)),
    ...additions('segments', numbered(manifest.segments)),
    ...additions('targets', numbered(manifest.targets)),
  ];
}
