// A utility process must behave as the child process that the rest of the tests use.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WORKER_ENTRY } from '../../src/main/disk/locations';
import { Pool } from '../../src/main/pool/pool';
import { workspace } from '../support/workspace';
import { standIn } from './stand-in/electron';

async function utilityPool(entry = WORKER_ENTRY) {
  const shell = standIn();
  shell.becomeReady();
  vi.resetModules();
  vi.doMock('electron', () => shell.electron);
  vi.doMock('../../src/main/disk/locations', () => ({ WORKER_ENTRY: entry }));
  const { spawnUtilityWorker } = await import('../../electron/workers');
  const pool = new Pool(spawnUtilityWorker, 1);
  onTestFinished(() => pool.close());
  return { ...shell, pool };
}

/** Loading a model gives back its JSON files untouched, so this carries any value there and back. */
async function roundTrip(pool, value) {
  const model = fs.readFileSync(new URL('../../resources/model-template.ts', import.meta.url), 'utf8');
  const { files } = await pool.run('loadCode', {
    entry: 'model.ts',
    files: { 'model.ts': model, 'value.json': value },
  });
  return files['value.json'];
}

test('a Buffer is still a Buffer on the other side, however deep it lies', async () => {
  const { pool } = await utilityPool();
  const value = {
    files: [new Map([['a', Buffer.from('검,10')]])],
    sums: Float64Array.of(0.5),
    bytes: Uint8Array.of(1),
  };
  const returned = await roundTrip(pool, value);
  expect(returned.files[0].get('a').toString()).toBe('검,10');
  expect(returned).toStrictEqual(value);
});

test('a fatal error in V8 is not thrown in the app, and the task is done again', async () => {
  const { pool, seen, failFatally } = await utilityPool();
  const running = roundTrip(pool, '7');
  failFatally(0);
  expect([await running, seen.workers.length]).toEqual(['7', 2]);
});

test('a worker whose code cannot be loaded fails its task, which does not hang', async () => {
  const { at, write } = workspace();
  const built = path.dirname(WORKER_ENTRY);
  write('package.json', '{"type": "module"}');
  fs.cpSync(built, at(), { recursive: true, filter: (file) => !path.basename(file).startsWith('tasks-') });
  const { pool } = await utilityPool(at('worker.js'));
  await expect(roundTrip(pool, '7')).rejects.toMatchObject({ problems: [{ code: 'workerDied' }] });
});

test('an input that cannot be sent fails its own task, and leaves the worker free', async () => {
  const { pool } = await utilityPool();
  const outcomes = await Promise.allSettled(['1', () => {}, '3'].map((value) => roundTrip(pool, value)));
  expect(outcomes).toMatchObject([
    { value: '1' },
    { reason: { problems: [{ code: 'unexpected' }] } },
    { value: '3' },
  ]);
});
