// Finds which rows formulas depend on by evaluating them, because the text of `Items[dropId]` does not tell.
import { unlessRefused } from '../base/problems';
import { Book, type Read, type Sheet } from '../formulas/book';
import { compileFormula, type Formula } from '../formulas/compile';
import type { LookUp, Scope } from '../formulas/compiler';
import { UnknownValue, identityOf, type Result } from '../formulas/results';
import type { Snapshot } from '../project/snapshot';
import { isResult } from '../tables/table';
import { formulaHolders, scopeOf, type FormulaHolder, type Owner } from './formula-holders';

function compileHolder(book: Book, holder: FormulaHolder, more: Partial<Scope> = {}): Formula | undefined {
  return unlessRefused(() => compileFormula(holder.text, { ...scopeOf(book, holder), ...more }));
}

/** A formula's results by row id, leaving out overridden cells. A formula that belongs to no table has one result. */
function resultsOf(sheet: Sheet | undefined, { owner }: FormulaHolder, { evaluate }: Formula) {
  if (!sheet) return new Map([[0, evaluate()]]);
  const column = sheet.head.columns.find(({ id }) => id === owner.column);
  return new Map(
    sheet.rows.flatMap((row, index) =>
      !column || isResult(row, column) ? [[row.id, evaluate(row, index)] as const] : [],
    ),
  );
}

/** Every look-up such as `Items[dropId]` that the formulas make in a table, for each row that makes it. */
export function lookUpsInto(snapshot: Snapshot, table: number): (LookUp & { owner: Owner })[] {
  const book = new Book(snapshot);
  const found: (LookUp & { owner: Owner })[] = [];
  for (const holder of formulaHolders(snapshot)) {
    let looksUp = false;
    const watchLookUps: Scope['watchLookUps'] = ({ head }) => {
      if (head.id !== table) return undefined;
      looksUp = true;
      return (lookUp) => found.push({ ...lookUp, owner: holder.owner });
    };
    const formula = compileHolder(book, holder, { watchLookUps });
    if (formula && looksUp) resultsOf(book.named(holder.table), holder, formula);
  }
  return found;
}

/** The columns that each of the project's formulas reads. */
export function formulaReads(snapshot: Snapshot): Read[][] {
  const book = new Book(snapshot);
  return formulaHolders(snapshot).map((holder) => compileHolder(book, holder)?.reads ?? []);
}

/**
 * Finds the formulas whose result for some row differs between two snapshots. Only those that pass `isSuspected` are
 * evaluated. `translate` maps a renamed key to its new spelling, which is no difference.
 */
export function changedFormulas(
  before: Snapshot,
  after: Snapshot,
  isSuspected: (holder: FormulaHolder, reads: Read[]) => boolean,
  translate: (identity: string) => string = (identity) => identity,
): Owner[] {
  const [oldBook, book] = [new Book(before), new Book(after)];
  const later = formulaHolders(after);
  const spell = (result: Result, rename = (identity: string) => identity) =>
    result instanceof UnknownValue ? result.text : [result].flat().map(identityOf).map(rename).join('\0');
  return formulaHolders(before).flatMap((holder, at) => {
    const old = compileHolder(oldBook, holder);
    if (!old || holder.isPast || !isSuspected(holder, old.reads)) return [];
    const now = compileHolder(book, later[at]!);
    if (!now) return holder.owner;
    const earlier = resultsOf(oldBook.named(holder.table), holder, old);
    const differs = ([row, result]: [number, Result]) => {
      const was = earlier.get(row);
      // A result that was already an error cannot be broken by this change.
      if (was === undefined || (was instanceof UnknownValue && was.isError)) return false;
      return spell(was) !== spell(result) && spell(was, translate) !== spell(result);
    };
    return [...resultsOf(book.named(holder.table), holder, now)].some(differs) ? holder.owner : [];
  });
}
