// The built main and preload bundles, against the stand-in for Electron.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createBirpc } from 'birpc';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fromOutcome } from '../../src/core/problems';
import { createClient, RPC_OPTIONS } from '../../src/core/rpc';
import { APP_ROOT } from '../../src/main/locations';
import { workspace } from '../support/workspace';
import { standIn } from './stand-in/electron';

async function start(args = [], options = {}) {
  const shell = standIn(options);
  const { argv } = process;
  vi.resetModules();
  vi.doMock('electron', () => shell.electron);
  process.argv = ['electron', '--some-switch', APP_ROOT, ...args];
  await import('../../out/main/desktop.js');
  process.argv = argv;
  async function quit() {
    shell.electron.app.quit();
    await expect.poll(() => shell.seen.exitStatus).toBe(0);
  }
  onTestFinished(quit);
  return { ...shell, quit };
}

async function launch(args, beforeReady = () => {}) {
  const shell = await start(args);
  beforeReady(shell.electron.app);
  shell.becomeReady();
  await expect.poll(() => shell.seen.windows).toHaveLength(1);
  const [window] = shell.seen.windows;
  const events = [];
  const progress = [];
  const listeners = {
    event: (event) => void events.push(event),
    progress: (_, state) => void progress.push(state),
  };
  const { post, on } = window.page.steelyard;
  const backend = createBirpc(listeners, { ...RPC_OPTIONS, post, on });
  let id = 0;
  const api = createClient(async (name, input) => fromOutcome(await backend.call(++id, name, input)));
  const projectName = async () => (await api.describeProject())?.name;
  return { ...shell, window, api, events, progress, projectName };
}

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

test('a page that crashes is loaded again, but not over and over', async () => {
  workspace();
  const { window } = await launch();
  for (const crash of [1, 2]) {
    window.webContents.emit('render-process-gone', {}, { reason: 'oom', exitCode: crash });
    await new Promise(setImmediate);
  }
  expect(window.loads).toBe(2);
});

test("macOS's open-file before the app is ready, and a second instance, open their projects in the one window", async () => {
  const space = workspace();
  for (const name of ['첫 번째', 'second']) space.json('new', `${name}.steelyard`);
  const openFile = (app) => app.emit('open-file', { preventDefault() {} }, space.at('첫 번째.steelyard'));
  const { electron, seen, projectName } = await launch([], openFile);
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
