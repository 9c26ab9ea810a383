import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { PROGRAM, workspace } from '../support/workspace';

const GAME = 'game.steelyard';

function duel(csv) {
  const space = workspace();
  space.json('new', GAME);
  space.json('import', GAME, space.write('Units.csv', csv));
  const sides = ['--bind', 'hero=Units', '--bind', 'monster=Units', '--param', 'monsters=ogre'];
  space.json('scenario', GAME, 'duel', '--model', 'battle', ...sides);
  return space;
}

test('the sixtieth of six attacks a second wins the tie at 10 s', () => {
  const { json } = duel('id,hp,attack,AttackSpeed\nrogue,30,1,6\nogre,60,3,1\n');
  const { win, clearSeconds } = json('run', GAME, 'duel', '--trials', '100').metrics;
  expect([win.mean, clearSeconds.mean]).toEqual([1, 10]);
});

test('a defence of -150 is refused by its cell', () => {
  const { status, stderr } = duel('id,hp,attack,defence\nrogue,30,1,0\nogre,60,3,-150\n').cli(
    'run',
    GAME,
    'duel',
  );
  expect(status).toBe(2);
  expect(stderr).toContain('Units[ogre].defence: ');
});

test.skipIf(process.platform === 'win32')('a run of hours says so, and Ctrl+C ends it', async () => {
  const { at } = duel('id,hp,attack,cooldown\nrogue,1e15,1,0.001\nogre,1e15,1,0.001\n');
  const run = spawn(process.execPath, [PROGRAM, 'run', GAME, 'duel', '--trials', '1000000'], { cwd: at() });
  onTestFinished(() => void run.kill());
  const [line] = await once(run.stderr, 'data');
  expect(String(line)).toMatch(/about \d+ \w+ left\. Ctrl\+C stops it/);
  run.kill('SIGINT');
  expect((await once(run, 'exit'))[0]).toBe(130);
});
