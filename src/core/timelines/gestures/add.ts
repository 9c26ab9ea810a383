// Makes new items, from nothing or as copies.
import { COUNT_PREFIX, likeField, givenOr, type SpawnGroup, type SpawnRole } from '../../../sdk';
import { refuse } from '../../base/problems';
import { splitAmount, splitItems, withName } from '../../spawns/lists';
import { roundTo } from '../../tables/numbers';
import { itemsOf, itemsOfKind, type ItemOf, type TimelineItem } from '../view/items';
import type { Part, Timeline } from '../view/timeline';
import type { FieldValue, TimelineEdit } from './edits';
import { countColumn, isWide, noCount } from './enemies';
import {
  fitTime,
  hasCell,
  hasOwnTime,
  isBound,
  textsOf,
  timeFieldOf,
  timeStep,
  waveOf,
  wavesAreOneRow,
  type TimedPart,
} from './fields';
import { newKeyframe } from './new-keyframe';
import { withAmount } from './list-text';
import { placeItems, waveAt, type NewItem } from './place';

type Values = Record<string, FieldValue>;

const USUAL_COUNT = 5;
/** A table that binds none of these is a plain list of times, enemies and counts. */
const SHAPING = [
  'interval',
  'rate',
  'batch',
  'repeats',
  'durationSec',
  'endSec',
  'counts',
  'weights',
  'firstShare',
  'mixId',
];

/** The values that make a row of spawns bring so many of one enemy, in the table's own way. */
export function oneEnemy(timeline: Timeline, name: string, count: number | ''): Values {
  const has = (field: string) => hasCell(timeline, 'triggers', field);
  const density = givenOr(count, USUAL_COUNT);
  if (isWide(timeline)) {
    const fields = Object.keys(timeline.tables.triggers!.columns).filter((field) =>
      field.startsWith(COUNT_PREFIX),
    );
    return {
      ...Object.fromEntries(fields.map((field) => [field, noCount(timeline)])),
      [countColumn(timeline, name)]: density,
    };
  }
  const listed = textsOf(timeline, 'triggers', 'enemyType').flatMap(splitItems);
  const sample = !has('density') && listed.find((item) => splitAmount(item).amount !== undefined);
  const enemyType = sample ? withAmount(withName(sample, name), density) : name;
  const pairs = Object.keys(timeline.tables.triggers!.columns).filter(likeField);
  return {
    ...Object.fromEntries(pairs.map((field) => [field, ''])),
    ...(has('enemyType') && { enemyType }),
    ...(has('counts') && { counts: String(density) }),
    ...(has('weights') && has('enemyType') && { weights: '1' }),
    ...(has('density') && count !== '' && { density }),
  };
}

function newGroup(
  timeline: Timeline,
  time: number,
  part: Part,
  name: string | undefined,
  given: Values,
): NewItem {
  const groups = itemsOfKind(timeline, 'group').filter((item) => item.part === part);
  const isPlain = !timeline.tables.waves && !SHAPING.some((field) => isBound(timeline, part, field));
  const alike = groups.filter(({ group, values }) => group.mix[0]?.name === name && !values.isSpike);
  const nearest = (among: typeof groups) => among.findLast((item) => item.time <= time) ?? among[0];
  const model = isPlain && part === 'triggers' ? alike.at(-1) : (nearest(alike) ?? nearest(groups));
  const enemy =
    name ??
    (Object.keys(given).length > 0 ? undefined : (model?.group.mix[0]?.name ?? timeline.enemies[0]?.name));
  const count = model ? model.group.planned.values.density : part === 'bosses' ? 1 : USUAL_COUNT;
  const who: Values =
    enemy === undefined
      ? hasCell(timeline, part, 'density')
        ? { density: 0 }
        : {}
      : part === 'bosses'
        ? { enemyType: enemy }
        : oneEnemy(timeline, enemy, count);
  const isMixed = timeline.tables.mix?.under === part && enemy !== undefined;
  return {
    part,
    time,
    like: (isPlain && part === 'triggers' && !isMixed) || enemy === undefined ? undefined : model?.row,
    values: { ...(model && enemy !== undefined && endOf(model)), ...who, ...given },
    within: isMixed ? [{ part: 'mix', time, values: { enemyType: enemy } }] : [],
  };
}

/** A group's end, where that is a time and so has to move with its start. */
const endOf = ({ group: { planned } }: ItemOf<'group'>): Values =>
  planned.values.endSec === ''
    ? {}
    : { triggerSec: givenOr(planned.values.triggerSec, 0), endSec: planned.values.endSec };

/**
 * Adds an item at a time. A phase or a wave copies the one that is there, a group takes after the nearest of its enemy,
 * and a keyframe takes the values that the curve has. An `enemy` added to `waves` is an elite, or by `role` a boss.
 */
export function addAt(
  timeline: Timeline,
  time: number,
  what: { part: Part; enemy?: string; role?: SpawnRole; values?: Values },
): TimelineEdit {
  const { part, enemy, role, values = {} } = what;
  const place = (item: NewItem) => placeItems(timeline, [item]);
  if (enemy !== undefined && (part === 'waves' || (part === 'bosses' && !timeline.tables.bosses))) {
    const isBoss = part === 'bosses' || role === 'boss' || !isBound(timeline, 'waves', 'elites');
    return place({ part: 'waves', time, list: isBoss ? 'bosses' : 'elites', values: { enemyType: enemy } });
  }
  if (part === 'triggers' || part === 'bosses') return place(newGroup(timeline, time, part, enemy, values));
  if (part === 'waves') {
    const wave = waveAt(timeline, time);
    return place({
      part,
      time,
      values,
      from: wave?.planned.row,
      wave: hasOwnTime(timeline, part) ? undefined : wave,
    });
  }
  if (part === 'stage' || part === 'mix' || part === 'enemies') return refuse('noTableForItem');
  const own = itemsOf(timeline).filter((item) => item.part === part);
  const field = timeFieldOf(timeline, part);
  const value = part === 'phases' && own.length === 0 ? 0 : fitTime(timeline, part, field, time);
  const start = field === 'atShare' ? value * timeline.plan.lengthSec! : value;
  if (part === 'phases')
    return own.some((phase) => phase.time === start)
      ? {}
      : place({ part, time: start, values, from: own.findLast((phase) => phase.time < time)?.row });
  const key = newKeyframe(timeline, part, start, enemy);
  return key ? place({ ...key, values: { ...key.values, ...values } }) : {};
}

/** An item's copy that is not a whole row: an elite, or one enemy of a row that lists several. */
export function partOfRow(timeline: Timeline, item: ItemOf<'group'>): Omit<NewItem, 'time'> | undefined {
  const { planned, mix, role } = item.group;
  const enemyType = mix[0]?.name ?? '';
  if (item.part === 'stage') refuse('oneFinalBoss');
  if (item.part === 'waves')
    return {
      part: 'waves',
      list: role === 'boss' ? 'bosses' : 'elites',
      values: { enemyType, density: planned.values.density },
    };
  if (!planned.slot) return undefined;
  const who = item.part === 'bosses' ? { enemyType } : oneEnemy(timeline, enemyType, planned.values.density);
  return { part: item.part, like: item.row, values: { ...endOf(item), ...who } };
}

/** What is copied for some items. A wave takes its groups along, and a group that is a whole wave's row is that wave. */
export function wholesOf(timeline: Timeline, chosen: readonly TimelineItem[]): TimelineItem[] {
  const isOneRow = wavesAreOneRow(timeline);
  const asWave = (item: TimelineItem) =>
    isOneRow && item.kind === 'group' && item.part === 'triggers' && !item.group.planned.slot
      ? itemsOfKind(timeline, 'wave').find(({ row }) => row === item.row)!
      : item;
  const items = [...new Map(chosen.map(asWave).map((item) => [item.id, item])).values()];
  const waves = new Set(items.flatMap((item) => (item.kind === 'wave' ? item.wave.number - 1 : [])));
  return items
    .filter((item) => item.kind !== 'group' || !waves.has(item.group.wave))
    .sort((a, b) => a.time - b.time);
}

/** When a copy has to start to carry on from an item at its pace. What has no pace or length is followed after `gap`. */
function sequelOf(item: TimelineItem, gap: number): number {
  const after = ({ start, first, last, interval }: SpawnGroup) =>
    interval > 0 ? last + interval - (first - start) : last + gap;
  if (item.kind === 'group') return after(item.group);
  if (item.kind !== 'wave') return item.time + gap;
  if (item.values.durationSec !== '') return item.end;
  const lasts = item.wave.groups.filter(({ last }) => last === item.end);
  return lasts.length > 0 ? Math.min(...lasts.map(after)) : item.end + gap;
}

/** Places copies right after the originals, or `gap` seconds after a mere moment. A single phase is split in two instead. */
export function duplicateItems(
  timeline: Timeline,
  chosen: readonly TimelineItem[],
  gap: number,
): TimelineEdit {
  const items = wholesOf(timeline, chosen);
  const [first] = items;
  if (!first) return {};
  const sequel = Math.max(...items.map((item) => sequelOf(item, gap)));
  const step = timeStep(timeline, first.part, timeFieldOf(timeline, first.part as TimedPart));
  const by =
    items.length === 1 && first.kind === 'phase'
      ? Math.round((first.end - first.time) / 2)
      : roundTo(sequel - first.time, step, Math.ceil);
  const lastWave = items.findLast((item) => item.kind === 'wave')?.wave;
  const copies = items.map((item): NewItem => {
    const copy = { part: item.part, from: item.row, time: item.time + by, values: {} };
    if (item.kind === 'wave') return { ...copy, wave: hasOwnTime(timeline, 'waves') ? undefined : lastWave };
    if (item.kind !== 'group')
      return {
        ...copy,
        values:
          item.part === 'rates' && hasCell(timeline, 'rates', 'enemyType')
            ? { enemyType: String(item.values.enemyType) }
            : {},
      };
    const wave = waveOf(timeline, item);
    const isQueued = wave && wave.planned.values.order !== 'together';
    const named = wave &&
      hasCell(timeline, item.part, 'enemyType') && { enemyType: item.group.planned.values.enemyType };
    const whole = { ...copy, values: { ...endOf(item), ...named } };
    return { ...(partOfRow(timeline, item) ?? whole), time: isQueued ? item.time + 0.001 : copy.time, wave };
  });
  return placeItems(timeline, copies);
}
