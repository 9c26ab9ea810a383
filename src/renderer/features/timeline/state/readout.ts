// Says what a drag does in the game's own cells, as in "WaveData wave 2 · RemainsTime 60 → 75".
import { describeEdit, isEmptyEdit, type TimelineEdit } from '../../../../core/timelines/gestures';
import { itemsOf, scheduleFor } from '../../../../core/timelines/view/items';
import { formatClock, type Timeline } from '../../../../core/timelines/view/timeline';
import { app } from '../../../state/app.svelte';
import { t } from '../../../state/words.svelte';
import { enemyOf, waveNumberOf } from './contents';

const MAX_LINES = 3;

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

export function readoutOf(timeline: Timeline, edit: TimelineEdit): string[] {
  if (isEmptyEdit(edit)) return [t('lanes.unchanged')];
  const changes = describeEdit(timeline, edit);
  const lines = changes.slice(0, MAX_LINES).map(({ table, row, column, before, after }) => {
    const name = app.project?.tables.find(({ id }) => id === table)?.name ?? '';
    const place = `${name} ${rowName(timeline, table, row)}`.trim();
    return `${place} · ${column} ${before || t('lanes.empty')} → ${after || t('lanes.empty')}`;
  });
  return changes.length > MAX_LINES
    ? [...lines, t('common.andMore', { count: changes.length - MAX_LINES })]
    : lines;
}
