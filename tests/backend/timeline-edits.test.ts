// What each gesture writes into a game's tables, worked out on paper.
import { expect, test } from 'vitest';
import { describeTimelineChange } from '../../src/core/diff/timeline-words';
import { translator } from '../../src/core/i18n/translator';
import * as gestures from '../../src/core/timelines/gestures';
import { itemsOfKind, scheduleFor } from '../../src/core/timelines/view/items';
import { formatClock } from '../../src/core/timelines/view/timeline';
import { openShape } from '../support/timeline-shapes';
import { cellsOf } from '../support/workspace';

const { addAt, changeEnemy, duplicateItems, moveItems, removeItems, resizeWave, setKeyValue, stretchGroup } =
  gestures;

async function open(shape) {
  const game = await openShape(shape);
  const saved = await game.timeline();
  const [phases, waves, groups, keys] = ['phase', 'wave', 'group', 'keyframe'].map((kind) =>
    itemsOfKind(saved, kind),
  );
  const writes = (edit) =>
    gestures
      .describeEdit(saved, edit)
      .map(({ row, column, before, after }) => `${column}[${row}] ${before}>${after}`);
  /** The tables' rows after an edit, which is then undone. */
  async function rowsAfter(edit, ...tables) {
    await game.commit(edit);
    const rows = await Promise.all(tables.map((table) => cellsOf(game.api, table)));
    await game.api.undo();
    return rows.map((table) => table.map((cells) => cells.join()).join(' / ')).join(' // ');
  }
  const why = (item, handle) => gestures.whyFixed(saved, item, handle)?.code;
  return { ...game, saved, phases, waves, groups, keys, writes, rowsAfter, why };
}

function limitOf(gesture, ...given) {
  let limit;
  gesture(...given, (why) => (limit = why));
  return limit;
}

test('phases and single spawns keep within the stage, and phases in their order', async () => {
  const { saved, phases, groups, why, commit } = await open('phases');
  const timesAfter = (edit) => {
    const shown = gestures.previewEdit(saved, edit);
    const times = (kind) =>
      itemsOfKind(shown, kind)
        .map(({ time }) => time)
        .join(' ');
    return `${times('phase')} | ${times('group')} | ${scheduleFor(shown).lengthSec}`;
  };
  for (const [items, by, ripple, expected] of [
    [[groups[0]], 45.5, false, '0 40 70 | 50 55.5 90 | 100'],
    [[groups[0], groups[2]], 30, false, '0 40 70 | 20 50 100 | 100'],
    [[groups[0], groups[1]], -30, false, '0 40 70 | 0 40 90 | 100'],
    [[phases[1]], 50, false, '0 69 70 | 10 50 90 | 100'],
    [[phases[0], groups[0]], 5, false, '0 40 70 | 15 50 90 | 100'],
    [[groups[1]], 20, true, '0 40 90 | 10 70 110 | 120'],
    [[groups[1]], -25, true, '0 40 60 | 10 40 80 | 90'],
  ])
    expect(timesAfter(moveItems(saved, items, by, ripple))).toBe(expected);
  expect(limitOf(moveItems, saved, [groups[0]], -11, false).code).toBe('atStageStart');
  expect(limitOf(moveItems, saved, [groups[2]], 11, false).code).toBe('atStageEnd');
  expect(limitOf(moveItems, saved, [phases[1]], 50, false).code).toBe('keepsItsOrder');
  expect(timesAfter(gestures.scaleTimeline(saved, 55))).toBe('0 22 39 | 6 28 50 | 55');
  expect([why(phases[0], 'move'), why(groups[0], 'count')]).toEqual(['firstPhaseStays', 'groupComesAtOnce']);

  const pasted = (text, at) =>
    gestures.pasteItems(saved, text, at).add.map(({ values }) => values.startSec ?? values.triggerSec);
  expect(pasted(gestures.copyItems(saved, [phases[1], groups[1], groups[2]]), 5)).toEqual([5, 15, 55]);
  expect(pasted('triggerSec\tenemyType\n1:35\tbat\n110\trat')).toEqual([85, 100]);
  expect(pasted('startSec\n40\n41')).toEqual([41, 42]);
  expect(() => pasted('triggerSec\n0\n101')).toThrow('noRoomInRun');
  expect(() => pasted('hello')).toThrow('nothingToPaste');
  await expect(commit({ set: gestures.setField([groups[0]], 'interval', 2) })).rejects.toThrow(
    'noColumnForField',
  );
});

test('where durations are summed, a wave moves by the one before it', async () => {
  const { saved, waves, groups, writes, rowsAfter, why } = await open('summed');
  const elite = groups.find(({ group }) => group.role === 'elite');
  expect(writes(moveItems(saved, [waves[1]], 10.3))).toEqual(['lasts[1] 60>70']);
  expect(writes(moveItems(saved, [elite], 10, true))).toEqual(['lasts[1] 60>70']);
  expect(writes(moveItems(saved, [waves[1]], 99))).toEqual(['lasts[1] 60>159']);
  expect(writes(moveItems(saved, [waves[1], waves[2]], -99))).toEqual(['lasts[1] 60>1']);
  expect(limitOf(moveItems, saved, [waves[2]], -99, false)).toMatchObject({
    code: 'waveAtShortest',
    details: { wave: 2 },
  });
  expect(limitOf(moveItems, saved, [waves[2]], -29, false)).toBeUndefined();
  expect(limitOf(resizeWave, saved, waves[0], 200, false).code).toBe('nextGivesNoMore');
  expect(writes(resizeWave(saved, waves[1], 95))).toEqual(['lasts[2] 30>35', 'lasts[3] 45>40']);
  expect(writes(gestures.changeCounts(saved, [groups[0]], 1))).toEqual(['each[1] 2>3']);
  expect(writes(changeEnemy(saved, [groups[1]], 'imp', 'rat'))).toEqual(['enemy[2] bat&rat>bat&imp']);
  expect(writes(addAt(saved, 70, { part: 'waves', enemy: 'imp' }))).toEqual(['elite[2] ogre>ogre&imp']);
  expect(removeItems(saved, [elite])).toEqual({
    set: [{ part: 'waves', row: 2, field: 'elites', value: '' }],
    remove: [],
  });
  expect([why(waves[0], 'move'), why(groups[1], 'remove')]).toEqual(['firstWaveStays', 'groupIsWave']);

  const [a, b, c] = ['3,2,bat,1,,60,a', '2.5,4,bat&rat,0.8,ogre,30,b', '3,5,rat,1,ogre&rat,45,c'];
  const other = '2,1,3,9,rat,1,,50,d / 2,2,3,9,bat,1,,50,e';
  expect(await rowsAfter(removeItems(saved, [waves[0]]), 'W')).toBe(`1,1,${b} / 1,2,${c} / ${other}`);
  // The clipboard holds the columns that the timeline does not read, too.
  const pasted = gestures.pasteItems(saved, gestures.copyItems(saved, [waves[2]]), 0);
  expect(await rowsAfter(pasted, 'W')).toBe(`1,1,${c} / 1,2,${a} / 1,3,${b} / 1,4,${c} / ${other}`);
});

test('a list is begun with the separator that another stage uses', async () => {
  const { api, timeline } = await openShape('summed');
  await api.assign({ assignments: ['@stage=2'], scenario: 'game' });
  const { set } = addAt(await timeline(), 1, { part: 'triggers', enemy: 'imp' });
  expect(set.map(({ value }) => value)).toEqual(['rat&imp', 0]);
});

test('a wave of several rows is written in each that states the value, and outlives its first row', async () => {
  const { saved, waves, groups, writes, rowsAfter } = await open('merged');
  expect(writes(resizeWave(saved, waves[0], 35))).toEqual([
    'lasts[1] 30>35',
    'lasts[3] 40>35',
    'lasts[4] 40>35',
  ]);
  const bats = groups.filter(({ values, part }) => part === 'triggers' && values.enemyType === 'bat');
  expect(await rowsAfter(removeItems(saved, bats), 'W')).toBe(
    '1,30,,rat,2,4.5,2 / 2,40,ogre,rat,4,6,1 / 3,20,,rat,6,2,1',
  );
});

test('a wave with a pause of its own moves by it, and its groups follow its number', async () => {
  const { saved, waves, groups, writes, rowsAfter, why } = await open('pauses');
  expect(writes(moveItems(saved, [waves[1]], 20))).toEqual(['rest[1] 10>30']);
  expect(limitOf(moveItems, saved, [waves[1]], -11, false)).toMatchObject({
    code: 'noPauseLeft',
    details: { wave: 2, earlier: 1 },
  });
  expect(writes(moveItems(saved, [waves[1]], 20, true))).toEqual(['rest[1] 10>30']);
  expect(why(groups[0], 'move')).toBe('groupHasNoDelay');
  expect(await rowsAfter(duplicateItems(saved, [waves[1]], 0), 'W', 'G')).toBe(
    '1,10 / 2,8 / 3,8 / 4,12 // 1,bat,5,1.5 / 1,rat,3,2 / 2,rat,6,0.5 / 3,rat,6,0.5 / 4,bat,4,1 / 4,ogre,2,4',
  );
  expect(await rowsAfter(removeItems(saved, [waves[0]]), 'W', 'G')).toBe(
    '1,8 / 2,12 // 1,rat,6,0.5 / 2,bat,4,1 / 2,ogre,2,4',
  );
});

test('deleting a wave leaves the groups that another wave lists', async () => {
  const { saved, waves, rowsAfter } = await open('listed');
  expect(await rowsAfter(removeItems(saved, [waves[0]]), 'W', 'G')).toBe(
    'Noon,40,g2;g3 / Dusk,90,g4 // g2,rat,3,2.5,2 / g3,ogre,2,5,4.5 / g4,bat,9,1,1',
  );
});

test('with one pause for all, a wave moves by its delays, and holds each enemy once', async () => {
  const { saved, waves, groups, writes } = await open('keyed');
  expect(writes(moveItems(saved, [waves[1]], 2))).toEqual(['delay[2] 0>2', 'delay[3] 3>5']);
  expect(writes(stretchGroup(saved, groups[0], 14, 'count'))).toEqual(['amount[1] 10>16']);
  expect(writes(stretchGroup(saved, groups[0], 14, 'spacing'))).toEqual(['gap[1] 0.6>1']);
  // Nine gaps of 1.067 s would end at the pointer, but the column has tenths.
  expect(writes(stretchGroup(saved, groups[0], 14.6, 'spacing'))).toEqual(['gap[1] 0.6>1.1']);
  expect(limitOf(moveItems, saved, [waves[1]], -2, false)).toMatchObject({
    code: 'noDelayLeft',
    details: { wave: 2, earlier: 1 },
  });
  expect(waves.map((wave) => gestures.openingOf(saved, wave))).toEqual([5, 26.4, 52.9]);
  // The last of ten bats comes at 5 + 9 × 0.6, and the copy's first one interval on.
  const loose = {
    ...saved,
    tables: { ...saved.tables, triggers: { ...saved.tables.triggers, keyField: undefined } },
  };
  expect(duplicateItems(loose, [groups[0]], 10).add[0].values.triggerSec).toBe(11);
  expect(() => changeEnemy(saved, [groups[1]], 'rat')).toThrow('enemyInWave');
});

test('a queue after a fixed pause is stretched by its shared interval, and says why it cannot move', async () => {
  const { saved, waves, groups, writes, why } = await open('queue');
  expect([why(waves[1], 'move'), why(groups[1], 'move')]).toEqual(['waveFollows', 'groupInQueue']);
  expect(writes(resizeWave(saved, waves[0], 14))).toEqual(['gap[1] 1.5>2']);
  const after = gestures.previewEdit(saved, resizeWave(saved, waves[0], 14));
  const told = describeTimelineChange({ state: 'changed', before: saved, after }, translator('en'));
  expect(told.filter(({ text }) => text.includes('1.5 s → 2 s'))).toHaveLength(1);
  expect(() => gestures.scaleTimeline(saved, 99)).toThrow('notFromColumn');
});

test('keyframes get few digits, keep their order, and keep chances at a total of 1', async () => {
  const { saved, keys, writes, rowsAfter, api } = await open('keyframes');
  const middle = (part) => keys.filter((key) => key.part === part)[1];
  expect(writes(moveItems(saved, [middle('rates')], -40))).toEqual(['t[2] 0.5>0.43333']);
  expect(writes(moveItems(saved, [middle('rates')], 999))).toEqual(['t[2] 0.5>0.99833']);
  const moved = gestures.previewEdit(saved, moveItems(saved, [middle('rates')], -70));
  expect(formatClock(itemsOfKind(moved, 'keyframe').find(({ id }) => id === middle('rates').id).time)).toBe(
    '3:50',
  );
  expect(writes(setKeyValue(saved, middle('rates'), 10 / 3))).toEqual(['rate[2] 2.5>3.33']);
  expect(writes(setKeyValue(saved, middle('mixKeys'), 0.65, 'rat'))).toEqual([
    'of.1[2] 0.3>0.65',
    'of.0[2] 0.5>0.25',
    'of.2[2] 0.2>0.1',
  ]);
  const first = keys.find(({ part }) => part === 'mixKeys');
  expect(writes(setKeyValue(saved, first, 0.5, 'bat'))).toEqual([
    'of.0[1] 1>0.5',
    'of.1[1] 0>0.3',
    'of.2[1] 0>0.2',
  ]);
  expect(writes(setKeyValue(saved, middle('hpKeys'), 4, 'rat'))).toEqual(['of.1[2] 1.5>3']);
  expect(writes(gestures.setLength(saved, 480))).toEqual(['length[1] 600>480']);
  expect(await rowsAfter(addAt(saved, 150, { part: 'rates' }), 'L.rates')).toBe(
    'cave,1,0,1 / cave,2,0.25,1.75 / cave,3,0.5,2.5 / cave,4,1,6 / moor,1,0,1 / moor,2,0.5,2.5 / moor,3,1,6',
  );
  const edits = gestures.cellEditsOf(saved, gestures.setLength(saved, 480));
  expect((await api.readTimeline({ scenario: 'game', edits })).plan.lengthSec).toBe(480);
});
