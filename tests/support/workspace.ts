import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { localApi } from '../../src/main/api';
import { spawnChildWorker } from '../../src/main/pool/child-worker';
import { Session } from '../../src/main/session/session';

export const PROGRAM = fileURLToPath(new URL('../../bin/steelyard.js', import.meta.url));

/** A folder for one test, with a space and Hangul in its path, and the ways to use Steelyard in it. */
export function workspace() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard 시험-')));
  const at = (...names) => path.join(folder, ...names);
  vi.stubEnv('STEELYARD_HOME', at('.home'));
  // These run in reverse, so whatever a test starts has stopped by the time its folder goes.
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

  const cli = (...args) =>
    spawnSync(process.execPath, [PROGRAM, ...args], { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });

  function session({ origin = 'cli', jobs = 2, spawnWorker = spawnChildWorker } = {}) {
    const started = new Session({ origin, jobs, spawnWorker });
    onTestFinished(() => started.end());
    return { session: started, api: localApi(started) };
  }

  return {
    at,
    cli,
    session,
    read: (...names) => fs.readFileSync(at(...names)),

    write(name, content) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), content);
      return at(name);
    },

    json(...args) {
      const { status, stdout, stderr } = cli(...args, '--json');
      if (status !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },

    /** An open project in this process: empty, or a copy of `from`. */
    async project({ from, name = 'game.steelyard', ...options } = {}) {
      const opened = session(options);
      if (from) await opened.api.openProject({ target: from });
      await opened.api.createProject({ file: at(name), copyOpen: Boolean(from) });
      return opened;
    },

    async serve(...args) {
      const server = spawn(process.execPath, [PROGRAM, 'serve', '--no-open', ...args], {
        cwd: folder,
        // The project for a game's folder is made among the user's documents.
        env: { ...process.env, HOME: folder, USERPROFILE: folder },
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const exited = once(server, 'exit');
      const stop = (signal = 'SIGTERM') => (server.kill(signal), exited);
      onTestFinished(() => stop());
      const [line] = await once(server.stdout, 'data');
      return { url: String(line).trim(), stop };
    },
  };
}

/** A table's cells as text, in the order of its columns. */
export async function cellsOf(api, name) {
  const { id, columns } = (await api.describeProject()).tables.find((table) => table.name === name);
  return (await api.readRows({ table: id })).map(({ cells }) =>
    columns.map((column) => cells[column.id] ?? ''),
  );
}

/** The command line as a user whom file modes bind. Root is bound by them only once it gives up its right to ignore them. */
export function cliBoundByModes({ at }) {
  const isRoot = process.getuid?.() === 0;
  const [command, ...before] = isRoot
    ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search,-chown', process.execPath]
    : [process.execPath];
  return (...args) => spawnSync(command, [...before, PROGRAM, ...args], { cwd: at(), encoding: 'utf8' });
}
