// One side may have renamed something that the other side uses under its old name. So before the sides are merged,
// every use of a table, column, row or setting is updated to the name that the merge will give it.
import type { ModelInfo } from '../../sdk';
import { problem, UserError } from '../base/problems';
import { renameColumn, renameTable } from '../edits/follow-renames';
import { setCells } from '../edits/follow-keys';
import type { Destinations } from '../edits/follow-rows';
import { saveSetting } from '../edits/scenario-edits';
import { diffTables } from '../project/changed-rows';
import { columnOf, Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import type { SettingKind, Snapshot } from '../project/snapshot';
import { textOf } from '../tables/table';

/** A change of name. The id is the one that the item has on the side being updated. */
export interface Rename {
  id: number;
  from: string;
  to: string;
}

/** A changed key cell. `held` is the side's text in that cell, and `from` is the key that its references still use. */
export interface KeyRename extends Omit<Rename, 'id'> {
  row: number;
  column: number;
  held: string;
  /** Whether another row of the result has the old key. */
  isPassedOn: boolean;
}

export interface TableRenames extends Rename {
  columns: Rename[];
  keys: KeyRename[];
  /** The positions of the side's rows in the result. It is missing if none has moved. */
  destinations?: Destinations;
}

export interface Renames {
  tables: TableRenames[];
  settings: (Rename & { kind: SettingKind })[];
}

/** Applies renames. If one item takes another's name, all of them get temporary names first. */
function renameAll<T extends Rename>(draft: Draft, all: T[], rename: (item: T, name: string) => void): void {
  const renames = all.filter(({ from, to }) => from !== to);
  const names = new Set(renames.map(({ from }) => from));
  const attempt = (some: T[], work: () => void) => {
    try {
      draft.tentatively(work);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      for (const { from, to } of some) draft.warnings.push(problem('renameNotFollowed', { from, to }));
    }
  };
  if (!renames.some(({ to }) => names.has(to)))
    return renames.forEach((item) => attempt([item], () => rename(item, item.to)));
  attempt(renames, () => {
    renames.forEach((item, nth) => rename(item, `${item.from} (renaming ${nth})`));
    renames.forEach((item) => rename(item, item.to));
  });
}

function followKeys(draft: Draft, models: readonly ModelInfo[], { id: table, keys }: TableRenames): void {
  const textsNow = () => {
    const rows = new Map(draft.snapshot.table(table).rows.map((row) => [row.id, row]));
    return ({ row, column }: KeyRename) => textOf(rows.get(row)!, { id: column });
  };
  // A key that is itself a reference may have been updated already, and then so have the references to its row.
  const textAtFirst = textsNow();
  const open = keys.filter((key) => textAtFirst(key) === key.held);
  const edits = (pick: (key: KeyRename) => string): SetCell[] => {
    const textNow = textsNow();
    return open.flatMap((key): SetCell[] => {
      const [before, after] = [textNow(key), pick(key)];
      return before === after
        ? []
        : [{ kind: 'setCell', table, row: key.row, column: key.column, before, after }];
    });
  };
  draft.apply(edits(({ from }) => from));
  const renaming = new Draft(draft.snapshot);
  try {
    setCells(
      renaming,
      models,
      table,
      edits(({ to }) => to),
    );
    draft.apply(renaming.operations);
    draft.warnings.push(...renaming.warnings);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    draft.warnings.push(problem('renameNotFollowed', { from: open[0]!.from, to: open[0]!.to }));
  }
  draft.apply(edits(({ held }) => held));
}

/** Keeps references that were just pulled from a file, as they may already mean the row that took over a key. */
function keepPulledCells(draft: Draft, start: Snapshot): void {
  const pulled = diffTables(start, draft.start);
  for (const [table, { cells, earlier }] of diffTables(draft.start, draft.snapshot)) {
    const fresh = pulled.get(table);
    if (!fresh) continue;
    const rows = new Map(draft.snapshot.table(table).rows.map((row) => [row.id, row]));
    const edits = [...cells].flatMap(([id, changed]) =>
      [...changed].flatMap((row): SetCell[] => {
        const [before, after] = [textOf(rows.get(row)!, { id }), textOf(earlier.get(row)!, { id })];
        const isFresh = fresh.added.has(row) || fresh.cells.get(id)?.has(row);
        return isFresh ? [{ kind: 'setCell', table, row, column: id, before, after }] : [];
      }),
    );
    draft.apply(edits);
  }
}

/**
 * A draft of one side in which every use of a renamed item has the new name. The items themselves keep their old
 * names, so that the merge still sees who renamed them. `start` is that side before other files were pulled into
 * it.
 */
export function followRenames(
  side: Snapshot,
  { tables, settings }: Renames,
  models: readonly ModelInfo[],
  start = side,
): Draft {
  const draft = new Draft(side);
  // A table whose key holds references comes after those that it may point into.
  const keyReferences = ({ id }: Rename) =>
    side.head(id).key.filter((column) => columnOf(side.head(id), column).references).length;
  const rekeyed = tables
    .filter(({ keys }) => keys.length > 0)
    .sort((a, b) => keyReferences(a) - keyReferences(b));
  for (const table of rekeyed) followKeys(draft, models, table);
  if (start !== side && rekeyed.some(({ keys }) => keys.some(({ isPassedOn }) => isPassedOn)))
    keepPulledCells(draft, start);

  for (const { id: table, columns } of tables)
    renameAll(draft, columns, ({ id }, name) =>
      renameColumn(draft, draft.head(table), columnOf(draft.head(table), id), name),
    );
  renameAll(draft, tables, ({ id }, name) => renameTable(draft, draft.head(id), name));
  for (const [kind, renames] of Map.groupBy(settings, (setting) => setting.kind))
    renameAll(draft, renames, ({ id }, name) =>
      draft.apply(saveSetting(draft.snapshot, kind, { ...draft.snapshot.byId(kind, id)!, name }, id)),
    );

  for (const { id: table, from, columns } of tables) {
    draft.changeHead(table, { name: from });
    for (const column of columns) draft.changeColumn(table, column.id, { name: column.from });
  }
  for (const { kind, id, from } of settings)
    draft.put(kind, id, { ...draft.snapshot.byId(kind, id)!, name: from });
  return draft;
}

/** Keeps only a draft's changes to the tables of these sources. The rest of such a snapshot is just a copy of mine. */
export function onlyInFiles({ start, snapshot }: Draft, sources: number[]): Snapshot {
  const draft = new Draft(start);
  for (const head of snapshot.all('tables'))
    if (head.source && sources.includes(head.source.source)) draft.put('tables', head.id, head);
  return draft.snapshot;
}
