import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';
import { launch } from './launch';

test.each([
  ['newProject', '.steelyard'],
  ['newCode', '.ts'],
])('the dialog for a %s suggests a free name, and gives no name that is taken', async (kind, ending) => {
  const space = workspace();
  const taken = ['game', 'game 2'].map((name) => space.write(name + ending, 'kept'));
  const { api, seen } = await launch([], { documents: space.at() });
  const choose = () => api.choosePaths({ kind, title: 'New', suggestedName: 'game' });
  const answer = async (label) => (
    await expect.poll(() => seen.boxes).toHaveLength(1),
    seen.boxes[0].answer(label)
  );

  // Linux's dialog gives the name as it was typed, with no ending.
  seen.picks.push(space.at('game'));
  const keepingBoth = choose();
  await answer(`Save as “game 3${ending}”`);
  expect(await keepingBoth).toEqual([space.at(`game 3${ending}`)]);
  expect(seen.dialogs).toMatchObject([
    { title: 'New (an existing file is never replaced)', defaultPath: space.at(`game 3${ending}`) },
  ]);

  seen.picks.push(taken[1], space.at(`other${ending}`));
  const choosingAgain = choose();
  await answer('Choose another name…');
  expect(await choosingAgain).toEqual([space.at(`other${ending}`)]);
  expect(await choose()).toEqual([]);
  expect(String(space.read(`game${ending}`))).toBe('kept');
});

test('a dialog starts where the last one ended, and not in Downloads', async () => {
  const space = workspace();
  const { api, seen } = await launch([], { documents: space.at() });
  seen.picks.push(space.at('tables', 'Items.csv'), space.at('exports'));
  for (const kind of ['tables', 'folder', 'tables']) await api.choosePaths({ kind, title: '' });
  expect(seen.dialogs.map(({ defaultPath }) => defaultPath)).toEqual([
    space.at(),
    space.at('tables'),
    space.at('exports'),
  ]);
});

test("a download's dialog is titled and asks before replacing, and a file that cannot be written is named", async () => {
  const space = workspace();
  const { api, seen, download } = await launch();
  await api.savePreferences({ language: 'ko' });
  for (const state of ['completed', 'cancelled', 'interrupted'])
    download('변경.xlsx', space.at(`${state}.xlsx`)).finish(state);
  expect(seen.dialogs[0].title).toBe('변경.xlsx 저장');
  expect(seen.dialogs[0].properties).toContain('showOverwriteConfirmation');
  expect(seen.errors).toEqual([expect.stringContaining(space.at('interrupted.xlsx'))]);
});

test('a game’s folder gets its project in the system’s Documents, unless it holds one already', async () => {
  const space = workspace();
  for (const game of ['cave', 'reef']) space.write(`${game}/foes.csv`, 'id,hp\nimp,5\n');
  space.json('new', 'reef/team.steelyard');
  const { api } = await launch([], { documents: space.at('문서') });
  for (const [game, project] of [
    ['cave', '문서/cave.steelyard'],
    ['reef', 'reef/team.steelyard'],
  ]) {
    expect(await api.openGameFolder({ folder: space.at(game) })).toEqual({ isImported: false });
    expect((await api.describeProject()).file).toBe(space.at(project));
  }
});
