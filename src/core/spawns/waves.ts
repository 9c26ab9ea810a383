// Finds a stage's waves, and the rows of spawns that belong to each.
import { parseNumber } from '../tables/numbers';
import { keyOf } from '../tables/table';
import type { InputRows } from './input-rows';
import { meansNone, splitItems } from './lists';
import { remember } from './remember';

/** These may differ between the rows of one wave, and every row's count. */
const LISTED_PER_ROW = ['key', 'number', 'name', 'elites', 'bosses', 'groupIds'];

/** The number that a wave is, or the only one in its name, as in `Wave 10`. */
const numberIn = (name: string) => parseNumber(name) ?? parseNumber(/^\D*(\d+)\D*$/.exec(name)?.[1] ?? '');

/** The rows of each wave, in the order of play: by their numbers if each has its own, or else as in the table. */
export function rowsByWave(waves: InputRows<'waves'>, indexes: number[]): number[][] {
  if (!waves.isBound('number')) return indexes.map((index) => [index]);
  const found = [...waves.byLink('number', indexes)];
  const numbers = new Map(found.map(([name]) => [name, numberIn(name)]));
  // In `Forest 1, Forest 2, Cave 1`, the numbers do not give the order.
  const different = new Set(numbers.values());
  const isOrdered = different.size === found.length || found.every(([name]) => parseNumber(name) !== null);
  if (isOrdered && !different.has(null)) found.sort(([a], [b]) => numbers.get(a)! - numbers.get(b)!);
  return found.map(([, rows]) => rows);
}

/** The rows of each wave that a stage lists, by its number or else by its key. A stage may list a wave twice. */
export function listedWaves(
  waves: InputRows<'waves'>,
  stages: InputRows<'stage'>,
  stage: number,
): number[][] {
  const byId = waves.isBound('number')
    ? waves.byLink('number')
    : Map.groupBy(waves.passing, (index) => keyOf(waves.sheet.head, waves.row(index)).join());
  return splitItems(stages.link(stage, 'waveIds')).flatMap((name) => {
    if (!byId.has(name) && !meansNone(name))
      stages.complain(stage, 'waveIds', 'unknownRow', { table: waves.sheet.head.name, name });
    return byId.has(name) ? [byId.get(name)!] : [];
  });
}

/** A wave's values, from whichever of its rows gives each. Rows that give different ones are reported. */
export function valuesOfWave(waves: InputRows<'waves'>, [first, ...others]: number[]) {
  const values: Record<string, unknown> = { ...waves.read(first!) };
  for (const index of others)
    for (const [field, value] of Object.entries(waves.read(index))) {
      if (LISTED_PER_ROW.includes(field) || waves.link(index, field) === '') continue;
      if (values[field] === '') values[field] = value;
      else if (values[field] !== value)
        waves.complain(index, field, 'waveRowsDiffer', { wave: waves.link(first!, 'number') });
    }
  return values as ReturnType<typeof waves.read>;
}

/**
 * Returns a function that gives the rows of spawns for a wave's rows. They are the same rows, their children, or those
 * that name the wave. `inStage` are the rows of spawns that the stage may use.
 */
export function spawnsOfWaves(waves: InputRows<'waves'>, triggers: InputRows<'triggers'>, inStage: number[]) {
  if (triggers.sheet === waves.sheet) {
    const allowed = remember(inStage, 'set', () => new Set(inStage));
    return (rows: number[]) => rows.filter((index) => allowed.has(index));
  }
  if (triggers.isUnder(waves))
    return (rows: number[]) => rows.flatMap((index) => triggers.under(waves, index));
  const byWave = triggers.byLink('wave', inStage);
  const idsOf = (index: number) =>
    waves.isBound('groupIds')
      ? splitItems(waves.link(index, 'groupIds'))
      : [
          waves.isBound('number')
            ? waves.link(index, 'number')
            : keyOf(waves.sheet.head, waves.row(index)).join(),
        ];
  // A wave picks its groups from a pool that other stages use too. But a spawn that names its wave must have one.
  const { rows: all } = waves.sheet;
  const known = remember(all, 'ids of waves', () => new Set(all.flatMap((_, index) => idsOf(index))));
  const strays = remember(inStage, 'strays', () => [...byWave].filter(([name]) => !known.has(name)));
  if (triggers.isBound('wave') && !waves.isBound('groupIds'))
    for (const [name, [index]] of strays)
      triggers.complain(index!, 'wave', 'unknownRow', { table: waves.sheet.head.name, name });
  return (rows: number[]) =>
    (waves.isBound('groupIds') ? rows : rows.slice(0, 1)).flatMap((index) =>
      idsOf(index).flatMap((name) => {
        if (!byWave.has(name) && waves.isBound('groupIds') && !meansNone(name))
          waves.complain(index, 'groupIds', 'unknownRow', { table: triggers.sheet.head.name, name });
        return byWave.get(name) ?? [];
      }),
    );
}
