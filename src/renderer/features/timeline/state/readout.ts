// Says what a drag does in the game's own cells, as in "Waves wave 2 · duration 60 → 75".
import { waveNumberOf } from '../../../../core/timelines/view/item-names';
import { describeEdit, isEmptyEdit, type TimelineEdit } from '../../../../core/timelines/gestures';
import { itemsOf, scheduleFor } from '../../../../core/timelines/view/items';
import { formatClock, type Timeline } from '../../../../core/timelines/view/timeline';
import { app } from '../../../state/app.svelte';
import { t } from '../../../state/words.svelte';
import { enemyOf } from './contents';

const [MAX_ROWS, MAX_CELLS] = [3, 3];
/** A nested table with a longer name than this goes by the last part of it. */
const LONG_NAME = 24;

function rowName(timeline: Timeline, table: number, row: number): string {
  const { waves } = scheduleFor(timeline);
  const { tables } = timeline;
  const isWaves = tables.waves?.table === table;
  const own = isWaves ? waves.find(({ planned }) => planned.rows.includes(row)) : undefined;
  if (own) return t('lanes.inWave', { number: waveNumberOf(own) });
  const item = itemsOf(timeline).find((any) => any.row === row && tables[any.part]?.table === table);
  if (!item || item.part === 'stage') return tables.stage?.table === table ? timeline.mode : '';
  if (item.kind !== 'group') return String(item.values.name || formatClock(item.time));
  const [wave, [first]] = [waves[item.group.wave], item.group.mix];
  const when = wave ? t('lanes.inWave', { number: waveNumberOf(wave) }) : formatClock(item.time);
  return [when, first && enemyOf(timeline, first.name).label].filter(Boolean).join(', ');
}

const firstOf = (texts: string[], most: number, count = texts.length) =>
  count > most ? [...texts.slice(0, most), t('common.andMore', { count: count - most })] : texts;

/** A line for each row that the edit changes. */
export function readoutOf(timeline: Timeline, edit: TimelineEdit): string[] {
  if (isEmptyEdit(edit)) return [t('lanes.unchanged')];
  const rows = [...Map.groupBy(describeEdit(timeline, edit), ({ table, row }) => `${table} ${row}`).values()];
  const lines = rows.slice(0, MAX_ROWS).map((cells) => {
    const { table, row } = cells[0]!;
    const name = app.project?.tables.find(({ id }) => id === table)?.name ?? '';
    const place = `${name.length > LONG_NAME ? name.split('.').at(-1) : name} ${rowName(timeline, table, row)}`;
    const changes = cells.map(
      ({ column, before, after }) => `${column} ${before || t('lanes.empty')} → ${after || t('lanes.empty')}`,
    );
    return [place.trim(), ...firstOf(changes, MAX_CELLS)].join(' · ');
  });
  return firstOf(lines, MAX_ROWS, rows.length);
}
