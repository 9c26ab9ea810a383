import { refuse } from '../../../core/base/problems';
import { cellKey } from '../../../core/sources/excel-formulas';
import { formulasOf } from './dependencies';
import type { SheetMoves } from './moves';
import { relationshipsOf } from './parts/archive';
import { pruneStrings } from './parts/prune-strings';
import { areaName } from './parts/references';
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
import {
  moveRelatedParts,
  moveSharedParts,
  moveSheetFormulas,
  moveSheetRanges,
  recount,
} from './patch-anchors';
import { patchCells, type PatchContext, type SheetEdit } from './patch-cells';
import { moveMerges } from './patch-merges';
import { patchTables, planTables } from './patch-tables';

/** The elements that the file format requires to come before `calcPr`. */
const BEFORE_CALCULATION = 'sheets|functionGroups|externalReferences|definedNames';

function recalculateOnOpening({ archive, main }: Workbook): void {
  archive.change(main, (xml) => {
    const setting = { fullCalcOnLoad: 1 };
    if (element(xml, 'calcPr'))
      return replaceElements(xml, 'calcPr', (found) => withAttributes(found, setting));
    const last = elements(xml, BEFORE_CALCULATION).at(-1)!;
    const added = writeElement(newElement(`${prefixOf(last)}calcPr`, setting));
    return xml.slice(0, last.end) + added + xml.slice(last.end);
  });
  // Excel rebuilds its list of formula cells if it is missing, but calls the file damaged if it is wrong.
  const chain = archive.related(main).find(({ kind }) => kind === 'calcChain');
  if (!chain) return;
  archive.remove(chain.name);
  archive.change(relationshipsOf(main), (xml) =>
    replaceElements(xml, 'Relationship', (link) => (link.attributes.Id === chain.id ? '' : null)),
  );
  archive.change('[Content_Types].xml', (xml) =>
    replaceElements(xml, 'Override', (type) => (type.attributes.PartName === `/${chain.name}` ? '' : null)),
  );
}

function checkArrays({ name, formulas }: Sheet, { moves }: SheetEdit): void {
  for (const array of new Set(formulas.map((formula) => formula.array))) {
    const isCut =
      array &&
      moves.area(array) &&
      !(moves.rows.keepsWhole(array.top, array.bottom) && moves.columns.keepsWhole(array.left, array.right));
    if (isCut) refuse('partOfArray', {}, { place: `${name}!${areaName(array)}` });
  }
}

/** The cells that hold a formula, or that a formula refers to as a single cell. */
function cellsInFormulas(workbook: Workbook, sheets: Sheet[]): Set<string> {
  return new Set(
    formulasOf(workbook, sheets).flatMap(({ part, row, column, reads }) => [
      cellKey(part, row, column),
      ...(reads ?? [])
        .filter(({ top, bottom, left, right }) => top === bottom && left === right)
        .map((cell) => cellKey(cell.part, cell.top, cell.left)),
    ]),
  );
}

function patchSheet(
  sheet: Sheet,
  edit: SheetEdit | undefined,
  patching: PatchContext,
  inFormulas: Set<string>,
) {
  const { data } = sheet;
  let around = [sheet.xml.slice(0, data.start), sheet.xml.slice(data.end)];
  if (patching.moves.size > 0)
    around = around.map((xml) => moveSheetFormulas(xml, sheet.name, patching.moves));
  if (edit) {
    checkArrays(sheet, edit);
    const merges = moveMerges(sheet, edit.plan, edit.moves, inFormulas).map(areaName);
    if (merges.join() !== sheet.merges.map(areaName).join()) {
      const replaced = replaceElements(around[1]!, 'mergeCells', (list) => ({
        ...list,
        inner: merges.map((ref) => `<${prefixOf(list)}mergeCell ref="${ref}"/>`).join(''),
      }));
      around[1] = recount(replaced, 'mergeCell');
    }
    if (!edit.moves.isUnchanged) {
      around = around.map((xml) => moveSheetRanges(xml, edit.moves));
      moveRelatedParts(patching.workbook.archive, sheet.part, edit.moves);
    }
  }
  return around[0] + patchCells(sheet, edit, patching) + around[1];
}

export function patchWorkbook(
  workbook: Workbook,
  sheets: Sheet[],
  edits: Map<string, SheetEdit>,
  stale: Set<string>,
): Buffer {
  const { archive } = workbook;
  const moves: SheetMoves = new Map();
  for (const sheet of sheets) {
    const edit = edits.get(sheet.name);
    if (!edit) continue;
    const tables = planTables(archive, sheet, edit);
    if (!edit.moves.isUnchanged || tables.length > 0)
      moves.set(sheet.name.toUpperCase(), { cells: edit.moves, tables });
  }
  const movesMerges = sheets.some(({ name, merges }) => merges.length > 0 && moves.has(name.toUpperCase()));
  const inFormulas = cellsInFormulas(workbook, movesMerges ? sheets : []);
  for (const sheet of sheets) {
    const edit = edits.get(sheet.name);
    if (moves.size > 0) patchTables(archive, sheet, moves);
    if (edit || moves.size > 0 || sheet.formulas.length > 0)
      archive.write(sheet.part, patchSheet(sheet, edit, { workbook, moves, stale }, inFormulas));
  }
  if (moves.size > 0) moveSharedParts(archive, workbook.main, moves);
  if (sheets.some(({ formulas }) => formulas.length > 0)) recalculateOnOpening(workbook);
  pruneStrings(workbook);
  return archive.pack();
}
