// What an import reports about each file and its tables.
import { findNamed, type Problem } from '../../core/base/problems';
import type { Conflict } from '../../core/merge/conflicts';
import type { Source } from '../../core/project/source';
import { choicesForTable, type Choices } from '../../core/sources/choices';
import type { ColumnSpec } from '../../core/tables/table';
import { SAMPLE_ROWS, type Remark } from '../../formats/common/format';
import type { ReadTable } from '../../formats/read-file';

export interface ImportedTable extends Pick<
  ReadTable,
  'part' | 'layout' | 'above' | 'rowNumbers' | 'region' | 'lines' | 'extent'
> {
  name: string;
  /** In a child table: its parent's part, and the field that it is nested in. */
  parent?: { part: string; field: string };
  skipped: boolean;
  updates: boolean;
  /** Whether it is merged into the existing table, rather than replacing it. */
  merges?: boolean;
  rows: number;
  columns: ColumnSpec[];
  key: string[];
  sample: string[][];
}

export interface ImportedFile {
  file: string;
  /** How many files it is, if it is a set. */
  members?: number;
  /** `choices` are what the user chose, and `reading` adds all that was detected. */
  choices: Choices;
  reading: Choices;
  tables: ImportedTable[];
  remarks: Remark[];
  /** Conflicts between the file and the project's edits. Nothing is imported until all are answered. */
  conflicts: Conflict[];
  /** Why the file cannot be read. Such a file changes nothing. */
  problems: Problem[];
}

export function summaryOf(table: ReadTable) {
  const { part, columns, key, layout, rows, above, rowNumbers, parent, region, lines, extent } = table;
  const names = key.map((column) => columns[column]!.name);
  const sample = rows.slice(0, SAMPLE_ROWS);
  return {
    part,
    ...(parent && { parent: { part: parent.part, field: parent.field } }),
    columns,
    key: names,
    layout,
    above,
    rowNumbers,
    region,
    lines,
    extent,
    rows: rows.length,
    sample,
  };
}

export function skipped(table: ReadTable, { choices, fileName }: Source): ImportedTable {
  const name = choicesForTable(choices, table).name ?? table.parent?.field ?? table.name ?? fileName;
  return { ...summaryOf(table), name, skipped: true, updates: false };
}

/** Refuses a choice that names a sheet or a column which none of the files has. It may be missing from some. */
export function checkNames(files: ImportedFile[], { parts = [], regions = [], ...shared }: Choices): void {
  const tables = files.flatMap((file) => file.tables);
  if (tables.length === 0) return;
  const names = new Set(tables.flatMap(({ part, extent }) => [extent?.sheet ?? part, part]));
  const sheets = [...names].map((name) => ({ name }));
  for (const { sheet } of regions) if (sheet !== '') findNamed(sheets, sheet, 'unknownSheet');
  for (const { part } of parts) findNamed(sheets, part, 'unknownSheet');
  const named = [shared, ...parts].flatMap(({ key = [], types = [] }) => [
    ...key,
    ...types.map(({ column }) => column),
  ]);
  const columns = tables.flatMap((table) => table.columns);
  const table = tables
    .slice(0, 3)
    .map(({ name }) => name)
    .join(', ');
  for (const name of named) findNamed(columns, name, 'unknownColumn', { table });
}
