// Says where a timeline keeps each field, and rounds a dragged value to what its column holds.
import { timelineInputs, type Field, type PlannedGroup, type Wave } from '../../../sdk';
import { refuse } from '../../base/problems';
import { fromUnit } from '../../binding/units';
import { roundTo } from '../../tables/numbers';
import { scheduleFor, type ItemOf } from '../view/items';
import { rowIdOf, TIME_FIELDS, type Part, type Timeline } from '../view/timeline';
import type { FieldChange, FieldValue } from './edits';

export interface RowRef {
  part: Part;
  row: number;
}

export type FieldRef = RowRef & { field: string };
export type TimedPart = keyof typeof TIME_FIELDS;

/** A time that is kept as a share lands this close to where it was dropped, which a clock of hundredths cannot show. */
const NEAR_ENOUGH = 0.004;

export const columnFor = ({ tables }: Timeline, part: Part, field: string) => tables[part]?.columns[field];

export const hasCell = (timeline: Timeline, part: Part, field: string): boolean =>
  columnFor(timeline, part, field) !== undefined;

export const isBound = (timeline: Timeline, part: Part, field: string): boolean =>
  hasCell(timeline, part, field) || timeline.tables[part]?.fixed[field] !== undefined;

/** Takes a field such as `counts.2` apart. */
export function listPlace(field: string): { list: string; position: number } | undefined {
  const [, list, position] = /^(?!count\.)(\w+)\.(\d+)$/.exec(field) ?? [];
  return list === undefined ? undefined : { list, position: Number(position) };
}

const canWrite = (timeline: Timeline, part: Part, field: string): boolean =>
  hasCell(timeline, part, field) || hasCell(timeline, part, listPlace(field)?.list ?? field);

/** One of the timeline's own fields. */
export const declaredField = (part: Part, field: string): Field | undefined =>
  (timelineInputs[part].fields as Record<string, Field>)[field];

const labelOf = (part: Part, field: string) =>
  declaredField(part, listPlace(field)?.list ?? field)?.label ?? field;

/** Returns the field, or refuses it if no cell holds it. */
export function needCell(timeline: Timeline, { part, row }: RowRef, field: string): FieldRef {
  if (canWrite(timeline, part, field)) return { part, row, field };
  const isFixed = isBound(timeline, part, listPlace(field)?.list ?? field);
  return refuse(isFixed ? 'notFromColumn' : 'noColumnForField', { label: labelOf(part, field) });
}

export const valuesOf = ({ values }: Timeline, row: RowRef) => values[rowIdOf(row)] ?? {};

export const textIn = (timeline: Timeline, row: RowRef, field: string): string =>
  String(valuesOf(timeline, row)[field] ?? '');

/** The texts of a field in all of the stage's rows. */
export const textsOf = ({ texts }: Timeline, part: Part, field: string): string[] =>
  Object.entries(texts).flatMap(([id, row]) => (id.startsWith(`${part} `) ? (row[field] ?? '').trim() : []));

export const timeFieldOf = (timeline: Timeline, part: TimedPart): string =>
  isBound(timeline, part, 'atShare') ? 'atShare' : TIME_FIELDS[part];

export const hasOwnTime = (timeline: Timeline, part: TimedPart): boolean =>
  isBound(timeline, part, timeFieldOf(timeline, part));

/** Whether one row is both a wave and a group. */
export const wavesAreGroups = ({ tables }: Timeline): boolean =>
  tables.waves !== undefined && tables.waves.table === tables.triggers?.table;

/** Whether each wave is one row, which also holds all of its spawns. */
export const wavesAreOneRow = (timeline: Timeline): boolean =>
  wavesAreGroups(timeline) && timeline.plan.waves.every(({ rows }) => rows.length === 1);

export const waveOf = (timeline: Timeline, { group }: ItemOf<'group'>): Wave | undefined =>
  scheduleFor(timeline).waves[group.wave];

export const rowOfWave = ({ planned }: Wave): RowRef => ({ part: 'waves', row: planned.row });

/** The place in a list that names a group's enemy, if its row makes one group for each. */
export function enemyPlace({ slot }: PlannedGroup) {
  const place = listPlace(slot);
  return place?.list === 'counts' ? { ...place, list: 'enemyType' } : place;
}

/** The smallest change that a column can hold, if it holds only whole numbers. */
export function wholeStep(timeline: Timeline, part: Part, field: string): number | undefined {
  const { isWhole, unit } = columnFor(timeline, part, field) ?? {};
  return isWhole ? fromUnit(1, unit) : undefined;
}

/** The step to which a time in seconds is rounded. */
export function timeStep(timeline: Timeline, part: Part, field: string): number {
  const { looksWhole, unit } = columnFor(timeline, part, field) ?? {};
  const step = fromUnit(1, unit);
  // A game may well read a wave's whole seconds as an integer. A plain list of times takes fractions, with a warning.
  const isOfWave = part === 'waves' || (part === 'triggers' && timeline.tables.waves !== undefined);
  if (looksWhole && (step < 1 || (step === 1 && isOfWave))) return step;
  // Minutes and frames get few decimals of their own unit.
  const finest = step > 1 ? step / 1000 : Math.max(step < 1 ? step / 100 : 0, 0.001);
  return wholeStep(timeline, part, field) ?? finest;
}

/** The number with the fewest decimals that is within `tolerance` of a value. */
export function fewDigits(value: number, tolerance: number): number {
  for (let decimals = 0; decimals < 9; decimals++) {
    const rounded = roundTo(value, 10 ** -decimals);
    if (Math.abs(rounded - value) <= tolerance) return rounded;
  }
  return roundTo(value, 1e-9);
}

/** Rounds a figure to what its column holds, with no more decimals than `tolerance` needs. */
export function fitFigure(timeline: Timeline, { part, field }: FieldRef, value: number, tolerance: number) {
  const step = wholeStep(timeline, part, field);
  if (step) return roundTo(value, step);
  const size = fromUnit(1, columnFor(timeline, part, field)?.unit);
  return fromUnit(fewDigits(value / size, tolerance / size), columnFor(timeline, part, field)?.unit);
}

/** The value of a field for a time in seconds. It is a share of `lengthSec` where the field holds one. */
export function fitTime(
  timeline: Timeline,
  part: Part,
  field: string,
  seconds: number,
  lengthSec = timeline.plan.lengthSec ?? 1,
): number {
  if (field !== 'atShare') return roundTo(seconds, timeStep(timeline, part, field));
  const share = Math.min(1, seconds / lengthSec);
  return fitFigure(timeline, { part, row: 0, field }, share, NEAR_ENOUGH / lengthSec);
}

/** The change that gives a field a value, or none if `old` is that value already. */
export const changeOf = ({ part, row, field }: FieldRef, value: FieldValue, old: unknown): FieldChange[] =>
  value === old || (typeof value === 'number' && Math.abs(value - Number(old)) < 1e-9)
    ? []
    : [{ part, row, field, value }];
