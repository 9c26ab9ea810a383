// Merges a file's edits into the tables that came from it.
import { Draft } from '../../core/project/draft';
import type { Referee } from '../../core/merge/conflicts';
import type { Snapshot } from '../../core/project/snapshot';
import { choicesFor } from '../../core/sources/choices';
import type { Source } from '../../core/sources/source';
import { keyColumns } from '../../core/tables/table';
import { readFile } from '../formats/read-file';
import type { StoredObjects } from '../store/objects';
import { mergeInto } from '../versions/merge';
import { tablesOf } from './export';
import { Naming } from './naming';
import { storeSource, storeTable } from './store-table';

/** The snapshot with a source's tables just as these bytes have them: without formulas, helpers or notes. */
export function withFile(start: Snapshot, objects: StoredObjects, source: Source, bytes: Buffer) {
  const draft = new Draft(start);
  const read = readFile(bytes, source.fileName, source.choices);
  const naming = new Naming(
    start,
    start.all('sources').flatMap(({ path }) => path ?? []),
  );
  for (const { id } of tablesOf(start, source)) draft.changeHead(id, { source: undefined });
  for (const table of read.tables) {
    const chosen = choicesFor(source.choices, table.part);
    if (chosen.skip) continue;
    const { name, previous } = naming.destination(table, source.fileName, source, chosen.name);
    // An edit must not make another column look like the key.
    const kept =
      previous &&
      keyColumns(previous).map((column) => table.columns.findIndex((own) => own.name === column.name));
    const key = kept && !kept.includes(-1) ? kept : table.key;
    const place = { id: previous?.id ?? draft.snapshot.nextId('tables'), name, source: source.id };
    draft.put('tables', place.id, storeTable(objects, { ...table, key }, place, read.formulas));
  }
  draft.put('sources', source.id, { ...source, ...storeSource(objects, bytes, read) });
  return { snapshot: draft.snapshot, remarks: read.remarks };
}

/** `file` says whose bytes the merged tables are written into from now on. Returns what had to be guessed in theirs. */
export function mergeFile(
  draft: Draft,
  objects: StoredObjects,
  source: Source,
  bytes: { base: Buffer; theirs: Buffer },
  { referee, file }: { referee: Referee; file: 'mine' | 'theirs' },
) {
  const base = withFile(draft.snapshot, objects, source, bytes.base);
  const theirs = withFile(base.snapshot, objects, source, bytes.theirs);
  // A new sheet that goes into a table of mine has no past in common with it.
  const past = new Draft(base.snapshot);
  const linked = (side: Snapshot) => tablesOf(side, source).map(({ id }) => id);
  for (const id of linked(theirs.snapshot))
    if (!linked(base.snapshot).includes(id)) past.put('tables', id, null);
  mergeInto(draft, {
    base: past.snapshot,
    theirs: theirs.snapshot,
    referee,
    read: { sources: [source.id], file },
  });
  const known = new Set(base.remarks.map(({ code, part }) => `${code} ${part}`));
  return theirs.remarks.filter(({ code, part }) => !known.has(`${code} ${part}`));
}
