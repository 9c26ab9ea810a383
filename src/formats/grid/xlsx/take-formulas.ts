// Gives a workbook the formulas of another with the same tables, in the cells where it has only their results.
import { isDeepStrictEqual } from 'node:util';
import { areaOf, cellName, scanFormula } from '../../../core/excel/addresses';
import { Calculation, STALE } from '../../../core/excel/calculation';
import type { SheetCell } from '../../../core/excel/cells';
import type { Choices } from '../../../core/sources/choices';
import { cellKey, type SheetFormula } from '../../../core/sources/workbook-file';
import { byPlace, CellMap } from '../layout/cell-map';
import { contains, placeOfCell, type Place } from '../layout/region';
import { gridsOf, open, type OpenWorkbook } from './open';
import { cellsOfRow, readSheet, type Sheet } from './parts/sheet';
import { escapeXml, newElement, prefixOf, withAttributes, writeElement } from './parts/xml';
import { recalculateOnOpening } from './patch';
import { storeResults } from './results';
import { workbookCells } from './workbook-cells';

/** What these functions read cannot be told from a formula's text. */
const READS_ANYWHERE = ['INDIRECT', 'OFFSET'];

/** Where each cell of a sheet's tables lies, by a name that is the same in both workbooks. */
function cellsOfTables(sheet: Sheet, choices: Choices): Map<string, Place> {
  const cells = new Map<string, Place>();
  for (const grid of sheet.records.length > 0 ? gridsOf(sheet, choices) : [])
    for (const row of grid.table.rows.keys())
      grid.table.columns.forEach(({ name }, column) => {
        const place = placeOfCell(grid, row, column);
        if (place)
          cells.set(JSON.stringify([grid.table.part, row, name]), { row: place.row, column: place.column });
      });
  return cells;
}

/** Finds the formulas that only the donor's tables have, and the cells that do not stand for the same in both sheets. */
function compareSheets(own: Sheet, donor: Sheet, choices: Choices) {
  const [places, donorPlaces] = [cellsOfTables(own, choices), cellsOfTables(donor, choices)];
  const [formulas, donorFormulas] = [byPlace(own.formulas), byPlace(donor.formulas)];
  const [shared, different] = [new CellMap<true>(), [] as Place[]];
  const missing: { place: SheetCell; formula: SheetFormula }[] = [];
  for (const [name, from] of donorPlaces) {
    const [to, formula] = [places.get(name), donorFormulas.get(from)];
    if (to?.row === from.row && to.column === from.column) shared.set(from, true);
    else different.push(from);
    // LibreOffice saves TRUE and FALSE as functions.
    if (to && formula && !formulas.has(to) && !/^(?:TRUE|FALSE)\(\)$/.test(formula.text))
      missing.push({ place: { sheet: own.name, ...to }, formula: { ...formula, sheet: own.name } });
  }
  const contentAt = (sheet: Sheet, place: Place) =>
    (sheet === own ? formulas : donorFormulas).get(place)?.text ??
    sheet.records[place.row]?.[place.column] ??
    '';
  for (const { records } of [own, donor])
    records.forEach((cells, row) =>
      cells.forEach((_, column) => {
        const place = { row, column };
        if (!shared.has(place) && contentAt(own, place) !== contentAt(donor, place)) different.push(place);
      }),
    );
  return { missing, different };
}

/** Returns a test of whether all that a formula reads is the same thing in both workbooks. */
function readsTheSame(books: OpenWorkbook[], different: Map<string, Place[]>) {
  const cells = books.map(workbookCells);
  const hasSameTables = isDeepStrictEqual(
    ...(cells.map(({ sheets }) => sheets.flatMap(({ tables }) => tables)) as [unknown, unknown]),
  );
  const known = new Map<string, boolean>();
  const remembered = (key: string, find: () => boolean) =>
    known.get(key) ?? known.set(key, false).set(key, find()).get(key)!;
  const isSameName = (name: string, sheet: string) => {
    const [own, donor] = cells.map(({ names }) => names.filter((one) => one.name.toUpperCase() === name));
    const isTable = cells[1]!.sheets.some(({ tables }) =>
      tables.some((one) => one.name.toUpperCase() === name),
    );
    return (
      (!isTable || hasSameTables) &&
      isDeepStrictEqual(own, donor) &&
      donor!.every(({ text }) => test(text, sheet))
    );
  };
  function test(text: string, ownSheet: string): boolean {
    const { references, names, functions } = scanFormula(text);
    return (
      (hasSameTables || !text.includes('[')) &&
      !functions.some((name) => READS_ANYWHERE.includes(name)) &&
      names.every((name) => remembered(`${name} ${ownSheet}`, () => isSameName(name, ownSheet))) &&
      references.every(({ sheet = ownSheet, corners }) => {
        const [area, places] = [areaOf(corners), different.get(sheet.toUpperCase())];
        const isUntouched = () => places !== undefined && !places.some((place) => contains(area, place));
        return remembered(JSON.stringify([sheet, area]), isUntouched);
      })
    );
  }
  return test;
}

function withFormulas(sheet: Sheet, formulas: SheetFormula[]): string {
  const [wanted, prefix] = [byPlace(formulas), prefixOf(sheet.data)];
  let copied = 0;
  const pieces = [...sheet.rows].flatMap(([row, found]) => {
    if (!wanted.rows.has(row)) return [];
    const cells = cellsOfRow(found);
    for (const [column, { text }] of wanted.rows.get(row)!) {
      const cell = cells.get(column) ?? newElement(`${prefix}c`, { r: cellName(row, column) });
      const inner = writeElement(newElement(`${prefix}f`, {}, escapeXml(text)));
      cells.set(column, withAttributes({ ...cell, inner }, { t: null }));
    }
    const inner = [...cells].sort(([a], [b]) => a - b).map(([, cell]) => writeElement(cell));
    const before = sheet.xml.slice(copied, found.start);
    copied = found.end;
    return [before, writeElement({ ...found, inner: inner.join('') })];
  });
  return pieces.join('') + sheet.xml.slice(copied);
}

/** `frozen` are the cells whose formulas could not be taken. */
export function takeFormulas(bytes: Buffer, donorBytes: Buffer, choices: Choices) {
  const [own, donor] = [open(bytes), open(donorBytes)];
  const compared = own.sheets.flatMap((sheet) => {
    const other = donor.sheets.find(({ name }) => name === sheet.name);
    return other ? { name: sheet.name.toUpperCase(), ...compareSheets(sheet, other, choices) } : [];
  });
  const missing = compared.flatMap((sheet) => sheet.missing);
  const unchanged = { bytes, frozen: missing.map(({ place }) => place) };
  if (missing.length === 0) return unchanged;
  const isPortable = readsTheSame(
    [own, donor],
    new Map(compared.map(({ name, different }) => [name, different])),
  );
  const inDonor = new Calculation(workbookCells(donor));
  const distrusted = new Set(inDonor.distrusted().map(({ cell }) => cellKey(cell)));
  const taken = missing.flatMap(({ place, formula }) =>
    cellKey(place) === cellKey(formula) &&
    !formula.array &&
    !distrusted.has(cellKey(formula)) &&
    isPortable(formula.text, formula.sheet)
      ? formula
      : [],
  );
  if (taken.length === 0) return unchanged;

  const saved = new Calculation(workbookCells(own));
  const workbook = { ...own.workbook, archive: own.workbook.archive.copy() };
  const sheets = own.sheets.map((sheet) => {
    const formulas = taken.filter((formula) => formula.sheet === sheet.name);
    if (formulas.length === 0) return sheet;
    workbook.archive.write(sheet.part, withFormulas(sheet, formulas));
    return readSheet(workbook, sheet);
  });
  const isTaken = new Set(taken.map(cellKey));
  const originOf = (cell: SheetCell) => (isTaken.has(cellKey(cell)) ? undefined : cell);
  const calculation = saved.rearranged(workbookCells({ workbook, sheets }), originOf);
  // The two sides' formulas may form a circle, or feed one that cannot be calculated.
  const losesResult = (cell: SheetCell) =>
    calculation.valueAt(cell) === STALE && saved.valueAt(cell) !== STALE;
  if (
    sheets.some(({ name, formulas }) =>
      formulas.some(({ row, column }) => losesResult({ sheet: name, row, column })),
    )
  )
    return unchanged;
  storeResults({ workbook, sheets, originOf, placeOf: () => undefined, calculate: () => calculation }, {});
  recalculateOnOpening(workbook);
  return {
    bytes: workbook.archive.pack(),
    frozen: unchanged.frozen.filter((cell) => !isTaken.has(cellKey(cell))),
  };
}
