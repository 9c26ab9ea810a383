// Works out a timeline as it would be after an edit, with no backend, so that a drag is drawn on every frame.
import type { MixEntry, Planned, PlannedGroup, PlannedWave, SpawnPlan } from '../../../sdk';
import { parseNumber } from '../../tables/numbers';
import { rowIdOf, type Part, type Timeline } from '../view/timeline';
import { changesByCell, withNumberAt } from './cells';
import { spellValue, type FieldChange, type FieldValue, type TimelineEdit } from './edits';
import { columnFor, declaredField, listPlace, textIn } from './fields';
import { Rereader } from './reread';

/** For each changed row, by `rowIdOf`, its changed fields. */
type Changed = Map<string, { values: Timeline['values'][string]; texts: Record<string, string> }>;

/** A value as the backend would read it back. A column of numbers may feed a field of text, such as HP factors. */
function asRead({ part, field }: { part: Part; field: string }, value: FieldValue): FieldValue {
  const kind = declaredField(part, field)?.kind;
  if (kind === 'text') return String(value);
  return kind === 'number' && typeof value === 'string' ? (parseNumber(value) ?? '') : value;
}

/** One column may feed several fields, even of several inputs, as where one table holds all keyframes. */
function changedRows(timeline: Timeline, set: readonly FieldChange[] | undefined): Changed {
  const changed: Changed = new Map();
  for (const { part, row, field, value } of changesByCell(timeline, set)) {
    const column = columnFor(timeline, part, field);
    const sharing = Object.entries(timeline.tables).flatMap(([other, { table, columns }]) =>
      column && table === timeline.tables[part]!.table
        ? Object.keys(columns).flatMap((name) =>
            columns[name]!.id === column.id ? { part: other as Part, field: name } : [],
          )
        : [],
    );
    for (const fed of column ? sharing : [{ part, field }]) {
      const ref = { part: fed.part, row };
      const id = rowIdOf(ref);
      if (!timeline.values[id]) continue;
      const { values, texts } = changed.get(id) ?? { values: {}, texts: {} };
      const list = listPlace(fed.field)?.list;
      const read = list
        ? withNumberAt(String(values[list] ?? textIn(timeline, ref, list)), fed.field, Number(value))
        : asRead(fed, value);
      changed.set(id, {
        values: { ...values, [list ?? fed.field]: read },
        texts: { ...texts, [fed.field]: spellValue(value, column) },
      });
    }
  }
  return changed;
}

function planAfter(timeline: Timeline, plan: SpawnPlan, changed: Changed): SpawnPlan {
  const reread = new Rereader(timeline, (row) => changed.get(rowIdOf(row))?.values);
  const mixed = Object.entries(timeline.mixRows).flatMap(([id, rows]) =>
    rows.some((any) => changed.has(`mix ${any}`)) ? id : [],
  );
  const touched = new Set([...changed.keys(), ...mixed]);
  // Most rows are ruled out by their number, which spares making an id for each on every frame.
  const numbers = new Set([...touched].map((id) => Number(id.split(' ')[1])));
  const isTouched = (part: Part, row: number) => numbers.has(row) && touched.has(rowIdOf({ part, row }));
  const patch = <Item extends Planned<object>>(
    part: Part,
    item: Item,
    more?: (item: Item) => object,
  ): Item =>
    isTouched(part, item.row)
      ? { ...item, values: reread.valuesOf({ part, row: item.row }), ...more?.(item) }
      : item;
  const withMix = (part: Part) => (key: { row: number; mix: MixEntry[] }) => ({
    mix: reread.mixOf({ part, row: key.row }, key.mix),
  });

  /** A row may make several groups, which stand side by side. They are all made again when the first is met. */
  const regroup = (groups: PlannedGroup[]) =>
    groups.flatMap((group) => {
      if (!isTouched(group.part, group.row)) return group;
      const suffixOf = ({ id }: PlannedGroup) => / in \d+ \d+$/.exec(id)?.[0] ?? '';
      const old = groups.filter(
        (any) => any.part === group.part && any.row === group.row && suffixOf(any) === suffixOf(group),
      );
      if (old[0] !== group) return [];
      return reread.groupsOf(group, old).map((made) => ({ ...made, id: made.id + suffixOf(group) }));
    });

  const waveAfter = (wave: PlannedWave): PlannedWave => {
    const rows = wave.rows.filter((row) => isTouched('waves', row));
    if (rows.length === 0)
      return wave.groups.some(({ part, row }) => isTouched(part, row))
        ? { ...wave, groups: regroup(wave.groups) }
        : wave;
    const own = wave.groups.filter(({ part }) => part === 'waves');
    return {
      ...wave,
      values: Object.assign({}, wave.values, ...rows.map((row) => changed.get(`waves ${row}`)?.values)),
      groups: [...regroup(wave.groups.filter(({ part }) => part !== 'waves')), ...reread.listedIn(wave, own)],
    };
  };

  return {
    ...plan,
    phases: plan.phases.map((phase) => patch('phases', phase)),
    waves: plan.waves.map(waveAfter),
    groups: regroup(plan.groups),
    rates: plan.rates.map((key) => patch('rates', key, withMix('rates'))),
    mixKeys: plan.mixKeys.map((key) => patch('mixKeys', key, withMix('mixKeys'))),
    hpKeys: plan.hpKeys.map((key) => patch('hpKeys', key, ({ row }) => ({ factors: reread.factorsOf(row) }))),
  };
}

/** A part of the timeline's plan, such as one wave, as it would be after some changes. */
export const previewPlan = (timeline: Timeline, plan: SpawnPlan, set: readonly FieldChange[]): SpawnPlan =>
  planAfter(timeline, plan, changedRows(timeline, set));

/**
 * The timeline as it would be after an edit. Added and removed rows are ignored, because no drag adds or removes any.
 * Formulas keep their results, so with `hasFormulas` the backend has the last word.
 */
export function previewEdit(timeline: Timeline, { set = [], durationSec }: TimelineEdit): Timeline {
  if (set.length === 0 && durationSec === undefined) return timeline;
  const changed = changedRows(timeline, set);
  const [values, texts] = [{ ...timeline.values }, { ...timeline.texts }];
  for (const [id, row] of changed) {
    values[id] = { ...values[id], ...row.values };
    texts[id] = { ...texts[id], ...row.texts };
  }
  const plan = {
    ...planAfter(timeline, timeline.plan, changed),
    lengthSec: durationSec ?? timeline.plan.lengthSec,
  };
  const isParam = durationSec !== undefined && !timeline.cells.durationSec;
  const params = isParam ? { ...timeline.params, lengthSec: durationSec } : timeline.params;
  return { ...timeline, plan, values, texts, params };
}
