// Decides which formulas we may recalculate: those that give their saved results from the saved values.
import type { Cell, Formula, Ref, Watch } from './book';
import type { ExcelValue, SheetCell } from './cells';
import { type Engine, resultIn } from './engine';
import { relativeForm } from './forms';
import { findCircles, link, markDue, runDue } from './graph';
import { isSameSize, LARGEST_ARRAY, Matrix } from './matrix';
import { type Distrust, isNumber, isSame, Stale } from './values';

export type OriginOf = (cell: SheetCell) => SheetCell | undefined;

/** A file may keep as few as ten digits. What is left of a difference also carries the rounding of its terms. */
function agrees(result: ExcelValue, saved: ExcelValue, { reads }: Formula): boolean {
  if (!isNumber(result) || !isNumber(saved)) return isSame(result, saved);
  const gap = Math.abs(result - saved);
  if (gap <= Math.abs(saved) * 1e-9 || gap < 1e-14) return true;
  const isSmall = gap <= Math.max(Math.abs(saved) * 1e-6, 1e-9);
  return (
    isSmall &&
    reads.some((read) => 'value' in read && isNumber(read.value) && gap <= Math.abs(read.value) * 1e-14)
  );
}

const holds = (outer: Ref, { sheet, top, left, bottom, right }: Ref) =>
  sheet === outer.sheet &&
  top >= outer.top &&
  left >= outer.left &&
  bottom <= outer.bottom &&
  right <= outer.right;

const isTooLarge = ({ sheet, height, width }: Ref) =>
  Math.min(height, sheet.height + 1) * Math.min(width, sheet.width + 1) > LARGEST_ARRAY;

function watchesOf(engine: Engine, formula: Formula): Watch[] | 'all' {
  const areas = engine.referencesOf(formula);
  const isKnown =
    !engine.forms.of(formula).readsMore &&
    !areas.some(isTooLarge) &&
    formula.reads.every(({ ref }) => areas.some((area) => holds(area, ref)));
  return isKnown ? areas.map((area) => ({ now: area, saved: area })) : 'all';
}

const hasResult = ({ cells }: Formula) => cells.every(({ source }) => source!.hasValue);

/** Calculates a workbook as it was saved. Each formula sees the saved results of the others. */
export function checkSaved(engine: Engine): void {
  const { book, reader } = engine;
  for (const formula of book.formulas)
    if (hasResult(formula)) for (const cell of formula.cells) cell.value = cell.saved = cell.value ?? '';
  const readStale = new Set<Formula>();
  reader.isChecking = true;
  runDue(book.formulas, reader, (formula) => {
    const outcome = engine.evaluate(formula);
    link(formula, reader.reads);
    formula.spills = outcome instanceof Matrix && isSameSize(outcome, formula.area);
    const cell = formula.cells[0]!;
    const isOwn = outcome instanceof Stale && isAt(outcome.cause.cell, cell);
    // With no result to keep, a formula is calculated like any other, and is stale for as long as that fails.
    if (isOwn && hasResult(formula)) formula.distrust = outcome.cause;
    for (const each of formula.cells) {
      each.checked = resultIn(outcome, each, formula.area);
      if (each.saved === undefined) each.value = each.saved = each.checked;
      else if (!agrees(each.checked, each.saved, formula))
        formula.distrust ??= { cell: cell.place, reason: 'differs' };
    }
    if (outcome instanceof Stale && !isOwn) readStale.add(formula);
  });
  reader.isChecking = false;

  const watch = (formula: Formula) =>
    engine.watch(formula, readStale.has(formula) ? 'all' : watchesOf(engine, formula));
  const unsaved: Formula[] = [];
  const distrustCircles = (starts: Iterable<Formula>, reasons: (Distrust['reason'] | undefined)[]) => {
    const circular = findCircles(starts);
    for (const formula of circular) if (!hasResult(formula)) unsaved.push(formula);
    const found = circular.filter(
      (formula) => hasResult(formula) && reasons.includes(formula.distrust?.reason),
    );
    for (const formula of found) formula.distrust = { cell: formula.cells[0]!.place, reason: 'circular' };
    return found;
  };
  distrustCircles(reader.circling, [undefined, 'differs']);
  // An untrusted formula watches all of its branches, which may close further circles.
  for (let fresh = book.formulas.filter(({ distrust }) => distrust); fresh.length;) {
    fresh.forEach(watch);
    fresh = distrustCircles(fresh, [undefined]);
  }
  // With no result to keep, a formula in a circle is stale, as it would be after an edit.
  engine.recalculate(markDue([], unsaved));
  for (const { cells } of unsaved)
    for (const cell of cells) if (cell.value instanceof Stale) cell.saved = cell.value;
}

const isAt = ({ sheet, row, column }: SheetCell, cell: Cell) =>
  sheet === cell.sheet.name && row === cell.row && column === cell.column;

const isSameFormula = (a: Formula, b: Formula) =>
  a.source.text === b.source.text &&
  !a.source.array === !b.source.array &&
  isAt(a.cells[0]!.place, b.cells[0]!);

/** Whether every cell is where it was saved, and every input is as it was. */
function isUnchanged({ book }: Engine, saved: Engine, originOf: OriginOf): boolean {
  if (book.sheets.length !== saved.book.sheets.length) return false;
  return book.sheets.every((sheet) => {
    const old = saved.book.sheet(sheet.name);
    if (!old) return false;
    for (let row = 0; row < Math.max(sheet.height, old.height); row++) {
      const width = Math.max(sheet.source.values[row]?.length ?? 0, old.source.values[row]?.length ?? 0);
      for (let column = 0; column < width; column++) {
        const cell = sheet.find(row, column);
        if (!cell?.formula) {
          if (!isSame(sheet.given(row, column), old.saved(row, column))) return false;
          continue;
        }
        const origin = originOf(cell.place);
        if (!origin || !isAt(origin, cell) || cell.source!.text !== old.find(row, column)?.source?.text)
          return false;
      }
    }
    return true;
  });
}

function inheritWatches(engine: Engine, formula: Formula, old: Formula): void {
  if (!old.watches) return;
  if (old.watches === 'all') return engine.watch(formula, 'all');
  const areas = engine.referencesOf(formula);
  if (areas.length !== old.watches.length || areas.some(isTooLarge)) return;
  const watches = old.watches.map(({ saved }, index) => ({ now: areas[index]!, saved }));
  const hasMoved =
    formula.area.key !== old.area.key || watches.some(({ now, saved }) => now.key !== saved.key);
  if (!hasMoved || !engine.forms.of(formula).usesPlaces) engine.watch(formula, watches);
}

/** Calculates a rearranged workbook, whose formulas are trusted as they were in the saved one. */
export function inheritTrust(engine: Engine, saved: Engine, originOf: OriginOf): void {
  const untrusted = new Map<string, Distrust>();
  const copies: Formula[] = [];
  for (const formula of engine.book.formulas) {
    const origins = formula.cells.map((cell) => {
      const place = originOf(cell.place);
      const origin = place && saved.book.sheet(place.sheet)?.find(place.row, place.column);
      cell.saved = origin?.saved;
      cell.checked = origin?.checked;
      return origin?.formula;
    });
    const old = origins.find((origin) => origin);
    formula.spills = !!old?.spills;
    if (!old) copies.push(formula);
    else if (isSameFormula(formula, old)) formula.relative = old.relative;
    if (!old?.distrust) continue;
    formula.distrust = { ...old.distrust, cell: formula.cells[0]!.place };
    untrusted.set(relativeForm(formula), old.distrust);
    if (origins.every((origin) => origin === old)) inheritWatches(engine, formula, old);
  }
  if (copies.length)
    for (const old of saved.book.formulas) if (old.distrust) untrusted.set(relativeForm(old), old.distrust);
  for (const formula of untrusted.size ? copies : []) {
    const distrust = untrusted.get(relativeForm(formula));
    formula.distrust = distrust && { ...distrust, cell: formula.cells[0]!.place };
  }
  engine.isRearranged = engine.watchingAll.length > 0 && !isUnchanged(engine, saved, originOf);
  engine.recalculate(engine.book.formulas);
}
