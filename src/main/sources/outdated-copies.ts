// A colleague who had a file open before Steelyard wrote to it may save the old values again. That looks the same as
// undoing the write on purpose, so the user is asked which values to keep.
import type { TableChanges } from '../../core/diff/changes';
import type { ConflictResolver } from '../../core/merge/conflicts';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import type { PastWrite } from '../store/synced';
import { compareStates } from './compare-states';
import { tablesOf } from './write-back';

const SHOWN_CHANGES = 8;

export interface FileStates {
  base: Buffer;
  theirs: Buffer;
  /** Steelyard's own writes to the file, the latest first. */
  writes: PastWrite[];
}

/** A change to one cell or, without `column`, a row that was added or removed. */
interface Change {
  table: string;
  key: string;
  column?: string;
  from: string;
  to: string;
}

const changesIn = ({ name: table, columns, rows }: TableChanges): Change[] =>
  rows.flatMap(({ key, before, after, cells }): Change[] => {
    if (!before || !after)
      return [{ table, key, from: before?.texts.join(', ') ?? '', to: after?.texts.join(', ') ?? '' }];
    return cells
      .filter(({ isRespelled }) => !isRespelled)
      .map(({ column }) => ({
        table,
        key,
        column: columns[column]!.name,
        from: before.texts[column]!,
        to: after.texts[column]!,
      }));
  });

/** A row without a key is named by its position, which may have shifted. */
const rowOf = ({ table, key }: Change) => JSON.stringify([table, key.startsWith('#') ? '' : key]);
/** Two diffs of a set may have read other files of it, and so have other columns for the same whole row. */
const valuesOf = ({ column }: Change, text: string) =>
  column === undefined ? text.split(', ').filter(Boolean).sort() : text;
const placeOf = (change: Change) =>
  JSON.stringify([rowOf(change), change.column, valuesOf(change, change.from)]);
const resultOf = (change: Change) =>
  JSON.stringify([rowOf(change), change.column, valuesOf(change, change.to)]);
const identify = (change: Change) => JSON.stringify([placeOf(change), resultOf(change)]);

/** Whether their changes keep any value that a write put there. If so, they opened the file after that write. */
function keepsAny(undoing: readonly Change[], theirs: readonly Change[]): boolean {
  const [places, rows] = [new Set(theirs.map(placeOf)), new Set(theirs.map(rowOf))];
  const wholeRows = new Set(theirs.filter(({ column }) => column === undefined).map(rowOf));
  return undoing.some((change) =>
    change.column === undefined
      ? !rows.has(rowOf(change))
      : !places.has(placeOf(change)) && !wholeRows.has(rowOf(change)),
  );
}

/** Returns the file as it was before one of Steelyard's writes, if their file may have been saved from that state. */
function findOlderCopy(
  writes: Iterable<{ before: Buffer; after: Buffer }>,
  { base, theirs }: FileStates,
  compare: (from: Buffer, to: Buffer) => Change[],
) {
  let changes: Change[] | undefined;
  let found: { bytes: Buffer; takenBack: Change[] } | undefined;
  for (const { before, after } of writes) {
    changes ??= compare(base, theirs);
    const undoing = compare(base, before);
    if (keepsAny(undoing, changes)) break;
    const identities = new Set(undoing.map(identify));
    const takenBack = changes.filter((change) => identities.has(identify(change)));
    if (takenBack.length <= (found?.takenBack.length ?? 0)) continue;
    // Undoing an edit of their own is no sign of an old copy.
    const replaced = new Set((after.equals(base) ? undoing : compare(after, before)).map(resultOf));
    if (takenBack.some((change) => replaced.has(resultOf(change)))) found = { bytes: before, takenBack };
  }
  return found;
}

/** Returns the base for merging `theirs`: `base`, or the file before a write-back that they never received. */
export function baseOfTheirs(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  states: FileStates,
  resolver: ConflictResolver,
): Buffer {
  const { base } = states;
  const tables = tablesOf(snapshot, source);
  const edited = tables.filter(isEdited);
  function* writes() {
    for (const { before, after } of states.writes)
      yield { before: objects.getBytes(before), after: objects.getBytes(after) };
    // All writes since the file was read also count as one write, because the earliest may no longer be stored.
    const asRead = objects.getBytes(source.bytes);
    if (edited.length > 0 && !asRead.equals(base)) yield { before: asRead, after: base };
  }
  const older = findOlderCopy(writes(), states, (from, to) =>
    compareStates(snapshot, objects, source, [from, to], { skipsFormulas: true }).flatMap(changesIn),
  );
  if (!older) return base;
  const shown = older.takenBack.slice(0, SHOWN_CHANGES);
  const written = shown.map(({ from }) => from);
  const answer = resolver.ask({
    kind: 'bothChanged',
    subject: 'table',
    name: (edited.length > 0 ? edited : tables).map(({ name }) => name).join(', '),
    field: ['takenBack'],
    headings: shown.map(({ key, column }) => (column === undefined ? `[${key}]` : `[${key}].${column}`)),
    base: written,
    mine: written,
    theirs: shown.map(({ to }) => to),
  });
  return answer === 'mine' ? older.bytes : base;
}
