// `npm run dev`: the desktop app with hot reload, or else `serve`, rebuilt and restarted on every change.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { findElectron } from '../bin/electron-binary.js';
import { root, runTool, toolScript } from './prepare.js';

const PORT = '5174';
const SETTLE_MILLISECONDS = 200;

/** @param {string[]} args */
function developInBrowser(args) {
  const env = { ...process.env, STEELYARD_DEV_TOKEN: randomUUID() };
  /** @type {import('node:child_process').ChildProcess | undefined} */
  let server;
  async function restart() {
    const built = spawnSync(process.execPath, [toolScript('electron-vite'), 'build', '--logLevel', 'error'], {
      cwd: root,
      stdio: 'inherit',
    });
    if (built.status !== 0) return;
    if (server?.kill()) await once(server, 'exit');
    // The page that is already open reloads by itself once the server is back.
    const flags = ['--port', PORT, ...(server ? ['--no-open'] : [])];
    server = spawn(process.execPath, [path.join(root, 'bin', 'steelyard.js'), 'serve', ...args, ...flags], {
      stdio: 'inherit',
      env,
    });
  }

  let queue = restart();
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  for (const folder of ['src', 'db']) {
    watch(path.join(root, folder), { recursive: true }, () => {
      clearTimeout(timer);
      timer = setTimeout(() => (queue = queue.then(restart)), SETTLE_MILLISECONDS);
    });
  }
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      server?.kill();
      process.exit();
    });
  }
}

/** @param {string[]} args */
export async function develop(args) {
  // What this leaves in out/ is not a finished build.
  await rm(path.join(root, 'out', '.stamp'), { force: true });
  const electron = findElectron(root, { download: true });
  if ('file' in electron) return runTool('electron-vite', ['dev', '--watch', '--', ...args]);
  console.error(
    `The desktop app cannot open, because ${electron.reason}. Developing in the browser instead.`,
  );
  developInBrowser(args);
}
