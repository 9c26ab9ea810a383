// Items go on the clipboard as rows under their fields' names, so that they pass between timelines and through Excel.
import { COUNT_PREFIX, timelineInputs } from '../../../sdk';
import { refuse } from '../../base/problems';
import { readBlock, writeBlock } from '../../tables/clipboard-text';
import { parseNumber } from '../../tables/numbers';
import { itemsOf, type ItemValues, type TimelineItem } from '../view/items';
import { parseClock, rowIdOf, TIME_FIELDS, type Part, type Timeline } from '../view/timeline';
import { oneEnemy, partOfRow, wholesOf } from './add';
import { LISTS_OF_WAVE } from './cells';
import type { FieldValue, TimelineEdit } from './edits';
import { isWide } from './enemies';
import {
  columnFor,
  declaredField,
  hasCell,
  isBound,
  listPlace,
  textIn,
  valuesOf,
  type RowRef,
  type TimedPart,
} from './fields';
import { appendItem } from './list-text';
import { placeItems, type NewItem } from './place';

/** The column that says what a row is. Rows of phases and of spawns need none, as the name of their time says it. */
const KIND = '#';
/** In that column, this marks a row that belongs to the one above, as a group does to its wave. */
const WITHIN = '>';
/** These link rows, and are made anew where the rows are pasted. */
const LINKS = ['number', 'wave', 'groupIds'];

type Line = Record<string, string>;

const timeField = (part: Part): string | undefined => TIME_FIELDS[part as TimedPart];

function lineOf(
  timeline: Timeline,
  row: RowRef,
  values: ItemValues,
  given: Record<string, FieldValue> = {},
): Line {
  const texts = Object.entries(timeline.texts[rowIdOf(row)] ?? {}).filter(
    ([field]) => !LINKS.includes(field),
  );
  // Times are copied in seconds, because the timeline that they are pasted into may use another unit.
  const own = texts.map(([field, text]) => [
    field,
    String(given[field] ?? (declaredField(row.part, field) ? values[field] : text)),
  ]);
  const others = Object.entries(timeline.otherCells[rowIdOf(row)] ?? {}).map(([name, text]) => [
    `[${name}]`,
    text,
  ]);
  return Object.fromEntries([...own, ...others]);
}

function linesWithin(timeline: Timeline, row: RowRef, depth: number): Line[] {
  const rows = timeline.tables.mix?.under === row.part ? (timeline.mixRows[rowIdOf(row)] ?? []) : [];
  return rows
    .map((id): RowRef => ({ part: 'mix', row: id }))
    .map((mix) => ({
      [KIND]: `${WITHIN.repeat(depth)}mix`,
      ...lineOf(timeline, mix, valuesOf(timeline, mix)),
    }));
}

function linesOf(timeline: Timeline, item: TimelineItem): Line[] {
  const { part, time } = item;
  const piece = item.kind === 'group' ? partOfRow(timeline, item) : undefined;
  if (piece?.list)
    return [{ [KIND]: `waves.${piece.list}`, startSec: String(time), ...(piece.values as Line) }];
  const values = { ...(item.kind === 'wave' ? item.values : valuesOf(timeline, item)) };
  if (item.kind === 'wave')
    for (const list of LISTS_OF_WAVE)
      values[list] = item.wave.planned.rows
        .map((row) => textIn(timeline, { part, row }, list))
        .reduce((all, text) => (text ? appendItem(all, text) : all));
  if (typeof values.endSec === 'number') values.endSec += time - Number(values.triggerSec);
  const { atShare, ...fields } = lineOf(timeline, item, values, {
    ...piece?.values,
    endSec: String(values.endSec),
  });
  const line = {
    ...(part !== 'phases' && part !== 'triggers' && { [KIND]: part }),
    ...fields,
    [timeField(part)!]: String(time),
  };
  if (item.kind !== 'wave') return [line, ...linesWithin(timeline, item, 1)];
  const rows = new Set(
    item.wave.groups.flatMap(({ planned }) => (planned.part === 'triggers' ? planned.row : [])),
  );
  const groups = [...rows].map((row): RowRef => ({ part: 'triggers', row }));
  return [
    line,
    ...groups.flatMap((group) => [
      { [KIND]: `${WITHIN}triggers`, ...lineOf(timeline, group, valuesOf(timeline, group)) },
      ...linesWithin(timeline, group, 2),
    ]),
  ];
}

export function copyItems(timeline: Timeline, items: readonly TimelineItem[]): string {
  const byPart = Map.groupBy(
    wholesOf(
      timeline,
      items.filter(({ part }) => part !== 'stage'),
    ),
    ({ part }) => part,
  );
  const parts = Object.keys(timelineInputs) as Part[];
  const lines = parts.flatMap((part) => byPart.get(part) ?? []).flatMap((item) => linesOf(timeline, item));
  return writeBlock(
    lines.flatMap((line, at) => {
      const [names, cells] = [Object.keys(line), Object.values(line).map(String)];
      return names.join() === Object.keys(lines[at - 1] ?? {}).join() ? [cells] : [names, cells];
    }),
  );
}

function readLines(text: string): Line[] {
  let names: string[] | undefined;
  return readBlock(text).flatMap<Line>((cells) => {
    const isHeader = cells[0] === KIND || cells.includes('triggerSec') || cells.includes('startSec');
    if (isHeader) names = cells;
    return isHeader || !names ? [] : Object.fromEntries(names.map((name, at) => [name, cells[at] ?? '']));
  });
}

const readNumber = (text: string, isTime: boolean) =>
  (isTime ? parseClock(text) : null) ?? parseNumber(text) ?? parseNumber(text, true);

/** A line as an item of this timeline. It keeps the fields that the timeline can hold. */
function itemOf(timeline: Timeline, part: Part, line: Line, time: number): NewItem {
  const [values, cells]: [NewItem['values'], Line] = [{}, {}];
  for (const [name, text] of Object.entries(line)) {
    const field = declaredField(part, name);
    const isOwn =
      timeline.tables[part]?.modelFields.includes(name) && text !== '' && !timeline.tables[part].fixed[name];
    if (/^\[.*]$/.test(name)) cells[name.slice(1, -1)] = text;
    else if (LINKS.includes(name) || (!isOwn && !hasCell(timeline, part, name))) continue;
    else if (field?.kind === 'number' || listPlace(name) || name.startsWith(COUNT_PREFIX))
      values[name] = readNumber(text, field?.kind === 'number' && field.unit === 'seconds') ?? text;
    else if (text !== '' || field) values[name] = text;
  }
  const isReshaped =
    part === 'triggers' &&
    line.enemyType &&
    !line.counts &&
    (isWide(timeline) || columnFor(timeline, part, 'counts'));
  if (isReshaped)
    Object.assign(values, oneEnemy(timeline, line.enemyType!, parseNumber(line.density ?? '') ?? ''));
  const own = itemsOf(timeline).filter(
    (item) => item.part === part && (part !== 'waves' || item.kind === 'wave'),
  );
  const isPlain =
    part === 'phases' ||
    (part === 'triggers' && !timeline.tables.waves && !isBound(timeline, part, 'interval'));
  const like = isPlain ? undefined : (own.findLast((item) => item.time <= time) ?? own[0])?.row;
  return { part, time, like, values, ...(Object.keys(cells).length > 0 && { cells }) };
}

/** Pastes items so that the earliest is at `at`, or else at their own times. */
export function pasteItems(timeline: Timeline, text: string, at?: number): TimelineEdit {
  const lines = readLines(text).flatMap((line) => {
    const kind = line[KIND] ?? ('startSec' in line ? 'phases' : 'triggers');
    const depth = kind.lastIndexOf(WITHIN) + 1;
    const [part, list] = kind.slice(depth).split('.') as [Part, NewItem['list']];
    const time = depth > 0 ? NaN : readNumber(line[timeField(part) ?? ''] ?? '', true);
    return Object.hasOwn(timelineInputs, part) && time !== null ? { line, part, list, depth, time } : [];
  });
  const first = Math.min(...lines.flatMap(({ depth, time }) => (depth === 0 ? time : [])));
  const [items, open]: [NewItem[], NewItem[]] = [[], []];
  for (const { line, part, list, depth, time } of lines) {
    const above = open[depth - 1];
    if (depth > 0 && (!above || !timeline.tables[part])) continue;
    const start = above?.time ?? time - first + (at ?? first);
    const item = list
      ? { part, list, time: start, values: { enemyType: line.enemyType ?? '', density: line.density ?? 1 } }
      : itemOf(timeline, part, line, start);
    (above ? (above.within ??= []) : items).push(item);
    open.splice(depth, Infinity, item);
  }
  return items.length > 0 ? placeItems(timeline, items) : refuse('nothingToPaste');
}
