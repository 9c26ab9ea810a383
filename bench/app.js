// The app as a benchmark uses it: through the API that the window uses, and in a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createBirpc } from 'birpc';
import { chromium } from 'playwright-core';
import WebSocket from 'ws';
import { ensureBrowser } from '../scripts/browser.js';
import { PROGRAM } from './measure.js';

const FRAME_MILLISECONDS = 1000 / 60;
export const TWO_FRAMES = Math.round(2 * FRAME_MILLISECONDS);

/**
 * With a new project in `folder`, empty or a copy of `from`.
 * @param {string} folder
 * @param {string} [from]
 */
export async function startApp(folder, from) {
  const env = { ...process.env, STEELYARD_HOME: folder };
  const server = spawn(process.execPath, [PROGRAM, 'serve', '--no-open'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const socket = new WebSocket(url.replace('http', 'ws').replace('/?', '/api?'));
  await once(socket, 'open');
  /** @type {(((state: any) => void) | undefined)[]} */
  const listeners = [];
  /** @type {import('birpc').BirpcReturn<import('../src/core/base/rpc').BackendFunctions, object>} */
  const backend = createBirpc(
    {
      progress: (/** @type {number} */ id, /** @type {unknown} */ state) => listeners[id]?.(state),
      event() {},
    },
    {
      post: (message) => socket.send(message),
      on: (listener) => socket.on('message', listener),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  );

  /**
   * @param {string} name
   * @param {unknown} [input]
   * @param {(state: any) => void} [onProgress]
   * @returns {Promise<any>}
   */
  async function call(name, input, onProgress) {
    const outcome = await backend.call(listeners.push(onProgress) - 1, name, input);
    if ('problems' in outcome) throw new Error(JSON.stringify(outcome.problems));
    return outcome.value;
  }

  if (from) await call('openProject', { target: from });
  await call('createProject', { file: path.join(folder, 'bench.steelyard'), copyOpen: Boolean(from) });
  return {
    call,
    pid: server.pid,

    /** @param {(page: import('playwright-core').Page) => Promise<void>} work */
    async inBrowser(work) {
      const browser = await chromium.launch({ executablePath: await ensureBrowser() });
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US' });
      await page.goto(url);
      await work(page).finally(() => browser.close());
    },

    async stop() {
      socket.close();
      server.kill();
      await once(server, 'exit');
    },
  };
}

/**
 * The percentage of the display's frames that were missed, given the times of those that were drawn.
 * @param {number[]} times
 */
export function droppedPercent(times) {
  const due = Math.round(((times.at(-1) ?? 0) - (times[0] ?? 0)) / FRAME_MILLISECONDS);
  return 100 * Math.max(0, 1 - (times.length - 1) / due);
}
