// A project that cannot be written is still shown and run, and its file stays as it was.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { released, withProjectOfFormat } from '../promises/released';
import { unitsProject } from '../support/units';
import { cliBoundByModes, PROGRAM, workspace } from '../support/workspace';

const GAME = 'game.steelyard';
const isWindows = process.platform === 'win32';

describe.skipIf(isWindows)('where it cannot be written', () => {
  test.each([
    [2, 'file'],
    [2, 'folder'],
    [3, 'file'],
    [3, 'folder'],
  ])('format %i in a read-only %s is shown, run and exported, and can be edited later', (format, what) => {
    const space = workspace();
    const cli = cliBoundByModes(space);
    const file = space.write(`depot/${GAME}`, fs.readFileSync(released(`format-${format}.steelyard`)));
    const [locked, before] = [what === 'file' ? file : space.at('depot'), fs.readFileSync(file)];
    const { mode } = fs.statSync(locked);
    fs.chmodSync(locked, mode & ~0o222);
    expect(JSON.parse(cli('run', file, 'duel', '--json').stdout).metrics.clearSeconds.mean).toBe(8);
    expect(cli('export', file, 'Heroes', '--out', 'out').status).toBe(0);
    expect(cli('new', 'copy.steelyard', '--from', file).status).toBe(0);
    expect(cli('set', file, 'Monsters[2].n_HP=41')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('check it out'),
    });
    expect([fs.readdirSync(space.at('depot')), fs.readFileSync(file).equals(before)]).toEqual([[GAME], true]);
    fs.chmodSync(locked, mode);
    expect(cli('set', file, 'Monsters[2].n_HP=41').status).toBe(0);
  });

  test('the open project follows being checked in and out', async () => {
    const { api, space, set, hp } = await unitsProject();
    // Root may write to any file, so the answer is taken from the mode, as the system does for everybody else.
    const access = vi.spyOn(fs, 'accessSync').mockImplementation((place) => {
      if (!(fs.statSync(place).mode & 0o200)) throw new Error('EACCES');
    });
    onTestFinished(() => access.mockRestore());
    await set('[1].hp=11');
    fs.chmodSync(space.at(GAME), 0o444);
    await expect(set('[2].hp=21')).rejects.toThrow('projectReadOnly');
    expect((await api.describeProject()).readOnly).toBe('projectReadOnly');
    fs.chmodSync(space.at(GAME), 0o644);
    await set('[2].hp=22');
    expect([await hp(), (await api.describeProject()).readOnly]).toEqual(['11,22,30', undefined]);
  });

  test('on a full disk it is shown and run, and an edit is refused', () => {
    const space = withProjectOfFormat(3);
    const cli = (...args) =>
      spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, PROGRAM, ...args], {
        cwd: space.at(),
        encoding: 'utf8',
      });
    const before = space.read(GAME);
    expect(JSON.parse(cli('run', GAME, 'duel', '--json').stdout).metrics.clearSeconds.mean).toBe(8);
    expect(cli('set', GAME, 'Monsters[2].n_HP=41')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('disk is full'),
    });
    expect(space.read(GAME).equals(before)).toBe(true);
  });
});
