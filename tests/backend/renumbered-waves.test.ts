// Inserting or deleting a wave renumbers the later ones. Diffs, merges and targets must still know which is which.
import { describe, expect, test } from 'vitest';
import { duplicateItems, removeItems } from '../../src/core/timelines/gestures';
import { itemsOfKind } from '../../src/core/timelines/view/items';
import { workspace } from '../support/workspace';

const COUNTS = [11, 12, 13, 13, 15, 16, 17, 18];
const nested = (counts) =>
  JSON.stringify(
    {
      waves: counts.map((count, at) => ({
        wave_number: at + 1,
        enemies: [
          { type: 'bat', count, gap: 1 },
          { type: 'rat', count: 1, gap: 2 },
        ],
      })),
    },
    null,
    2,
  );
const flat = (counts) =>
  ['stage,wave,type,count,gap']
    .concat(counts.map((count, at) => `1,${at + 1},bat,${count + 1},1`))
    .concat(COUNTS.map((count, at) => `2,${at + 1},bat,${count + 1},1`))
    .join('\n') + '\n';
const fields = { enemyType: 'type', density: 'count', interval: 'gap' };
const SHAPES = {
  nested: {
    file: 'waves.json',
    spell: nested,
    binding: {
      waves: { table: 'waves', fields: { number: 'wave_number' } },
      triggers: { table: 'waves.enemies', fields },
    },
    groups: 2,
  },
  flat: {
    file: 'waves.csv',
    spell: flat,
    binding: {
      waves: { table: 'waves', fields: { number: 'wave', '@where': { formula: 'stage = 1' } } },
      triggers: { table: 'waves', fields },
    },
    groups: 0,
  },
};

describe.each(Object.keys(SHAPES))('%s waves', (shape) => {
  const { file, spell, binding, groups } = SHAPES[shape];

  async function open() {
    const space = workspace();
    const { api, session } = await space.project({ jobs: 1 });
    await api.importFiles({ paths: [space.write(file, spell(COUNTS))] });
    await api.saveVersion({ message: 'Before the timeline' });
    await api.saveScenario({ scenario: { name: 't', model: 'spawns', binding } });
    const read = () => api.readTimeline({ scenario: 't' });
    const onWave = (make) => async (number, more) => {
      const timeline = await read();
      const wave = itemsOfKind(timeline, 'wave')[number - 1];
      return api.editTimeline({ scenario: 't', ...make(timeline, wave, more) });
    };
    return {
      api,
      all: (collection) => session.project.working.all(collection),
      save: (counts) => space.write(file, spell(counts)),
      duplicate: onWave((timeline, wave) => duplicateItems(timeline, [wave], 10)),
      remove: onWave((timeline, wave) => removeItems(timeline, [wave])),
      setCount: onWave((_, { wave }, count) => ({
        set: [
          {
            part: 'triggers',
            row: wave.groups[0].planned.row,
            field: 'density',
            value: count + (groups ? 0 : 1),
          },
        ],
      })),
      counts: async () =>
        itemsOfKind(await read(), 'wave').map(
          ({ wave }) => wave.groups.reduce((sum, { count }) => sum + count, 0) - 1,
        ),
      target: (name, more) => api.saveTarget({ target: { name, min: 1, ...more } }),
    };
  }
  const summed = (tables) =>
    ['added', 'removed', 'moved', 'changed'].map((kind) =>
      tables.reduce((sum, { counts }) => sum + counts[kind], 0),
    );

  test('a diff and the preview of a write show one new wave and the new numbers', async () => {
    const game = await open();
    await game.duplicate(2);
    const { tables, timelines } = await game.api.diff({ sides: {} });
    expect(summed(tables)).toEqual([1 + groups, 0, 0, 6]);
    expect(tables[0].rows.find(({ state }) => state === 'added').after.index).toBe(2);
    expect(summed((await game.api.previewSync({})).files[0].outgoing)).toEqual([1 + groups, 0, 0, 6]);
    // The timeline is newer than the version, and is drawn all the same.
    expect(
      timelines.map(({ before, after }) => [before, after].map(({ plan }) => plan.waves.length)),
    ).toEqual([[8, 9]]);
  });

  test('a diff shows one deleted wave, beside an edit to a renumbered one', async () => {
    const game = await open();
    await game.remove(2);
    await game.setCount(5, 99);
    expect(summed((await game.api.diff({ sides: {} })).tables)).toEqual([0, 1 + groups, 0, 7]);
  });

  test.each([4, 8])('a merge puts an edit to wave %i on that wave', async (edited) => {
    const game = await open();
    await game.api.saveVersion({ message: 'Start' });
    await game.api.addVariant({ name: 'side' });
    await game.api.switchVariant({ name: 'side' });
    await game.setCount(edited, 99);
    await game.target('late', { scenario: 't', metric: 'wave7.spawned' });
    await game.api.saveVersion({ message: 'Edit' });
    await game.api.switchVariant({ name: 'main' });
    await game.duplicate(2);
    await game.api.merge({ theirs: { version: 'side' } });
    expect(await game.counts()).toEqual(COUNTS.with(edited - 1, 99).toSpliced(2, 0, 12));
    expect(game.all('targets')[0].metric).toBe('wave8.spawned');
  });

  test.each([4, 8])('a pull puts the file’s edit to wave %i on that wave', async (edited) => {
    const game = await open();
    await game.duplicate(2);
    game.save(COUNTS.with(edited - 1, 99));
    await game.api.pullFiles({});
    expect(await game.counts()).toEqual(COUNTS.with(edited - 1, 99).toSpliced(2, 0, 12));
  });

  test('a pull that adds one wave and drops another never moves my edit to a neighbour', async () => {
    const game = await open();
    const firstGroups = async () =>
      itemsOfKind(await game.api.readTimeline({ scenario: 't' }), 'wave').map(({ wave }) => wave.groups[0]);
    // Every wave has the same gap, so no clash of cells would show that the edit had gone astray.
    const { planned, count } = (await firstGroups())[5];
    const set = [{ part: 'triggers', row: planned.row, field: 'interval', value: 7 }];
    await game.api.editTimeline({ scenario: 't', set });
    game.save(COUNTS.toSpliced(1, 0, 40).slice(0, -1));
    const { isDone, conflicts } = await game.api.pullFiles({});
    expect(conflicts.length > 0).toBe(!isDone);
    expect((await firstGroups()).filter(({ interval }) => interval === 7)).toMatchObject([{ count }]);
  });

  test.each([5, 8, 0])('a pull of a new wave keeps my edit to wave %i and my target', async (edited) => {
    const game = await open();
    await game.target('late', { scenario: 't', metric: 'wave7.spawned' });
    if (edited) await game.setCount(edited, 99);
    game.save(COUNTS.toSpliced(2, 0, 50));
    await game.api.pullFiles({});
    expect(await game.counts()).toEqual((edited ? COUNTS.with(edited - 1, 99) : COUNTS).toSpliced(2, 0, 50));
    expect(game.all('targets')[0].metric).toBe('wave8.spawned');
  });

  test('an edit to one of two equal waves is pulled onto the right one, or asked about', async () => {
    const game = await open();
    await game.setCount(4, 99);
    game.save(COUNTS.toSpliced(2, 0, 50));
    const { isDone, conflicts } = await game.api.pullFiles({});
    const mine = COUNTS.with(3, 99);
    expect([conflicts.length > 0, await game.counts()]).toEqual([
      !isDone,
      isDone ? mine.toSpliced(2, 0, 50) : mine,
    ]);
  });

  test('targets, formulas and studies follow their waves, and say when one is gone', async () => {
    const game = await open();
    await game.target('Wave 6 · Enemies', { scenario: 't', metric: 'wave6.spawned' });
    await game.target('rise', { formula: 't.wave7.spawned - t.wave1.spawned' });
    await game.api.saveStudy({
      study: {
        name: 's',
        kind: 'sweep',
        scenario: 't',
        metric: 'wave8.start',
        targets: ['Wave 6 · Enemies'],
      },
    });
    const named = () =>
      [...game.all('targets'), ...game.all('studies')].map((own) => own.formula ?? own.metric);
    expect((await game.remove(2)).warnings).toEqual([]);
    expect(named()).toEqual(['wave5.spawned', 't.wave6.spawned - t.wave1.spawned', 'wave7.start']);
    expect([game.all('targets')[0].name, ...game.all('studies')[0].targets]).toEqual(
      Array(2).fill('Wave 5 · Enemies'),
    );
    await game.duplicate(1);
    expect(named()).toEqual(['wave6.spawned', 't.wave7.spawned - t.wave1.spawned', 'wave8.start']);

    expect((await game.remove(6)).warnings).toMatchObject([
      { code: 'namedWaveDeleted', details: { wave: 6 } },
    ]);
    const run = await game.api.runScenario({ scenario: 't' }).catch((error) => error);
    expect(JSON.stringify(run.problems ?? run.warnings)).toContain('waveIsGone');
    await game.api.undo();
    expect(named()[0]).toBe('wave6.spawned');
  });
});
