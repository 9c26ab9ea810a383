// A three-way merge of one file. Cells, and some formatting, can be written into either side's bytes. Everything else
// comes from one side only, so this chooses that side, and reports a conflict if either choice would lose a change.
import { withPlace, problem, refuse, UserError, type Problem } from '../../core/base/problems';
import {
  mapSides,
  otherSide,
  type Answers,
  type Conflict,
  type EditedSide,
  type Side,
} from '../../core/merge/conflicts';
import type { Choices } from '../../core/sources/choices';
import { placeNames } from '../../core/workbooks/distrust';
import { formatFor, extensionOf, isReadOnly } from '../../formats';
import { withSharedEncoding } from '../../formats/text/shared-encoding';
import { initialise } from '../store/connect';
import { JobObjects } from '../store/job-objects';
import { formMerger } from './merge-form';
import { mergeLines } from './merge-lines';
import { asFile, FileSides } from './sides';

const SHOWN_LINES = 10;
/** Matches a line of `differences` that is about a workbook's formula. */
const FORMULA = /![A-Z]+\d+: =/;

export interface MergeSettings extends Answers {
  /** The file's name, whose extension tells the format. */
  name: string;
  choices: Choices;
}

export interface FileMerge {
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

/**
 * Finds a side's changes outside its tables, by comparing it with the base after its tables are written into that.
 * Formulas that only followed a moved row do not count.
 */
function changesOutside(sides: FileSides, side: Side) {
  const own = sides.bytes[side];
  const { bytes } = sides.write(['base', side], 'base');
  const hasOwnForm = bytes instanceof UserError || !bytes.equals(own);
  const lines = hasOwnForm ? differences(sides.outside(bytes), sides.outside(own)) : [];
  return { hasOwnForm, lines, inBase: bytes };
}

function mergeSides(sides: FileSides, { name, choices, answers, prefer }: MergeSettings): FileMerge {
  const own = { mine: changesOutside(sides, 'mine'), theirs: changesOutside(sides, 'theirs') };
  const { mine, theirs } = own;
  const write = (side: Side) => sides.write(['mine', 'theirs'], side, { answers, prefer });
  const written = { mine: write('mine'), theirs: write('theirs') };
  const isTheirs =
    mine.lines.length === 0 && (theirs.lines.length > 0 || (theirs.hasOwnForm && !mine.hasOwnForm));
  let side: EditedSide = isTheirs ? 'theirs' : 'mine';
  let { bytes } = written[side];
  const { resolver } = written[side];

  // Both results hold the same tables, so their differences are exactly what the choice of a side decides.
  const resultsDiff = differences(sides.outside(written.mine.bytes), sides.outside(written.theirs.bytes));
  const changed = [mine, theirs].filter(({ lines }) => lines.length > 0);
  // If the results differ less than the one changed side did, the other side overwrote or deleted one of its changes.
  const isLossy =
    changed.length === 1 ? resultsDiff.length < changed[0]!.lines.length : resultsDiff.length > 0;
  // If each side overwrote a change of the other's, the results agree although changes were lost.
  const isMutual =
    changed.length === 2 && sides.bytes.base.length > 0 && differences(mine.lines, theirs.lines).length > 0;
  let isConflict = isLossy || isMutual || !written[side].holdsAll;

  const other = otherSide(side);
  let forms: ReturnType<typeof formMerger> | undefined;
  if (!isConflict && own[other].hasOwnForm && !(bytes instanceof UserError)) {
    // A file that cannot hold the merged tables is compared with the tables that it has.
    const fileOf = (branch: EditedSide) => asFile(written[branch].bytes) ?? sides.bytes[branch];
    const isHeld = asFile(written[other].bytes) !== undefined;
    const base =
      isHeld && sides.bytes.base.length > 0 ? sides.writeIntoBase({ answers, prefer }) : own[other].inBase;
    const files = { mine: fileOf('mine'), theirs: fileOf('theirs') };
    forms = formMerger(extensionOf(name), choices, files, asFile(base));
    for (const branch of isHeld ? [side, other] : []) forms.ignoreNewRows(branch, written[branch].newRows);
    let merged = forms.into(side);
    // If both results have the same content, the other side's file can be tried too.
    if (!merged && isHeld && resultsDiff.length === 0 && written[other].holdsAll)
      merged = forms.into((side = other));
    bytes = merged ?? bytes;
    isConflict = !merged;
  }

  const { mergesByLines, takeFormulas } = formatFor(extensionOf(name));
  const byLines = (winner?: EditedSide) => {
    if (!mergesByLines || !written.mine.holdsAll || !written.theirs.holdsAll) return undefined;
    const base =
      sides.bytes.base.length > 0 ? asFile(sides.writeIntoBase({ answers, prefer })) : Buffer.alloc(0);
    const files = { base, mine: asFile(written.mine.bytes), theirs: asFile(written.theirs.bytes) };
    const isHeld = Object.values(files).every(Boolean);
    return isHeld ? mergeLines(files as Record<Side, Buffer>, extensionOf(name), choices, winner) : undefined;
  };
  const joined = isConflict && byLines();
  if (joined) [bytes, isConflict] = [joined, false];

  const warnings = [...sides.guesses];
  if (isConflict) {
    const shown = (branch: EditedSide, lines: string[]) => {
      const all = [...lines, ...(forms?.onlyIn(branch) ?? [])];
      return all.length > SHOWN_LINES ? [...all.slice(0, SHOWN_LINES), '…'] : all;
    };
    const withFormulas = (branch: EditedSide) => {
      const [file, donor] = [asFile(written[branch].bytes), asFile(written[otherSide(branch)].bytes)];
      return file && donor && takeFormulas?.(file, donor, choices);
    };
    const isAboutFormulas =
      takeFormulas && [...mine.lines, ...theirs.lines, ...resultsDiff].some((line) => FORMULA.test(line));
    const taken = isAboutFormulas
      ? { mine: withFormulas('mine'), theirs: withFormulas('theirs') }
      : undefined;
    const frozen = taken && mapSides(taken, ({ frozen: cells }) => placeNames(cells));
    const answer = resolver.ask({
      kind: 'bothChanged',
      subject: 'table',
      name,
      field: ['outside'],
      mine: shown('mine', mine.lines),
      theirs: shown('theirs', changed.length > 0 ? theirs.lines : resultsDiff),
      frozen,
    });
    side = answer === 'theirs' ? 'theirs' : 'mine';
    // One side's file may be unable to spell the other's cells, such as an expression or a new kind of reference.
    bytes = mergesByLines ? (byLines(side) ?? new UserError([problem('mergeByHand')])) : written[side].bytes;
    bytes = taken?.[side]?.bytes ?? bytes;
    warnings.push(problem('outsideDropped', {}, { place: name }));
    if (frozen?.[side]) warnings.push(problem('formulasFrozen', { cells: frozen[side] }, { place: name }));
  }

  const outcome = { conflicts: resolver.conflicts, problems: [] };
  if (!resolver.isSettled) return { ...outcome, warnings: sides.guesses };
  if (bytes instanceof UserError) throw bytes;
  const cleared = written[side].warnings.find(({ code }) => code === 'resultsCleared');
  if (cleared && !prefer) refuse('mergeLosesResults', cleared.details);
  return { ...outcome, bytes, warnings: [...warnings, ...written[side].warnings] };
}

export function mergeBytes(bytes: Record<Side, Buffer>, request: MergeSettings): FileMerge {
  const { base, mine, theirs } = bytes;
  const clean = { conflicts: [], problems: [], warnings: [] };
  if (theirs.equals(base) || theirs.equals(mine)) return { ...clean, bytes: mine };
  if (mine.equals(base)) return { ...clean, bytes: theirs };
  const db = initialise(':memory:');
  try {
    const { name } = request;
    if ([mine, theirs].some((file) => isReadOnly(name, () => file)))
      refuse('readOnlyMerge', {}, { place: name });
    const { choices, warnings } = withSharedEncoding([base, mine, theirs], request.choices, name);
    const merged = withPlace(name, () =>
      mergeSides(new FileSides(new JobObjects(db), name, choices, bytes), { ...request, choices }),
    );
    return { ...merged, warnings: [...warnings, ...merged.warnings] };
  } catch (error) {
    if (error instanceof UserError) return { ...clean, problems: error.problems };
    throw error;
  } finally {
    db.close();
  }
}
