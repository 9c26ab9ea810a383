// Finds the enemy that a spawn names, and works out its figures for that spawn.
import type { SpawnedEnemy } from '../../sdk';
import { nearest } from '../base/problems';
import { keyOf } from '../tables/table';
import type { AnyRows, InputRows } from './input-rows';
import { meansNone } from './lists';
import { nameFinder } from './names';
import { remember } from './remember';

/** Where an enemy spawns. A formula for its figures may name the rows and the numbers. */
export interface SpawnPlace {
  wave?: number;
  group?: number;
  stage?: number;
  waveNumber?: number;
  waveStart?: number;
}

/** The name by which spawns refer to a row of enemies. */
export const enemyNameAt = (rows: AnyRows, index: number): string =>
  rows.isBound('id') ? rows.link(index, 'id') : keyOf(rows.sheet.head, rows.row(index)).join();

export class Enemies {
  readonly #rows?: InputRows<'enemies'>;
  readonly #indexesOf: (name: string) => number[];
  /** The names that have been reported as unknown or repeated. Once is enough for each. */
  readonly #reported = new Set<string>();
  readonly #hasFormulas: boolean;
  /** The current row of spawns, where each of those gives its own enemy's figures. */
  #own?: number;

  constructor(rows: InputRows<'enemies'> | undefined) {
    this.#rows = rows;
    const nameOf = (index: number) => enemyNameAt(rows!, index);
    const all = rows?.passing ?? [];
    this.#indexesOf = remember(all, 'by name', () => nameFinder(all, nameOf));
    this.#hasFormulas = [...(rows?.resolved.sources.values() ?? [])].some((source) => 'formula' in source);
  }

  has(name: string): boolean {
    return this.#indexesOf(name).length > 0;
  }

  /** Whether a name stands for no enemy, as `0` or `-1` does in a table that has no such row. */
  isNone(name: string): boolean {
    return !this.has(name) && meansNone(name) && (this.#rows !== undefined || name !== '0');
  }

  moveTo(place: SpawnPlace): void {
    const scope = this.#rows?.resolved.spawnScope;
    if (!scope) return;
    this.#own = scope.related.get('group')?.sheet === this.#rows!.sheet ? place.group : undefined;
    for (const [name, cursor] of scope.related) {
      const index = place[name as keyof SpawnPlace];
      cursor.row = index === undefined ? { id: 0, cells: [] } : cursor.sheet.rows[index]!;
    }
    scope.numbers.waveNumber = place.waveNumber ?? 1;
    scope.numbers.waveStart = place.waveStart ?? 0;
  }

  /** The enemy that a field of a row names. With no table of enemies, or no such row, it has only its name. */
  named(name: string, from: AnyRows, index: number, field: string): SpawnedEnemy {
    const [rows, [found, twin]] = [this.#rows, this.#own === undefined ? this.#indexesOf(name) : [this.#own]];
    const table = rows?.sheet.head.name;
    const isFirst = !this.#reported.has(name);
    if (found === undefined || twin !== undefined) this.#reported.add(name);
    if (isFirst && rows && found === undefined)
      from.complain(
        index,
        field,
        'unknownRow',
        { table, name },
        {
          suggestion: nearest(
            name,
            rows.passing.map((at) => enemyNameAt(rows, at)),
          ),
        },
      );
    if (isFirst && twin !== undefined)
      from.complain(index, field, 'repeatedKey', {
        table,
        name,
        first: `#${found! + 1}`,
        second: `#${twin + 1}`,
      });
    if (!rows || found === undefined) return { key: name, id: name, hp: '', speed: '', exp: '', gold: '' };
    return this.#read(found);
  }

  /** The enemy of a row of spawns that names none, if the row gives its figures. */
  unnamed(): SpawnedEnemy | undefined {
    return this.#own === undefined ? undefined : this.#read(this.#own);
  }

  #read(found: number): SpawnedEnemy {
    const rows = this.#rows!;
    const enemy = this.#hasFormulas && rows.values.has(found) ? rows.readAgain(found) : rows.read(found);
    // A bad cell has been reported. Its figure counts as nothing, so that the rest can still be drawn.
    return {
      ...enemy,
      hp: enemy.hp ?? '',
      speed: enemy.speed ?? '',
      exp: enemy.exp ?? '',
      gold: enemy.gold ?? '',
    };
  }
}
