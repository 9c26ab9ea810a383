// A hero who deals 100 a second needs one second for each hundred of a monster's HP, so every figure here is exact.
import { expect, test } from 'vitest';
import { translator } from '../../src/core/i18n/translator';
import { describeLimit } from '../../src/core/studies/describe';
import { scaledDelta, rankKnobs, sideNote } from '../../src/core/studies/rank-knobs';
import { workspace } from '../support/workspace';

const english = translator('en');
const HEROES = 'id,hp,attack,cooldown\nknight,5000,100,1\n';
const seconds = (min, max) => ({ name: 'Time', scenario: 'duel', metric: 'clearSeconds', min, max });

async function duel(file, monsters, hp) {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Heroes.csv', HEROES), space.write(file, monsters)] });
  const strikes = (attack, cooldown) => ({ attackMin: attack, attackMax: attack, cooldown });
  const binding = {
    hero: { table: 'Heroes', fields: { hp: 'hp', ...strikes('attack', 'cooldown') } },
    monster: { table: 'Foes', fields: { hp, ...strikes({ constant: '1' }, { constant: '1' }) } },
  };
  const params = { hero: 'knight', monsters: '1', guard: 0 };
  await api.saveScenario({ scenario: { name: 'duel', model: 'battle', binding, params, trials: 50 } });
  return { api, space };
}

test('the nearest value on a stepped metric is the first of its step', async () => {
  const { api } = await duel('Foes.csv', 'id,hp\n1,1000\n', 'hp');
  const knobs = [{ address: 'Foes[1].hp', min: 1000, max: 9000 }];
  expect(await api.tune({ knobs, targets: [seconds(41, 60)] })).toMatchObject({
    met: true,
    changes: [{ after: '4001' }],
  });
});

test('an unmet tuning names the bound that binds, and none where the value does nothing', async () => {
  const { api } = await duel('Foes.csv', 'id,hp\n1,1000\n', 'hp');
  const limitsFor = async (address, min, max) => {
    const { limits, warnings } = await api.tune({
      knobs: [{ address, min, max }],
      targets: [seconds(41, 60)],
    });
    return [...limits.map((limit) => describeLimit(limit, english)), ...warnings.map(({ code }) => code)];
  };
  expect(await limitsFor('Foes[1].hp', 500, 2001)).toEqual(['Foes[1].hp is at its highest, 2,001.']);
  expect(await limitsFor('Foes[1].hp', 900, 1100)).toEqual([
    'Raising Foes[1].hp further makes no detectable difference, up to its bound of 1,100.',
  ]);
  expect(await limitsFor('Heroes[knight].hp', 4000, 6000)).toEqual(['nothingNearer']);
});

test.each([
  ['[{"id":1,"params":[1000,7]},{"id":2,"params":[2000,7]}]', 'params[0]', 'params.0'],
  ['[{"id":1,"stats":{"hp":1000,"luck":7}},{"id":2,"stats":{"hp":2000}}]', 'stats.hp', 'stats.hp'],
])('the numbers that are read inside %s are offered, and tuned', async (json, formula, path) => {
  const { api } = await duel('Foes.json', json, { formula });
  const offered = (await api.describeKnobs({ scenario: 'duel' })).knobs.map(({ address }) => address);
  expect(offered.filter((address) => address.startsWith('Foes'))).toEqual([`Foes[1].${path}`]);
  const tune = (knob) => api.tune({ knobs: [knob], targets: [seconds(15, 20)] });
  expect(await tune({ address: `Foes[1].${path}`, min: 1390, max: 1410 })).toMatchObject({
    met: true,
    warnings: [],
    changes: [{ before: '1000', after: '1401' }],
  });
  expect((await tune({ address: `Foes[*].${path}`, min: 1, max: 2, step: 0.1 })).changes).toMatchObject([
    { address: `Foes[1].${path}`, after: '1500' },
    { address: `Foes[2].${path}`, after: '3000' },
  ]);
});

test('a child’s cells are tuned by their own address, and by their parent’s', async () => {
  const json = '[{"id":1,"forms":[{"hp":1000},{"hp":400}]},{"id":2,"forms":[{"hp":2000}]}]';
  const { api } = await duel('Foes.json', json, { formula: 'sum(forms.hp)' });
  const offered = (await api.describeKnobs({ scenario: 'duel' })).knobs.map(({ address }) => address);
  expect(offered).toEqual(expect.arrayContaining(['Foes.forms[1,1].hp', 'Foes.forms[1,2].hp']));
  const tuned = async (address) =>
    (
      await api.tune({ knobs: [{ address, min: 1, max: 2, step: 0.5 }], targets: [seconds(19, 22)] })
    ).changes.map(({ after }) => after);
  expect(await tuned('Foes[*].forms.0.hp')).toEqual(['1500', '3000']);
  expect(await tuned('"Foes.forms"[*].hp')).toEqual(['1500', '600', '3000']);
});

test('a number among settings of other kinds is read and tuned', async () => {
  const { api, space } = await duel('Foes.csv', 'id,hp\n1,1000\n', 'hp');
  await api.importFiles({
    paths: [space.write('Rules.json', '{"title":"Duel","mode":"hard","isOn":true,"scale":1}')],
  });
  await api.editColumn({ table: 2, column: 1, formula: '1000 * Rules["scale"].value' });
  const knobs = [{ address: 'Rules[scale].value', min: 1, max: 3, step: 0.5 }];
  expect((await api.tune({ knobs, targets: [seconds(19, 22)] })).changes).toMatchObject([{ after: '2' }]);
});

test('knobs turn numbers as designers write them, and keep that style', async () => {
  const foes = 'id,hp,enrageTime,windUp,gold\n1,1000,1:30,1.5s,1.2K\n2,1000,0:45,800ms,3~5\n';
  const { api } = await duel('Foes.csv', foes, 'hp');
  const afterAt = async (address, at) =>
    (await api.describeKnobs({ scenario: 'duel', knobs: [{ address }], at: [at] })).lines.map(
      ({ after }) => after,
    );
  expect(await afterAt('Foes[1].enrageTime', 125)).toEqual(['2:05']);
  expect(await afterAt('Foes[1].windUp', 2.25)).toEqual(['2.25s']);
  expect(await afterAt('Foes[1].gold', 2400)).toEqual(['2.4K']);
  expect(await afterAt('Foes[2].gold', 4)).toEqual(['4~6']);
  expect(await afterAt('Foes[*].enrageTime', 1.1)).toEqual(['1:39', '0:50']);
  expect(await afterAt('Foes[*].windUp', 2)).toEqual(['3s', '1600ms']);
  expect(await afterAt('Foes[*].gold', 2)).toEqual(['2.4K', '6~10']);
});

test('a whole number of 1 ranks by a step like the others’, and a side that cannot be played says why', async () => {
  const { api, space } = await duel('Foes.csv', 'id,size,waves\n1,100,1\n', {
    formula: 'size * size * waves',
  });
  const { knobs } = await api.sensitivity({ scenario: 'duel' });
  const ranked = rankKnobs(knobs, 'clearSeconds').filter(({ address }) => address.startsWith('Foes'));
  // A tenth more size adds 21 s to 100 s. A second wave adds 100 s, which is 10 s for each tenth.
  expect(ranked.map(({ address, up }) => [address, scaledDelta(up, 'clearSeconds').value])).toEqual([
    ['Foes[1].size', 21],
    ['Foes[1].waves', 10],
  ]);
  expect(sideNote(ranked[1], 'down', english)).toMatch(/^Cannot be run at 0\. .*HP/);
  const { stdout } = space.cli('sensitivity', 'game.steelyard', 'duel', '--metric', 'clearSeconds');
  expect(stdout).toMatch(/waves +1 +0 +cannot be run +2 +\+10(?:\.0+)? s \*/);
  expect(stdout).toContain('Foes[1].waves: Cannot be run at 0.');
});

test('reversed bounds and a step of 0 are refused by name, in a run and in a saved study', async () => {
  const { api, space } = await duel('Foes.csv', 'id,hp\n1,1000\n', 'hp');
  const sweep = (range) => space.cli('sweep', 'game.steelyard', 'duel', '--vary', `Foes[1].hp=${range}`);
  expect(sweep('9:3')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Foes.1..hp: The lowest value, 9, is above/),
  });
  expect(sweep('3:9:0')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Foes.1..hp: The step has to be above 0/),
  });
  const study = { name: 'Wrong', knobs: [{ address: 'Foes[1].hp', min: 9, max: 3 }] };
  await expect(api.saveStudy({ study })).rejects.toThrow('boundsReversed');
});
