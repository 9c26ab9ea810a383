import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import { build } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { alias } from '../../electron.vite.config';
import { reachable } from '../../src/core/project/reachable';
import { Project } from '../../src/main/store/project';
import { bigTable, stateOf } from '../support/project-state';
import { UNITS, unitsProject } from '../support/units';

const here = (relative) => fileURLToPath(new URL(relative, import.meta.url));
let program;

beforeAll(async () => {
  const outDir = fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-user-'));
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    ssr: { noExternal: true, external: ['better-sqlite3'] },
    build: {
      ssr: here('../support/busy-user.ts'),
      ssrEmitAssets: true,
      outDir,
      rollupOptions: { output: { entryFileNames: 'user.mjs' } },
    },
  });
  fs.symlinkSync(here('../../node_modules'), path.join(outDir, 'node_modules'), 'junction');
  program = path.join(outDir, 'user.mjs');
  return () => fs.rmSync(outDir, { recursive: true });
});

async function closedProject() {
  const { api, space } = await unitsProject({ 'Units.csv': UNITS, 'Big.csv': bigTable(0) });
  await api.addVariant({ name: 'side' });
  await api.closeProject();
  const [file, bytes] = [space.at('game.steelyard'), space.read('game.steelyard')];
  return {
    file,
    reset() {
      fs.rmSync(`${file}-journal`, { force: true });
      fs.writeFileSync(file, bytes);
    },
    start(...launcher) {
      const [command, ...args] = [...launcher, process.execPath, program, file, space.at('Big.csv')];
      const env = { ...process.env, NODE_COMPILE_CACHE: path.join(path.dirname(program), 'cache') };
      const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
      const closed = once(child, 'close');
      onTestFinished(() => (child.kill('SIGKILL'), closed));
      return {
        kill: () => child.kill('SIGKILL'),
        /** Resolves to all that it said. */
        async run(onMessage = () => {}) {
          const said = [];
          readline
            .createInterface(child.stdout)
            .on('line', (line) => onMessage(said[said.push(JSON.parse(line)) - 1]));
          child.stdin.write('go');
          await closed;
          return said;
        },
      };
    },
  };
}

/** Reads all that any version, variant or step needs, which checks it against its hash. */
function wholeState(file) {
  const project = Project.open(file, 'cli');
  const { db } = project.connection;
  try {
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    const { working, history, steps, objects, trail } = project;
    const snapshots = [working.hash, ...history.snapshots, ...trail.snapshots].map((hash) =>
      working.at(hash),
    );
    for (const hash of reachable(
      snapshots,
      steps.allRecords().flatMap(({ operations }) => operations),
    ))
      objects.getBytes(hash);
    const ids = history.all.map(({ id }) => id);
    expect(ids).toEqual(
      expect.arrayContaining([
        ...history.all.flatMap(({ parents }) => parents),
        ...history.variants.map(({ head }) => head),
      ]),
    );
    return stateOf(project);
  } finally {
    project.close();
  }
}

test('killed at 100 random moments, the project is whole and as before or after', async () => {
  const { file, start, reset } = await closedProject();
  const shares = await fc.sample(fc.noBias(fc.nat(100)), { seed: 1, numRuns: 100 });
  /** How long each call last took. A kill comes at some share of that. */
  const durations = { saveVersion: 5, importFiles: 50, merge: 30, closeProject: 10 };
  const targets = Object.keys(durations);
  let next = start();
  for (const [round, share] of shares.entries()) {
    if (round % 10 === 0) reset();
    const user = next;
    next = start();
    let last;
    const said = await user.run(({ name }) => {
      if (last) durations[last.name] = performance.now() - last.time;
      last = { name, time: performance.now() };
      if (name === targets[round % targets.length])
        void sleep((durations[name] * share) / 100).then(user.kill);
    });
    const { before, after, refused } = said.at(-1);
    expect(refused).toBeUndefined();
    expect([before, after]).toContainEqual(wholeState(file));
  }
}, 180_000);

test.skipIf(process.platform === 'win32')(
  'at any limit on the size of files, it is refused as a full disk and changes nothing',
  async () => {
    const { file, start, reset } = await closedProject();
    const first = wholeState(file);
    for (const kilobytes of [16, 32, 40, 48, 80, 120, 135, 150, 165, 280]) {
      reset();
      // In blocks of 512 bytes. Node ignores the signal that a write beyond the limit raises.
      const said = await start('sh', '-c', `ulimit -f ${kilobytes * 2}; exec "$@"`, 'sh').run();
      const { before = first } = said.at(-2) ?? {};
      expect(said.at(-1)).toEqual({ refused: ['diskFull'] });
      expect(wholeState(file)).toEqual(before);
    }
  },
);

test('a step that finds the database full loses no waiting object, and leaves none of its own to block the next', async () => {
  const { file } = await closedProject();
  const project = Project.open(file, 'cli');
  const { db } = project.connection;
  onTestFinished(() => project.close());
  const { objects, working } = project;
  const before = stateOf(project);
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 5}`);
  const waiting = objects.put(['waiting']);
  const tooMuch = () => {
    objects.flush();
    project.history.save({ message: 'Lost', snapshot: working.hash });
    objects.putBytes(Buffer.alloc(1 << 20));
    objects.flush();
  };
  expect(() => project.write(tooMuch)).toThrow('diskFull');
  project.write(() => objects.flush());
  expect(db.prepare('SELECT count(*) FROM objects WHERE hash = ?').pluck().get(waiting)).toBe(1);
  expect(stateOf(project)).toEqual(before);
});
