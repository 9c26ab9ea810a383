import path from 'node:path';
import { withPlace, refuse } from '../../core/base/problems';
import { rememberChoice } from '../../core/edits/remember-choices';
import { settle } from '../../core/edits/settle';
import { Draft } from '../../core/project/draft';
import type { Operation } from '../../core/project/operations';
import { SETTING_KINDS, Snapshot, type TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { findColumn } from '../../core/tables/address';
import { keyColumns, keyNamesOf, type Column } from '../../core/tables/table';
import { fileNameOf, packFiles } from '../../formats/common/file-set';
import { readFile, withKeys, type ReadFile, type ReadTable } from '../../formats/read-file';
import { hashOfFile } from '../disk/write-files';
import { keepUnedited, storeSource, storeTable } from '../edits/store-table';
import { gatherCode } from '../own-models/files';
import { readBytes } from '../sources/scan';
import type { SeenFileList } from '../sources/planned-file';
import type { StoredObjects } from '../store/objects';
import { earlierPaths, readLines, withRows } from './rows-file';
import { restoreTags, restoreWaivers } from './tags-and-waivers';
import { inBundle, MANIFEST, readManifest, type ManifestTable } from './manifest';

/**
 * Adds the helper columns, which only the manifest holds. Each goes after the column listed before it, or at the end if
 * that one is not found and the manifest lists only some of the columns.
 */
function withHelpers(
  own: Column[],
  { columns: listed = [] }: ManifestTable,
  { source }: TableHead,
): Column[] {
  const columns = [...own];
  const isListed = (column: Column) => listed.some(({ name }) => name === column.name);
  listed.forEach(({ origin, ...spec }, index) => {
    if (!spec.helper || own.some(({ name }) => name === spec.name)) return;
    const left = columns.findIndex(({ name }) => name === listed[index - 1]?.name);
    const id = Math.max(-1, ...columns.map((column) => column.id), ...(source?.columnIds ?? [])) + 1;
    const position = left < 0 && !own.every(isListed) ? columns.length : left + 1;
    columns.splice(position, 0, { id, description: '', ...spec });
  });
  return columns;
}

/** Returns the operations that fill an empty project from a bundle, and the hash of each file that was read. */
export function readBundle(
  objects: StoredObjects,
  folder: string,
): { operations: Operation[]; seen: SeenFileList } {
  const seen: SeenFileList = [];
  /** Resolves a file's path and records its hash. The hash is taken first, so a save during the read counts as unseen. */
  const trackFile = (name: string) => {
    const file = inBundle(folder, name);
    const hash = hashOfFile(file);
    if (hash) seen.push([file, hash]);
    return file;
  };
  trackFile(MANIFEST);
  const manifest = readManifest(folder);
  const files = new Map<string, ReadFile & { source: Source }>();
  /** The files that tables are tied to. Any other is an earlier state of one of them. */
  const tied = [...new Set(manifest.tables.flatMap(({ file }) => file || []))];
  const sourceFor = (name: string) => {
    if (files.has(name)) return files.get(name)!;
    const file = trackFile(name);
    const {
      choices = {},
      reading: pinned = choices,
      members,
    } = manifest.files.find((entry) => entry.file === name) ?? {};
    const readMember = (member: string) =>
      [member, readBytes(trackFile(path.posix.join(name, '..', member)))] as const;
    const bytes = withPlace(file, () =>
      members ? packFiles(new Map(members.map(readMember))) : readBytes(file),
    );
    const read = withPlace(file, () => readFile(bytes, name, pinned));
    const source = {
      id: tied.indexOf(name) + 1,
      fileName: fileNameOf(name),
      choices,
      ...storeSource(objects, bytes, read),
    };
    return files.set(name, { ...read, source }).get(name)!;
  };

  /** Tables whose key differs from the detected one. It is stored as a choice, so that a later import keeps it. */
  const rekeyed = new Set<number>();
  const readTable = (entry: ManifestTable, id: number): TableHead => {
    const { name, part = '' } = entry;
    let head: TableHead = { id, name, columns: [], key: [], groups: [] };
    const lines = entry.rows ? readLines(trackFile(entry.rows)) : undefined;
    if (entry.file) {
      const { source, tables: found } = sourceFor(entry.file);
      const entryAt = (own: string) =>
        manifest.tables.findIndex((other) => other.file === entry.file && (other.part ?? '') === own);
      // A child names its ancestors by the keys that the manifest gives them.
      const keyOf = (table: ReadTable) => {
        const key = manifest.tables[entryAt(table.part)]?.key?.map((own) =>
          table.columns.findIndex((column) => column.name === own),
        );
        return table.part === part || key?.includes(-1) ? undefined : key;
      };
      const tables = found.find((table) => table.part === part)?.parent ? withKeys(found, keyOf) : found;
      const read =
        tables.find((table) => table.part === part) ??
        (tables.length === 1 && !entry.part ? tables[0] : undefined);
      const parentOf = ({ parent }: ReadTable) =>
        parent && (entryAt(parent.part) + 1 || refuse('unknownTable', { name: parent.part }));
      if (read) head = storeTable(objects, read, { id, name, source: source.id, parent: parentOf(read) });
      else {
        // The field of a child table may be in no record but those of an earlier state.
        const lost = earlierPaths(lines ?? [])
          .flatMap((file) => sourceFor(file).tables)
          .find((table) => table.part === part && table.parent);
        if (!lost) refuse('unknownTable', { name: part });
        head.parent = { table: parentOf(lost)!, field: lost.parent!.field, kind: lost.parent!.kind };
      }
    }
    const suggestedKey = keyNamesOf(head);
    const keyNames = entry.key ?? suggestedKey;
    if (lines) head = withRows(objects, head, entry, lines, (file) => objects.put(sourceFor(file).source));
    // A key that went with its deleted column was not chosen, and comes back with that column.
    const isKeyDeleted = keyNames.length === 0 && keyColumns(head).length < suggestedKey.length;
    if (keyNames.join() !== suggestedKey.join() && !isKeyDeleted) rekeyed.add(id);
    const columns = head.columns.map((column): Column => {
      const { origin, ...spec } = entry.columns?.find((other) => other.name === column.name) ?? {};
      return 'type' in spec
        ? ({ id: column.id, description: column.description, ...spec } as Column)
        : column;
    });
    const shape = { ...head, columns: withHelpers(columns, entry, head) };
    return {
      ...shape,
      key: keyNames.map((key) => findColumn(shape, key).id),
      lock: entry.lock,
      constants: entry.constants === undefined ? undefined : findColumn(shape, entry.constants).id,
    };
  };

  const draft = new Draft(Snapshot.empty(objects));
  withPlace(path.join(folder, MANIFEST), () => {
    const tables = manifest.tables.map((entry, index) => readTable(entry, index + 1));
    for (const head of tables) draft.put('tables', head.id, head);
    for (const { source } of tied.map(sourceFor)) draft.put('sources', source.id, source);
    const models = manifest.models.map(({ name, file }) => {
      const { entry, files } = gatherCode(inBundle(folder, file), trackFile);
      return { name, entry, files };
    });
    for (const kind of SETTING_KINDS) for (const item of { ...manifest, models }[kind]) draft.add(kind, item);
    for (const head of tables.filter(({ id }) => rekeyed.has(id)))
      rememberChoice(draft, head.id, { key: keyNamesOf(head) });
    for (const entry of manifest.tables) restoreTags(draft, entry);
    // Waivers come after the formulas' results, because they may name a row by a key that a formula fills in.
    settle(draft, { adopt: false });
    restoreWaivers(draft, manifest.waivers);
    for (const head of tables) keepUnedited(draft, head);
  });
  return { operations: draft.compacted(), seen };
}
