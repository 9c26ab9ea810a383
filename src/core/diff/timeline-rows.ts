// Says which row of an earlier timeline is which row of a later one. Ids alone do not: a file that is read again, or
// a revision in git, gives its rows new ones.
import type { Planned, PlannedGroup } from '../../sdk';
import type { Snapshot, TableHead } from '../project/snapshot';
import { rowIdOf, type Part, type Timeline } from '../timelines/view/timeline';
import type { TableChanges } from './changes';
import { compareHeads, tablesThatDiffer } from './heads';

/** The tables that differ between two snapshots. Each is compared only once something asks about it. */
export class ChangedTables {
  readonly pairs: [before: TableHead | undefined, after: TableHead | undefined][];
  readonly #snapshots: [Snapshot, Snapshot];
  readonly #changes = new Map<object, TableChanges>();
  readonly #ids = new Map<object, Map<number, number>>();

  constructor(snapshots: [Snapshot, Snapshot]) {
    this.#snapshots = snapshots;
    this.pairs = tablesThatDiffer(...snapshots);
  }

  /** It lists the unchanged rows too. */
  changesOf(pair: ChangedTables['pairs'][number]): TableChanges {
    if (!this.#changes.has(pair)) this.#changes.set(pair, compareHeads(this.#snapshots, ...pair, true));
    return this.#changes.get(pair)!;
  }

  /** The id that a row of an earlier table has later. One that is gone gets a negative id, which no other row has. */
  laterId(table: number, row: number): number {
    const pair = this.pairs.find(([old]) => old?.id === table);
    if (!pair) return row;
    if (!this.#ids.has(pair)) {
      const { rows } = this.changesOf(pair);
      const added = new Set(rows.flatMap(({ before, after }) => (before ? [] : after!.id)));
      // The matcher gives up on a row whose key and most cells changed, as in a drag to another time and lane.
      const ids = rows.flatMap(({ before, after }): [number, number][] =>
        before ? [[before.id, after?.id ?? (added.has(before.id) ? before.id : -before.id)]] : [],
      );
      this.#ids.set(pair, new Map(ids));
    }
    return this.#ids.get(pair)!.get(row) ?? -row;
  }
}

/** The earlier timeline, with the ids that its rows and items have in the later one. */
export function withLaterIds(before: Timeline, after: Timeline, changed: ChangedTables): Timeline {
  const idOf = (part: Part, row: number) => changed.laterId(before.tables[part]!.table, row);
  const follow = <Item extends Planned<unknown>>(part: Part, items: Item[]) =>
    items.map((item) => ({ ...item, row: idOf(part, item.row) }));
  const followGroup = (group: PlannedGroup): PlannedGroup => {
    const row = idOf(group.part, group.row);
    const slot = group.id
      .slice(rowIdOf(group).length)
      .replace(/(?<= in )\d+(?= \d+$)/, (wave) => String(idOf('waves', Number(wave))));
    return { ...group, row, id: rowIdOf({ part: group.part, row }) + slot };
  };
  // A wave of several rows is known by its first, which may have come or gone.
  const waveOfRow = new Map(after.plan.waves.flatMap(({ row, rows }) => rows.map((own) => [own, row])));
  const taken = new Set<number | undefined>([undefined]);
  const { plan } = before;
  const waves = plan.waves.map((wave) => {
    const rows = wave.rows.map((row) => idOf('waves', row));
    const row = rows.map((own) => waveOfRow.get(own)).find((own) => !taken.has(own)) ?? -wave.row;
    taken.add(row);
    return { ...wave, row, rows, groups: wave.groups.map(followGroup) };
  });
  const followKeys = <Value>(byRow: Record<string, Value>) =>
    Object.fromEntries(
      Object.entries(byRow).map(([id, own]) => {
        const [part, row] = id.split(' ') as [Part, string];
        return [rowIdOf({ part, row: idOf(part, Number(row)) }), own];
      }),
    );
  return {
    ...before,
    texts: followKeys(before.texts),
    values: followKeys(before.values),
    otherCells: followKeys(before.otherCells),
    mixRows: followKeys(before.mixRows),
    plan: {
      ...plan,
      waves,
      groups: plan.groups.map(followGroup),
      phases: follow('phases', plan.phases),
      rates: follow('rates', plan.rates),
      mixKeys: follow('mixKeys', plan.mixKeys),
      hpKeys: follow('hpKeys', plan.hpKeys),
    },
  };
}
