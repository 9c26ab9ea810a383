// A diff of two table files, with no project.
import { withPlace, findNamed, type Problem } from '../../core/base/problems';
import type { Changes, TableChanges } from '../../core/diff/changes';
import { formulaFacts, withFacts } from '../../core/diff/formula-facts';
import { columnOverlap } from '../../core/diff/match';
import { isInFamily } from '../../core/row-matching/match-family';
import { Pairing, listPairs } from '../../core/row-matching/pairing';
import { limitRows, type DiffView } from '../../core/diff/project';
import { compareTables } from '../../core/diff/table';
import { assignIds } from '../../core/sources/assign-ids';
import { choicesFor, type Choices } from '../../core/sources/choices';
import { ancestorsOf, type TableSet } from '../../core/tables/family';
import type { Table } from '../../core/tables/table';
import { extensionOf, formatFor } from '../../formats';
import { isFileSet, stemOf } from '../../formats/common/file-set';
import type { KnownFile } from '../../formats/common/format';
import { readFile, type ReadTable } from '../../formats/read-file';
import { withSharedEncoding } from '../../formats/text/shared-encoding';
import { readBytes } from './scan';
import { alignSet } from './set-changes';

export interface TableFile {
  /** Its extension tells the format. */
  name: string;
  bytes: Buffer;
  /** What the game's other files say about it, where that is not in the choices. */
  game?: Pick<Choices, 'declared'>;
}

/** The tables are named after the file `namesake`. */
function readTables(
  { name, bytes, game }: TableFile,
  namesake: string,
  choices: Choices,
  names?: Map<string, string>,
  known?: KnownFile,
) {
  const stem = stemOf(namesake);
  // Some tools hand over an empty file for the side on which there is none.
  const read =
    bytes.length > 0
      ? withPlace(name, () => readFile(bytes, name, { known, ...choices, ...game, stem }))
      : { tables: [], remarks: [] };
  const byPart = new Map<string, Table>();
  for (const table of read.tables as ReadTable[]) {
    const [link, id] = [table.parent, byPart.size];
    const above = link && byPart.get(link.part);
    if (choicesFor(choices, table.part).skip || (link && !above)) continue;
    const own = names?.get(table.part) ?? (above ? `${above.name}.${link.field}` : (table.name ?? stem));
    byPart.set(table.part, {
      id,
      name: own,
      ...assignIds(table),
      parent: above && { table: above.id, field: link.field, kind: link.kind },
    });
  }
  const tables = [...byPart.values()];
  const guesses = read.remarks.filter(({ choice }) => choice && choice !== 'types');
  const reading = 'reading' in read ? read.reading : {};
  return {
    tables,
    // Regions and totals are found again in the other file, as they are on a pull.
    known:
      reading.regions?.length || reading.parts?.some(({ notRows }) => notRows)
        ? { bytes: () => bytes, reading, tables: byPart }
        : undefined,
    hasFormulas: (read.tables as ReadTable[]).some(({ isComputed }) => isComputed),
    workbook() {
      const file = tables.length > 0 && formatFor(extensionOf(name)).workbook?.(bytes, reading);
      return file && { file, tables: [...byPart].map(([part, table]) => ({ part, table })) };
    },
    isNested: reading.nested === 'tables',
    set: { all: () => tables, table: (id: number) => tables[id]! },
    warnings: guesses.map((remark): Problem => ({
      ...remark,
      place: [name, remark.part, remark.place].filter(Boolean).join(':'),
    })),
  };
}

/**
 * Puts the columns that both sides have in their earlier order. In a nested file, their order is only that in which
 * records first have them, so deleting a record may change it.
 */
function alignColumns(before: readonly Table[], after: Table[]): void {
  const earlier = new Map(before.map(({ name, columns }) => [name, columns]));
  after.forEach((table, at) => {
    const byName = new Map(table.columns.map((column) => [column.name, column]));
    const inOrder = (earlier.get(table.name) ?? []).flatMap(({ name }) => byName.get(name) ?? []);
    const shared = new Set(inOrder);
    after[at] = { ...table, columns: table.columns.map((own) => (shared.has(own) ? inOrder.shift()! : own)) };
  });
}

/** `names` are the project's names for the file's parts. */
export function compareFiles(
  before: TableFile,
  after: TableFile,
  choices: Choices,
  view: DiffView & { skipsFormulas?: boolean } = {},
  names?: Map<string, string>,
) {
  const shared = withSharedEncoding([before.bytes, after.bytes], choices, after.name);
  // Two files usually have different names, which does not count as renaming their tables.
  const namesake = (after.bytes.length > 0 ? after : before).name;
  const old = readTables(before, namesake, shared.choices, names);
  const now = readTables(
    after,
    namesake,
    shared.choices,
    names,
    extensionOf(before.name) === extensionOf(after.name) ? old.known : undefined,
  );
  if (isFileSet(after.name)) alignSet(old.tables, now.tables);
  if (isFileSet(after.name) || now.isNested) alignColumns(old.tables, now.tables);
  const isSingle = [old, now].every(({ tables }) => tables.filter(({ parent }) => !parent).length === 1);
  // Where each file is one table and its children, they are known by their fields, whatever the files are called.
  const fieldsTo = (set: TableSet, table: Table) =>
    [...ancestorsOf(set, table), table].map(({ parent }) => parent?.field).join('/');
  const pairing = new Pairing(old.tables, now.tables)
    .by((table, side) => (isSingle ? fieldsTo((side === 'before' ? old : now).set, table) : table.name))
    .bySimilarity(columnOverlap, 0.5);
  const [from, to] =
    !view.skipsFormulas && (old.hasFormulas || now.hasFormulas) ? [old.workbook(), now.workbook()] : [];
  const formulas = from && to ? formulaFacts(from, to) : undefined;
  const tables = listPairs(pairing)
    .filter(([first, second]) => view.table === undefined || (second ?? first)!.name === view.table)
    .map(([first, second]): TableChanges => {
      // A workbook's only sheet may have any name.
      const earlier = first && second && isSingle ? { ...first, name: second.name } : first;
      const changes = compareTables(earlier, second, {
        relation: 'unrelated',
        unchanged: view.unchanged,
        sets: [old.set, now.set],
        byFamily: second && isInFamily(now.set, second),
      });
      return { ...limitRows(withFacts(changes, formulas?.get(changes.name)), view), id: undefined };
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
