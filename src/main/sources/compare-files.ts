// A diff of two table files, with no project.
import path from 'node:path';
import { withPlace, findNamed, type Problem } from '../../core/base/problems';
import type { Changes, TableChanges } from '../../core/diff/changes';
import { columnOverlap } from '../../core/diff/match';
import { Pairing, listPairs } from '../../core/row-matching/pairing';
import { limitRows, type DiffView } from '../../core/diff/project';
import { compareTables } from '../../core/diff/table';
import { assignIds } from '../../core/sources/assign-ids';
import { choicesFor, type Choices } from '../../core/sources/choices';
import type { Table } from '../../core/tables/table';
import { readFile } from '../../formats/read-file';
import { withSharedEncoding } from '../../formats/text/shared-encoding';
import { readBytes } from './find-files';

export interface TableFile {
  /** Its extension tells the format. */
  name: string;
  bytes: Buffer;
}

function readTables({ name, bytes }: TableFile, choices: Choices) {
  // Some tools hand over an empty file for the side on which there is none.
  const read =
    bytes.length > 0 ? withPlace(name, () => readFile(bytes, name, choices)) : { tables: [], remarks: [] };
  const tables = read.tables
    .filter(({ part }) => !choicesFor(choices, part).skip)
    .map((table, id): Table => ({ id, name: table.name ?? path.parse(name).name, ...assignIds(table) }));
  const guesses = read.remarks.filter(({ choice }) => choice && choice !== 'types');
  return {
    tables,
    warnings: guesses.map((remark): Problem => ({
      ...remark,
      place: [name, remark.part, remark.place].filter(Boolean).join(':'),
    })),
  };
}

export function compareFiles(before: TableFile, after: TableFile, choices: Choices, view: DiffView = {}) {
  const shared = withSharedEncoding([before.bytes, after.bytes], choices, after.name);
  const [old, now] = [readTables(before, shared.choices), readTables(after, shared.choices)];
  const isSingle = old.tables.length === 1 && now.tables.length === 1;
  const pairing = new Pairing(old.tables, now.tables)
    .by(({ name }) => isSingle || name)
    .bySimilarity(columnOverlap, 0.5);
  const tables = listPairs(pairing)
    .filter(([first, second]) => view.table === undefined || (second ?? first)!.name === view.table)
    .map(([first, second]): TableChanges => {
      // Two files usually have different names, which does not count as renaming the table.
      const earlier = first && second && isSingle ? { ...first, name: second.name } : first;
      const changes = compareTables(earlier, second, { relation: 'unrelated', unchanged: view.unchanged });
      return { ...limitRows(changes, view), id: undefined };
    });
  return {
    columns: [...old.tables, ...now.tables].flatMap(({ columns }) => columns),
    tables: tables.filter(({ state }) => state !== 'same'),
    warnings: [...shared.warnings, ...old.warnings, ...now.warnings],
  };
}

type DiffRequest = { files: [string, string]; choices: Choices; view: DiffView };

export function diffFiles({ files, choices, view }: DiffRequest): Changes & { warnings: Problem[] } {
  const [before, after] = files.map((name) => ({ name, bytes: readBytes(name) }));
  const { columns, ...compared } = compareFiles(before!, after!, choices, view);
  for (const name of choices.key ?? []) findNamed(columns, name, 'unknownColumn', { table: after!.name });
  return { ...compared, settings: [], timelines: [] };
}
