// Starts the built main and preload bundles against the stand-in for Electron.
import { createBirpc } from 'birpc';
import { expect, onTestFinished, vi } from 'vitest';
import { fromOutcome } from '../../src/core/base/problems';
import { createClient, RPC_OPTIONS } from '../../src/core/base/rpc';
import { APP_ROOT } from '../../src/main/disk/locations';
import { standIn } from './stand-in/electron';

export async function start(args = [], options = {}) {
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
  onTestFinished(() => (shell.seen.exitStatus === null ? quit() : undefined));
  return { ...shell, quit };
}

export async function launch(args, { beforeReady = () => {}, ...options } = {}) {
  const shell = await start(args, options);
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
  const menuItems = () => shell.seen.menu.flatMap(({ submenu = [] }) => submenu);
  return { ...shell, menuItems, window, api, events, progress, projectName };
}
