// Rewords a target for another snapshot, so that it means the same tables, columns and records there.
import type { ModelInfo } from '../../sdk';
import { rewriteFormulas } from '../edits/follow-renames';
import { withRowNamesOf } from '../edits/follow-rows';
import type { Mention } from '../formulas/compiler';
import { Book } from '../formulas/book';
import { Draft } from '../project/draft';
import { formatKnobAddress, tableAddressIn } from '../project/knob-address';
import { targetSchema, type SavedTarget } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { spellKey, spellName } from '../syntax/tokens';
import { DELETED_ROW, formatRowName } from '../tables/address';
import { keyOf } from '../tables/table';
import { comparesKeys, identityOfRow, pointersInto } from '../usages/usages';
import { Counterparts } from './counterparts';

/** Stands for the key of a record that the other snapshot lacks, where another record has that key. */
const NO_KEY = formatRowName(DELETED_ROW);

function respeller(from: Snapshot, to: Snapshot, others: Counterparts) {
  /** A record's key in the other snapshot, if it differs. */
  function keyThere(table: number, identity: string): string[] | undefined {
    const [head, other] = [from.head(table), others.head(table)];
    const index = from.table(table).rows.findIndex((row) => identityOfRow(head, row) === identity);
    if (!other || index < 0) return undefined;
    const row = to.table(other.id).rows[others.rows(table)[index] ?? -1];
    if (row) return identityOfRow(other, row) === identity ? undefined : keyOf(other, row);
    return new Book(to).sheet(other.id).find(identity) && head.key.map(() => NO_KEY);
  }
  const ifOther = (own: string, name = own) => (name === own ? undefined : spellName(name));
  return (mention: Mention): string | undefined => {
    const head = from.head(mention.table);
    if (mention.kind === 'table') return ifOther(head.name, others.head(head.id)?.name);
    if (mention.kind === 'column') {
      const own = head.columns.find(({ id }) => id === mention.column)!;
      return ifOther(own.name, others.column(head.id, own.id)?.name);
    }
    if (mention.kind === 'value') {
      const keyed = from.all('tables').find((each) => comparesKeys(mention, each, pointersInto(from, each)));
      return keyed && keyThere(keyed.id, mention.value)?.map(spellKey).join(', ');
    }
    const key = keyThere(head.id, mention.key);
    return key && (mention.kind === 'constant' ? spellName(key[0]!) : key.map(spellKey).join(', '));
  };
}

function withNamesThere(cells: string, from: Snapshot, others: Counterparts): string {
  const address = tableAddressIn(cells);
  const head = address && new Book(from).named(address.table)?.head;
  if (!head) return cells;
  const own =
    head.columns.find(({ name }) => name === address.column) ??
    head.columns.find(({ name }) => address.column.startsWith(`${name}.`));
  const name = own && others.column(head.id, own.id)?.name;
  const column = name === undefined ? address.column : name + address.column.slice(own!.name.length);
  return formatKnobAddress({ ...address, table: others.head(head.id)?.name ?? head.name, column });
}

/** The targets of `from`, in their order, as `to` would write them. One on a record that `to` lacks names no row. */
export function carryTargets(from: Snapshot, to: Snapshot, models: readonly ModelInfo[]): SavedTarget[] {
  if (from.hash === to.hash) return [...from.all('targets')];
  const others = new Counterparts(from, to);
  const draft = new Draft(
    withRowNamesOf(from, to, models, { destinationsOf: ({ id }) => others.rows(id), only: 'targets' }),
  );
  const respell = respeller(from, to, others);
  rewriteFormulas(draft, draft.start, (mention, { owner }) =>
    owner.collection === 'targets' ? respell(mention) : undefined,
  );
  return draft.snapshot
    .all('targets')
    .map((target) =>
      target.cells ? { ...target, cells: withNamesThere(target.cells, from, others) } : target,
    );
}

/** The address of cells in `from`, as `to` would write it. */
export function carryCells(from: Snapshot, to: Snapshot, cells: string): string {
  const draft = new Draft(from);
  const id = draft.add('targets', targetSchema.parse({ name: 'cells', cells }));
  return carryTargets(draft.snapshot, to, [])[draft.snapshot.indexOf('targets', id)]!.cells!;
}
