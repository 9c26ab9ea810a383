import { expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../../tests/support/memory';
import { formatClock } from '../../../../core/timelines/view/timeline';
import { itemsOf } from '../../../../core/timelines/view/items';
import { readTimeline } from '../../../../core/timelines/view/read';
import { spawns } from '../../../../models/spawns';
import { ticksOf } from '../lanes/marks';
import { isChanged } from './item-changes';
import { layOut } from './layout';
import { inView, stack } from './placing';
import { openingLength, spanOf } from './views';

const ENEMIES = ['id label text hp', ...Array.from({ length: 10 }, (_, at) => `e${at} Monster Name${at} 5`)];

/** Each wave is `enemy count every`, and a pause of 10 s follows it. */
function timelineOf(waves, params = {}) {
  const cells = (rows) => rows.map((row) => row.split(' '));
  const snapshot = snapshotOf(
    tableOf('Enemies', cells(ENEMIES), [0], 1),
    tableOf('Waves', cells(['enemy count every', ...waves]), [], 2),
  );
  const binding = {
    waves: { table: 'Waves', fields: { pauseAfter: { constant: '10' } } },
    triggers: { table: 'Waves', fields: { enemyType: 'enemy', density: 'count', interval: 'every' } },
    enemies: { table: 'Enemies', fields: { hp: 'hp' } },
  };
  return readTimeline(snapshot, [spawns], { name: 'stage', model: 'spawns', binding, params });
}

const spans = (...pairs) => pairs.map(([time, end]) => ({ time, end }));

test('there are lanes only for what the stage has, and an enemy has one lane however it is spelled', () => {
  const timeline = timelineOf(['e4 3 1', 'E4 3 1', 'e2 3 1']);
  const lanes = layOut({ timeline, model: spawns, addedEnemies: ['e3'], outputs: [] }, 0);
  expect(lanes.map(({ name }) => name)).toEqual(['waves', 'e2', 'e3', 'e4']);
  expect(timeline.enemies.filter(({ isUsed }) => isUsed).map(({ label }) => label)).toEqual([
    'Name2',
    'Name4',
  ]);
});

test('items that overlap or start together get a row each, and those that only touch do not', () => {
  const placed = stack(spans([0, 10], [2, 4], [4, 12], [12, 20], [20, 20], [20, 20]));
  expect(placed.map(({ row, rows }) => `${row}/${rows}`)).toEqual(['0/2', '1/2', '1/2', '0/1', '0/2', '1/2']);
});

test('only what is in view is drawn, and tiny items merge unless they stand out', () => {
  const placed = stack(spans(...Array.from({ length: 1000 }, (_, at) => [at * 10, at * 10 + 5])));
  const near = inView(placed, { start: 100, end: 130, scale: 20 }, () => false);
  expect([near.single.map(({ item }) => item.time), near.crowd]).toEqual([[100, 110, 120, 130], []]);
  const far = inView(placed, { start: 0, end: 10_000, scale: 0.1 }, ({ time }) => time === 500);
  expect([far.single.length, far.crowd.length]).toEqual([1, 999]);
});

test('of millions of spawns, only those in view get ticks, and only when they can be told apart', () => {
  const runs = [{ first: 1, step: 0.5, times: 7_000_000, size: 1, paceFrom: 1 }];
  expect(ticksOf(runs, { start: 1000.2, end: 1002, scale: 400 })).toEqual([1000.5, 1001, 1001.5, 1002]);
  expect(ticksOf(runs, { start: 0, end: 1000, scale: 1 })).toEqual([]);
});

test('the first view leaves out an endless last wave, and what lies far past the end', () => {
  const waves = ['e1 11 1', 'e1 11 1', 'e1 11 1', 'e1 11 1'];
  expect(openingLength(timelineOf(waves))).toBe(spanOf(timelineOf(waves)));
  expect(openingLength(timelineOf([...waves, 'e1 36000 1']))).toBe(12 * 20);
  expect(openingLength(timelineOf([...waves, 'e1 36000 1'], { lengthSec: 100 }))).toBeCloseTo(108);
});

test('a longer group changes its wave and moves the next, whose own group has not changed', () => {
  const [before, after] = [timelineOf(['e1 3 1', 'e2 3 1']), timelineOf(['e1 5 1', 'e2 3 1'])];
  const twinOf = ({ id }) => itemsOf(before).find((item) => item.id === id);
  const changed = itemsOf(after).filter((item) => isChanged(item, after, twinOf(item), before));
  expect(changed.map(({ kind, time }) => `${kind} ${time}`)).toEqual(['wave 0', 'group 0', 'wave 14']);
});

test('a clock reads from fractions of a second to hours', () => {
  expect([0.1, 200, 3599.999, 36_125.5].map(formatClock)).toEqual([
    '0:00.1',
    '3:20',
    '1:00:00',
    '10:02:05.5',
  ]);
});
