import { refuse } from '../../../core/problems';
import { relationshipsOf } from './archive';
import type { SheetMoves } from './moves';
import { moveFormulasIn, moveRelatedParts, moveSharedParts, moveSheetRanges, recount } from './patch-anchors';
import { patchCells, type Patching, type SheetEdit } from './patch-cells';
import { settleMerges } from './patch-merges';
import { areaName } from './references';
import type { Sheet } from './sheet';
import type { Workbook } from './workbook';
import { attribute, element, elements, prefixOf, replaceElements, withAttributes, writeElement } from './xml';

/** What the format puts before `calcPr`, whose place is fixed. */
const BEFORE_CALCULATION = 'sheets|functionGroups|externalReferences|definedNames';

function recalculateOnOpening({ archive, main }: Workbook): void {
  archive.change(main, (xml) => {
    const setting = { fullCalcOnLoad: 1 };
    if (element(xml, 'calcPr'))
      return replaceElements(xml, 'calcPr', (found) => writeElement(withAttributes(found, setting)));
    const last = elements(xml, BEFORE_CALCULATION).at(-1)!;
    const added = writeElement(
      withAttributes({ tag: `${prefixOf(last)}calcPr`, attributes: '', inner: '' }, setting),
    );
    return xml.slice(0, last.end) + added + xml.slice(last.end);
  });
  // Excel rebuilds its list of formula cells if it is missing, but calls the file damaged if it is wrong.
  const chain = archive.related(main).find(({ kind }) => kind === 'calcChain');
  if (!chain) return;
  archive.remove(chain.name);
  archive.change(relationshipsOf(main), (xml) =>
    replaceElements(xml, 'Relationship', (link) => (attribute(link, 'Id') === chain.id ? '' : null)),
  );
  archive.change('[Content_Types].xml', (xml) =>
    replaceElements(xml, 'Override', (type) =>
      attribute(type, 'PartName') === `/${chain.name}` ? '' : null,
    ),
  );
}

function checkArrays({ name, formulas }: Sheet, { moves }: SheetEdit): void {
  for (const { array } of formulas) {
    const moved = array && moves.area(array);
    const isCut =
      moved &&
      (moved.bottom - moved.top !== array.bottom - array.top ||
        moved.right - moved.left !== array.right - array.left);
    if (isCut) refuse('partOfArray', {}, { place: `${name}!${areaName(array)}` });
  }
}

function patchSheet(sheet: Sheet, edit: SheetEdit | undefined, patching: Patching): string {
  const data = element(sheet.xml, 'sheetData')!;
  let around = [sheet.xml.slice(0, data.start), sheet.xml.slice(data.end)];
  if (patching.moves.size > 0)
    around = around.map((xml) =>
      moveFormulasIn(
        moveFormulasIn(xml, 'formula|formula1|formula2', sheet.name, patching.moves),
        'f',
        sheet.name,
        patching.moves,
      ),
    );
  if (edit) {
    checkArrays(sheet, edit);
    const merges = settleMerges(sheet, edit.plan, edit.moves).map(areaName);
    const list = (tag: string) => merges.map((ref) => `<${tag} ref="${ref}"/>`).join('');
    if (merges.join() !== sheet.merges.map(areaName).join()) {
      const replaced = replaceElements(around[1]!, 'mergeCells', (found) =>
        writeElement({ ...found, inner: list(`${prefixOf(found)}mergeCell`) }),
      );
      around[1] = recount(replaced, 'mergeCells', 'mergeCell');
    }
    if (!edit.moves.isStill) around = around.map((xml) => moveSheetRanges(xml, edit.moves));
    moveRelatedParts(patching.workbook.archive, sheet.part, edit);
  }
  return around[0] + patchCells(data, sheet, edit, patching) + around[1];
}

export function patchWorkbook(
  workbook: Workbook,
  sheets: Sheet[],
  edits: Map<string, SheetEdit>,
  stale: Set<string>,
): Buffer {
  const moves: SheetMoves = new Map(
    [...edits].flatMap(([name, edit]) => (edit.moves.isStill ? [] : [[name.toUpperCase(), edit.moves]])),
  );
  for (const sheet of sheets) {
    const edit = edits.get(sheet.name);
    if (edit || moves.size > 0 || sheet.formulas.length > 0)
      workbook.archive.write(sheet.part, patchSheet(sheet, edit, { workbook, moves, stale }));
  }
  if (moves.size > 0) moveSharedParts(workbook.archive, workbook.main, moves);
  if (sheets.some(({ formulas }) => formulas.length > 0)) recalculateOnOpening(workbook);
  return workbook.archive.pack();
}
