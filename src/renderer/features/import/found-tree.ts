// Arranges what an import has found as the game's own folders do.
import type { Problem } from '../../../core/base/problems';
import { isAboutAbsentParents } from '../../../core/sources/absent-parents';
import { isNumeric } from '../../../core/tables/table';
import type { ImportedFile, ImportedTable } from '../../../main/sources/imported-file';
import { baseName } from '../../kit/choose-paths';
import { folderOf, namesBelow } from '../../kit/paths';

/** One table, or a file that gave none. */
export interface FoundEntry {
  file: ImportedFile;
  table?: ImportedTable;
  /** How many tables it is nested in. */
  depth: number;
  state?: 'unreadable' | 'skipped' | 'twice' | 'check';
}

export interface FoundFolder {
  name: string;
  path: string;
  entries: FoundEntry[];
  folders: FoundFolder[];
}

/** The names of the fields that lead from a top-level table down to this one. */
export function fieldsTo(file: ImportedFile, table: ImportedTable): string[] {
  const parent = file.tables.find(({ part }) => part === table.parent?.part);
  return parent ? [...fieldsTo(file, parent), table.parent!.field] : [];
}

/** Whether it is a workbook or a delimited file. */
export const hasSheets = ({ tables }: ImportedFile): boolean => tables.some(({ extent }) => extent);

/** Whether a remark says that a table loses its file. That is shown above the tables, where it cannot be missed. */
export const isAboutUnlinking = ({ code }: Problem): boolean => code === 'leftBehind';

export function entriesOf(file: ImportedFile): FoundEntry[] {
  if (file.problems.length > 0 || file.tables.length === 0) return [{ file, depth: 0, state: 'unreadable' }];
  return file.tables.map((table) => {
    const remarks = file.remarks.filter(({ part = table.part }) => part === table.part);
    const isTwice = remarks.some(({ code }) => code === 'sameDataTwice');
    const isDoubtful = !remarks.every((remark) => isAboutAbsentParents(remark) || isAboutUnlinking(remark));
    const state = table.skipped ? 'skipped' : isTwice ? 'twice' : isDoubtful ? 'check' : undefined;
    return { file, table, depth: fieldsTo(file, table).length, state };
  });
}

/** Folders that only lead to one other are joined to it, and a folder that is just one set gives way to its table. */
function shortened(folder: FoundFolder): FoundFolder {
  const isOneSet = ({ entries, folders }: FoundFolder) =>
    folders.length === 0 && entries.every(({ file }) => file.members && file === entries[0]!.file);
  const inner = folder.folders.filter((other) => !isOneSet(other)).map(shortened);
  const entries = [...folder.entries, ...folder.folders.filter(isOneSet).flatMap((set) => set.entries)];
  const [only, second] = inner;
  return folder.path && only && !second && entries.length === 0
    ? { ...only, name: `${folder.name}/${only.name}` }
    : { ...folder, entries, folders: inner };
}

/** `roots` are the paths that the user chose. What lies directly in them is at the top, in a folder with no path. */
export function foundTree(files: readonly ImportedFile[], roots: readonly string[]): FoundFolder {
  const top: FoundFolder = { name: '', path: '', entries: [], folders: [] };
  const folders = new Map<string, FoundFolder>();
  function folderAt(path: string): FoundFolder {
    if (!roots.some((root) => namesBelow(root, path)?.length)) return top;
    if (!folders.has(path)) {
      folders.set(path, { name: baseName(path), path, entries: [], folders: [] });
      folderAt(folderOf(path)).folders.push(folders.get(path)!);
    }
    return folders.get(path)!;
  }
  for (const file of files) folderAt(folderOf(file.file)).entries.push(...entriesOf(file));
  return shortened(top);
}

export const entriesIn = ({ entries, folders }: FoundFolder): FoundEntry[] => [
  ...entries,
  ...folders.flatMap(entriesIn),
];

/** The entry to show first: a table with several rows of numbers, if there is one. */
export function openingEntry(entries: readonly FoundEntry[]): FoundEntry | undefined {
  const taken = entries.filter(({ table }) => table && !table.skipped && !table.parent);
  const hasNumbers = ({ rows, columns, key }: ImportedTable) =>
    rows > 1 && columns.some((column) => isNumeric(column) && !key.includes(column.name));
  return taken.find(({ table }) => hasNumbers(table!)) ?? taken[0] ?? entries[0];
}
