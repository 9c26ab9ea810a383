import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const GAME = 'game.steelyard';

async function weapons() {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  const text = 'id,Tier,Damage,Cooldown\nsword,1,12,1.5\naxe,2,30,2.5\nbow,3,9,0.5\n';
  await api.importFiles({ paths: [space.write('Weapons.csv', text)] });
  await api.addColumn({ table: 1, name: 'DPS', formula: 'Damage / Cooldown' });
  return space;
}

test('a curve is saved as a target, sought by its name, and checked in a bundle', async () => {
  const { json, cli } = await weapons();
  json(
    'add-target',
    GAME,
    'Weapons[where Tier >= 2].DPS=if(Tier = 2, 16, 20)',
    '--name',
    'curve',
    '--tolerance',
    '1%',
  );
  expect(cli('check', GAME)).toMatchObject({ status: 1, stdout: expect.stringContaining('0 of 2 rows') });
  const found = json('seek', GAME, 'curve', '--vary', 'Weapons[*].Damage', '--apply');
  expect([found.met, found.changes.map(({ after }) => after)]).toEqual([true, ['40', '10']]);
  json('bundle', GAME, '--out', 'out');
  expect(json('check', 'out').targets[0]).toMatchObject({
    verdict: 'met',
    exact: true,
    rows: [{ value: 16 }, { value: 20 }],
  });
});

test('seek lists the inputs, and says plainly when a goal cannot be met', async () => {
  const { json, cli } = await weapons();
  expect(json('seek', GAME, 'Weapons[sword].DPS').inputs[0].address).toBe('Weapons[sword].Damage');
  const { status, stdout } = cli('seek', GAME, 'Weapons[sword].DPS=9.5', '--vary', 'Weapons[sword].Damage');
  expect(status).toBe(0);
  expect(stdout).toContain('The nearest that a whole number allows is 9.33333, with the input at 14.');
  expect(stdout).toContain('--fractions');
  expect(cli('seek', GAME, 'Weapons[sword].DSP=9', '--vary', 'Weapons[sword].Damage')).toMatchObject({
    status: 2,
    stdout: '',
  });
});

test('a sweep and a tuning take a cell in place of a metric', async () => {
  const { json } = await weapons();
  const { points } = json('sweep', GAME, 'Weapons[bow].DPS', '--vary', 'Weapons[bow].Damage=1:3');
  expect(points.map(({ metrics }) => metrics['Weapons[bow].DPS'].mean)).toEqual([2, 4, 6]);
  const tuned = json(
    'tune',
    GAME,
    '--target',
    'Weapons[axe].DPS=16',
    '--vary',
    'Weapons[axe].Cooldown=0.5:3',
  );
  expect([tuned.met, tuned.changes[0].after]).toEqual([true, '1.875']);
});
