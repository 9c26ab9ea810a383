// Checks a project's rules. After an edit it runs only the rules that the edit affects, on only the affected rows.
import { Book, type Sheet } from '../formulas/book';
import { outdatedRows } from '../formulas/recalculate';
import { diffTables, type TableDiffs } from '../project/changed-rows';
import type { PlacedRow } from '../project/pages';
import type { Snapshot } from '../project/snapshot';
import { builtInChecks } from './built-in';
import { allRowsOf, type Check, type Fault } from './check';
import { tryRule } from './compile-rule';
import { report, type Outcome, type Report } from './report';

/** A check's faults by row id. Those about a whole column or table are under undefined. */
type Faults = Map<number | undefined, Fault[]>;

function update(check: Check, known: Faults | undefined, diffs: TableDiffs | undefined): Faults {
  const { sheet, reads, isWhole } = check;
  const diff = diffs?.get(sheet.head.id);
  const outdated = known && diffs ? outdatedRows(sheet.head.id, reads, diffs) : 'all';
  const faultsIn = (rows: () => PlacedRow[]) => Map.groupBy(check.run(rows), ({ row }) => row);
  if (outdated === 'all' || (isWhole && outdated.size > 0)) return faultsIn(() => allRowsOf(sheet));
  // Rows whose tags changed are checked again too, because an override turns a formula's result into a typed value.
  for (const rows of isWhole ? [] : (diff?.tags.values() ?? [])) for (const row of rows) outdated.add(row);
  const found: Faults = outdated.size > 0 ? faultsIn(() => sheet.pick(outdated)) : new Map();
  // A row that is still wrong keeps its place in the map, so that it stays among the first findings, which are listed.
  for (const row of [...outdated, ...(diff?.removed ?? [])]) if (!found.has(row)) known!.delete(row);
  for (const [row, faults] of found) known!.set(row, faults);
  return known!;
}

const shapeOf = ({ head: { id, name, columns, key } }: Sheet) => JSON.stringify([id, name, columns, key]);

export class Checker {
  #last?: { hash: string; faults: Map<string, Faults> };

  /** Lists at most `limit` findings of each rule in each table, and counts them all. */
  check(snapshot: Snapshot, limit = Infinity): Report {
    const last = this.#last;
    this.#last = undefined;
    const diffs = last && diffTables(snapshot.at(last.hash), snapshot);
    const book = new Book(snapshot);
    const own = snapshot.all('rules').flatMap((rule) => {
      const sheet = book.named(rule.table);
      return sheet ? { sheet, rule, severity: rule.severity, check: tryRule(book, rule) } : [];
    });
    const faults = new Map<string, Faults>();
    const shapes = new Map(book.sheets.map((sheet) => [sheet, shapeOf(sheet)]));
    const outcomes = [...builtInChecks(book), ...own].map(({ check, ...about }): Outcome => {
      if (Array.isArray(check)) return { ...about, faults: [check] };
      const signature = shapes.get(about.sheet) + JSON.stringify([about.rule, check.reads]);
      faults.set(signature, update(check, last?.faults.get(signature), diffs));
      return { ...about, faults: faults.get(signature)!.values() };
    });
    this.#last = { hash: snapshot.hash, faults };
    return report(snapshot, outcomes, limit);
  }
}
