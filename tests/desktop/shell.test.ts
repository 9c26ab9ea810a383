// The built main and preload bundles, against the stand-in for Electron.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { APP_ROOT } from '../../src/main/disk/locations';
import { workspace } from '../support/workspace';
import { launch, start } from './launch';

test('a project given as an argument opens, and runs in utility processes as it does on the command line', async () => {
  const space = workspace();
  const { api, seen, projectName } = await launch(['example:deckbuilder']);
  await expect.poll(projectName).toBe('deckbuilder');
  const running = api.runScenario({ scenario: 'fight', trials: 500_000 });
  seen.workers[0].kill('SIGKILL');
  const { metrics } = await running;
  expect(metrics[0].mean.value).toBe(
    space.json('run', 'example:deckbuilder', 'fight', '--trials', '500000').metrics.win.mean,
  );
  await expect(api.runScenario({ scenario: 'fihgt' })).rejects.toMatchObject({
    problems: [{ code: 'unknownScenario', suggestion: 'fight' }],
  });
});

test('the window is sandboxed, and can reach neither the network nor another page', async () => {
  workspace();
  const { window, fetch, seen } = await launch();
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(Object.keys(window.page.steelyard)).toEqual(['post', 'on', 'pathOf']);
  expect(window.page.steelyard.pathOf({ name: 'a.csv' })).toBe('/dropped/a.csv');
  expect(seen.schemes).toEqual([{ scheme: 'steelyard', privileges: { standard: true, secure: true } }]);
  const page = await (await fetch(window.loaded)).text();
  expect(page).toContain("default-src 'none'");
  const script = await fetch(new URL(/src="(.*?)"/.exec(page)[1], window.loaded).href);
  expect(script.headers.get('Content-Type')).toContain('text/javascript');
  expect((await fetch(`${window.loaded}assets/..%2f..%2fmain%2fcli.js`)).status).toBe(404);
  expect(['clipboard-read', 'media'].map((name) => window.guards.permission(null, name))).toEqual([
    true,
    false,
  ]);
  expect(window.guards.open({})).toEqual({ action: 'deny' });
  const isCancelled = (url) =>
    new Promise((resolve) => window.guards.request({ url }, ({ cancel }) => resolve(cancel)));
  expect([
    await isCancelled('https://foreign.invalid/'),
    await isCancelled('https://app/'),
    await isCancelled('file:///notes.txt'),
    await isCancelled(window.loaded),
  ]).toEqual([true, true, true, false]);
  const preventDefault = vi.fn();
  window.webContents.emit('will-navigate', { url: 'file:///dropped.csv', preventDefault });
  expect(preventDefault).toHaveBeenCalled();
});

test('dialogs are native, menus reach the page, and both follow the language and the recent projects', async () => {
  const space = workspace();
  const { api, seen, events } = await launch();
  const fileMenu = () => seen.menu.find(({ label }) => label === 'File' || label === '파일');
  seen.picks.push(space.at('game.steelyard'));
  const [file] = await api.choosePaths({ kind: 'newProject', title: 'New' });
  expect(await api.choosePaths({ kind: 'tables', title: 'Import' })).toEqual([]);
  expect(seen.dialogs[1].filters[0].extensions).toContain('csv');
  await api.createProject({ file });
  expect(fileMenu().submenu.find(({ label }) => label === 'Open recent').submenu).toMatchObject([
    { label: file },
  ]);

  fileMenu()
    .submenu.find(({ label }) => label === 'Import tables…')
    .click();
  await expect.poll(() => events).toContainEqual({ type: 'command', command: 'importFiles' });
  await api.savePreferences({ language: 'ko' });
  expect(fileMenu().label).toBe('파일');
  for (const place of [{ isEditable: true }, { selectionText: '' }, { selectionText: '54%' }])
    seen.windows[0].webContents.emit('context-menu', {}, place);
  expect(seen.popups.map((items) => items.map(({ label }) => label).join())).toEqual([
    '잘라내기,복사,붙여넣기,모두 선택',
    '복사',
  ]);
});

test('a page that crashes is loaded again, and if it crashes again the user is asked', async () => {
  workspace();
  const { window, seen } = await launch();
  for (let crashes = 0; crashes < 2; crashes++) {
    window.crash();
    await new Promise(setImmediate);
  }
  expect(window.loads).toBe(2);
  seen.boxes[0].answer('Try again');
  await expect.poll(() => window.loads).toBe(3);
  window.crash();
  seen.boxes[0].answer('Quit');
  await expect.poll(() => seen.exitStatus).toBe(0);
});

test("macOS's open-file before the app is ready, and a second instance, open their projects in the one window", async () => {
  const space = workspace();
  for (const name of ['첫 번째', 'second']) space.json('new', `${name}.steelyard`);
  const openFile = (app) => app.emit('open-file', { preventDefault() {} }, space.at('첫 번째.steelyard'));
  const { electron, seen, projectName } = await launch([], { beforeReady: openFile });
  await expect.poll(projectName).toBe('첫 번째');

  const second = await start([pathToFileURL(space.at('second.steelyard')).href], { isFirstInstance: false });
  expect([second.seen.exitStatus, second.seen.windows]).toEqual([0, []]);
  electron.app.emit('second-instance', {}, [], space.at(), second.seen.lockData);
  await expect.poll(projectName).toBe('second');

  electron.app.emit('second-instance', {}, [], space.at(), {
    project: space.write('notes.steelyard', 'text'),
  });
  await expect.poll(() => seen.errors).toEqual([expect.stringContaining('not a Steelyard project')]);
  expect([await projectName(), seen.windows.length]).toEqual(['second', 1]);
});

test('quitting in the middle of a run ends the workers, closes the project and remembers the window', async () => {
  const space = workspace();
  space.json('new', 'game.steelyard', '--from', 'example:deckbuilder');
  const { api, seen, quit, progress, projectName } = await launch([space.at('game.steelyard')]);
  await expect.poll(projectName).toBe('game');
  void api.runScenario({ scenario: 'fight', trials: 2_000_000_000 });
  await expect.poll(() => progress.length).toBeGreaterThan(0);
  await quit();
  expect(seen.workers.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null)).toEqual(
    [],
  );
  expect(fs.readdirSync(space.at()).sort()).toEqual(['.home', 'game.steelyard']);
  expect((await launch()).window.options).toMatchObject({ x: 40, y: 30, width: 1000, height: 700 });
});

test('a project that is opened while the app quits starts it again', async () => {
  const space = workspace();
  const { electron, seen, window } = await launch();
  window.destroy();
  electron.app.emit('second-instance', {}, [], space.at(), { project: space.at('game.steelyard') });
  await expect.poll(() => seen.exitStatus).toBe(0);
  expect(seen.relaunches).toEqual([{ args: [APP_ROOT, space.at('game.steelyard')] }]);
});

test('a file URL that names no local file is reported, and the window still opens', async () => {
  workspace();
  const { seen } = await launch(['file:///a%2Fb.steelyard']);
  await expect.poll(() => seen.errors).toEqual([expect.stringContaining('b.steelyard')]);
});

test('a relative STEELYARD_HOME starts from the current folder', async () => {
  const space = workspace();
  vi.stubEnv('STEELYARD_HOME', path.relative('.', space.at('내 설정')));
  const { api, seen } = await launch();
  await api.savePreferences({ theme: 'dark' });
  expect(seen.userData).toBe(space.at('내 설정'));
  expect(JSON.parse(space.read('내 설정', 'preferences.json'))).toEqual({ theme: 'dark' });
});

test('a STEELYARD_HOME that cannot be a folder is named, and the app exits', async () => {
  const file = workspace().write('notes.txt', '');
  vi.stubEnv('STEELYARD_HOME', file);
  const { seen, becomeReady } = await start();
  becomeReady();
  await expect.poll(() => seen.exitStatus).toBe(2);
  expect([seen.errors, seen.windows]).toEqual([[expect.stringContaining(file)], []]);
});
