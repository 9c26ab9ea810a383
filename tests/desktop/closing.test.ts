// Whatever was typed or started arrives, however the window or the project is closed.
import { deserialize } from 'node:v8';
import { expect, test } from 'vitest';
import { cellsOf, workspace } from '../support/workspace';
import { launch } from './launch';
import { isPrevented } from './stand-in/electron';

/** The app, open on a table whose rows all have 10 HP. */
async function openGame(rows = 2) {
  const space = workspace();
  const text = `id,hp\n${Array.from({ length: rows }, (_, row) => `${row + 1},10\n`).join('')}`;
  const shell = await launch();
  const { api } = shell;
  await api.createProject({ file: space.at('other.steelyard') });
  await api.createProject({ file: space.at('game.steelyard') });
  await api.importFiles({ paths: [space.write('Units.csv', text)] });
  const [{ id: table, columns }] = (await api.describeProject()).tables;
  const ids = (await api.readRows({ table })).map(({ id }) => id);
  const setHp = (changed, hp) =>
    api.editCells({ edits: changed.map((row) => ({ table, row, column: columns[1].id, text: hp })) });
  return {
    ...shell,
    space,
    text,
    setEveryHp: (hp) => setHp(ids, hp),
    /** As the grid does with a row that it has not fetched yet, leaving the field first asks for the row. */
    typeWithoutEnter(hp) {
      const { document } = shell.window;
      const blur = () => {
        document.activeElement = undefined;
        void api.readRows({ table }).then(([row]) => setHp([row.id], hp));
      };
      document.activeElement = { blur };
    },
    async storedHp() {
      const reader = space.session();
      await reader.api.openProject({ target: space.at('game.steelyard') });
      return (await cellsOf(reader.api, 'Units')).map(([, hp]) => hp);
    },
  };
}

const WAYS_OUT = {
  quitting: (game) => game.quit(),
  async 'the close button'({ window, seen }) {
    window.close();
    await expect.poll(() => seen.exitStatus).toBe(0);
  },
  async 'Open recent'({ menuItems, projectName }) {
    const { submenu } = menuItems().find(({ label }) => label === 'Open recent');
    submenu.find(({ label }) => label.endsWith('other.steelyard')).click();
    await expect.poll(projectName).toBe('other');
  },
  async 'Close project'({ menuItems, events, api }) {
    menuItems()
      .find(({ label }) => label === 'Close project')
      .click();
    await expect.poll(() => events).toContainEqual({ type: 'command', command: 'closeProject' });
    await api.closeProject();
  },
  async "Windows' shutdown"({ window, events, projectName }) {
    events.length = 0;
    expect(isPrevented(window, 'query-session-end')).toBe(false);
    await expect.poll(() => events).toContainEqual({ type: 'changed' });
    window.emit('session-end', {});
    await expect.poll(projectName).toBeUndefined();
  },
};

test.each(Object.keys(WAYS_OUT))('a cell that is being typed in survives %s', async (way) => {
  const game = await openGame();
  game.typeWithoutEnter('25');
  await WAYS_OUT[way](game);
  expect(await game.storedHp()).toEqual(['25', '10']);
});

test.each(['quitting', 'a crash of the page'])(
  'an edit that a worker is still planning survives %s',
  async (way) => {
    const game = await openGame(12_000);
    void game.setEveryHp('25');
    await new Promise(setImmediate);
    if (way !== 'quitting') game.window.crash();
    await game.quit();
    expect(new Set(await game.storedHp())).toEqual(new Set(['25']));
  },
);

test.each(['close', 'query-session-end'])(
  'a file that is being written holds back "%s" until it is whole',
  async (event) => {
    const { api, space, text, window, seen } = await openGame();
    void api.exportTables({ folder: space.at('exported') });
    const sent = Promise.withResolvers();
    for (const utility of seen.utilities) {
      const { postMessage } = utility;
      utility.postMessage = (message) => {
        postMessage(message);
        if (deserialize(message).task === 'writeFiles') sent.resolve();
      };
    }
    await sent.promise;
    expect(isPrevented(window, event)).toBe(true);
    await expect.poll(() => seen.exitStatus).toBe(0);
    expect(String(space.read('exported', 'Units.csv'))).toBe(text);
  },
);

test('work that does not end is explained, and the user may wait for it or not', async () => {
  const { api, space, window, seen } = await openGame();
  for (const utility of seen.utilities) utility.postMessage = () => {};
  void api.exportTables({ folder: space.at('exported') });
  await api.describeApp();
  for (const answer of ['Wait', 'Do not wait']) {
    window.close();
    await expect.poll(() => seen.boxes).toHaveLength(1);
    expect(window.isDestroyed()).toBe(false);
    seen.boxes[0].answer(answer);
  }
  await expect.poll(() => seen.exitStatus).toBe(0);
});
