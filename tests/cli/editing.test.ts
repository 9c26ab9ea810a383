import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const GAME = 'game.steelyard';

test('lint is clean on the example, exits with 1 on errors only, and honours waivers', () => {
  const { cli, json } = workspace();
  expect(json('lint', FIRST_FIGHTS)).toEqual([]);
  json('new', GAME, '--from', FIRST_FIGHTS);
  json('add-rule', GAME, 'MonsterList', 'range', 'n_HP', '--max', '30', '--name', 'cap');
  json('set', GAME, 'MonsterList[11001].n_Exp=TBD(kim)');
  const { status, stdout } = cli('lint', GAME, '--json');
  const about = { table: 'MonsterList', message: expect.any(String) };
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    [
      { ...about, rule: 'cap', severity: 'error', key: '10002', column: 'n_HP', message: '33 is above 30.' },
      { ...about, rule: 'tbd', severity: 'warning', key: '11001', column: 'n_Exp', owner: 'kim' },
    ],
  ]);
  json('waive', GAME, 'cap', 'MonsterList[10002].n_HP', '--reason', 'A boss');
  expect(cli('lint', GAME)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/TBD by owner: kim 1\nErrors: 0. Warnings: 1. Waived: 1./),
  });
  expect(json('unwaive', GAME, 'cap', 'MonsterList[10002].n_HP')).toEqual({ waivers: 1 });
});

test('a lock refuses set and a what-if, until it is taken off', () => {
  const { cli, json } = workspace();
  const edit = 'MonsterList[11001].n_HP=7';
  json('new', GAME, '--from', FIRST_FIGHTS);
  json('lock', GAME, 'MonsterList', 'n_HP');
  for (const args of [
    ['set', GAME, edit],
    ['run', GAME, 'fight', '--set', edit],
  ])
    expect(cli(...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('is locked'),
    });
  json('unlock', GAME, 'MonsterList', 'n_HP');
  expect(json('set', GAME, edit)).toEqual({ changed: 1 });
});

test('a curve is built from a constant, renamed, adjusted and traced', () => {
  const { cli, json, write } = workspace();
  json('new', GAME);
  json('import', GAME, write('Levels.csv', 'level\n1\n5\n'), write('Tuning.csv', 'name,value\ncubic,0.25\n'));
  json('edit-table', GAME, 'Tuning', '--constants', 'value');
  expect(cli('add-column', GAME, 'Levels', 'cost', '--formula', 'cubic * levl')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"levl".*level/s),
  });
  json('add-column', GAME, 'Levels', 'cost', '--formula', 'cubic * level^3 + 4.5 * level^2');
  json('edit-column', GAME, 'Levels', 'level', '--name', 'L');
  json('adjust', GAME, 'Tuning', 'value', '*2');
  expect(json('trace', GAME, 'Levels[#2].cost')).toMatchObject({
    text: '175',
    formula: 'cubic * L^3 + 4.5 * L^2',
    inputs: [{ address: 'Tuning[cubic].value', text: '0.5', formula: null }, { text: '5' }],
  });
  expect(cli('delete-table', GAME, 'Tuning').stderr).toContain('Levels.cost');
});
