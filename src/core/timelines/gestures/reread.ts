// Makes a changed row's groups and mix again, by the reader that the backend uses, from the values that it sent.
import type { HpFactors, MixEntry, PlannedGroup, PlannedWave } from '../../../sdk';
import { groupsOfRow, listedOnce, type DraftGroup } from '../../spawns/groups';
import type { AnyRows, InputRows } from '../../spawns/input-rows';
import { meansNone } from '../../spawns/lists';
import { Mixes, type EnemyFinder } from '../../spawns/mixes';
import { nameFinder } from '../../spawns/names';
import { rowIdOf, type Part, type Timeline } from '../view/timeline';
import { isBound, valuesOf, type RowRef } from './fields';

export class Rereader {
  readonly mixes: Mixes;
  readonly #timeline: Timeline;
  readonly #changesTo: (row: RowRef) => object | undefined;
  readonly #rows = new Map<Part, AnyRows>();
  /** The enemies that the row had. Their figures are those for its wave, where a formula scales them. */
  #known: readonly MixEntry[] = [];

  constructor(timeline: Timeline, changesTo: (row: RowRef) => object | undefined = () => undefined) {
    [this.#timeline, this.#changesTo] = [timeline, changesTo];
    const { enemies, tables, values } = timeline;
    const named = nameFinder(
      enemies.filter(({ figures }) => figures),
      ({ name }) => name,
    );
    const find = (name: string) => named(name)[0]?.figures;
    const finder: EnemyFinder = {
      has: (name) => find(name) !== undefined,
      isNone: (name) => !find(name) && meansNone(name) && (tables.enemies !== undefined || name !== '0'),
      unnamed: () => this.#known.find(({ name }) => name === '')?.enemy,
      named: (name) =>
        this.#known.find((entry) => entry.name === name)?.enemy ??
        find(name) ?? { key: name, id: name, hp: '', speed: '', exp: '', gold: '' },
    };
    this.mixes = new Mixes(finder, tables.mix && (this.rowsOf('mix') as InputRows<'mix'>));
    const stage = tables.stage && Object.keys(values).find((id) => id.startsWith('stage '));
    if (stage)
      this.mixes.roster = this.mixes.listed(this.rowsOf('stage'), Number(stage.split(' ')[1]), 'roster');
  }

  valuesOf(row: RowRef) {
    return { ...valuesOf(this.#timeline, row), ...this.#changesTo(row) };
  }

  /** As much of an input's rows as the reader of groups and mixes asks for. A row's id stands for its index. */
  rowsOf(part: Part): AnyRows {
    const timeline = this.#timeline;
    if (this.#rows.has(part)) return this.#rows.get(part)!;
    const { columns = {}, fixed = {} } = timeline.tables[part] ?? {};
    const sources = new Map(Object.entries(columns).map(([field, column]) => [field, { column }]));
    const rows = {
      resolved: { name: part, bound: { fields: { ...fixed, ...columns } }, sources },
      row: (id: number) => ({ id }),
      read: (row: number) => this.valuesOf({ part, row }),
      link: () => '',
      isBound: (field: string) => isBound(timeline, part, field),
      isUnder: ({ resolved }: AnyRows) =>
        timeline.tables.mix?.under === resolved.name || isBound(timeline, resolved.name as Part, 'mixId'),
      under: ({ resolved }: AnyRows, row: number) =>
        timeline.mixRows[rowIdOf({ part: resolved.name as Part, row })] ?? [],
      complain() {},
    } as unknown as AnyRows;
    this.#rows.set(part, rows);
    return rows;
  }

  /** Who a row brings, with the cell that names each. Those of no weight are among them. */
  weightedOf({ part, row }: RowRef) {
    return this.mixes.weighted(this.rowsOf(part), row);
  }

  mixOf(row: RowRef, old: readonly MixEntry[]): MixEntry[] {
    this.#known = old;
    return this.mixes.resolve(this.weightedOf(row));
  }

  factorsOf(row: number): HpFactors {
    this.#known = [];
    return this.mixes.factors(this.rowsOf('hpKeys') as InputRows<'hpKeys'>, row);
  }

  #resolve(drafts: DraftGroup[], old: readonly PlannedGroup[]): PlannedGroup[] {
    this.#known = old.flatMap(({ mix }) => mix);
    return drafts.map(({ index, weighted, ...group }) => ({ ...group, mix: this.mixes.resolve(weighted) }));
  }

  groupsOf({ part, row }: RowRef, old: readonly PlannedGroup[]): PlannedGroup[] {
    const rows = this.rowsOf(part);
    const drafts =
      part === 'triggers'
        ? groupsOfRow(this.mixes, rows as InputRows<'triggers'>, row)
        : part === 'bosses'
          ? listedOnce(this.mixes, [rows, row, 'enemyType'], 'boss', this.valuesOf({ part, row }))
          : listedOnce(this.mixes, [rows, row, 'finalBoss'], 'boss', { atShare: 1 });
    return this.#resolve(drafts, old);
  }

  /** A wave's elites and bosses. */
  listedIn({ rows }: PlannedWave, old: readonly PlannedGroup[]): PlannedGroup[] {
    const waves = this.rowsOf('waves');
    const drafts = [
      ...rows.flatMap((row) => listedOnce(this.mixes, [waves, row, 'elites'], 'elite')),
      ...rows.flatMap((row) => listedOnce(this.mixes, [waves, row, 'bosses'], 'boss')),
    ];
    return this.#resolve(drafts, old);
  }
}
