// Turns the timeline editor's gestures into edits. One edit is drawn during a drag, simulated, and then committed.
import { z } from 'zod';
import type { CellEdit } from '../../base/cell-ref';
import { refuse } from '../../base/problems';
import { fromUnit, toUnit } from '../../binding/units';
import { roundTo, tidy, writeNumber } from '../../tables/numbers';
import {
  idOf,
  itemsOf,
  PARTS,
  TIME_FIELDS,
  type TimelineItem,
  type Part,
  type Spelling,
  type Timeline,
} from '../view/timeline';

const valueSchema = z.union([z.string(), z.number(), z.boolean()]);
const itemSchema = z.object({ part: z.enum(PARTS), row: z.int() });

export const timelineEditSchema = z.object({
  set: z.array(itemSchema.extend({ field: z.string(), value: valueSchema })).default([]),
  /** A row that is copied `from` another keeps the columns that the model does not read. */
  add: z
    .array(
      z.object({ part: z.enum(PARTS), from: z.int().optional(), values: z.record(z.string(), valueSchema) }),
    )
    .default([]),
  remove: z.array(itemSchema).default([]),
  durationSec: z.number().positive().optional(),
});
export type TimelineEdit = z.input<typeof timelineEditSchema>;
export type FieldValue = z.infer<typeof valueSchema>;

export function spellValue(value: FieldValue, { decimalComma, unit, saysUnit }: Spelling = {}): string {
  if (typeof value !== 'number') return String(value);
  return saysUnit ? `${writeNumber(value, decimalComma)}s` : writeNumber(toUnit(value, unit), decimalComma);
}

export const setField = (
  items: readonly TimelineItem[],
  field: string,
  value: FieldValue,
): NonNullable<TimelineEdit['set']> => items.map(({ part, row }) => ({ part, row, field, value }));

/** Rounds a time to what its column can hold: whole units, or else milliseconds. */
export function fitTime({ tables }: Timeline, part: Part, seconds: number): number {
  const { isWhole, unit } = tables[part].columns[TIME_FIELDS[part]] ?? {};
  return roundTo(seconds, isWhole ? fromUnit(1, unit) : 0.001);
}

/**
 * Adds items at their own times. If the last would be past the end, all are moved earlier together. A new phase whose
 * start is taken gets the nearest free second.
 */
export function addWithin(
  timeline: Timeline,
  added: readonly { part: Part; time: number; from?: number; values?: Record<string, FieldValue> }[],
): TimelineEdit {
  const { durationSec, phases } = timeline;
  const times = added.map(({ time }) => time);
  const back = Math.max(0, Math.max(...times) - durationSec);
  if (back > Math.min(...times)) refuse('noRoomInRun');
  const starts = new Set(phases.map(({ time }) => time));
  const freeStart = (wanted: number) => {
    const step = Math.max(1, fromUnit(1, timeline.tables.phases.columns.startSec?.unit));
    for (let away = 0; away <= durationSec; away += step)
      for (const time of [wanted + away, wanted - away].map((any) => fitTime(timeline, 'phases', any)))
        if (time >= 0 && time < durationSec && !starts.has(time)) return (starts.add(time), time);
    return refuse('noRoomInRun');
  };
  return {
    add: added.map(({ part, time, from, values }) => ({
      part,
      from,
      values: {
        ...values,
        [TIME_FIELDS[part]]:
          part === 'phases' ? freeStart(time - back) : fitTime(timeline, part, time - back),
      },
    })),
  };
}

const retime = (timeline: Timeline, items: readonly TimelineItem[], time: (item: TimelineItem) => number) =>
  items.flatMap((item) => {
    const value = fitTime(timeline, item.part, time(item));
    return value === item.time ? [] : setField([item], TIME_FIELDS[item.part], value);
  });

/** The first phase starts the run, and stays there. */
const isMovable = ({ phases }: Timeline, item: TimelineItem) => !(item === phases[0] && item.time === 0);

/**
 * Moves items by up to `by` seconds, but not out of the timeline, and no phase past another. With `ripple`, every later
 * item moves too, and so does the timeline's end.
 */
export function shiftItems(
  timeline: Timeline,
  chosen: readonly TimelineItem[],
  by: number,
  ripple = false,
): TimelineEdit {
  const { phases, durationSec } = timeline;
  const own = chosen.filter((item) => isMovable(timeline, item));
  const from = Math.min(...own.map(({ time }) => time));
  const moved = ripple
    ? itemsOf(timeline).filter((item) => item.time >= from && isMovable(timeline, item))
    : own;
  if (moved.length === 0) return {};
  let [least, most] = [
    -from,
    ripple ? Infinity : Math.max(0, durationSec - Math.max(...moved.map(({ time }) => time))),
  ];
  phases.slice(1).forEach((phase, at) => {
    const [before, room] = [phases[at]!, Math.max(0, phase.time - phases[at]!.time - 1)];
    if (moved.includes(phase) && !moved.includes(before)) least = Math.max(least, -room);
    if (moved.includes(before) && !moved.includes(phase)) most = Math.min(most, room);
  });
  if (ripple) {
    const left = itemsOf(timeline).filter((item) => !moved.includes(item));
    least = Math.max(least, Math.max(0, ...left.map(({ time }) => time)) - from, 1 - durationSec);
  }
  const distance = Math.max(least, Math.min(most, by));
  const set = retime(timeline, moved, ({ time }) => time + distance);
  return {
    set,
    durationSec:
      ripple && distance !== 0 && timeline.cells.durationSec ? tidy(durationSec + distance) : undefined,
  };
}

/** Changes a timeline's length, and scales every item's time with it, to the nearest `step`. */
export function scaleTimeline(timeline: Timeline, durationSec: number, step = 1): TimelineEdit {
  const scaled = ({ time }: TimelineItem) =>
    Math.min(durationSec, roundTo((time * durationSec) / timeline.durationSec, step));
  return durationSec === timeline.durationSec
    ? {}
    : { durationSec, set: retime(timeline, itemsOf(timeline), scaled) };
}

export const isEmptyEdit = ({ set = [], add = [], remove = [], durationSec }: TimelineEdit): boolean =>
  set.length + add.length + remove.length === 0 && durationSec === undefined;

/** The timeline as it would be after an edit. Added and removed rows are ignored, because no drag adds or removes any. */
export function previewEdit(
  timeline: Timeline,
  { set = [], durationSec = timeline.durationSec }: TimelineEdit,
): Timeline {
  const byItem = Map.groupBy(set, idOf);
  const apply = <P extends Part>(items: TimelineItem<P>[]) =>
    items
      .map((item): TimelineItem<P> => {
        const changes = byItem.get(idOf(item));
        if (!changes) return item;
        const values = Object.fromEntries(changes.map(({ field, value }) => [field, value]));
        const texts = Object.fromEntries(
          changes.map(({ field, value }) => [
            field,
            spellValue(value, timeline.tables[item.part].columns[field]),
          ]),
        );
        return {
          ...item,
          ...values,
          time: Number(values[TIME_FIELDS[item.part]] ?? item.time),
          texts: { ...item.texts, ...texts },
        };
      })
      .sort((a, b) => a.time - b.time);
  return { ...timeline, durationSec, phases: apply(timeline.phases), triggers: apply(timeline.triggers) };
}

export function cellEditsOf(
  { tables, cells }: Timeline,
  { set = [], durationSec }: TimelineEdit,
): CellEdit[] {
  const edits = set.flatMap(({ part, row, field, value }) => {
    const { table, columns } = tables[part];
    const column = columns[field];
    return column ? { table, row, column: column.id, text: spellValue(value, column) } : [];
  });
  return durationSec !== undefined && cells.durationSec
    ? [...edits, { ...cells.durationSec, text: spellValue(durationSec, cells.durationSec) }]
    : edits;
}
