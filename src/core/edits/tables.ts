import { z } from 'zod';
import { problem, refuse } from '../base/problems';
import { columnOf, type Draft } from '../project/draft';
import { storeRows } from '../project/pages';
import { nameSchema } from '../project/settings';
import { prefixType } from '../sources/declared-types';
import { spellName } from '../syntax/tokens';
import { ancestorColumns, withDescendants, withoutParent } from '../tables/family';
import { freeName } from '../tables/names';
import { COLUMN_TYPES, TABLE_LOCKS, type Column } from '../tables/table';
import { usagesOfTable, type Usage } from '../usages/usages';
import { change } from './change';
import { deletingSchema, reportUsages } from './deleting';
import { renameTable, rewriteFormulas } from './follow-renames';
import { rememberChoice } from './remember-choices';

const isTableName = ({ snapshot }: Draft, name: string) =>
  snapshot.all('tables').some((head) => head.name.normalize() === name.normalize());

function checkName(draft: Draft, name: string): void {
  if (isTableName(draft, name)) refuse('nameInUse', { name });
}

export const newTableSchema = z.object({
  name: nameSchema,
  columns: z
    .array(
      z.object({
        name: nameSchema,
        type: z.enum(COLUMN_TYPES).optional(),
        description: z.string().optional(),
      }),
    )
    .min(1),
  /** Whether the first column is the key. */
  keyed: z.boolean().default(true),
  /** Whether the first column names constants, and the second holds them. */
  constants: z.boolean().optional(),
  rows: z.array(z.array(z.string())).default([]),
});

export function addTable(
  draft: Draft,
  { name, keyed, constants, ...content }: z.output<typeof newTableSchema>,
): number {
  checkName(draft, name);
  const columns = content.columns.map(
    ({ name, type = prefixType(name) ?? 'text', description = '' }, id): Column => {
      if (content.columns.findIndex((other) => other.name === name) < id) refuse('nameInUse', { name });
      return { id, name, type, description };
    },
  );
  const rows = content.rows.map((cells, at) => ({ id: at + 1, cells: cells.slice(0, columns.length) }));
  const groups = storeRows(draft.snapshot.objects, rows);
  return draft.add('tables', {
    name,
    columns,
    key: keyed ? [0] : [],
    groups,
    constants: constants ? columns[1]?.id : undefined,
  });
}

/** Copies a table with its formulas and rules, which then read the copy. The copy has no source file, locks, parent or children. */
function duplicateTable(draft: Draft, table: number, wanted?: string): number {
  const { source, lock, constants, ...head } = withoutParent(draft.head(table));
  const name = wanted ?? freeName(head.name, (candidate) => isTableName(draft, candidate));
  checkName(draft, name);
  for (const rule of draft.snapshot.all('rules').filter((other) => other.table === head.name)) {
    const isRuleName = (candidate: string) =>
      draft.snapshot.all('rules').some((other) => other.name === candidate);
    const other = rule.other?.table === head.name ? { ...rule.other, table: name } : rule.other;
    draft.add('rules', { ...rule, table: name, name: freeName(rule.name, isRuleName), other });
  }
  const columns = head.columns.map(({ locked, ...column }) =>
    column.references === head.name ? { ...column, references: name } : column,
  );
  const id = draft.add('tables', { ...head, name, columns });
  if (source?.sheet?.computed.length) draft.warnings.push(problem('resultsCopied', { name }));
  rewriteFormulas(draft, draft.snapshot, (mention, holder) =>
    holder.table === name && mention.kind === 'table' && mention.table === table
      ? spellName(name)
      : undefined,
  );
  return id;
}

export const tableChanges = {
  addTable: change('add', newTableSchema, (draft, table) => ({
    name: table.name,
    table: addTable(draft, table),
  })),

  /** Changes a table's name, key or column of constants. Those that are left out stay as they are. */
  editTable: change(
    'editTable',
    z.object({
      table: z.int(),
      name: nameSchema.optional(),
      key: z.array(z.int()).optional(),
      constants: z.int().nullish(),
    }),
    (draft, { table, name, key, constants }) => {
      const head = draft.head(table);
      if (key && key.join() !== head.key.join()) {
        draft.changeHead(table, {
          key: [...new Set([...ancestorColumns(head).map(({ id }) => id), ...key])],
        });
        rememberChoice(draft, table, { key: key.map((id) => columnOf(head, id).name) });
      }
      if (constants !== undefined)
        draft.changeHead(table, { constants: constants === null ? undefined : columnOf(head, constants).id });
      const now = draft.head(table);
      if (now.constants !== undefined && now.key.length !== 1)
        refuse('constantsNeedKey', { table: head.name });
      if (name !== undefined && name !== head.name) {
        for (const { id, name: old } of withDescendants(draft.snapshot, now)) {
          if (!`${old}.`.startsWith(`${head.name}.`)) continue;
          const renamed = name + old.slice(head.name.length);
          checkName(draft, renamed);
          renameTable(draft, draft.head(id), renamed);
          rememberChoice(draft, id, { name: renamed });
        }
      }
      return { name: name ?? head.name };
    },
  ),

  duplicateTable: change(
    'duplicate',
    z.object({ table: z.int(), name: nameSchema.optional() }),
    (draft, { table, name }) => ({
      name: draft.head(table).name,
      table: duplicateTable(draft, table, name),
    }),
  ),

  /** Moves a table so that it ends up at the position `to`. */
  moveTable: change('move', z.object({ table: z.int(), to: z.int().min(0) }), (draft, { table, to }) => {
    const head = draft.head(table);
    draft.put('tables', table, null);
    const index = Math.min(to, draft.snapshot.all('tables').length);
    draft.apply([{ kind: 'putItem', collection: 'tables', index, before: null, after: head }]);
    return { name: head.name };
  }),

  deleteTable: change('delete', deletingSchema, (draft, { table, onlyIfUnused }) => {
    const head = draft.head(table);
    const family = withDescendants(draft.snapshot, head);
    const isOutside = ({ collection, id }: Usage) =>
      collection !== 'tables' || !family.some((gone) => gone.id === id);
    for (const gone of family) {
      reportUsages(draft, gone.name, usagesOfTable(draft.start, gone).filter(isOutside), onlyIfUnused);
      draft.removeWhere('rules', (rule) => rule.table === gone.name);
      draft.put('tables', gone.id, null);
    }
    draft.dropUnusedSources();
    return { name: head.name };
  }),

  lockTable: change(
    'lock',
    z.object({ table: z.int(), lock: z.enum(TABLE_LOCKS).nullable() }),
    (draft, { table, lock }) => {
      draft.changeHead(table, { lock: lock ?? undefined });
      return { name: draft.head(table).name };
    },
  ),

  lockColumns: change(
    'lock',
    z.object({ table: z.int(), columns: z.array(z.int()), locked: z.boolean() }),
    (draft, { table, columns, locked }) => {
      const names = columns.map((id) => columnOf(draft.head(table), id).name);
      for (const id of columns) draft.changeColumn(table, id, { locked: locked || undefined });
      return { name: names.join(', ') };
    },
  ),
};
