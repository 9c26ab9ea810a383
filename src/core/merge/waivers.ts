// Waivers hold ids, which differ between the sides, so each is first found again in the merged project.
import { problem } from '../base/problems';
import { matchSettings, matchTables } from '../diff/match';
import { matchColumns } from '../diff/match-columns';
import { sharedKey } from '../diff/match-rows';
import type { Pairing } from '../diff/pairing';
import { traceRows } from '../diff/trace-rows';
import type { Draft } from '../project/draft';
import type { Waiver } from '../project/rule';
import type { Snapshot } from '../project/snapshot';

const idsOf = <T extends { id: number }>({ pairs }: Pairing<T>) =>
  new Map(pairs.map(([old, now]) => [old.id, now.id]));

const subjectOf = ({ rule, table, row, column, text, reason }: Waiver) =>
  JSON.stringify([rule, table, row, column, text, reason]);

interface Relocated {
  waiver: Waiver;
  /** The same under the result's ids, unless what it is about is gone. */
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
    const [columns, rows] = [idsOf(pairing), idsOf(traceRows(old.rows, now.rows, shared, 'related').pairing)];
    return waivers.map(({ id, ...waiver }) => {
      const rule = typeof waiver.rule === 'string' ? waiver.rule : rules.get(waiver.rule);
      const [row, column] = [rows.get(waiver.row ?? -1), columns.get(waiver.column ?? -1)];
      const isGone =
        rule === undefined || typeof row !== typeof waiver.row || typeof column !== typeof waiver.column;
      return { waiver, moved: isGone ? undefined : { ...waiver, rule, table, row, column } };
    });
  });
}

/** Mine keep their ids. Those whose row, column or rule has gone are left to `settle`. */
export function mergeWaivers(draft: Draft, base: Snapshot, theirs: Snapshot): void {
  const [earlier, incoming] = [relocate(base, draft.snapshot), relocate(theirs, draft.snapshot)];
  // A waiver of an earlier release is still the same one after a side has added its offending values.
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
