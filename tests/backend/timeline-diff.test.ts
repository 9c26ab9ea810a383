import { describe, expect, test } from 'vitest';
import { describeTimelineChange } from '../../src/core/diff/timeline-words';
import { translator } from '../../src/core/i18n/translator';
import { scheduleFor } from '../../src/core/timelines/view/items';
import { totalsOf } from '../../src/sdk';
import { repository } from '../support/git';
import { KEYED_WAVES, LEVELS, STAGE_ROWS, waveGame } from '../support/wave-games';

const changesOf = async ({ api }, sides = {}) => (await api.diff({ sides })).timelines;

/** The sentences for each changed stage. */
async function told(game, sides?) {
  const say = (change) => describeTimelineChange(change, translator('en')).map(({ text }) => text);
  return Object.fromEntries(
    (await changesOf(game, sides)).map((change) => [
      change.stage ?? '',
      change.state === 'changed' ? say(change) : change.state,
    ]),
  );
}

describe('a table of many stages', () => {
  test('moving the switcher changes no timeline, and hides no change to another stage', async () => {
    const game = await waveGame('stages');
    await game.show('3');
    expect(await told(game)).toEqual({});
    await game.set('Waves[#5].lasts=27');
    expect(await told(game)).toEqual({
      2: ['Wave 1: lasts 12 s → 27 s', 'Wave 2 starts 15 s later; 2 later waves follow'],
    });
  });

  test('the impact of an edit is measured on the stage that is shown now, on both sides', async () => {
    const game = await waveGame('stages');
    const before = { version: (await game.api.listVersions())[0].id };
    await game.show('3');
    expect(await game.api.measureImpact({ before })).toMatchObject({ cases: [], untouched: 1 });
    await game.set('Enemies[ogre].hp=600');
    const [{ differences }] = (await game.api.measureImpact({ before })).cases;
    const { before: was, after: now } = differences.find(({ name }) => name === 'spawnedHp');
    expect([was.value, now.value]).toEqual([1270, 1470]);
  });

  test('an enemy’s HP shows in the stages that spawn it, and a wave’s bonus in its own', async () => {
    const game = await waveGame('stages');
    await game.set('Enemies[ogre].hp=600', 'Waves[#1].bonus=1');
    expect(await told(game)).toEqual({
      1: ['bat in wave 1: HP each 10 → 20'],
      3: ['ogre in wave 4: HP each 500 → 600'],
    });
    const { before, after } = (await changesOf(game))[1];
    // Stage 3 has 4 bats, 5 of bats and rats, 6 bats, 7 bats and 2 ogres.
    expect([before, after].map((side) => totalsOf(scheduleFor(side)).hp)).toEqual([1270, 1470]);
  });

  test('stages that come or go are told apart from those that change, and only a few are read', async () => {
    const game = await waveGame('stages');
    const later = [4, 5, 6, 7, 8].map((stage) => ({ ...STAGE_ROWS[0], stage }));
    game.save([...STAGE_ROWS.slice(0, 8), later[0]]);
    await game.api.pullFiles({});
    expect(await told(game)).toEqual({ 3: 'removed', 4: 'added' });
    game.save([...STAGE_ROWS, ...later]);
    await game.api.pullFiles({});
    await game.api.saveVersion({ message: 'Eight stages' });
    await game.show('7');
    await game.set('Enemies[bat].hp=11');
    expect((await changesOf(game)).map(({ stage, more }) => [stage, more])).toEqual([
      ['7', undefined],
      ['1', undefined],
      ['2', undefined],
      ['3', 4],
    ]);
    await game.api.undo();
    await game.set('Enemies[rat].hp=31');
    expect((await changesOf(game)).map(({ stage, more }) => more ?? stage)).toEqual(['1', '2', '3']);
  });

  test('keyframes of a stage that is not shown, whose key has changed too', async () => {
    const game = await waveGame('keyframes');
    await game.set('"Levels.rates"[#7].t=0.3', '"Levels.mixes"[#3].weights=3|1', 'Levels[cave].id=mine');
    expect(await told(game)).toEqual({
      mine: ['Mix keyframe at 0:00: enemy bat → bat 75%, rat 25%', 'Rate keyframe at 0:25 comes 5 s later'],
    });
  });
});

describe('rows are recognised', () => {
  const INSERTED = [
    { pause: 9, enemies: { ogre: { amount: 2, startDelay: 0, gap: 1 } } },
    ...KEYED_WAVES,
  ].with(3, {
    pause: 7,
    enemies: { rat: { amount: 8, startDelay: 0, gap: 2 } },
  });
  // The new wave lasts 1 s and pauses 9. The rats' seven gaps each grow by a second.
  const SENTENCES = [
    'Wave 1 is new',
    'Wave 2 starts 10 s later; 2 later waves follow',
    'Wave 4: lasts 7 s → 14 s',
    'rat in wave 4: spacing 1 s → 2 s',
    'Wave 5 starts 17 s later',
  ];

  test.each([
    ['a pull', ({ api }) => api.pullFiles({})],
    [
      'a new import',
      ({ api, space }) => api.importFiles({ paths: [space.at('Waves.json')], overwrite: true }),
    ],
  ])('after %s', async (_, take) => {
    const game = await waveGame('keyed');
    const { id } = (await game.api.listVersions())[0];
    game.save(INSERTED);
    await take(game);
    expect(await told(game, { before: id })).toEqual({ '': SENTENCES });
  });

  test('between revisions in git', async () => {
    const repo = repository();
    const game = await waveGame('keyed', repo);
    const commit = () => (repo.git('add', 'Waves.json', 'Enemies.csv'), repo.git('commit', '-m', 'Edit'));
    commit();
    game.save(INSERTED);
    commit();
    expect(await told(game, { before: 'git:HEAD~', after: 'git:HEAD' })).toEqual({ '': SENTENCES });
  });

  test('after a write-back and a new import', async () => {
    const game = await waveGame('keyframes');
    const { id } = (await game.api.listVersions())[0];
    await game.api.deleteRows({
      table: game.table('Levels.rates').id,
      rows: [game.table('Levels.rates').rows[1].id],
    });
    await game.set('"Levels.rates"[#3].rate=4.5');
    await game.api.writeFiles({ sources: [game.table('Levels').source.source] });
    await game.api.importFiles({ paths: [game.space.at('Levels.json')], overwrite: true });
    expect(JSON.parse(String(game.space.read('Levels.json')))[1]).toEqual(LEVELS[1]);
    expect(await told(game, { before: id })).toEqual({
      wood: ['Rate keyframe at 0:25 is gone', 'Rate keyframe at 1:15: rate 4 → 4.5'],
    });
  });
});
