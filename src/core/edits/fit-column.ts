// Fits typed text and its column to each other: the text takes the column's style, and a guessed type widens to hold
// it.
import { problem } from '../base/problems';
import { columnOf, type Draft } from '../project/draft';
import type { Operation, SetCell } from '../project/operations';
import { sampler } from '../project/sample';
import type { TableHead } from '../project/snapshot';
import type { StaysWhole } from '../project/whole-columns';
import { inferNotation } from '../sources/infer-type';
import { columnSpeller, SEPARATORS } from '../tables/column-style';
import { readTypedNumber } from '../tables/number-style';
import { isWholeNumber } from '../tables/numbers';
import { inDigits } from '../tables/quantities';
import { isNumeric, isWholeColumn, keyNamesOf, textOf, type Column, type Notation } from '../tables/table';
import { pointersInto } from '../usages/usages';
import { rememberChoice } from './remember-choices';

const allTexts = ({ snapshot }: Draft, table: number, column: Column) =>
  snapshot.table(table).rows.map((row) => textOf(row, column));

const hasOtherMark = (text: string, { separator }: Notation) =>
  SEPARATORS.some((mark) => mark !== separator && text.includes(mark));

/** Returns a function that restyles text for the column. `sample` is some of its cells, and `typed` the new texts. */
export function spellerOf(draft: Draft, table: number, column: Column, sample: string[], typed: string[]) {
  const { separator } = column;
  // A sample may miss the only cells that use a list's separator, so the whole column is read when that matters.
  const isInDoubt =
    separator &&
    typed.some((text) => hasOtherMark(text, column)) &&
    !sample.some((text) => text.includes(separator));
  return columnSpeller(column, isInDoubt ? allTexts(draft, table, column) : sample);
}

/** The decimal column that a column of whole numbers would become. It takes the decimal mark of its table. */
export function asDecimal(head: TableHead, column: Column, sample: string[]): Column {
  const takesComma =
    head.columns.some(({ decimalComma }) => decimalComma) && !sample.some((text) => /[.,]/.test(text));
  return { ...column, type: 'decimal', decimalComma: column.decimalComma || takesComma || undefined };
}

export function isFraction(typed: string, notation: Notation): boolean {
  const plain = readTypedNumber(inDigits(typed, notation), notation.decimalComma);
  return plain !== null && !isWholeNumber(plain);
}

/** Gives a column the type that `asDecimal` found. It is noted as a choice, so reading the file again keeps it. */
export function widen(draft: Draft, table: number, { id, name, type, decimalComma }: Column): void {
  draft.changeColumn(table, id, { type, decimalComma });
  const head = draft.head(table);
  // Detection never picks a decimal column as the key, so the key is noted too, or reading the file again would lose
  // it.
  const key = head.key.includes(id) ? keyNamesOf(head) : undefined;
  rememberChoice(draft, table, { types: [{ column: name, type }], key });
  for (const { from, column } of key ? pointersInto(draft.snapshot, head) : [])
    draft.changeColumn(from.id, column.id, { item: type });
  draft.warnings.push(problem('columnWidened', { name, table: head.name }));
}

/** Updates a list column's separator and item type to what its cells show now that `written` is among them. */
export function refitList(draft: Draft, table: number, id: number, written: string[]): void {
  const column = columnOf(draft.head(table), id);
  const { separator, item, references } = column;
  if (column.type !== 'list' || !separator || written.every((text) => text.trim() === '')) return;
  const own = inferNotation(written, Boolean(column.decimalComma), 'list');
  if (own.item === item && !written.some((text) => hasOtherMark(text, column))) return;

  const texts = allTexts(draft, table, column);
  const found = inferNotation(texts, Boolean(column.decimalComma), 'list');
  const isUsed = (mark?: string) => mark !== undefined && texts.some((text) => text.includes(mark));
  if (found.separator !== separator && isUsed(separator)) return;
  // One typing error among numbers must not turn all the other items into text.
  const keepsItem = references || (item && isNumeric({ type: item }) && found.item === 'text');
  draft.changeColumn(table, id, {
    separator: isUsed(found.separator) ? found.separator : separator,
    item: keepsItem ? item : (found.item ?? item),
  });
}

/** Widens each column that was only guessed to be whole, and in which a formula gave a fraction. True if there was any. */
export function widenForResults(draft: Draft, results: Operation[], staysWhole: StaysWhole): boolean {
  const cells = results.filter((step): step is SetCell => step.kind === 'setCell' && /[.,]/.test(step.after));
  let hasWidened = false;
  for (const same of Map.groupBy(cells, ({ table, column }) => `${table} ${column}`).values()) {
    const head = draft.head(same[0]!.table);
    const column = columnOf(head, same[0]!.column);
    const hasFraction = isWholeColumn(column) && same.some(({ after }) => isFraction(after, column));
    if (!hasFraction || staysWhole(head, column)) continue;
    const before = draft.start.byId('tables', head.id) ?? head;
    widen(draft, head.id, asDecimal(head, column, sampler(draft.start, before)(column)));
    hasWidened = true;
  }
  return hasWidened;
}
