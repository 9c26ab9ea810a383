// A diff of two states of a project's source, read as the project reads it.
import type { TableChanges } from '../../core/diff/changes';
import { isSameData } from '../../core/merge/conflicts';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { mergeChoices } from '../../core/sources/choices';
import { keyNamesOf } from '../../core/tables/table';
import { packFiles, unpackRecords } from '../../formats/common/file-set';
import type { StoredObjects } from '../store/objects';
import { compareFiles, type TableFile } from './compare-files';
import { choicesToReadAgain } from './read-again';
import { tablesOf } from './write-back';

/** This many unchanged files of a set are read too, to show which columns it has and what their types are. */
const SAMPLED_FILES = 30;

/** Two states of a set without most of the files that are the same in both, unless that saves little. */
function withFewerFiles(states: Buffer[]): Buffer[] | undefined {
  const [old, now] = states.map(unpackRecords);
  if (!old || !now) return undefined;
  const same = [...now.keys()].filter((name) => old.get(name)?.equals(now.get(name)!));
  const step = Math.ceil(same.length / SAMPLED_FILES);
  const dropped = new Set(same.filter((_, at) => at % step !== 0));
  if (dropped.size * 2 < now.size) return undefined;
  return [old, now].map((files) => packFiles(new Map([...files].filter(([name]) => !dropped.has(name)))));
}

const isAboutRows = ({ state, facts }: TableChanges) => state === 'changed' && facts.length === 0;

/** `game` is what the game's other files say about the later state, and `limit` the most rows to list in a table. */
export function compareStates(
  snapshot: Snapshot,
  objects: StoredObjects,
  source: Source,
  states: Buffer[],
  { game, ...view }: { limit?: number; skipsFormulas?: boolean; game?: TableFile['game'] } = {},
): TableChanges[] {
  const heads = tablesOf(snapshot, source);
  const names = new Map(heads.map((head) => [head.source!.part, head.name]));
  function compare(contents: Buffer[], chosen = source.choices) {
    const [before, after] = contents.map((bytes) => ({ name: source.fileName, bytes }));
    const choices = choicesToReadAgain(snapshot, objects, source, after!.bytes, chosen);
    return compareFiles(before!, { ...after!, game }, choices, view, names).tables;
  }
  // New declarations can change what any file means.
  const fewer =
    !game || isSameData(game.declared, source.reading.declared) ? withFewerFiles(states) : undefined;
  if (!fewer) return compare(states);
  // Among a few files, another column might look like the key.
  const parts = heads.map((head) => ({ part: head.source!.part, key: keyNamesOf(head) }));
  const changes = compare(fewer, mergeChoices(source.choices, { parts }));
  // Only all the files can tell whether a column or a child table has come or gone.
  return changes.every(isAboutRows) ? changes : compare(states);
}
