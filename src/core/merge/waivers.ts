// Merges waivers. They hold ids, which differ between the sides, so each is first converted to the result's ids.
import { problem } from '../base/problems';
import { matchSettings, matchTables } from '../diff/match';
import { matchColumns } from '../row-matching/match-columns';
import { sharedKey } from '../row-matching/compare';
import type { Pairing } from '../row-matching/pairing';
import { matchRows } from '../row-matching/match-rows';
import type { Draft } from '../project/draft';
import type { Waiver } from '../project/rule';
import type { Snapshot } from '../project/snapshot';

const idsOf = <T extends { id: number }>({ pairs }: Pairing<T>) =>
  new Map(pairs.map(([old, now]) => [old.id, now.id]));

const subjectOf = ({ rule, table, row, column, text, reason }: Waiver) =>
  JSON.stringify([rule, table, row, column, text, reason]);

interface Relocated {
  waiver: Waiver;
  /** The waiver with the result's ids. It is missing if its table, row, column or rule is gone. */
  moved?: Waiver;
}

function relocate(side: Snapshot, result: Snapshot): Relocated[] {
  const tables = idsOf(matchTables(side.all('tables'), result.all('tables')));
  const rules = idsOf(matchSettings(side.all('rules'), result.all('rules')));
  return [...Map.groupBy(side.all('waivers'), ({ table }) => table)].flatMap(([id, waivers]): Relocated[] => {
    const table = tables.get(id);
    if (table === undefined) return waivers.map((waiver) => ({ waiver }));
    const [old, now] = [side.table(id), result.table(table)];
    const pairing = matchColumns(old, now, 'related');
    const shared = { columns: pairing.pairs, key: sharedKey(old, now, pairing.pairs) };
    const [columns, rows] = [
      idsOf(pairing),
      idsOf(matchRows(old.rows, now.rows, shared, { relation: 'related', mode: 'keysMayChange' }).pairing),
    ];
    return waivers.map(({ id, ...waiver }) => {
      const rule = typeof waiver.rule === 'string' ? waiver.rule : rules.get(waiver.rule);
      const [row, column] = [rows.get(waiver.row ?? -1), columns.get(waiver.column ?? -1)];
      const isGone =
        rule === undefined || typeof row !== typeof waiver.row || typeof column !== typeof waiver.column;
      return { waiver, moved: isGone ? undefined : { ...waiver, rule, table, row, column } };
    });
  });
}

/** My waivers keep their ids. `settle` later removes those whose row, column or rule is gone. */
export function mergeWaivers(draft: Draft, base: Snapshot, theirs: Snapshot): void {
  const [earlier, incoming] = [relocate(base, draft.snapshot), relocate(theirs, draft.snapshot)];
  // A waiver stored by an earlier release lacks `found`, and is still the same waiver after a side has added that.
  const incomplete = new Set(earlier.flatMap(({ moved }) => (moved && !moved.found ? subjectOf(moved) : [])));
  const identityOf = (waiver: Waiver) =>
    subjectOf(waiver) + (incomplete.has(subjectOf(waiver)) ? '' : JSON.stringify(waiver.found));
  const identities = (found: Relocated[]) =>
    new Set(found.flatMap(({ moved }) => (moved ? identityOf(moved) : [])));
  const [inBase, inTheirs] = [identities(earlier), identities(incoming)];
  const own = new Set(draft.snapshot.all('waivers').map(identityOf));
  draft.removeWhere(
    'waivers',
    (waiver) => inBase.has(identityOf(waiver)) && !inTheirs.has(identityOf(waiver)),
  );
  for (const { waiver, moved } of incoming) {
    if (moved && !inBase.has(identityOf(moved)) && !own.has(identityOf(moved))) draft.add('waivers', moved);
    else if (!moved && !earlier.some((old) => identityOf(old.waiver) === identityOf(waiver)))
      draft.warnings.push(
        problem('waiverDropped', { reason: waiver.reason }, { place: theirs.head(waiver.table).name }),
      );
  }
}
