import { UserError, type Problem } from '../base/problems';
import { Draft } from '../project/draft';
import { readRows } from '../project/pages';
import type { Snapshot } from '../project/snapshot';
import { nameRow } from '../tables/address';
import { putText, type Column } from '../tables/table';
import { Book } from './book';
import { formulaStages } from './columns';
import { compileFormula } from './compile';
import { Amount, UnknownValue, writeResult } from './results';

export interface Trial {
  table?: string;
  column?: string;
  formula: string;
  rows: number;
}

/** Compiles the formula as a column of the table, so that it can read its own rows above and a circle is noticed. */
function asColumn(snapshot: Snapshot, table: string, name: string, formula: string) {
  const draft = new Draft(snapshot);
  const { id, columns } = snapshot.head(table);
  const added: Column = {
    id: Math.max(-1, ...columns.map((other) => other.id)) + 1,
    name,
    type: 'decimal',
    description: '',
  };
  const own = columns.find((other) => other.name === name);
  const column = { ...(own ?? added), formula };
  draft.changeHead(id, { columns: own ? columns.with(columns.indexOf(own), column) : [...columns, column] });
  const found = formulaStages(new Book(draft.snapshot))
    .flat()
    .find((other) => other.sheet.head.id === id && other.column.id === column.id)!;
  if (found.problems.length > 0) throw new UserError(found.problems);
  return found;
}

export function tryFormula(
  snapshot: Snapshot,
  { table, column, formula, rows }: Trial,
): { key: string; text: string; cause?: Problem }[] {
  const book = new Book(snapshot);
  if (table === undefined)
    return [{ key: '', text: writeResult(compileFormula(formula, { book }).evaluate()) }];
  const own = column === undefined ? undefined : asColumn(snapshot, table, column, formula);
  const sheet = own?.sheet ?? book.sheet(table);
  const { evaluate } = own ?? compileFormula(formula, { book, sheet });
  const ids = new Set(readRows(snapshot.objects, sheet.head.groups, 0, rows).map(({ id }) => id));
  return sheet.pick(ids).map(({ row, index }) => {
    const result = evaluate(row, index);
    const text = writeResult(result instanceof Amount ? result.text : result, own?.column);
    if (own) putText(row, own.column.id, text);
    return {
      key: nameRow(sheet.head, row, index),
      text,
      ...(result instanceof UnknownValue && result.cause && { cause: result.cause() }),
    };
  });
}
