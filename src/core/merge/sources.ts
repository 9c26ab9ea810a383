// Decides whose state of each source file the merged tables are written into.
import { problem, type Problem } from '../base/problems';
import { FormulaComparison, type WrittenFormula } from '../diff/excel-formulas';
import { cellsOfTables } from '../diff/formula-facts';
import { matchSources } from '../diff/match';
import { storedWorkbook } from '../diff/workbook-moves';
import { isSameState, type Source } from '../project/source';
import { idAndNameAllocator, alignCollection, type Snapshots } from './collections';
import {
  differsFromBase,
  mapSides,
  otherSide,
  type EditedSide,
  type ConflictResolver,
  type Side,
  type Triple,
} from './conflicts';
import { cellKey, type SheetFormula } from '../sources/workbook-file';
import { placeName, placeNames } from '../workbooks/distrust';

const SHOWN_FORMULAS = 10;

export interface MergedSource {
  from: Triple<Source>;
  source: Source;
  /** The Excel formulas that a side has written since the base, by their `cellKey`. */
  written(side: Side): ReadonlyMap<string, SheetFormula>;
}

function listed(formulas: SheetFormula[]): string[] {
  const lines = formulas.map((formula) => `${placeName(formula)}: =${formula.text}`);
  return lines.length > SHOWN_FORMULAS ? [...lines.slice(0, SHOWN_FORMULAS), '…'] : lines;
}

/** Merges the sources, keeping my paths. For the sources in `read`, `read.file` says whose bytes are kept. */
export function mergeSources(
  snapshots: Snapshots,
  resolver: ConflictResolver,
  warnings: Problem[],
  read?: { sources: number[]; file: EditedSide },
): MergedSource[] {
  const { id } = idAndNameAllocator(snapshots, 'sources', []);
  return alignCollection(snapshots, 'sources', matchSources).map((from) => {
    const { base, mine, theirs } = from;
    const workbookOf = (side: Side) => from[side] && storedWorkbook(snapshots[side], from[side]);
    function writtenSince(earlier: Side, side: Side): WrittenFormula[] {
      const workbook = from[earlier]?.bytes !== from[side]!.bytes && workbookOf(side);
      return workbook ? new FormulaComparison(workbookOf(earlier), workbook).written() : [];
    }
    const found: Triple<Map<string, WrittenFormula>> = {};
    // A project writes no formulas. In a pull, its copy of the file differs from the base only by being older.
    if (mine && read?.file === 'theirs' && read.sources.includes(mine.id)) found.mine = new Map();
    const written = (side: Side) =>
      (found[side] ??= new Map(writtenSince('base', side).map((one) => [cellKey(one), one])));
    if (!mine || !theirs) return { from, written, source: { ...(mine ?? theirs)!, id: id(mine) } };

    const only: Triple<WrittenFormula[]> = {};
    const onlyIn = (side: EditedSide) =>
      (only[side] ??=
        written(side).size > 0
          ? writtenSince(otherSide(side), side).filter((one) => written(side).has(cellKey(one)))
          : []);
    /** Names the other side's cells that become plain values if this side's bytes are kept. */
    function frozenBy(kept: EditedSide): string | undefined {
      const side = otherSide(kept);
      const lost = onlyIn(side).filter((one) => {
        if (!one.isInNewRecord) return !one.old;
        // A new record takes its neighbours' formula, and a new field does not bring back a deleted record.
        const { isInNewRecord, isInNewField } = written(side).get(cellKey(one))!;
        return !one.hasNeighbours && (isInNewRecord || !isInNewField);
      });
      const cells = lost.length > 0 ? cellsOfTables(workbookOf(side)!) : undefined;
      return placeNames(lost.filter((one) => cells!.has(cellKey(one)))) || undefined;
    }

    /** Chooses whose bytes to keep. It asks if that would lose Excel formulas, which exist only in those bytes. */
    function chooseFile(): EditedSide {
      if (read?.sources.includes(mine!.id)) return read.file;
      if (isSameState(theirs, base) || isSameState(theirs, mine)) return 'mine';
      if (isSameState(mine, base)) return 'theirs';
      const lost = onlyIn('theirs');
      if (lost.length === 0) return 'mine';
      const answer = resolver.ask({
        kind: 'bothChanged',
        subject: 'table',
        name: mine!.fileName,
        field: ['formulas'],
        mine: listed(onlyIn('mine')),
        theirs: listed(lost),
        frozen: { mine: frozenBy('mine'), theirs: frozenBy('theirs') },
      });
      return answer === 'theirs' ? 'theirs' : 'mine';
    }
    const file = chooseFile();
    const cells = frozenBy(file);
    if (cells) warnings.push(problem('formulasFrozen', { cells }, { place: mine.fileName }));
    const choices = mapSides(from, (source) => source.choices);
    const chosen = differsFromBase(choices, 'mine') ? mine.choices : theirs.choices;
    return {
      from,
      written,
      source: { ...from[file]!, id: mine.id, path: mine.path, choices: chosen },
    };
  });
}
