import { expect, test } from 'vitest';
import { copyItems, pasteItems } from './clipboard';
import { addWithin, previewEdit, shiftItems, scaleTimeline } from './edits';
import { formatClock, parseClock } from '../view/timeline';

const items = (part, field, times) =>
  times.map((time, row) => ({ part, row, time, texts: { [field]: `${time}` } }));
const timeline = {
  durationSec: 100,
  phases: items('phases', 'startSec', [0, 40, 70]),
  triggers: items('triggers', 'triggerSec', [10, 50, 90]),
  tables: { phases: { columns: { startSec: { isWhole: true } } }, triggers: { columns: {} } },
  cells: { durationSec: {} },
};
const { phases, triggers } = timeline;

function after(edit) {
  const shown = previewEdit(timeline, edit);
  return [shown.phases.map(({ time }) => time), shown.triggers.map(({ time }) => time), shown.durationSec];
}

test.each([
  ['a trigger passes another', [triggers[0]], 45.5, false, [[0, 40, 70], [50, 55.5, 90], 100]],
  [
    'a group stops as a whole at the end',
    [triggers[0], triggers[2]],
    30,
    false,
    [[0, 40, 70], [20, 50, 100], 100],
  ],
  ['and at the start', [triggers[0], triggers[1]], -30, false, [[0, 40, 70], [0, 40, 90], 100]],
  ['a phase stops short of the next', [phases[1]], 50, false, [[0, 69, 70], [10, 50, 90], 100]],
  ['the first phase stays at 0', [phases[0]], 5, false, [[0, 40, 70], [10, 50, 90], 100]],
  ['a column of whole numbers gets one', [phases[1]], 2.6, false, [[0, 43, 70], [10, 50, 90], 100]],
  [
    'a ripple takes all that follows, and the end',
    [triggers[1]],
    20,
    true,
    [[0, 40, 90], [10, 70, 110], 120],
  ],
  ['and closes no more room than there is', [triggers[1]], -25, true, [[0, 40, 60], [10, 40, 80], 90]],
])('%s', (_, chosen, by, ripple, expected) =>
  expect(after(shiftItems(timeline, chosen, by, ripple))).toEqual(expected),
);

test('stretching keeps each share of the run', () => {
  expect(after(scaleTimeline(timeline, 55))).toEqual([[0, 22, 39], [6, 28, 50], 55]);
});

test('pasted items keep their distances', () => {
  const fields = { phases: ['startSec'], triggers: ['triggerSec'] };
  expect(pasteItems(timeline, copyItems([phases[1], triggers[1], triggers[2]]), 5, fields).add).toEqual([
    { part: 'phases', values: { startSec: 5 } },
    { part: 'triggers', values: { triggerSec: 15 } },
    { part: 'triggers', values: { triggerSec: 55 } },
  ]);
});

test('what is added stays within the run, and a phase repeats no start', () => {
  const timesOf = (...added) => addWithin(timeline, added).add.flatMap(({ values }) => Object.values(values));
  expect(timesOf({ part: 'triggers', time: 95 }, { part: 'triggers', time: 110 })).toEqual([85, 100]);
  expect(timesOf({ part: 'phases', time: 40 }, { part: 'phases', time: 41 })).toEqual([41, 42]);
  expect(() => timesOf({ part: 'triggers', time: 0 }, { part: 'triggers', time: 101 })).toThrow(
    'noRoomInRun',
  );
});

test('times are written and read as m:ss', () => {
  expect([0, 65, 59.999, 200.25, 3600].map(formatClock)).toEqual([
    '0:00',
    '1:05',
    '1:00',
    '3:20.25',
    '60:00',
  ]);
  expect(['3:20', '200', '0:05.5', '5 min', '1분 30초', '3:', '5%'].map(parseClock)).toEqual([
    200,
    200,
    5.5,
    300,
    90,
    null,
    null,
  ]);
});
