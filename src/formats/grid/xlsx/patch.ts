import { refuse } from '../../../core/base/problems';
import { disturbs } from '../layout/moves';
import type { SheetPlan } from '../layout/plan-sheet';
import type { Place } from '../layout/region';
import type { SheetMoves } from './moves';
import { pruneStrings } from './parts/prune-strings';
import { areaName, scanFormula } from '../../../core/excel/addresses';
import type { Sheet } from './parts/sheet';
import type { Workbook } from './parts/workbook';
import {
  element,
  elements,
  newElement,
  prefixOf,
  replaceElements,
  withAttributes,
  writeElement,
} from './parts/xml';
import { moveSharedParts, moveSheetFormulas, moveSheetRanges, recount } from './patch-anchors';
import { patchCells, type PatchContext } from './patch-cells';
import { moveMerges } from './patch-merges';
import { FilterMover } from './patch-filters';
import { moveAnchors, moveControlLinks, moveRelatedParts } from './patch-shapes';
import { patchTables } from './patch-tables';
import { isRelabelled, planTables } from './plan-tables';
import { cellKey } from '../../../core/sources/workbook-file';

/** The elements that the file format requires to come before `calcPr`. */
const BEFORE_CALCULATION = 'sheets|functionGroups|externalReferences|definedNames';

export function recalculateOnOpening({ archive, main }: Workbook): void {
  archive.change(main, (xml) => {
    const setting = { fullCalcOnLoad: 1 };
    if (element(xml, 'calcPr'))
      return replaceElements(xml, 'calcPr', (found) => withAttributes(found, setting));
    const last = elements(xml, BEFORE_CALCULATION).at(-1)!;
    const added = writeElement(newElement(`${prefixOf(last)}calcPr`, setting));
    return xml.slice(0, last.end) + added + xml.slice(last.end);
  });
  // Excel rebuilds its list of formula cells if it is missing, but calls the file damaged if it is wrong.
  for (const chain of archive.relatedNames(main, 'calcChain')) archive.removeRelated(main, chain);
}

function checkArrays({ name, formulas }: Sheet, { moves }: SheetPlan): void {
  for (const array of new Set(formulas.map((formula) => formula.array))) {
    const isCut = array && moves.area(array) && (moves.some(array, disturbs) || moves.tears(array));
    if (isCut) refuse('partOfArray', {}, { place: `${name}!${areaName(array)}` });
  }
}

/** The cells that hold a formula, or that a formula refers to as a single cell. */
function cellsInFormulas(sheets: Sheet[]): Set<string> {
  const cells = sheets.flatMap(({ name, formulas }) =>
    formulas.flatMap(({ row, column, text }) => [
      { sheet: name, row, column },
      ...scanFormula(text).references.flatMap(({ sheet = name, corners: [corner, other] }) =>
        other ? [] : { sheet, row: corner!.row!, column: corner!.column! },
      ),
    ]),
  );
  return new Set(cells.map(cellKey));
}

function patchSheet(
  sheet: Sheet,
  edit: SheetPlan | undefined,
  patching: PatchContext,
  inFormulas: Set<string>,
) {
  const { data } = sheet;
  let around = [sheet.xml.slice(0, data.start), sheet.xml.slice(data.end)];
  const { archive } = patching.workbook;
  const filters = edit && new FilterMover(edit.moves);
  if (patching.moves.sheets.size > 0) {
    around = around.map((xml) => moveSheetFormulas(xml, sheet.name, patching.moves));
    around[1] = patchTables(archive, sheet, around[1]!, patching.moves, filters);
    moveControlLinks(archive, sheet, patching.moves);
  }
  if (edit && filters) {
    checkArrays(sheet, edit);
    const tables = patching.moves.sheets
      .get(sheet.name.toUpperCase())
      ?.tables.flatMap(({ after }) => after ?? []);
    const isInFormula = ({ row, column }: Place) =>
      inFormulas.has(cellKey({ sheet: sheet.name, row, column }));
    const merges = moveMerges(sheet, edit, isInFormula, tables ?? []).map(areaName);
    if (merges.join() !== sheet.merges.map(areaName).join()) {
      const replaced = replaceElements(around[1]!, 'mergeCells', (list) => ({
        ...list,
        inner: merges.map((ref) => `<${prefixOf(list)}mergeCell ref="${ref}"/>`).join(''),
      }));
      around[1] = recount(replaced, 'mergeCell');
    }
    if (!edit.moves.isUnchanged) {
      around = around.map((xml) => moveAnchors(moveSheetRanges(filters.move(xml), edit), edit.moves));
      moveRelatedParts(archive, sheet.part, edit.moves);
    }
  }
  const rows = patchCells(sheet, edit, patching);
  return around[0] + (filters?.showRows(rows) ?? rows) + around[1];
}

export function patchWorkbook(workbook: Workbook, sheets: Sheet[], edits: Map<string, SheetPlan>): void {
  const { archive } = workbook;
  const moves: SheetMoves = { sheets: new Map(), names: workbook.definedNames };
  for (const sheet of sheets) {
    const edit = edits.get(sheet.name);
    if (!edit) continue;
    const tables = planTables(archive, sheet, edit);
    if (!edit.moves.isUnchanged || tables.some(isRelabelled))
      moves.sheets.set(sheet.name.toUpperCase(), { cells: edit.moves, tables });
  }
  const movesMerges = sheets.some(
    ({ name, merges }) => merges.length > 0 && moves.sheets.has(name.toUpperCase()),
  );
  const inFormulas = cellsInFormulas(movesMerges ? sheets : []);
  for (const sheet of sheets) {
    const edit = edits.get(sheet.name);
    if (edit || moves.sheets.size > 0)
      archive.write(sheet.part, patchSheet(sheet, edit, { workbook, moves }, inFormulas));
  }
  if (moves.sheets.size > 0) moveSharedParts(archive, workbook.main, moves);
  if (sheets.some(({ formulas }) => formulas.length > 0)) recalculateOnOpening(workbook);
  pruneStrings(workbook);
}
