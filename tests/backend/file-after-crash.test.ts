// A project opens whole, whatever a crash has left beside its file.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { released } from '../promises/released';
import { bigTable } from '../support/project-state';
import { hpIn, projectFiles, UNITS, unitsProject } from '../support/units';
import { cliBoundByModes, PROGRAM, workspace } from '../support/workspace';

const GAME = 'game.steelyard';
const isWindows = process.platform === 'win32';

describe('after a crash', () => {
  /** Runs SQL in another process, which is then killed with the file still open. */
  function crashAfter(file, sql) {
    const script = `const db = new (require('better-sqlite3'))(process.argv[1]); db.exec(process.argv[2]); process.kill(process.pid, 'SIGKILL')`;
    spawnSync(process.execPath, ['-e', script, file, sql], { cwd: path.dirname(PROGRAM) });
  }
  /** With so small a cache, the write reaches the file before it is committed. */
  const HALF_A_WRITE =
    'PRAGMA cache_size = 1; BEGIN; UPDATE objects SET data = zeroblob(length(data) + 3000)';

  test('half a write is rolled back', async () => {
    const { api, space, set } = await unitsProject({ 'Units.csv': UNITS, 'Big.csv': bigTable(0) });
    await set('[1].hp=11');
    await api.closeProject();
    const whole = space.read(GAME);
    crashAfter(space.at(GAME), HALF_A_WRITE);
    expect([projectFiles(space).length, space.read(GAME).equals(whole)]).toEqual([2, false]);
    expect([hpIn(space, GAME), projectFiles(space)]).toEqual(['11,20,30', [GAME]]);
  });

  test('a backup that is copied over the file opens, though the journal of half a write lies beside it', async () => {
    const { api, space, set } = await unitsProject();
    await set('[1].hp=11');
    const backup = space.read(GAME);
    await api.importFiles({ paths: [space.write('Big.csv', bigTable(0))] });
    await set('[1].hp=12');
    await api.closeProject();
    crashAfter(space.at(GAME), HALF_A_WRITE);
    space.write(GAME, backup);
    expect([hpIn(space, GAME), space.read(GAME).equals(backup)]).toEqual(['11,20,30', true]);
  });

  // The release was killed after "Monsters[2].n_HP=77" and a version named "last", which are only in the log.
  const crashed = () => {
    const space = workspace();
    for (const ending of ['', '-wal'])
      space.write(GAME + ending, fs.readFileSync(released(`format-2-crashed.steelyard${ending}`)));
    return space;
  };
  const stateOf = (cli) => [
    JSON.parse(cli('show', GAME, 'Monsters', '--json').stdout).rows[1][2],
    JSON.parse(cli('log', GAME, '--json').stdout).flatMap(({ name }) => name ?? []),
  ];

  test('a project of format 2 opens with all that its log holds, and is then one file', () => {
    const space = crashed();
    expect(stateOf(space.cli)).toEqual(['77', ['last', 'first']]);
    expect(projectFiles(space)).toEqual([GAME]);
    space.json('new', 'checked.steelyard', '--from', GAME);
  });

  test('so it does as a colleague’s copy, which is left as it was', () => {
    const space = crashed();
    space.write('mine.steelyard', fs.readFileSync(released('format-2.steelyard')));
    const before = [space.read(GAME), space.read(`${GAME}-wal`)];
    space.json('merge', 'mine.steelyard', GAME);
    expect(space.json('show', 'mine.steelyard', 'Monsters').rows[1][2]).toBe('77');
    expect([space.read(GAME), space.read(`${GAME}-wal`)]).toEqual(before);
  });

  test('that log is not played into another project that has taken the file’s name', () => {
    const space = crashed();
    space.write(GAME, fs.readFileSync(released('format-1.steelyard')));
    expect(stateOf(space.cli)).toEqual(['40', []]);
    expect(projectFiles(space)).toContain(`${GAME}-wal.set-aside`);
  });

  test('nor into a new project', () => {
    const space = crashed();
    fs.unlinkSync(space.at(GAME));
    space.json('new', GAME);
    expect(space.json('tables', GAME)).toEqual([]);
  });

  test.skipIf(isWindows)(
    'it is read whole where nothing can be written, and edited once that is possible',
    () => {
      const space = crashed();
      const cli = cliBoundByModes(space);
      space.write(`${GAME}-shm`, '');
      for (const name of projectFiles(space)) fs.chmodSync(space.at(name), 0o444);
      expect(stateOf(cli)).toEqual(['77', ['last', 'first']]);
      fs.chmodSync(space.at(GAME), 0o644);
      expect(cli('set', GAME, 'Monsters[2].n_HP=78').status).toBe(0);
      expect([stateOf(cli), projectFiles(space)]).toEqual([['78', ['last', 'first']], [GAME]]);
    },
  );
});
