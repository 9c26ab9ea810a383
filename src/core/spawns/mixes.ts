// Reads who comes: one enemy, a list in a cell, the stage's roster by position, or the rows of a weighted mix.
import type { HpFactors, MixEntry, TimelineRow } from '../../sdk';
import { parseNumber } from '../tables/numbers';
import type { Enemies } from './enemies';
import type { AnyRows, InputRows } from './input-rows';
import { isBlankMark, splitAmount, splitItems } from './lists';

/** An enemy's name, and the cell that it stands in. */
export interface Named {
  name: string;
  from: AnyRows;
  index: number;
  field: string;
  /** The number beside it, as in `bat:5`. */
  amount?: string;
  /** Its position in the cell's list. */
  position: number;
}

export type Weighted = Named & { weight: number };

/** An enemy that nothing names, in a table that only says how many come. */
const UNNAMED = {
  name: '',
  enemy: { key: '', id: '', hp: '', speed: '', exp: '', gold: '' },
  share: 1,
} as const;

export type EnemyFinder = Pick<Enemies, 'has' | 'isNone' | 'named' | 'unnamed'>;

export class Mixes {
  readonly #enemies: EnemyFinder;
  readonly #table?: InputRows<'mix'>;
  #byId?: Map<string, number[]>;
  roster: Named[] = [];

  constructor(enemies: EnemyFinder, table: InputRows<'mix'> | undefined) {
    [this.#enemies, this.#table] = [enemies, table];
  }

  /** The names in a cell, with those that stand for no enemy. An enemy's own name may hold a comma. */
  listed(from: AnyRows, index: number, field: string): Named[] {
    const text = String((from.read(index) as Record<string, unknown>)[field] ?? '');
    return (this.#enemies.has(text) ? [text] : splitItems(text)).map((item, position) => ({
      ...(this.#enemies.has(item) ? { name: item } : splitAmount(item)),
      from,
      index,
      field,
      position,
    }));
  }

  isEnemy = ({ name }: Named): boolean => !this.#enemies.isNone(name);

  /** The numbers in a cell. If it lists `count` enemies, it must have as many. */
  numbers(from: AnyRows, index: number, field: string, count?: number): number[] {
    const text = String((from.read(index) as Record<string, unknown>)[field] ?? '');
    const source = from.resolved.sources.get(field);
    const hasComma = source && 'column' in source && source.column.decimalComma;
    const items = hasComma && parseNumber(text, true) !== null ? [text] : splitItems(text);
    if (count !== undefined && items.length !== count)
      from.complain(index, field, 'listsDiffer', { enemies: count, numbers: items.length });
    return items.map((item) => {
      const value = isBlankMark(item) && field !== 'factors' ? 0 : parseNumber(item, item.includes(','));
      if (value === null) from.complain(index, field, 'notANumber', { text: item });
      return value ?? 0;
    });
  }

  /** What a keyframe multiplies HP by. A list of factors goes by the stage's roster. */
  factors(keys: InputRows<'hpKeys'>, index: number): HpFactors {
    const { roster } = this;
    const isList = this.numbers(keys, index, 'factors').length !== 1;
    const added = keys.read(index).factorMeans === 'bonus' ? 1 : 0;
    const factors = this.numbers(keys, index, 'factors', isList ? roster.length : undefined);
    if (!isList) return factors[0]! + added;
    const keyOf = (at: number) => this.resolve([{ ...roster[at]!, weight: 1 }])[0]!.enemy.key;
    return Object.fromEntries(
      factors.slice(0, roster.length).map((factor, at) => [keyOf(at), factor + added]),
    );
  }

  #fromTable(from: AnyRows, index: number): Weighted[] {
    const table = this.#table!;
    const id = from.link(index, 'mixId');
    const rows = table.isUnder(from)
      ? table.under(from, index)
      : (this.#byId ??= table.byLink('mixId')).get(id);
    if (!rows && id !== '')
      from.complain(index, 'mixId', 'unknownRow', { table: table.sheet.head.name, name: id });
    return (rows ?? []).flatMap((at) =>
      this.listed(table, at, 'enemyType').map((named) => ({ ...named, weight: table.read(at).weight ?? 0 })),
    );
  }

  /** Who a row of spawns, rates or mix keyframes brings. It is undefined if nothing in the binding says. */
  weighted(from: AnyRows, index: number): Weighted[] | undefined {
    if (this.#table && (this.#table.isUnder(from) || from.isBound('mixId')))
      return this.#fromTable(from, index);
    if (!from.isBound('enemyType') && !from.isBound('weights')) return undefined;
    const { weights: text = '', firstShare = '' } = from.read(index) as Partial<TimelineRow<'triggers'>>;
    const names = from.isBound('enemyType') ? this.listed(from, index, 'enemyType') : this.roster;
    const weights = text === '' ? undefined : this.numbers(from, index, 'weights', names.length);
    const real = names.filter(this.isEnemy);
    return real.map((named, at) => {
      const own = weights ? (weights[names.indexOf(named)] ?? 0) : parseNumber(named.amount ?? '');
      const drawn = firstShare === '' ? 1 : (1 - firstShare) / real.length + (at === 0 ? firstShare : 0);
      return { ...named, weight: own ?? drawn };
    });
  }

  /** The enemies of a mix as they spawn at the place that `Enemies` was last moved to. */
  resolve(weighted: readonly Weighted[] | undefined): MixEntry[] {
    if (!weighted) return [{ ...UNNAMED, enemy: this.#enemies.unnamed() ?? UNNAMED.enemy }];
    const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
    const [first] = weighted;
    if (first && (total <= 0 || weighted.some(({ weight }) => weight < 0)))
      first.from.complain(first.index, first.field, 'noWeights');
    return weighted
      .filter(({ weight }) => weight > 0)
      .map(({ name, from, index, field, weight }) => ({
        name,
        enemy: this.#enemies.named(name, from, index, field),
        share: weight / total,
      }));
  }
}
