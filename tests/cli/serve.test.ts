import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { isSupported } from '../../bin/launcher.js';
import { PROGRAM, workspace } from '../support/workspace';

const statusOf = (url, headers = {}) =>
  new Promise((resolve) => http.get(url, { headers }, (response) => resolve(response.resume().statusCode)));

function connects(url, options) {
  return new Promise((resolve) => {
    const socket = new WebSocket(url, options).on('error', () => resolve(false));
    socket.on('open', () => {
      socket.send('not JSON');
      socket.close();
      resolve(true);
    });
  });
}

test('serve answers only its own page, with the token of this launch', async () => {
  const { url, stop } = await workspace().serve('example:deckbuilder');
  const { origin, host, search, port } = new URL(url);
  expect(host).toMatch(/^127\.0\.0\.1:/);
  expect(await connects(`ws://${host}/api${search}`, { origin })).toBe(true);
  expect(await connects(`ws://${host}/api`, { origin })).toBe(false);
  expect(await connects(`ws://${host}/api${search}`, { origin: 'http://foreign.invalid' })).toBe(false);
  expect(await statusOf(url)).toBe(200);
  expect(await statusOf(`${origin}/`)).toBe(403);
  expect(await statusOf(`${url}x`)).toBe(403);
  expect(await statusOf(url, { Host: `foreign.invalid:${port}` })).toBe(403);
  expect(await statusOf(url, { Origin: 'http://foreign.invalid' })).toBe(403);
  expect(await connects(`ws://${host}/api${search}`, { headers: { Host: `foreign.invalid:${port}` } })).toBe(
    false,
  );
  expect(await statusOf(`${origin}/assets/..%2f..%2fmain%2fcli.js`)).toBe(404);
  expect(workspace().cli('serve', '--no-open', '--port', port)).toMatchObject({ status: 2, stdout: '' });
  await stop();
});

test('with no display, the app says why and opens in a browser instead', async ({ skip, onTestFinished }) => {
  if (process.platform !== 'linux') skip('Only on Linux can the browser be named by a variable.');
  const { write, at } = workspace();
  fs.chmodSync(write('browser', '#!/bin/sh\necho "$1" > opened\n'), 0o755);
  const env = { PATH: process.env.PATH, HOME: at(), BROWSER: './browser' };
  const app = spawn(process.execPath, [PROGRAM, 'example:deckbuilder'], { cwd: at(), env });
  const exited = once(app, 'exit');
  onTestFinished(() => (app.kill(), exited));
  expect(String(await once(app.stderr, 'data'))).toContain('there is no display');
  const url = String(await once(app.stdout, 'data'));
  await expect.poll(() => fs.readFileSync(at('opened'), 'utf8')).toBe(url);
  expect(await statusOf(url.trim())).toBe(200);
});

test('the launcher knows which Nodes the SQLite module crashes on', () => {
  expect(['20.20.2', '22.13.1', '22.14.0', '24.0.0'].map(isSupported)).toEqual([false, false, true, true]);
});
