// Every formula in a project, wherever it is kept. Renaming and "find usages" go through this one list.
import { unlessRefused } from '../base/problems';
import { findField, fieldVariables } from '../binding/field-sources';
import { Book } from '../formulas/book';
import type { Mention, Scope } from '../formulas/compiler';
import { mentionsOf } from '../formulas/mentions';
import type { Draft } from '../project/draft';
import { formatKnobAddress, tableAddressIn } from '../project/knob-address';
import { RULE_FORMULAS } from '../project/rule';
import type { Collection, Snapshot } from '../project/snapshot';
import { LINE_SIDES } from '../project/study';
import { MetricNames } from '../targets/measures';
import { spawnScopeOf } from '../binding/spawn-scope';
import type { Binding } from '../project/settings';

/** What a formula belongs to. */
export interface Owner {
  collection: Collection;
  id: number;
  name: string;
  column?: number;
}

export interface FormulaHolder {
  owner: Owner;
  /** The table whose columns its bare names mean. */
  table?: string;
  variables?: Scope['variables'];
  /** The input of a scenario's binding that it feeds. */
  feeds?: { binding: Binding; input: string };
  text: string;
  /** Whether it is a decided proposal's line or an old value. It follows renames, but does not block a deletion. */
  isPast?: boolean;
  replace(draft: Draft, text: string): void;
}

/** The formula at `path` inside an item, if there is one. */
function holder(
  snapshot: Snapshot,
  owner: Owner,
  table: string | undefined,
  path: string[],
): FormulaHolder[] {
  type Nested = Record<string, unknown>;
  const { collection, id } = owner;
  const descend = (item: unknown, steps: string[]) =>
    steps.reduce((value, step) => (value as Nested | null | undefined)?.[step], item);
  const text = descend(snapshot.byId(collection, id), path);
  const replace = (draft: Draft, replacement: string) => {
    const item = structuredClone(draft.snapshot.byId(collection, id)!);
    (descend(item, path.slice(0, -1)) as Nested)[path.at(-1)!] = replacement;
    draft.put(collection, id, item);
  };
  return typeof text === 'string' ? [{ owner, table, text, replace }] : [];
}

/** The condition of the `Table[where …].column` at `path`, if there is one. */
function conditionHolder(snapshot: Snapshot, owner: Owner, path: string[]): FormulaHolder[] {
  return holder(snapshot, owner, undefined, path).flatMap((whole) => {
    const address = tableAddressIn(whole.text);
    if (!address || 'row' in address || !address.where) return [];
    const replace = (draft: Draft, where: string) =>
      whole.replace(draft, formatKnobAddress({ ...address, where }));
    return { owner, table: address.table, text: address.where, replace };
  });
}

export function formulaHolders(snapshot: Snapshot): FormulaHolder[] {
  const inColumns = snapshot.all('tables').flatMap(({ id, name, columns }) =>
    columns.flatMap((column, at) => {
      const owner: Owner = { collection: 'tables', id, name: `${name}.${column.name}`, column: column.id };
      return column.formula === undefined
        ? []
        : holder(snapshot, owner, name, ['columns', `${at}`, 'formula']);
    }),
  );
  const inBindings = snapshot.all('scenarios').flatMap(({ id, name, binding }) =>
    Object.entries(binding).flatMap(([input, bound]) => {
      const owner: Owner = { collection: 'scenarios', id, name };
      return [
        ...Object.keys(bound.fields).flatMap((field) =>
          holder(snapshot, owner, bound.table, ['binding', input, 'fields', field, 'formula']).map(
            (found) => ({ ...found, variables: fieldVariables(bound, field), feeds: { binding, input } }),
          ),
        ),
        ...Object.keys(bound.from?.params ?? {}).flatMap((param) =>
          holder(snapshot, owner, undefined, ['binding', input, 'from', 'params', param]),
        ),
      ];
    }),
  );
  const inTargets = snapshot.all('targets').flatMap(({ id, name, cells = '' }) => {
    const owner: Owner = { collection: 'targets', id, name };
    return [
      ...['formula', 'min', 'max', 'goal'].flatMap((part) =>
        holder(snapshot, owner, tableAddressIn(cells)?.table, [part]),
      ),
      ...conditionHolder(snapshot, owner, ['cells']),
    ];
  });
  const inRules = snapshot.all('rules').flatMap(({ id, name, table, other }) => {
    const owner: Owner = { collection: 'rules', id, name };
    return [
      ...RULE_FORMULAS.flatMap((operand) => holder(snapshot, owner, table, [operand])),
      ...holder(snapshot, owner, other?.table, ['other', 'value']),
    ];
  });
  const inStudies = snapshot
    .all('studies')
    .flatMap(({ id, name, constraints }) =>
      constraints.flatMap((_, at) =>
        holder(snapshot, { collection: 'studies', id, name }, undefined, ['constraints', `${at}`]),
      ),
    );
  const inKnobs = snapshot
    .all('studies')
    .flatMap(({ id, name, knobs }) =>
      [['cells'], ...knobs.map((_, at) => ['knobs', `${at}`, 'address'])].flatMap((path) =>
        conditionHolder(snapshot, { collection: 'studies', id, name }, path),
      ),
    );
  const inProposals = snapshot.all('proposals').flatMap(({ id, name, lines }) =>
    lines.flatMap((line, at) => {
      const fed = line.kind === 'field' ? unlessRefused(() => findField(snapshot, line)) : undefined;
      const table = line.kind === 'formula' ? tableAddressIn(line.address)?.table : fed?.bound.table;
      const owner: Owner = { collection: 'proposals', id, name };
      return LINE_SIDES.filter((side) => table && line[side]).flatMap((side) =>
        holder(snapshot, owner, table, ['lines', `${at}`, side]).map((found) => ({
          ...found,
          variables: fed && fieldVariables(fed.bound, fed.field),
          feeds: fed && { binding: fed.scenario.binding, input: fed.input },
          isPast: side === 'before' || (line.status ?? 'open') !== 'open',
        })),
      );
    }),
  );
  return [...inColumns, ...inBindings, ...inTargets, ...inRules, ...inStudies, ...inKnobs, ...inProposals];
}

/** The names that a formula can use besides tables and constants: a target's metrics, or a study's knobs. */
function variablesOf(snapshot: Snapshot, { collection, id }: Owner): Scope['variables'] {
  if (collection === 'targets') return new MetricNames(snapshot.all('scenarios'));
  const knobs = collection === 'studies' ? snapshot.byId('studies', id)!.knobs : [];
  return new Map(knobs.flatMap(({ name }) => (name ? [[name, () => 0]] : [])));
}

export function scopeOf(book: Book, { table, owner, variables, feeds }: FormulaHolder): Scope {
  const spawnScope = feeds && spawnScopeOf(book, feeds.binding, feeds.input);
  return {
    book,
    sheet: book.named(table),
    variables: table === undefined ? variablesOf(book.snapshot, owner) : (variables ?? spawnScope?.variables),
    related: spawnScope?.related,
  };
}

export function mentionsIn(snapshot: Snapshot): (FormulaHolder & { mentions: Mention[] })[] {
  const book = new Book(snapshot);
  return formulaHolders(snapshot).map((found) => ({
    ...found,
    mentions: mentionsOf(found.text, scopeOf(book, found)),
  }));
}
