// The checks that every table gets.
import { problem } from '../base/problems';
import type { Book, Read, Sheet } from '../formulas/book';
import { formulaStages, type FormulaColumn } from '../formulas/columns';
import { errorIn, UnknownValue } from '../formulas/results';
import { meansNoRow } from '../project/references';
import type { BuiltInRule, Severity } from '../project/rule';
import { choicesFor } from '../sources/choices';
import { prefixType, usesPrefixes } from '../sources/declared-types';
import { isResult, keyOf, textOf, withoutHelpers, type Column, type Row } from '../tables/table';
import { isTbd, parseCell, isExcelError, isMeantInWorkbook } from '../tables/values';
import { identityOfRow, keysIn } from '../usages/usages';
import type { Check, Fault } from './check';

type Inspect = (
  text: string,
  column: Column,
  row: Row,
  index: number,
) => Pick<Fault, 'problem' | 'owner'> | undefined;

function eachCell(sheet: Sheet, columns: Column[], inspect: Inspect, more: Read[] = []): Check {
  return {
    sheet,
    reads: [...columns.map(({ id }): Read => ({ table: sheet.head.id, column: id, reach: 'row' })), ...more],
    isWhole: false,
    run(rows) {
      const faults: Fault[] = [];
      for (const { row, index } of columns.length > 0 ? rows() : []) {
        for (const column of columns) {
          const found =
            textOf(row, column) === '' ? undefined : inspect(textOf(row, column), column, row, index);
          if (found) faults.push({ ...found, row: row.id, column: column.id });
        }
      }
      return faults;
    },
  };
}

const hasPrefixes = ({ head }: Sheet) => usesPrefixes(withoutHelpers(head).columns.map(({ name }) => name));

export const isFailedResult = (text: string, column: Column, row: Row): boolean =>
  column.formula !== undefined && isResult(row, column) && Boolean(errorIn(text));

/** `null` is how table tools such as Luban write an optional number that is left out. */
export const isOfWrongType = (text: string, column: Column, row: Row): boolean =>
  parseCell(text, column).state === 'invalid' &&
  text !== 'null' &&
  column.role !== 'ancestor' &&
  !isFailedResult(text, column, row);

function types(sheet: Sheet): Check {
  const declared = (column: Column) =>
    hasPrefixes(sheet) && !['list', 'nested', 'boolean'].includes(column.type)
      ? prefixType(column.name)
      : undefined;
  const prefixes = new Map(sheet.head.columns.map((column) => [column, declared(column)]));
  const typed = sheet.head.columns.filter(
    (column) =>
      ![column.type, prefixes.get(column) ?? 'text'].every((type) => type === 'text' || type === 'enum'),
  );
  return eachCell(sheet, typed, (text, column, row) => {
    const type = prefixes.get(column);
    if (isFailedResult(text, column, row)) return undefined;
    if (isResult(row, column) && isExcelError(text)) return { problem: problem('excelError', { text }) };
    // A prefix declares the type for the game, which has to be able to read every cell.
    if (
      !type &&
      sheet.head.source?.sheet &&
      isMeantInWorkbook(text, Boolean(row.tags?.[column.id]?.calculated))
    )
      return undefined;
    if (type ? parseCell(text, column).state === 'invalid' : isOfWrongType(text, column, row))
      return { problem: problem('notOfType', { text, type: column.type }) };
    if (!type || type === column.type || parseCell(text, { ...column, type }).state !== 'invalid')
      return undefined;
    return { problem: problem('notOfPrefix', { text, type, prefix: column.name.slice(0, 2) }) };
  });
}

const keyReads = ({ head }: Sheet) =>
  head.key.map((column): Read => ({ table: head.id, column, reach: 'any' }));

function duplicateKeys(sheet: Sheet): Check {
  const { head } = sheet;
  const run: Check['run'] = (rows) => {
    const keyed =
      head.key.length > 0
        ? rows().filter(({ row }) => keyOf(head, row).some((part) => part !== '' && !isTbd(part)))
        : [];
    return [...Map.groupBy(keyed, ({ row }) => identityOfRow(head, row)).values()].flatMap((same) => {
      if (same.length === 1) return [];
      const positions = same.slice(0, 10).map(({ index }) => `#${index + 1}`);
      const details = { text: keyOf(head, same[0]!.row).join(','), rows: positions.join(', ') };
      return same.map(({ row }) => ({
        row: row.id,
        column: head.key[0],
        problem: problem('duplicateKey', details),
      }));
    });
  };
  return { sheet, reads: keyReads(sheet), isWhole: true, run };
}

/** A row that is wholly empty is no record, like the `null` that some games put in front of their first. */
function blankKeys(sheet: Sheet): Check {
  const { head } = sheet;
  const columns = head.key.length > 0 ? head.columns : [];
  const isBlank = (row: Row) =>
    keyOf(head, row).every((part) => part === '') &&
    columns.some((column) => textOf(row, column).trim() !== '' && !isResult(row, column));
  return {
    sheet,
    reads: columns.map(({ id }): Read => ({ table: head.id, column: id, reach: 'row' })),
    isWhole: false,
    run: (rows) =>
      (columns.length > 0 ? rows() : [])
        .filter(({ row }) => isBlank(row))
        .map(({ row }) => ({ row: row.id, column: head.key[0], problem: problem('blankKey') })),
  };
}

function references(sheet: Sheet): Check {
  const pointers = sheet.head.columns.filter((column) => column.references !== undefined);
  const targets = new Map(pointers.map((column) => [column, sheet.book.named(column.references)]));
  const inspect: Inspect = (text, column) => {
    const isDangling = (key: string) => !meansNoRow(key) && !isTbd(key) && !targets.get(column)?.find(key);
    const dangling = errorIn(text) ? [] : keysIn(text, column).filter(isDangling);
    const details = { text: dangling.join(', '), table: column.references };
    return dangling.length > 0 ? { problem: problem('danglingReference', details) } : undefined;
  };
  const targetKeys = [...targets.values()].flatMap((target) => (target ? keyReads(target) : []));
  return eachCell(sheet, pointers, inspect, targetKeys);
}

const ERROR_PROBLEMS = {
  division: 'resultDivision',
  noRow: 'resultNoRow',
  value: 'resultValue',
  number: 'resultNumber',
  broken: 'resultBroken',
} as const;

function formulaErrors(sheet: Sheet, formulas: FormulaColumn[]): Check {
  const sound = new Map(
    formulas.flatMap((found) =>
      found.sheet === sheet && found.problems.length === 0 ? [[found.column, found]] : [],
    ),
  );
  const inspect: Inspect = (text, column, row, index) => {
    const error = isFailedResult(text, column, row) && errorIn(text);
    // The cell keeps only the error's text, so the input at fault is found by working it out again.
    const result = error === 'value' ? sound.get(column)!.evaluate(row, index) : undefined;
    const cause = result instanceof UnknownValue ? result.cause?.() : undefined;
    return error ? { problem: cause ?? problem(ERROR_PROBLEMS[error]) } : undefined;
  };
  const reads = [...sound.values()].flatMap((found) => found.reads);
  return eachCell(
    sheet,
    sheet.head.columns.filter((column) => sound.has(column)),
    inspect,
    sound.size > 0 ? [...reads, ...keyReads(sheet).map((read): Read => ({ ...read, reach: 'row' }))] : [],
  );
}

/** Reports each typed TBD. A formula's result that is TBD only repeats one of those, and is skipped. */
const tbds = (sheet: Sheet): Check =>
  eachCell(sheet, withoutHelpers(sheet.head).columns, (text, column, row) => {
    const cell =
      /^\s*t/i.test(text) && !isResult(row, column) ? parseCell(text, { type: 'text' }) : undefined;
    return cell?.state === 'tbd'
      ? { problem: problem('stillTbd', { text: text.trim() }), owner: cell.owner }
      : undefined;
  });

/** A game that reads types from prefixes such as `n_` skips the row under the header, so that row must be no record. */
function descriptionRow(sheet: Sheet): Fault[] {
  const { source: link, columns } = withoutHelpers(sheet.head);
  const source = link && sheet.book.snapshot.byId('sources', link.source);
  const { headerRow, dataRow } = source ? choicesFor(source.reading, link.part) : {};
  const isMissing = source
    ? Boolean(headerRow) && dataRow === headerRow! + 1
    : !columns.some(({ description }) => description);
  return isMissing && hasPrefixes(sheet) ? [{ problem: problem('noDescriptionRow') }] : [];
}

export interface BuiltInCheck {
  rule: BuiltInRule;
  severity: Severity;
  sheet: Sheet;
  /** A check to run on the rows, or the faults themselves where finding them needs no rows. */
  check: Check | Fault[];
}

export function builtInChecks(book: Book): BuiltInCheck[] {
  const formulas = formulaStages(book).flat();
  return book.sheets.flatMap((sheet): BuiltInCheck[] => {
    const broken = formulas.flatMap((found) =>
      found.sheet === sheet
        ? found.problems.map((reason) => ({ column: found.column.id, problem: reason }))
        : [],
    );
    return [
      { sheet, rule: 'type', severity: 'error', check: types(sheet) },
      { sheet, rule: 'duplicate-key', severity: 'error', check: duplicateKeys(sheet) },
      { sheet, rule: 'blank-key', severity: 'error', check: blankKeys(sheet) },
      { sheet, rule: 'reference', severity: 'error', check: references(sheet) },
      { sheet, rule: 'formula-error', severity: 'error', check: broken },
      { sheet, rule: 'formula-error', severity: 'error', check: formulaErrors(sheet, formulas) },
      { sheet, rule: 'tbd', severity: 'warning', check: tbds(sheet) },
      { sheet, rule: 'description-row', severity: 'warning', check: descriptionRow(sheet) },
    ];
  });
}
