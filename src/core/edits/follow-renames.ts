// When a table or a column is renamed, updates every formula, reference, binding, rule and address that names it.
import { refuse } from '../base/problems';
import type { Mention } from '../formulas/compiler';
import type { Draft } from '../project/draft';
import type { Binding } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { spellName } from '../syntax/tokens';
import type { Column } from '../tables/table';
import { mentionsIn, type FormulaHolder } from '../usages/formula-holders';
import { pointersInto } from '../usages/usages';
import { rewriteAddresses } from './follow-addresses';

/** Rewrites the names in all formulas, as compiled in `before`, where they are still valid. Returns how many changed. */
export function rewriteFormulas(
  draft: Draft,
  before: Snapshot,
  respell: (mention: Mention, holder: FormulaHolder) => string | undefined,
): number {
  let count = 0;
  for (const { mentions, ...holder } of mentionsIn(before)) {
    const rewritten = mentions
      .toSorted((a, b) => b.start - a.start)
      .reduce((formula, mention) => {
        const spelling = respell(mention, holder);
        return spelling === undefined
          ? formula
          : formula.slice(0, mention.start) + spelling + formula.slice(mention.end);
      }, holder.text);
    if (rewritten === holder.text) continue;
    holder.replace(draft, rewritten);
    count++;
  }
  return count;
}

const meaningOf = (mention?: Mention) =>
  mention && `${mention.kind} ${mention.table} ${'column' in mention && mention.column}`;

/** Refuses a rename that would make a formula read something else, as a column hides a constant or table of its name. */
export function checkMeanings(before: Snapshot, after: Snapshot): void {
  const now = mentionsIn(after);
  mentionsIn(before).forEach(({ owner, text, mentions }, at) => {
    if (mentions.some((mention, nth) => meaningOf(mention) !== meaningOf(now[at]!.mentions[nth])))
      refuse('renameConfuses', { formula: text }, { place: owner.name });
  });
}

function rebind(draft: Draft, table: string, change: (bound: Binding[string]) => Binding[string]): void {
  for (const scenario of draft.snapshot.all('scenarios')) {
    const inputs = Object.entries(scenario.binding).map(([input, bound]) => [
      input,
      bound.table === table ? change(bound) : bound,
    ]);
    draft.put('scenarios', scenario.id, { ...scenario, binding: Object.fromEntries(inputs) });
  }
}

export function renameTable(draft: Draft, head: TableHead, name: string): void {
  const before = draft.snapshot;
  rewriteFormulas(draft, before, ({ kind, table }) =>
    kind === 'table' && table === head.id ? spellName(name) : undefined,
  );
  for (const { from, column } of pointersInto(draft.snapshot, head))
    draft.changeColumn(from.id, column.id, { references: name });
  rebind(draft, head.name, (bound) => ({ ...bound, table: name }));
  const follow = <T extends { table: string }>(item: T) =>
    item.table === head.name ? { ...item, table: name } : item;
  for (const rule of draft.snapshot.all('rules'))
    draft.put('rules', rule.id, { ...follow(rule), other: rule.other && follow(rule.other) });
  rewriteAddresses(draft, head.name, (address) => ({ ...address, table: name }));
  draft.changeHead(head.id, { name });
  checkMeanings(before, draft.snapshot);
}

export function renameColumn(draft: Draft, head: TableHead, column: Column, name: string): void {
  const before = draft.snapshot;
  rewriteFormulas(draft, before, (mention) =>
    mention.kind === 'column' && mention.table === head.id && mention.column === column.id
      ? spellName(name)
      : undefined,
  );
  rebind(draft, head.name, ({ fields, ...bound }) => ({
    ...bound,
    fields: Object.fromEntries(
      Object.entries(fields).map(([field, source]) => [field, source === column.name ? name : source]),
    ),
  }));
  rewriteAddresses(draft, head.name, (address) => {
    const isInside =
      !head.columns.some((other) => other.name === address.column) &&
      address.column.startsWith(`${column.name}.`);
    return isInside || address.column === column.name
      ? { ...address, column: name + address.column.slice(column.name.length) }
      : address;
  });
  draft.changeColumn(head.id, column.id, { name });
  checkMeanings(before, draft.snapshot);
}
