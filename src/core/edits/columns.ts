import { z } from 'zod';
import { problem, UserError, refuse } from '../base/problems';
import { Book } from '../formulas/book';
import { formulaStages } from '../formulas/columns';
import { isLong } from '../formulas/exact';
import { Amount, UnknownValue, type Result } from '../formulas/results';
import { columnOf, type Draft } from '../project/draft';
import { changeRows } from '../project/pages';
import { formulaSchema, nameSchema } from '../project/settings';
import type { TableHead } from '../project/snapshot';
import { prefixType } from '../sources/declared-types';
import { inferNotation } from '../sources/infer-type';
import { freeName } from '../tables/names';
import {
  BARE_M_MEANINGS,
  COLUMN_TYPES,
  isNumeric,
  isWholeColumn,
  keyColumns,
  putTag,
  putText,
  textOf,
  withTag,
  withoutHelpers,
  type Column,
  type ColumnSpec,
  type ColumnType,
  type Notation,
  type Row,
} from '../tables/table';
import { parseCell } from '../tables/values';
import { usagesOfColumn } from '../usages/usages';
import { change } from './change';
import { deletingSchema, reportUsages } from './deleting';
import { renameColumn } from './follow-renames';
import { rememberChoice, rememberRename } from './remember-choices';

const SAMPLED_ROWS = 200;

/** Settings that are left out stay as they are. An empty `formula` or `references` removes that setting. */
const columnEditSchema = z.object({
  name: nameSchema.optional(),
  type: z.enum(COLUMN_TYPES).optional(),
  description: z.string().optional(),
  references: z.string().optional(),
  formula: formulaSchema.trim().optional(),
  helper: z.boolean().optional(),
  bareM: z.enum(BARE_M_MEANINGS).optional(),
  /** When a column first gets a formula: whether the values in it stay, as overrides. */
  keepValues: z.boolean().optional(),
});
type ColumnEdit = z.infer<typeof columnEditSchema>;

function rewriteRows(draft: Draft, table: number, rewrite: (row: Row) => void): void {
  const { name, groups } = draft.head(table);
  const ids = new Set(draft.snapshot.table(name).rows.map(({ id }) => id));
  draft.changeHead(table, { groups: changeRows(draft.snapshot.objects, groups, ids, rewrite) });
}

function checkName({ columns }: TableHead, name: string): void {
  if (columns.some((column) => column.name.normalize() === name.normalize())) refuse('nameInUse', { name });
}

function checkNoRole({ role, name }: Column): void {
  if (role) refuse('placeColumn', { name });
}

function insertColumn(draft: Draft, table: number, spec: ColumnSpec, after?: number | null): number {
  const head = draft.head(table);
  const { columns, source } = head;
  checkName(head, spec.name);
  const id = Math.max(-1, ...columns.map((column) => column.id), ...(source?.columnIds ?? [])) + 1;
  const index =
    after === undefined ? columns.length : after === null ? 0 : columns.indexOf(columnOf(head, after)) + 1;
  draft.changeHead(table, { columns: columns.toSpliced(index, 0, { ...spec, id }) });
  return id;
}

function retype(
  draft: Draft,
  table: number,
  column: Column,
  type: ColumnType,
  references: string | undefined,
): void {
  const target =
    references && (type === 'reference' || type === 'list') ? draft.snapshot.head(references) : undefined;
  const [key, ...more] = target ? keyColumns(target) : [];
  if (target && (!key || more.length > 0)) refuse('notReferable', { table: target.name });
  const usesComma = draft.head(table).columns.some(({ decimalComma }) => decimalComma);
  const texts = () => draft.snapshot.table(table).rows.map((row) => textOf(row, column));
  const kept = type === column.type ? column : type === 'list' ? listNotation(texts(), usesComma) : undefined;
  draft.changeColumn(table, column.id, {
    type,
    references: target?.name,
    item: key ? (key.item ?? key.type) : kept?.item,
    separator: kept?.separator,
    decimalComma: (isNumeric({ type }) ? usesComma : kept?.decimalComma) || undefined,
  });
}

/** An empty column cannot show what its lists will hold, so the items' type is taken from the first typed cell. */
const listNotation = (texts: string[], decimalComma: boolean): Notation =>
  texts.some((text) => text.trim() !== '')
    ? inferNotation(texts, decimalComma, 'list')
    : { type: 'list', separator: ';' };

/** Refuses an invalid or circular formula, and otherwise returns the type of its results. */
export function checkFormula(draft: Draft, table: number, id: number): ColumnType {
  const { sheet, problems, evaluate } = formulaStages(new Book(draft.snapshot))
    .flat()
    .find((found) => found.sheet.head.id === table && found.column.id === id)!;
  if (problems.length > 0) throw new UserError(problems);
  const results = sheet.rows.slice(0, SAMPLED_ROWS).map((row, index) => evaluate(row, index));
  const known = results.filter((result) => result !== null && !(result instanceof UnknownValue));
  const isNumber = (result: Result) =>
    typeof (result instanceof Amount ? result.number : result) === 'number';
  if (known.every((result) => isNumber(result) || isLong(result))) return 'decimal';
  return known.every((result) => typeof result === 'boolean') ? 'boolean' : 'text';
}

export function setFormula(
  draft: Draft,
  table: number,
  column: Column,
  { formula = column.formula, ...edit }: ColumnEdit,
): void {
  const head = draft.head(table);
  const helper = Boolean(formula) && (edit.helper ?? Boolean(column.helper));
  if (helper && !column.helper && withoutHelpers(head).columns.length === 1) refuse('lastColumn');
  draft.changeColumn(table, column.id, { formula: formula || undefined, helper: helper || undefined });
  if (Boolean(formula) === (column.formula !== undefined) && (!helper || column.helper)) return;
  if (formula && head.source?.sheet?.computed.some(([id]) => id === column.id))
    draft.warnings.push(problem('formulasReplaced', { name: column.name }));
  rewriteRows(draft, table, (row) => {
    const { state } = parseCell(textOf(row, column), column);
    const stays = !formula || (edit.keepValues && !helper && state !== 'empty' && state !== 'tbd');
    putTag(
      row,
      column.id,
      withTag(row.tags?.[column.id], { override: Boolean(formula && stays), calculated: false }),
    );
  });
}

function editColumn(draft: Draft, table: number, id: number, edit: ColumnEdit, isNew = false) {
  const old = columnOf(draft.head(table), id);
  const { name = old.name, description = old.description, references = old.references } = edit;
  if (name !== old.name || edit.formula || edit.references || (edit.type ?? old.type) !== old.type)
    checkNoRole(old);
  setFormula(draft, table, old, edit);
  const { formula, helper } = columnOf(draft.head(table), id);
  const found = edit.formula && formula !== old.formula ? checkFormula(draft, table, id) : undefined;
  const guessed = found && (isNew || helper) ? (prefixType(name) ?? found) : undefined;
  const type = edit.type ?? (edit.references && old.type !== 'list' ? 'reference' : (guessed ?? old.type));
  if (type !== old.type || (references || undefined) !== old.references || isNew)
    retype(draft, table, old, type, references);
  draft.changeColumn(table, id, { description, bareM: edit.bareM ?? old.bareM });
  if (name !== old.name) {
    checkName(draft.head(table), name);
    renameColumn(draft, draft.head(table), old, name);
    rememberRename(draft, table, old.name, name);
  }
  // Choosing a whole-number type declares it, even if it was already the guess, so a typed fraction no longer widens
  // it.
  const isChosen = (type !== old.type && !isNew) || (edit.type !== undefined && isWholeColumn({ type }));
  if (isChosen && !helper) rememberChoice(draft, table, { types: [{ column: name, type }] });
  return { name, column: id };
}

const columnSchema = z.object({ table: z.int(), column: z.int() });

export const columnChanges = {
  /**
   * Adds a column after the one with the id `after`: first if that is null, and last if it is left out. A formula
   * column is a helper unless `helper` is false.
   */
  addColumn: change(
    'add',
    columnEditSchema.extend({ table: z.int(), name: nameSchema, after: z.int().nullish() }),
    (draft, { table, after, ...edit }) => {
      const id = insertColumn(
        draft,
        table,
        { name: edit.name, type: prefixType(edit.name) ?? 'text', description: '' },
        after,
      );
      return editColumn(draft, table, id, { ...edit, helper: edit.helper ?? true }, true);
    },
  ),

  editColumn: change(
    'editColumn',
    columnEditSchema.extend(columnSchema.shape),
    (draft, { table, column, ...edit }) => editColumn(draft, table, column, edit),
  ),

  duplicateColumn: change(
    'duplicate',
    columnSchema.extend({ name: nameSchema.optional() }),
    (draft, { table, column, name }) => {
      const head = draft.head(table);
      const { locked, role, ...spec } = columnOf(head, column);
      const free = freeName(spec.name, (candidate) => head.columns.some((other) => other.name === candidate));
      const id = insertColumn(draft, table, { ...spec, name: name ?? free }, column);
      rewriteRows(draft, table, (row) => {
        putText(row, id, textOf(row, spec));
        const own = spec.formula === undefined ? { calculated: false, override: false } : {};
        putTag(row, id, withTag(row.tags?.[column], own));
      });
      if (head.source?.sheet?.computed.some(([computed]) => computed === column))
        draft.warnings.push(problem('resultsCopied', { name: name ?? free }));
      return { name: spec.name, column: id };
    },
  ),

  /** Moves columns in front of the one with the id `before`, or to the end. */
  moveColumns: change(
    'move',
    z.object({ table: z.int(), columns: z.array(z.int()), before: z.int().optional() }),
    (draft, { table, columns: ids, before }) => {
      const head = draft.head(table);
      const index = before === undefined ? Infinity : head.columns.indexOf(columnOf(head, before));
      const moved = [...new Set(ids)].map((id) => columnOf(head, id));
      const staying = (columns: Column[]) => columns.filter(({ id }) => !ids.includes(id));
      const columns = [
        ...staying(head.columns.slice(0, index)),
        ...moved,
        ...staying(head.columns.slice(index)),
      ];
      draft.changeHead(table, { columns });
      return { name: moved.map(({ name }) => name).join(', ') };
    },
  ),

  deleteColumns: change(
    'delete',
    deletingSchema.extend({ columns: z.array(z.int()) }),
    (draft, { table, columns: ids, onlyIfUnused }) => {
      const head = draft.head(table);
      const gone = ids.map((id) => columnOf(head, id));
      gone.forEach(checkNoRole);
      const columns = head.columns.filter(({ id }) => !ids.includes(id));
      if (columns.every(({ helper }) => helper)) refuse('lastColumn');
      for (const column of gone) {
        const usages = usagesOfColumn(draft.snapshot, head, column).filter(
          (usage) => !(usage.collection === 'tables' && usage.id === table && ids.includes(usage.column!)),
        );
        reportUsages(draft, `${head.name}.${column.name}`, usages, onlyIfUnused);
        if (head.key.includes(column.id))
          draft.warnings.push(problem('keyDeleted', { name: column.name, table: head.name }));
      }
      rewriteRows(draft, table, (row) => {
        for (const id of ids) {
          putText(row, id, '');
          putTag(row, id, null);
        }
      });
      const key = head.key.some((id) => ids.includes(id)) ? [] : head.key;
      draft.changeHead(table, {
        columns,
        key,
        constants: ids.includes(head.constants!) ? undefined : head.constants,
      });
      return { name: gone.map(({ name }) => name).join(', ') };
    },
  ),
};
