// Random gestures on every shape of waves.
import { expect, test } from 'vitest';
import { unlessRefused } from '../../src/core/base/problems';
import * as gestures from '../../src/core/timelines/gestures';
import { itemsOf, itemsOfKind, scheduleFor } from '../../src/core/timelines/view/items';
import { totalsOf } from '../../src/sdk';
import { openShape, SHAPES } from '../support/timeline-shapes';

const ROUNDS = 20;

function dice(seed) {
  const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, any) => (typeof any === 'number' ? +any.toFixed(6) : any)));

/** All that is drawn of a timeline. */
function drawn(timeline) {
  const schedule = scheduleFor(timeline);
  const items = itemsOf(timeline).map(({ id, time, end, group }) => [
    id,
    [time, end, group?.count, group?.runs, group?.mix.map(({ name, share }) => [name, share])],
  ]);
  const { lengthSec, hpKeys } = schedule;
  const streams = schedule.streams.map(({ pace, mixes }) => [
    pace,
    mixes.map(({ value }) => value.map(({ name, share }) => [name, share])),
  ]);
  return rounded({
    items: Object.fromEntries(items),
    lengthSec,
    streams,
    hpKeys,
    totals: totalsOf(schedule),
  });
}

const DRAGS = {
  move: (timeline, item, { next }) => gestures.moveItems(timeline, [item], next() * 30 - 12, next() < 0.3),
  count: (timeline, item, { next }) =>
    gestures.stretchGroup(timeline, item, item.end + next() * 14 - 4, 'count'),
  spacing: (timeline, item, { next }) =>
    gestures.stretchGroup(timeline, item, item.end + next() * 14 - 4, 'spacing'),
  end: (timeline, item, { next }) =>
    gestures.resizeWave(timeline, item, item.end + next() * 14 - 4, next() < 0.3),
  value: (timeline, item, { next, pick }) =>
    item.kind === 'group'
      ? gestures.changeCounts(timeline, [item], pick([1, -1, 5]))
      : gestures.setKeyValue(
          timeline,
          item,
          0.1 + next() * 0.8,
          item.part === 'rates' ? pick([undefined, 'rat']) : 'rat',
        ),
  enemy: (timeline, item, { pick }) =>
    gestures.changeEnemy(timeline, [item], pick(['bat', 'rat', 'ogre', 'imp'])),
};

/** A drag is drawn as it is then read, and one undo takes it back. */
async function checkDrags(shape, { api, timeline, commit }) {
  const random = dice(shape.length * 7919);
  let [saved, made] = [await timeline(), 0];
  for (let round = 0; round < ROUNDS; round++) {
    expect(saved.problems).toEqual([]);
    const open = itemsOf(saved).flatMap((item) =>
      Object.keys(DRAGS).flatMap((handle) =>
        gestures.whyFixed(saved, item, handle) ? [] : { item, handle },
      ),
    );
    const { item, handle } = random.pick(open);
    const edit = unlessRefused(() =>
      round % 10 === 9
        ? gestures.scaleTimeline(saved, scheduleFor(saved).lengthSec * (0.8 + random.next()))
        : DRAGS[handle](saved, item, random),
    );
    if (!edit || gestures.isEmptyEdit(edit)) continue;
    const label = JSON.stringify({ handle, edit });
    for (const { after } of gestures.describeEdit(saved, edit)) expect(after, label).not.toMatch(/\.\d{7}/);
    await commit(edit);
    const after = await timeline();
    expect(drawn(gestures.previewEdit(saved, edit)), label).toEqual(drawn(after));
    if (made++ % 4 > 0) saved = after;
    else {
      await api.undo();
      expect(await timeline(), label).toEqual(saved);
    }
  }
  expect(made).toBeGreaterThan(ROUNDS / 3);
}

/** A pace keeps to its column's decimals while that misses by no more than a tenth, or two seconds. */
const slackOf = (seconds) => Math.min(2, seconds / 10) + 0.01;

/** An item lands where it is dropped, and back at its start nothing changes. */
async function checkLanding({ timeline }) {
  const saved = await timeline();
  const landed = (edit, { id }) => itemsOf(gestures.previewEdit(saved, edit)).find((any) => any.id === id);
  const can = (handle) => itemsOf(saved).filter((item) => !gestures.whyFixed(saved, item, handle));
  for (const item of can('move').filter(({ time }) => time < (saved.plan.lengthSec ?? Infinity))) {
    expect(gestures.moveItems(saved, [item], 0)).toEqual({});
    for (const ripple of [false, true]) {
      const moved = landed(gestures.moveItems(saved, [item], 3, ripple), item);
      // A wave that has no cell for its start moves by its groups' delays, and so it is its end that moves.
      const distance =
        item.kind === 'wave' && moved.time === item.time
          ? moved.wave.groups[0].start - item.wave.groups[0].start
          : moved.time - item.time;
      expect(distance, item.id).toBeCloseTo(3, 1);
    }
  }
  for (const item of can('spacing')) {
    expect(gestures.stretchGroup(saved, item, item.end, 'spacing')).toEqual({});
    const { end, group } = landed(gestures.stretchGroup(saved, item, item.end + 6, 'spacing'), item);
    expect(Math.abs(end - item.end - 6), item.id).toBeLessThan(slackOf(item.end + 6 - item.time));
    expect(group.count, item.id).toBe(item.group.count);
  }
  for (const item of can('count')) {
    expect(gestures.stretchGroup(saved, item, item.end, 'count')).toEqual({});
    const { end, group } = landed(gestures.stretchGroup(saved, item, item.end + 12, 'count'), item);
    expect(Math.abs(end - item.end - 12), item.id).toBeLessThanOrEqual(group.interval / 2);
    expect(group.interval, item.id).toBe(item.group.interval);
  }
  for (const item of can('end')) {
    expect(gestures.resizeWave(saved, item, item.end)).toEqual({});
    expect(
      Math.abs(landed(gestures.resizeWave(saved, item, item.end + 4), item).end - item.end - 4),
      item.id,
    ).toBeLessThan(item.values.durationSec === '' ? slackOf(item.end + 4 - item.time) : 0.1);
  }
}

const totalOf = (timeline, groups) => totalsOf(scheduleFor(timeline), groups).count;
const contentOf = (timeline) =>
  scheduleFor(timeline).waves.map(({ groups }) =>
    groups.map(({ mix, count }) => `${mix.map(({ name }) => name)} ${count}`).join(),
  );

/** Items are copied, pasted and deleted whole, and leave the others alone. */
async function checkCopies(shape, { api, timeline, commit }) {
  const saved = await timeline();
  const tryOut = async (edit, check) => {
    await commit(edit);
    const after = await timeline();
    expect(after.problems, JSON.stringify(edit)).toEqual([]);
    await check(after, JSON.stringify(edit));
    await api.undo();
  };
  const waves = contentOf(saved);
  for (const [at, item] of itemsOfKind(saved, 'wave').entries()) {
    const twice = waves.toSpliced(at, 0, waves[at]);
    await tryOut(gestures.duplicateItems(saved, [item], 5), (after, label) =>
      expect(contentOf(after), label).toEqual(twice),
    );
    const copied = gestures.copyItems(saved, [item]);
    await tryOut(gestures.pasteItems(saved, copied, item.end + 1), (after, label) =>
      expect(contentOf(after), label).toEqual(twice),
    );
    await tryOut(gestures.removeItems(saved, [item]), (after, label) =>
      expect(contentOf(after), label).toEqual(waves.toSpliced(at, 1)),
    );
  }
  for (const item of itemsOfKind(saved, 'group')) {
    // A group that is its wave's whole row is copied as that wave, with its elites.
    const isWave = shape === 'summed' && item.part === 'triggers';
    const own = totalOf(saved, isWave ? scheduleFor(saved).waves[item.group.wave].groups : [item.group]);
    const hasMore = (more) => (after, label) =>
      expect(totalOf(after), label).toBeCloseTo(totalOf(saved) + more * own, 6);
    if (!gestures.whyFixed(saved, item, 'remove'))
      await tryOut(gestures.removeItems(saved, [item]), hasMore(-1));
    if (!gestures.whyFixed(saved, item, 'copy'))
      await tryOut(gestures.duplicateItems(saved, [item], 1), hasMore(1));
    const pasted = unlessRefused(() =>
      gestures.pasteItems(saved, gestures.copyItems(saved, [item]), item.time),
    );
    if (pasted) await tryOut(pasted, hasMore(1));
  }
  for (const part of ['rates', 'mixKeys', 'hpKeys'].filter((any) => saved.tables[any]))
    await tryOut(gestures.addAt(saved, 37, { part }), (after, label) => {
      expect(after.plan[part]).toHaveLength(saved.plan[part].length + 1);
      expect(totalsOf(scheduleFor(after)).hp / totalsOf(scheduleFor(saved)).hp, label).toBeCloseTo(1, 3);
    });
  if (saved.tables.triggers) {
    const enemy = shape === 'wide' ? 'ogre' : 'imp';
    await tryOut(gestures.addAt(saved, 8, { part: 'triggers', enemy }), (after, label) => {
      const added = scheduleFor(after).groups.filter(
        ({ mix, wave }) => wave < 1 && mix.some(({ name }) => name === enemy),
      );
      expect(added, label).toHaveLength(1);
    });
  }
  expect(await timeline()).toEqual(saved);
}

test.each(Object.keys(SHAPES))('%s', async (shape) => {
  const game = await openShape(shape);
  await checkLanding(game);
  await checkCopies(shape, game);
  await checkDrags(shape, game);
});
