// Two designers change one timeline, on two variants or in the project and in its file.
import { describe, expect, test } from 'vitest';
import { addAt, moveItems, setField } from '../../src/core/timelines/gestures';
import { itemsOf, itemsOfKind, scheduleFor } from '../../src/core/timelines/view/items';
import { waveGame } from '../support/wave-games';

const drag = (kind, at, by) => (game) =>
  game.gesture(kind, (timeline, items) => moveItems(timeline, [items[at]], by, kind === 'wave'));
const dragRate = (at, by) => (game) =>
  game.gesture('keyframe', (timeline, items) =>
    moveItems(timeline, [items.filter(({ part }) => part === 'rates')[at]], by),
  );
const addOgres = (wave) => (game) =>
  game.gesture('wave', (timeline, waves) =>
    addAt(timeline, waves[wave].time, { part: 'triggers', enemy: 'ogre', values: { density: 2 } }),
  );
const addWave = (wave) => (game) =>
  game.gesture('wave', (timeline, waves) => addAt(timeline, waves[wave].time, { part: 'waves' }));
const addRate = (seconds) => (game) =>
  game.gesture('keyframe', (timeline) => addAt(timeline, seconds, { part: 'rates', values: { rate: 77 } }));
/** It finds its group by its count, which no other has, so that it means the same group before and after other edits. */
const recount = (from, to) => (game) =>
  game.gesture('group', (_, groups) => ({
    set: setField([groups.findLast(({ group }) => group.count === from)], 'density', to),
  }));
const renameBat = ({ set }) => set('Enemies[bat].id=moth');
const onlyBats = (game) =>
  game.gesture('group', (_, groups) => ({ set: setField([groups[0]], 'enemyType', 'rat&bat') }));

async function outline({ read }) {
  const timeline = await read();
  const items = itemsOf(timeline).map(({ part, time, end, group, values }) =>
    [part, time, end, group?.count, group?.mix.map(({ name }) => name), values.rate].join(' '),
  );
  return { items: items.sort(), length: scheduleFor(timeline).lengthSec, problems: timeline.problems };
}

const WAYS = {
  async variants(game, mine, theirs) {
    await game.api.addVariant({ name: 'side' });
    await theirs(game);
    await game.api.switchVariant({ name: 'main' });
    await mine(game);
    return game.api.merge({ theirs: { version: 'side' } });
  },
  /** Their edit is made in a project of their own, and arrives in the files. */
  async files(game, mine, theirs, shape) {
    const other = await waveGame(shape);
    await theirs(other);
    const sources = other.session.project.working.all('sources');
    await other.api.writeFiles({ sources: sources.map(({ id }) => id) });
    for (const { fileName } of sources) game.space.write(fileName, other.space.read(fileName));
    await mine(game);
    return game.api.pullFiles({});
  },
};

describe.each(Object.keys(WAYS))('through %s', (way) => {
  test.each([
    ['stages', 'drags of two waves', drag('wave', 1, 5), drag('wave', 3, 7)],
    ['stages', 'a new wave and an edit of a later one', recount(5, 50), addWave(1)],
    ['stages', 'a list that names an enemy, and its new name', onlyBats, renameBat],
    ['keyed', 'drags of two waves', drag('wave', 1, 5), drag('wave', 3, 7)],
    ['keyed', 'new groups in two waves', addOgres(2), addOgres(0)],
    ['keyed', 'a new wave and an edit of a later one', recount(8, 9), addWave(1)],
    ['keyed', 'an edit of a group, and its enemy’s new name', recount(11, 12), renameBat],
    ['queued', 'new groups in two waves', addOgres(2), addOgres(0)],
    ['queued', 'a new wave and an edit of a later one', recount(8, 9), addWave(1)],
    ['queued', 'a new group in a later wave, and a new wave', addOgres(2), addWave(1)],
    ['keyframes', 'drags of two keyframes', dragRate(1, 5), dragRate(3, -5)],
    ['keyframes', 'a drag and a new keyframe before it', dragRate(3, 5), addRate(10)],
  ])('%s: %s merge as if made one after the other', async (shape, _, mine, theirs) => {
    const game = await waveGame(shape);
    const start = await outline(game);
    await mine(game);
    const half = await outline(game);
    await theirs(game);
    const expected = await outline(game);
    expect(new Set([start, half, expected].map((own) => JSON.stringify(own))).size).toBe(3);
    await game.api.undo();
    await game.api.undo();

    expect((await WAYS[way](game, mine, theirs, shape)).conflicts).toEqual([]);
    expect(await outline(game)).toEqual(expected);
  });

  test.each([
    ['stages', drag('wave', 2, 5), drag('wave', 2, 7), 'lasts'],
    ['keyed', drag('wave', 2, 5), drag('wave', 2, 7), 'pause'],
    ['queued', recount(8, 9), recount(8, 10), 'count'],
    ['keyframes', dragRate(1, 5), dragRate(1, 10), 't'],
  ])('%s: two changes of one cell conflict', async (shape, mine, theirs, column) => {
    const { conflicts } = await WAYS[way](await waveGame(shape), mine, theirs, shape);
    expect(conflicts).toMatchObject([{ kind: 'bothChanged', id: expect.stringMatching(`\\.${column}$`) }]);
  });
});

test('two drags add up, and the merge’s preview draws theirs', async () => {
  const game = await waveGame('keyed');
  await game.api.addVariant({ name: 'side' });
  await drag('wave', 3, 7)(game);
  await game.api.switchVariant({ name: 'main' });
  await drag('wave', 1, 5)(game);
  const { changes } = await game.api.merge({ theirs: { version: 'side' }, preview: true });
  const starts = (timeline) => itemsOfKind(timeline, 'wave').map(({ time }) => time);
  // The waves last 2, 4 and 7 s, and pause for 5, 6 and 7 s.
  expect(changes.timelines.map(({ before, after }) => [starts(before), starts(after)])).toEqual([
    [
      [0, 12, 22, 36],
      [0, 12, 22, 43],
    ],
  ]);
});
