// A colleague who had a file open before Steelyard wrote to it saves the old values again. That looks like an edit of
// theirs, and may be one, so it is asked.
import type { TableChanges } from '../../core/diff/changes';
import type { ConflictResolver } from '../../core/merge/conflicts';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { isEdited } from '../edits/store-table';
import type { StoredObjects } from '../store/objects';
import type { PastWrite } from '../store/synced';
import { compareFiles } from './compare-files';
import { choicesToReadAgain } from './read-again';
import { tablesOf } from './write-back';

const SHOWN_CHANGES = 8;

export interface FileStates {
  base: Buffer;
  theirs: Buffer;
  /** The latest first. */
  writes: PastWrite[];
}

/** Of a cell, or of a whole row that came or went. */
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
const placeOf = (change: Change) => JSON.stringify([rowOf(change), change.column, change.from]);
const resultOf = (change: Change) => JSON.stringify([rowOf(change), change.column, change.to]);
const identify = (change: Change) => JSON.stringify([placeOf(change), change.to]);

/** Whether their changes leave something as it was written. If so, they had the file after that write. */
function keepsAny(undoing: readonly Change[], theirs: readonly Change[]): boolean {
  const [places, rows] = [new Set(theirs.map(placeOf)), new Set(theirs.map(rowOf))];
  const wholeRows = new Set(theirs.filter(({ column }) => column === undefined).map(rowOf));
  return undoing.some((change) =>
    change.column === undefined
      ? !rows.has(rowOf(change))
      : !places.has(placeOf(change)) && !wholeRows.has(rowOf(change)),
  );
}

/** The file as it was before one of the writes, if theirs may have been saved from that. */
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
    // They are free to take back edits of their own.
    const replaced = new Set((after.equals(base) ? undoing : compare(after, before)).map(resultOf));
    if (takenBack.some((change) => replaced.has(resultOf(change)))) found = { bytes: before, takenBack };
  }
  return found;
}

/** What to merge `theirs` against: `base`, or the file as it was before a write-back, if they never had that. */
export function baseOfTheirs(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  states: FileStates,
  referee: ConflictResolver,
): Buffer {
  const { base } = states;
  const tables = tablesOf(snapshot, source);
  const edited = tables.filter(isEdited);
  function* writes() {
    for (const { before, after } of states.writes)
      yield { before: objects.getBytes(before), after: objects.getBytes(after) };
    // All my writes since the file was read count as one more, as the first of them may no longer be kept.
    const asRead = objects.getBytes(source.bytes);
    if (edited.length > 0 && !asRead.equals(base)) yield { before: asRead, after: base };
  }
  const older = findOlderCopy(writes(), states, (from, to) => {
    const choices = choicesToReadAgain(snapshot, objects, source, to);
    const name = source.fileName;
    return compareFiles({ name, bytes: from }, { name, bytes: to }, choices).tables.flatMap(changesIn);
  });
  if (!older) return base;
  const shown = older.takenBack.slice(0, SHOWN_CHANGES);
  const written = shown.map(({ from }) => from);
  const answer = referee.ask({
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
