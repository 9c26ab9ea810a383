import { expect, test } from 'vitest';
import { addAt, changeCounts, removeItems } from '../../src/core/timelines/gestures';
import { itemsOfKind, scheduleFor } from '../../src/core/timelines/view/items';
import { waveGame } from '../support/wave-games';
import { cellsOf } from '../support/workspace';

const second = { scenario: 't', params: { stage: '2' } };

test('gestures write to the stage that is shown, and to no other', async () => {
  const { api, read } = await waveGame('stages');
  const rowsIn = async (...stages: string[]) =>
    (await cellsOf(api, 'Waves')).filter(([stage]) => stages.includes(stage));
  const others = await rowsIn('1', '3');
  const gesture = async (make) => {
    const timeline = await api.readTimeline(second);
    await api.editTimeline({ ...second, ...make(timeline) });
  };
  const before = await rowsIn('2');
  await gesture((timeline) => changeCounts(timeline, itemsOfKind(timeline, 'group').slice(0, 1), 2));
  expect(Number((await rowsIn('2'))[0][3])).toBe(Number(before[0][3]) + 2);
  await gesture((timeline) => addAt(timeline, 108, { part: 'waves' }));
  expect(await rowsIn('2')).toHaveLength(before.length + 1);
  await gesture((timeline) => removeItems(timeline, itemsOfKind(timeline, 'wave').slice(-1)));
  expect(await rowsIn('2')).toHaveLength(before.length);
  await api.stretchTimeline({ ...second, durationSec: 216 });
  expect(scheduleFor(await api.readTimeline(second)).lengthSec).toBe(216);

  const first = await read();
  for (const edit of [
    changeCounts(first, itemsOfKind(first, 'group').slice(0, 1), 1),
    removeItems(first, itemsOfKind(first, 'wave').slice(0, 1)),
  ])
    await expect(api.editTimeline({ ...second, ...edit })).rejects.toMatchObject({
      problems: [{ code: 'rowOfOtherStage' }],
    });
  expect(await rowsIn('1', '3')).toEqual(others);
  expect(first.params.stage).toBe('1');
});

test('the impact of an edit is measured on the stage that is shown', async () => {
  const { api } = await waveGame('stages');
  const { snapshot } = await api.describeProject();
  await api.stretchTimeline({ ...second, durationSec: 216 });
  const { cases } = await api.measureImpact({ before: { snapshot }, after: {}, shown: [second] });
  expect(cases).toMatchObject([second]);
});

test('only the waves model limits a stage to ten hours', async () => {
  const { api, read } = await waveGame('stages');
  await api.stretchTimeline({ scenario: 't', durationSec: 104 * 450 });
  expect(scheduleFor(await read()).lengthSec).toBe(13 * 3600);
  await expect(
    api.addTimeline({ name: 'long', model: 'waves', binding: {}, durationSec: 36_001, language: 'en' }),
  ).rejects.toMatchObject({ problems: [{ code: 'stageTooLong' }] });
});
