// Changes how many enemies come, and the values of keyframes.
import { COUNT_PREFIX, givenOr, timeOfRow } from '../../../sdk';
import { refuse } from '../../base/problems';
import { splitItems } from '../../spawns/lists';
import { roundTo, tidy } from '../../tables/numbers';
import type { ItemOf, TimelineItem } from '../view/items';
import type { Part, Timeline } from '../view/timeline';
import { mergeEdits, type FieldChange, type TimelineEdit } from './edits';
import {
  changeOf,
  fitFigure,
  hasCell,
  isBound,
  needCell,
  textIn,
  wholeStep,
  type FieldRef,
  type RowRef,
} from './fields';
import { Rereader } from './reread';

/** A dragged figure is kept to this share of its size, which is about three digits. */
const CLOSE = 0.002;

/** The cell that ↑ and ↓ change, and its number. */
export function countCell(timeline: Timeline, { group: { planned, countBy } }: ItemOf<'group'>) {
  const { values, countField, slot, part } = planned;
  if (countBy === 'repeats')
    return { ...needCell(timeline, planned, 'repeats'), value: Number(values.repeats) };
  const isOfBatch = countBy === 'time' || (countBy === 'once' && !hasCell(timeline, part, 'density'));
  if (isOfBatch) return { ...needCell(timeline, planned, 'batch'), value: givenOr(values.batch, 1) };
  // A list that says `ogre` and not `ogre:1` is not given a count, because the game may not read one.
  if (part !== 'triggers' && slot && countField === 'density' && !hasCell(timeline, part, 'density'))
    refuse('listedOnce');
  return { ...needCell(timeline, planned, countField), value: givenOr(values.density, 0) };
}

export function changeCounts(timeline: Timeline, items: readonly TimelineItem[], by: number): TimelineEdit {
  const groups = items.filter((item) => item.kind === 'group');
  const others = groups.filter(({ part }) => part === 'triggers');
  const set = (others.length > 0 ? others : groups).flatMap((item) => {
    const cell = countCell(timeline, item);
    // With none, a group in a column of its own would be gone, and could not be raised again.
    const least = cell.field === 'batch' || cell.field.startsWith(COUNT_PREFIX) ? 1 : 0;
    return changeOf(cell, Math.max(least, tidy(cell.value + by)), cell.value);
  });
  return mergeEdits({}, { set });
}

type Weight = FieldRef & { name: string; weight: number };

/** The cell of each enemy's weight in a row's mix. */
export function weightsOf(timeline: Timeline, owner: RowRef): Weight[] {
  const reread = new Rereader(timeline);
  const weighted = reread.weightedOf(owner) ?? [];
  if (weighted.length < 2) refuse('mixOfOne');
  return weighted.map(({ name, weight, from, index, position, amount }) => {
    const part = from.resolved.name as Part;
    const cell =
      part === 'mix'
        ? needCell(timeline, { part, row: index }, 'weight')
        : isBound(timeline, owner.part, 'weights') ||
            (amount === undefined && !isBound(timeline, owner.part, 'firstShare'))
          ? needCell(timeline, owner, `weights.${position}`)
          : needCell(timeline, owner, amount === undefined ? 'firstShare' : `enemyType.${position}`);
    return { ...cell, name, weight };
  });
}

/** Shares out a total in whole steps, as closely in proportion as it can. */
export function apportion(weights: number[], total: number, step: number): number[] {
  const sum = weights.reduce((a, b) => a + b, 0);
  const steps = Math.round(total / step);
  const exact = weights.map((weight) => steps * (sum > 0 ? weight / sum : 1 / weights.length));
  const whole = exact.map((any) => Math.floor(any + 1e-9));
  const neediest = [...exact.keys()].sort((a, b) => exact[b]! - whole[b]! - (exact[a]! - whole[a]!));
  for (const at of neediest.slice(0, steps - whole.reduce((a, b) => a + b, 0))) whole[at]!++;
  return whole.map((count) => tidy(count * step));
}

/** Where one enemy had a keyframe to itself, the room that it gives up goes to those of the nearest keyframe. */
function sharesNearby(timeline: Timeline, { part, time }: TimelineItem, others: Weight[]): number[] {
  const keys = part === 'mixKeys' || part === 'rates' ? timeline.plan[part] : [];
  const distanceOf = ({ values }: (typeof keys)[number]) =>
    Math.abs((timeOfRow(values, timeline.plan) ?? 0) - time);
  const shares = [...keys]
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .map(({ mix }) => others.map(({ name }) => mix.find((entry) => entry.name === name)?.share ?? 0));
  return shares.find((any) => any.some(Boolean)) ?? others.map(() => 1);
}

function setShare(
  timeline: Timeline,
  item: TimelineItem,
  wanted: number,
  name: string | undefined,
): FieldChange[] {
  const weights = weightsOf(timeline, item);
  const own =
    weights.find((any) => any.name === name) ??
    (name === undefined ? weights[0]! : refuse('notInMix', { name }));
  const [share, others] = [Math.max(0, Math.min(1, wanted)), weights.filter((any) => any !== own)];
  const total = weights.reduce((sum, { weight }) => sum + weight, 0);
  if (Math.abs(share - own.weight / total) < 1e-9) return [];
  if (own.field === 'firstShare') {
    const { length } = weights;
    const chance = own === weights[0] ? (share * length - 1) / (length - 1) : 1 - share * length;
    return changeOf(own, roundTo(Math.max(0, chance), 0.01), item.values.firstShare);
  }
  const rest = total - own.weight;
  const whole = [1, 100, 1000, 10_000].find((any) => Math.abs(total / any - 1) < 1e-4);
  const isWhole = weights.every(({ weight }) => Number.isInteger(weight)) && whole !== 1;
  const declared = wholeStep(timeline, own.part, own.field);
  if (whole === undefined && share < 1 && rest > 0) {
    const weight = (share * rest) / (1 - share);
    return changeOf(
      own,
      isWhole ? Math.round(weight) : fitFigure(timeline, own, weight, weight * 0.01),
      own.weight,
    );
  }
  // The game may use chances as they are given, so their total stays.
  const [sum, step] = [whole ?? total, declared ?? (isWhole ? 1 : (whole ?? 1) / 100)];
  const weight = roundTo(share * sum, step);
  if (weight === own.weight) return [];
  const shared = apportion(
    rest > 0 ? others.map((any) => any.weight) : sharesNearby(timeline, item, others),
    sum - weight,
    step,
  );
  return [
    ...changeOf(own, weight, own.weight),
    ...others.flatMap((any, at) => changeOf(any, shared[at]!, any.weight)),
  ];
}

/** The cell of a keyframe's pace, and its value for so many enemies a second. */
export function rateCell(timeline: Timeline, item: TimelineItem, perSecond: number) {
  const batch = Number(item.values.batch) || 1;
  const field = isBound(timeline, 'rates', 'rate') ? 'rate' : 'interval';
  const value = field === 'rate' ? perSecond / batch : perSecond > 0 ? batch / perSecond : 0;
  return { ...needCell(timeline, item, field), value };
}

/** The cell of each HP factor of a keyframe. One that is for all enemies has no name. */
export function factorsOf(timeline: Timeline, item: TimelineItem) {
  const reread = new Rereader(timeline);
  const numbers = reread.mixes.numbers(reread.rowsOf('hpKeys'), item.row, 'factors');
  const { roster } = reread.mixes;
  const isList = numbers.length > 1 && splitItems(textIn(timeline, item, 'factors')).length > 1;
  return numbers.map((value, at) => ({
    ...needCell(timeline, item, `factors.${at}`),
    value,
    name: isList ? roster[at]?.name : undefined,
  }));
}

function setFigure(timeline: Timeline, cell: FieldRef, value: number, old: unknown): FieldChange[] {
  if (changeOf(cell, value, old).length === 0) return [];
  return changeOf(cell, fitFigure(timeline, cell, value, Math.max(Math.abs(value) * CLOSE, 0.0005)), old);
}

function setFactor(
  timeline: Timeline,
  item: TimelineItem,
  factor: number,
  name: string | undefined,
): FieldChange[] {
  const added = item.values.factorMeans === 'bonus' ? 1 : 0;
  const all = factorsOf(timeline, item);
  const cells = all.filter((any) => name === undefined || any.name === undefined || any.name === name);
  if (cells.length === 0) refuse('notInMix', { name });
  const mean = cells.reduce((sum, { value }) => sum + value + added, 0) / cells.length;
  return cells.flatMap((cell) =>
    setFigure(
      timeline,
      cell,
      (mean > 0 ? ((cell.value + added) * factor) / mean : factor) - added,
      cell.value,
    ),
  );
}

/**
 * Sets what a keyframe shows: enemies a second, an enemy's share of the mix from 0 to 1, or what HP is multiplied by.
 * With no enemy named, a list of HP factors is scaled so that its mean is the value.
 */
export function setKeyValue(
  timeline: Timeline,
  item: TimelineItem,
  value: number,
  enemyName?: string,
): TimelineEdit {
  const figure = Math.max(0, value);
  if (item.part === 'hpKeys') return { set: setFactor(timeline, item, figure, enemyName) };
  if (item.kind === 'phase')
    return {
      set: setFigure(timeline, { ...item, field: 'diffMult' }, Math.max(0.05, value), item.values.diffMult),
    };
  const isRate = item.part === 'rates' && (enemyName === undefined || item.values.streams === 'perEnemy');
  if (!isRate) return { set: setShare(timeline, item, value, enemyName) };
  const cell = rateCell(timeline, item, figure);
  return { set: setFigure(timeline, cell, cell.value, item.values[cell.field]) };
}
