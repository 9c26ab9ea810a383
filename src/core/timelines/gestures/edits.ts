// What a gesture asks for. One edit is drawn during a drag, simulated, and then committed.
import { z } from 'zod';
import { timelineInputs } from '../../../sdk';
import { toUnit } from '../../binding/units';
import { writeNumber } from '../../tables/numbers';
import type { TimelineItem } from '../view/items';
import { rowIdOf, type Part, type Spelling } from '../view/timeline';

const partSchema = z.enum(Object.keys(timelineInputs) as Part[]);
const valueSchema = z.union([z.string(), z.number(), z.boolean()]);
const rowSchema = z.object({ part: partSchema, row: z.int() });

const addedSchema = z.object({
  part: partSchema,
  values: z.record(z.string(), valueSchema),
  /** Texts for columns that no field reads, by the columns' names. */
  cells: z.record(z.string(), z.string()).optional(),
  /** The row to copy, with all that belongs to it: a wave's groups, or a group's mix. */
  from: z.int().optional(),
  /** The row that gives the cells which nothing else gives. Its groups and its mix are not copied. */
  like: z.int().optional(),
  /** The row that the new one goes in front of. Without one, it is the last of its wave or stage. */
  before: z.int().optional(),
  /** The first row of the wave that a new group joins. */
  wave: z.int().optional(),
  /** The place in this list of the new wave that a group joins, or of the new row that a row of a mix joins. */
  into: z.int().optional(),
});

export const timelineEditSchema = z.object({
  /** A field such as `counts.2` or `elites.0` is the number at that place in a list. */
  set: z.array(rowSchema.extend({ field: z.string(), value: valueSchema })).default([]),
  add: z.array(addedSchema).default([]),
  /** With `unlessShared`, a group's row stays while any wave still names it. */
  remove: z.array(rowSchema.extend({ unlessShared: z.boolean().optional() })).default([]),
  durationSec: z.number().positive().optional(),
});
export type TimelineEdit = z.input<typeof timelineEditSchema>;
export type FieldValue = z.infer<typeof valueSchema>;
export type FieldChange = NonNullable<TimelineEdit['set']>[number];
export type AddedRow = z.infer<typeof addedSchema>;

export function spellValue(value: FieldValue, { decimalComma, unit, saysUnit }: Spelling = {}): string {
  if (typeof value !== 'number') return String(value);
  return saysUnit ? `${writeNumber(value, decimalComma)}s` : writeNumber(toUnit(value, unit), decimalComma);
}

/** Sets a field of each item's row. A group's `density` is written wherever that group keeps its count. */
export const setField = (items: readonly TimelineItem[], field: string, value: FieldValue): FieldChange[] =>
  items.map((item) => ({
    part: item.part,
    row: item.row,
    field: field === 'density' && item.kind === 'group' ? item.group.planned.countField : field,
    value,
  }));

export const isEmptyEdit = ({ set = [], add = [], remove = [], durationSec }: TimelineEdit): boolean =>
  set.length + add.length + remove.length === 0 && durationSec === undefined;

/** Both edits as one. Where both set a field, the second wins. */
export function mergeEdits(first: TimelineEdit, second: TimelineEdit): TimelineEdit {
  const latest = new Map<string, FieldChange>();
  for (const change of [...(first.set ?? []), ...(second.set ?? [])]) {
    const key = `${rowIdOf(change)} ${change.field}`;
    // A list and a place in it may both be set, so the order has to be kept.
    latest.delete(key);
    latest.set(key, change);
  }
  const earlier = first.add ?? [];
  const later = (second.add ?? []).map((added) =>
    added.into === undefined ? added : { ...added, into: added.into + earlier.length },
  );
  return {
    set: [...latest.values()],
    add: [...earlier, ...later],
    remove: [...(first.remove ?? []), ...(second.remove ?? [])],
    durationSec: second.durationSec ?? first.durationSec,
  };
}
