// A table's `.rows.json`. Each line is a row: where its text is, and then its cells.
import { z } from 'zod';
import { withPlace } from '../../core/base/problems';
import { validateFile } from '../../core/i18n/validate';
import { storeRows } from '../../core/project/pages';
import type { TableHead } from '../../core/project/snapshot';
import type { EarlierRows } from '../../core/project/source';
import { textOf, type Column } from '../../core/tables/table';
import type { EarlierFile, TableEdit } from '../../formats/common/format';
import type { StoredObjects } from '../store/objects';
import { readJson, type ManifestTable } from './manifest';

const indexSchema = z.int().min(0);

/** A row is at an index in the source file, or is new, or has its text elsewhere. */
const placeSchema = z.union([
  indexSchema,
  z.null(),
  z.strictObject({
    /** The index of the row in the source file that it is a copy of. */
    copyOf: indexSchema.optional(),
    /** An earlier state of the source file that has the row, and its index there. */
    earlier: z.tuple([z.string(), indexSchema]).optional(),
  }),
]);
const linesSchema = z.array(z.tuple([placeSchema], z.string()));
type Lines = z.infer<typeof linesSchema>;

export const readLines = (file: string): Lines =>
  withPlace(file, () => validateFile(linesSchema, readJson(file)));

export const earlierPaths = (lines: Lines): string[] => [
  ...new Set(lines.flatMap(([place]) => (typeof place === 'number' ? [] : (place?.earlier?.[0] ?? [])))),
];

/** `pathOf` gives the place in the bundle of an earlier state of the table's file. */
export function rowsText(edit: TableEdit, pathOf: (state: EarlierFile) => string): string {
  const { table, rowOrigins, rowModels } = edit;
  const returned = new Map(
    [...(edit.earlier ?? [])].flatMap(([state, positions]) =>
      [...positions].map(([row, at]) => [row, [pathOf(state), at]] as const),
    ),
  );
  const lines = table.rows.map((row, at) => {
    const [copyOf, earlier] = [rowModels?.[at], returned.get(at)];
    const place = rowOrigins[at] ?? (copyOf !== undefined || earlier ? { copyOf, earlier } : null);
    return JSON.stringify([place, ...table.columns.map((column) => textOf(row, column))]);
  });
  return `[\n${lines.join(',\n')}\n]\n`;
}

/**
 * Replaces a table's columns and rows with those of its rows file, keeping the ids that link them to the source.
 * `stateAt` stores the earlier state of the source that lies at a path in the bundle.
 */
export function withRows(
  objects: StoredObjects,
  head: TableHead,
  entry: ManifestTable,
  lines: Lines,
  stateAt: (path: string) => EarlierRows['source'],
): TableHead {
  let lastColumn = head.columns.length - 1;
  const columns = (entry.columns ?? [])
    .filter(({ helper }) => !helper)
    .map(({ origin, ...spec }): Column => ({ id: origin ?? ++lastColumn, description: '', ...spec }));
  const rowsInSource = head.source?.rowIds[0]?.[1] ?? 0;
  let lastRow = rowsInSource;
  // A row that somebody duplicated in the file repeats a place, so only the first keeps it.
  const used = new Set<string>();
  const isFirst = (place: unknown) => used.size < used.add(JSON.stringify(place)).size;
  const originals: [copy: number, original: number][] = [];
  const returned: { path: string; id: number; at: number }[] = [];
  const rows = lines.map(([place, ...texts]) => {
    const cells = new Array<string>(lastColumn + 1).fill('');
    columns.forEach(({ id }, position) => (cells[id] = texts[position] ?? ''));
    if (typeof place === 'number')
      return { id: place < rowsInSource && isFirst(place) ? place + 1 : ++lastRow, cells };
    const [id, { copyOf, earlier } = {}] = [++lastRow, place ?? undefined];
    if (copyOf !== undefined && copyOf < rowsInSource) originals.push([id, copyOf + 1]);
    if (earlier && isFirst(earlier)) returned.push({ path: earlier[0], id, at: earlier[1] });
    return { id, cells };
  });
  const earlier = [...Map.groupBy(returned, ({ path }) => path)].map(([path, own]): EarlierRows => ({
    source: stateAt(path),
    part: head.source?.part ?? entry.part ?? '',
    rows: own.map(({ id, at }) => [id, at]),
  }));
  return {
    ...head,
    columns,
    groups: storeRows(objects, rows),
    ...(earlier.length > 0 && { earlier }),
    ...(originals.length > 0 && { originals: Object.fromEntries(originals) }),
  };
}
