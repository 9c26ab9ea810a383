// A merge of three files, for git. Cells can be written into either side's bytes, but all else comes from one side
// only, so the work here is to choose that side, and to notice when neither will do.
import { mapSides, type Answers, type Conflict, type Side } from '../../core/merge/conflicts';
import { at, problem, Refusal, type Problem } from '../../core/problems';
import type { Choices } from '../../core/sources/choices';
import { replaceFile } from '../write-files';
import { extensionOf, formatFor } from '../formats';
import { initialise } from '../store/connect';
import { StoredObjects } from '../store/objects';
import { readBytes } from './find-files';
import { FileSides } from './merge-driver-sides';

const SHOWN_LINES = 10;

export interface FileMergeRequest extends Answers {
  files: Record<Side, string>;
  /** Its extension tells the format. */
  name: string;
  choices: Choices;
  preview?: boolean;
}

interface FileMerge {
  /** Missing while there is a problem, or a conflict with no answer. */
  bytes?: Buffer;
  conflicts: Conflict[];
  /** Why the files cannot be merged as tables. */
  problems: Problem[];
  warnings: Problem[];
}

function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => !(counts.get(line) && counts.set(line, counts.get(line)! - 1)));
}

const differences = (before: string[], after: string[]) => [
  ...without(after, before).map((line) => `+ ${line}`),
  ...without(before, after).map((line) => `- ${line}`),
];

/** What a side did that writing its tables into the base does not do. Formulas that only followed a row are not in it. */
function changesOutside(sides: FileSides, side: Side) {
  const own = sides.bytes[side];
  const { bytes } = sides.write(['base', side], 'base');
  const hasOwnForm = bytes instanceof Refusal || !bytes.equals(own);
  return { hasOwnForm, lines: hasOwnForm ? differences(sides.outside(bytes), sides.outside(own)) : [] };
}

function mergeSides(sides: FileSides, { name, answers, prefer }: FileMergeRequest): FileMerge {
  const [mine, theirs] = [changesOutside(sides, 'mine'), changesOutside(sides, 'theirs')];
  const write = (side: Side) => sides.write(['mine', 'theirs'], side, { answers, prefer });
  const written = { mine: write('mine'), theirs: write('theirs') };
  const isTheirs =
    mine.lines.length === 0 && (theirs.lines.length > 0 || (theirs.hasOwnForm && !mine.hasOwnForm));
  let chosen = written[isTheirs ? 'theirs' : 'mine'];
  const { referee } = chosen;

  // Both results hold the same tables, so what tells them apart is what the choice of a side decides.
  const apart = differences(sides.outside(written.mine.bytes), sides.outside(written.theirs.bytes));
  const changed = [mine, theirs].filter(({ lines }) => lines.length > 0);
  // With fewer differences than the one side made, the other has typed over or deleted the place of one.
  const isLossy = changed.length === 1 ? apart.length < changed[0]!.lines.length : apart.length > 0;
  // Each may also have done that to the other, and then the results agree.
  const isMutual =
    changed.length === 2 && sides.bytes.base.length > 0 && differences(mine.lines, theirs.lines).length > 0;
  const warnings = [...sides.guesses];
  if (isLossy || isMutual || !chosen.holdsAll) {
    const shown = (lines: string[]) =>
      lines.length > SHOWN_LINES ? [...lines.slice(0, SHOWN_LINES), '…'] : lines;
    const answer = referee.ask({
      kind: 'bothChanged',
      subject: 'table',
      name,
      field: ['outside'],
      mine: shown(mine.lines),
      theirs: shown(changed.length > 0 ? theirs.lines : apart),
    });
    chosen = written[answer === 'theirs' ? 'theirs' : 'mine'];
    warnings.push(problem('outsideDropped', {}, { place: name }));
  }

  const outcome = { conflicts: referee.conflicts, problems: [] };
  if (!referee.isSettled) return { ...outcome, warnings: sides.guesses };
  if (chosen.bytes instanceof Refusal) throw chosen.bytes;
  return { ...outcome, bytes: chosen.bytes, warnings: [...warnings, ...chosen.warnings] };
}

function mergeBytes(bytes: Record<Side, Buffer>, request: FileMergeRequest): FileMerge {
  const { base, mine, theirs } = bytes;
  const clean = { conflicts: [], problems: [], warnings: [] };
  if (theirs.equals(base) || theirs.equals(mine)) return { ...clean, bytes: mine };
  if (mine.equals(base)) return { ...clean, bytes: theirs };
  const db = initialise(':memory:');
  try {
    const { name, choices } = request;
    return at(name, () => mergeSides(new FileSides(new StoredObjects(db), name, choices, bytes), request));
  } catch (error) {
    if (error instanceof Refusal) return { ...clean, problems: error.problems };
    throw error;
  } finally {
    db.close();
  }
}

/** Writes the result over mine, or else changes nothing. */
export function mergeFiles(request: FileMergeRequest) {
  at(request.name, () => formatFor(extensionOf(request.name)));
  const { bytes, ...outcome } = mergeBytes(
    mapSides(request.files, readBytes) as Record<Side, Buffer>,
    request,
  );
  const isDone = bytes !== undefined && !request.preview;
  if (isDone) replaceFile(request.files.mine, bytes);
  return { isDone, ...outcome };
}
