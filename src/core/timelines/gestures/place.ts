// Finds the place for new items: their times, their waves, and the rows that they go in front of.
import { COUNT_PREFIX, SAME_TIME, type Wave } from '../../../sdk';
import { refuse } from '../../base/problems';
import { fromUnit } from '../../binding/units';
import { waveNumberOf } from '../view/item-names';
import { itemsOf, scheduleFor } from '../view/items';
import type { Part, Timeline } from '../view/timeline';
import type { AddedRow, FieldValue, TimelineEdit } from './edits';
import { Changes, checkKeyFree, isWide } from './enemies';
import {
  columnFor,
  fitTime,
  hasCell,
  hasOwnTime,
  needCell,
  rowOfWave,
  timeFieldOf,
  wavesAreOneRow,
  type TimedPart,
} from './fields';
import { queueOf } from './levers';
import { withAmount } from './list-text';

export interface NewItem extends Omit<AddedRow, 'before' | 'wave' | 'into'> {
  time: number;
  /** The wave that it joins or follows, if not the one at its time. */
  wave?: Wave;
  /** The list of a wave that its `enemyType` joins, in place of a row of its own. */
  list?: 'elites' | 'bosses';
  /** A new wave's groups, or the rows of a mix. */
  within?: NewItem[];
}

export const waveAt = (timeline: Timeline, time: number): Wave | undefined => {
  const waves = scheduleFor(timeline).waves.toSorted((a, b) => a.start - b.start);
  return waves.findLast(({ start }) => start <= time + SAME_TIME) ?? waves[0];
};

class Placer {
  readonly add: AddedRow[] = [];
  readonly changes: Changes;
  readonly #timeline: Timeline;
  readonly #keys = new Set<string>();
  readonly #starts: Set<string>;

  constructor(timeline: Timeline) {
    [this.#timeline, this.changes] = [timeline, new Changes(timeline)];
    this.#starts = new Set(
      itemsOf(timeline).flatMap((item) => (item.kind === 'group' ? [] : this.#startOf(item, item.time))),
    );
  }

  /** Keyframes of different enemies' rates may share a time. */
  #startOf({ part, values }: { part: Part; values: Record<string, unknown> }, time: number): string {
    const isOwnStream = part === 'rates' && this.#timeline.plan.rates[0]?.values.streams === 'perEnemy';
    return `${part} ${time.toFixed(3)} ${isOwnStream ? String(values.enemyType) : ''}`;
  }

  /** A new phase, wave or keyframe whose start is taken gets the nearest free second. */
  #freeStart(item: NewItem, field: string): number {
    const [timeline, { part }] = [this.#timeline, item];
    const length = timeline.plan.lengthSec ?? Infinity;
    const step = Math.max(1, fromUnit(1, columnFor(timeline, part, field)?.unit));
    for (let away = 0; away <= length; away += step)
      for (const wanted of [item.time + away, item.time - away]) {
        const value = fitTime(timeline, part, field, wanted);
        const time = field === 'atShare' ? value * length : value;
        const isWithin = time >= 0 && (part === 'phases' ? time < length : time <= length);
        if (!isWithin || this.#starts.has(this.#startOf(item, time))) continue;
        this.#starts.add(this.#startOf(item, time));
        return value;
      }
    return refuse('noRoomInRun');
  }

  #push({ part, values, cells, from, like, within = [] }: NewItem, more: Partial<AddedRow>): void {
    const row = { part, cells, from, like, ...more, values: { ...values, ...more.values } };
    const into = this.add.push(row) - 1;
    for (const inner of within) this.#push(inner, { into });
  }

  /** A group's own time or delay. Its end, if that is a time too, comes as much later. */
  #timesOf({ part, time, values }: NewItem, origin: number): Record<string, FieldValue> {
    const timeline = this.#timeline;
    const field = timeFieldOf(timeline, part as TimedPart);
    const start = { [field]: fitTime(timeline, part, field, Math.max(0, time - origin)) };
    if (typeof values.endSec !== 'number') return start;
    const end = Math.max(0, time - origin) + values.endSec - Number(values.triggerSec ?? 0);
    return { ...start, endSec: fitTime(timeline, part, 'endSec', end) };
  }

  #placeWave(item: NewItem): void {
    const timeline = this.#timeline;
    const { waves } = scheduleFor(timeline);
    if (!hasOwnTime(timeline, 'waves')) {
      const isLater = ({ start, end, number }: Wave) =>
        item.wave ? number > item.wave.number : (start + end) / 2 > item.time;
      return this.#push(item, { before: waves.find(isLater)?.planned.row });
    }
    const { field } = needCell(timeline, { part: 'waves', row: 0 }, timeFieldOf(timeline, 'waves'));
    const before = waves.find(({ start }) => start > item.time)?.planned.row;
    this.#push(item, { before, values: { [field]: this.#freeStart(item, field) } });
  }

  /** Adds a group to a wave that is one row: in its enemy's column, or at the end of the row's list. */
  #joinRow({ values }: NewItem, wave: Wave): void {
    const [timeline, { changes }] = [this.#timeline, this];
    const row = { ...rowOfWave(wave), part: 'triggers' as const };
    if (isWide(timeline)) {
      for (const [field, count] of Object.entries(values))
        if (field.startsWith(COUNT_PREFIX) && Number(count) > 0)
          changes.put({ ...row, field }, Number(changes.textOf({ ...row, field })) + Number(count));
      return;
    }
    const hasCounts = hasCell(timeline, 'triggers', 'counts');
    const isList = hasCounts || columnFor(timeline, 'triggers', 'enemyType')?.separator;
    if (!isList || !values.enemyType) refuse('waveIsOneRow');
    const name = String(values.enemyType);
    // Naming an enemy of a mix twice would bring no more enemies, and only shift the shares.
    const isMixed = wave.groups.some(
      ({ planned, mix }) => !planned.slot && mix.some((entry) => entry.name === name),
    );
    if (isMixed) refuse('enemyInMix', { name, wave: waveNumberOf(wave) });
    changes.append(row, 'enemyType', name);
    // While the first enemy is certain, the new one would never come.
    if (changes.textOf({ ...row, field: 'firstShare' }) === '1')
      changes.put(needCell(timeline, row, 'firstShare'), 0);
    for (const field of ['counts', 'weights'])
      if (changes.textOf({ ...row, field }) || (field === 'counts' && hasCounts))
        changes.append(row, field, String(values[field] ?? 1));
  }

  #placeInWave(item: NewItem): void {
    const timeline = this.#timeline;
    const wave = item.wave ?? waveAt(timeline, item.time) ?? refuse('addWaveFirst');
    const name = String(item.values.enemyType ?? '');
    if (item.list) {
      const count = Number(item.values.density ?? 1);
      return this.changes.append(rowOfWave(wave), item.list, count > 1 ? withAmount(name, count) : name);
    }
    if (wavesAreOneRow(timeline)) return this.#joinRow(item, wave);
    checkKeyFree(timeline, wave, name, this.#keys);
    const queue = queueOf(wave);
    const before = queue.find(({ start }) => start >= item.time)?.planned.row;
    const hasDelay = hasCell(timeline, 'triggers', timeFieldOf(timeline, 'triggers'));
    const values = hasDelay ? this.#timesOf(item, queue.length > 0 ? item.time : wave.start) : {};
    this.#push(item, { wave: wave.planned.row, before, values });
  }

  place(item: NewItem): void {
    const [timeline, { part }] = [this.#timeline, item];
    if (!timeline.tables[part]) refuse('noTableForItem');
    if (item.list || (part === 'triggers' && timeline.tables.waves)) return this.#placeInWave(item);
    if (part === 'waves') return this.#placeWave(item);
    const { field } = needCell(timeline, { part, row: 0 }, timeFieldOf(timeline, part as TimedPart));
    const isGroup = part === 'triggers' || part === 'bosses';
    this.#push(item, {
      values: isGroup ? this.#timesOf(item, 0) : { [field]: this.#freeStart(item, field) },
    });
  }
}

/** Adds items at their own times. If the last would be past the end, all are moved earlier together. */
export function placeItems(timeline: Timeline, items: readonly NewItem[]): TimelineEdit {
  const isTimed = ({ part, wave }: NewItem) => !wave && (part !== 'waves' || hasOwnTime(timeline, 'waves'));
  const times = items.filter(isTimed).map(({ time }) => time);
  const back = Math.max(0, Math.max(...times) - (timeline.plan.lengthSec ?? Infinity));
  if (back > Math.min(...times)) refuse('noRoomInRun');
  const placer = new Placer(timeline);
  for (const item of items) placer.place(isTimed(item) ? { ...item, time: item.time - back } : item);
  return { set: placer.changes.set, add: placer.add };
}
