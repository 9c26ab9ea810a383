// A colleague who had a file open before Steelyard wrote to it saves the old values again. That looks like an edit of
// theirs, and may be one, so it is asked.
import type { TableChanges } from '../../core/diff/changes';
import type { Referee } from '../../core/merge/conflicts';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/sources/source';
import { choicesToReadAgain } from '../formats/read-again';
import type { StoredObjects } from '../store/objects';
import { compareFiles } from './compare-files';
import { isEdited } from './store-table';
import { tablesOf } from './write-back';

const SHOWN_CHANGES = 8;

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
const identify = ({ table, key, column, from, to }: Change) =>
  JSON.stringify([table, key.startsWith('#') ? '' : key, column, from, to]);

/** What to merge `theirs` against: `base`, or the file as it was before the write-back, if they never had that. */
export function baseOfTheirs(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  { base, theirs }: { base: Buffer; theirs: Buffer },
  referee: Referee,
): Buffer {
  const edited = tablesOf(snapshot, source).filter(isEdited);
  const asRead = objects.getBytes(source.bytes);
  if (edited.length === 0 || asRead.equals(base)) return base;
  const changesFromBase = (bytes: Buffer) => {
    const choices = choicesToReadAgain(snapshot, objects, source, bytes);
    const name = source.fileName;
    return compareFiles({ name, bytes: base }, { name, bytes }, choices).tables.flatMap(changesIn);
  };
  const undoing = new Set(changesFromBase(asRead).map(identify));
  const shown = changesFromBase(theirs)
    .filter((change) => undoing.has(identify(change)))
    .slice(0, SHOWN_CHANGES);
  if (shown.length === 0) return base;
  const written = shown.map(({ from }) => from);
  const answer = referee.ask({
    kind: 'bothChanged',
    subject: 'table',
    name: edited.map(({ name }) => name).join(', '),
    field: ['takenBack'],
    headings: shown.map(({ key, column }) => (column === undefined ? `[${key}]` : `[${key}].${column}`)),
    base: written,
    mine: written,
    theirs: shown.map(({ to }) => to),
  });
  return answer === 'mine' ? asRead : base;
}
