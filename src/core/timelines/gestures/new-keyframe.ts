// Gives a new keyframe the values that its curve has at its time, so that adding it changes nothing.
import { SAME_TIME } from '../../../sdk';
import { unlessRefused } from '../../base/problems';
import { itemsOfKind, type ItemOf } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
import { changesByCell } from './cells';
import type { FieldChange } from './edits';
import { changeOf, fitFigure, hasCell, isBound, valuesOf, wholeStep } from './fields';
import { appendItem, withAmount } from './list-text';
import type { NewItem } from './place';
import { Rereader } from './reread';
import { apportion, factorsOf, weightsOf } from './values';

type Key = ItemOf<'keyframe'>;

/** A value between two keyframes is kept to this share of its size. */
const CLOSE = 0.0001;

const between = (from: number, to: number, progress: number) => from + (to - from) * progress;

function paceBetween(timeline: Timeline, before: Key, after: Key, progress: number): FieldChange[] {
  const cell = { ...before, field: isBound(timeline, 'rates', 'rate') ? 'rate' : 'interval' };
  const batchOf = ({ values }: Key) => (Number(values.batch) || 1) ** (cell.field === 'rate' ? 1 : -1);
  const paceOf = (key: Key) => Number(key.values[cell.field]) * batchOf(key);
  const value = between(paceOf(before), paceOf(after), progress) / batchOf(before);
  return changeOf(cell, fitFigure(timeline, cell, value, value * CLOSE), before.values[cell.field]);
}

function factorsBetween(timeline: Timeline, before: Key, after: Key, progress: number): FieldChange[] {
  const later = factorsOf(timeline, after);
  return factorsOf(timeline, before).flatMap((cell, at) => {
    const value = between(cell.value, (later[at] ?? later[0]!).value, progress);
    return changeOf(cell, fitFigure(timeline, cell, value, Math.max(1, value) * CLOSE), cell.value);
  });
}

/** The weight of each enemy that either keyframe has, with the total that the earlier one has. */
function mixBetween(timeline: Timeline, before: Key, after: Key, progress: number): [string, number][] {
  const reread = new Rereader(timeline);
  const [from = [], to = []] = [before, after].map((key) => reread.weightedOf(key));
  const totalOf = (mix: typeof from) => mix.reduce((sum, { weight }) => sum + weight, 0);
  const shareIn = (mix: typeof from, name: string) =>
    totalOf(mix.filter((any) => any.name === name)) / totalOf(mix);
  const names = [...new Set([...from, ...to].map(({ name }) => name))];
  const shares = names.map((name) => between(shareIn(from, name), shareIn(to, name), progress));
  if (names.every((name, at) => Math.abs(shares[at]! - shareIn(from, name)) < 1e-9)) return [];
  const step = wholeStep(timeline, 'mix', 'weight') ?? wholeStep(timeline, before.part, 'weights.0');
  const total = totalOf(from);
  const weights = apportion(
    shares,
    step ? Math.max(total, 100) : total,
    step ?? 10 ** Math.round(Math.log10(total * CLOSE)),
  );
  return names.map((name, at) => [name, weights[at]!]);
}

/** Undefined if there is a keyframe at that time already. */
export function newKeyframe(
  timeline: Timeline,
  part: Key['part'],
  time: number,
  enemy?: string,
): NewItem | undefined {
  const all = itemsOfKind(timeline, 'keyframe').filter((key) => key.part === part);
  const isOwnStream = all[0]?.values.streams === 'perEnemy';
  const name = enemy ?? all[0]?.values.enemyType;
  const keys = isOwnStream ? all.filter(({ values }) => values.enemyType === name) : all;
  if (keys.some((key) => Math.abs(key.time - time) < SAME_TIME)) return undefined;
  const [before, after] = [keys.findLast((key) => key.time < time), keys.find((key) => key.time > time)];
  const named: NewItem['values'] =
    hasCell(timeline, part, 'enemyType') && (isOwnStream || !all[0]) ? { enemyType: String(name ?? '') } : {};
  const model = before ?? after ?? all[0];
  const first = Object.fromEntries(
    ['rate', 'interval', 'factors'].flatMap((field) => (hasCell(timeline, part, field) ? [[field, 1]] : [])),
  );
  const copy = { part, time, from: model?.row, values: model ? named : { ...first, ...named } };
  if (!before || !after || before.values.between !== 'linear') return copy;

  const progress = (time - before.time) / (after.time - before.time);
  const isShared = (other: Key['part']) => timeline.tables[other]?.table === timeline.tables[part]!.table;
  const as = (other: Key['part'], key: Key): Key => ({
    ...key,
    part: other,
    values: valuesOf(timeline, { part: other, row: key.row }),
  });
  const set = [
    ...(isShared('rates') ? paceBetween(timeline, as('rates', before), as('rates', after), progress) : []),
    ...(isShared('hpKeys')
      ? factorsBetween(timeline, as('hpKeys', before), as('hpKeys', after), progress)
      : []),
  ];
  const mixed = timeline.tables.mixKeys ? 'mixKeys' : 'rates';
  const owner = as(mixed, before);
  const mix = isShared(mixed) ? mixBetween(timeline, owner, as(mixed, after), progress) : [];
  const isInRows = timeline.tables.mix?.under === mixed && mix.length > 0;
  const cells = unlessRefused(() => weightsOf(timeline, owner)) ?? [];
  if (!timeline.mixRows[rowIdOf(owner)] && mix.length > 0) {
    const listOf = (field: string, items: string[]): FieldChange => {
      const { separator } = timeline.tables[mixed]!.columns[field] ?? {};
      const others = [before, after].map((key) => String(as(mixed, key).values[field]));
      return {
        part: mixed,
        row: before.row,
        field,
        value: items.reduce((text, item) => appendItem(text, item, others, separator), ''),
      };
    };
    if (cells.length === mix.length && cells[0]!.field !== 'firstShare')
      set.push(...cells.flatMap((cell, at) => changeOf(cell, mix[at]![1], cell.weight)));
    else if (hasCell(timeline, mixed, 'weights') && hasCell(timeline, mixed, 'enemyType'))
      set.push(
        listOf(
          'enemyType',
          mix.map(([any]) => any),
        ),
        listOf(
          'weights',
          mix.map(([, weight]) => String(weight)),
        ),
      );
    else if (cells[0]?.field.startsWith('enemyType.'))
      set.push(
        listOf(
          'enemyType',
          mix.map(([any, weight]) => withAmount(any, weight)),
        ),
      );
  }
  // One table may hold all three kinds of keyframes, so a field of another kind is named with its input.
  const values = Object.fromEntries(
    changesByCell(timeline, set).map((change) => [
      change.part === part ? change.field : `${change.part}:${change.field}`,
      change.value,
    ]),
  );
  if (!isInRows) return { ...copy, values: { ...named, ...values } };
  const like = timeline.mixRows[rowIdOf(owner)]![0];
  const within = mix.map(([enemyType, weight]): NewItem => ({
    part: 'mix',
    time,
    like,
    values: { enemyType, weight },
  }));
  return { part, time, like: before.row, values, within };
}
