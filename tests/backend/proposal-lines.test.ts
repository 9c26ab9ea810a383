// A hero who deals 10 a second needs a second for each ten of a monster's HP, so every figure here is exact.
import { expect, test } from 'vitest';
import { cellsOf, workspace } from '../support/workspace';

const FOES = 'id,base,armour,hp\n1,100,1,100\n2,200,1,200\n3,300,1,300\n';
const WAVES = 'foe,count\n1,5\n1,5\n2,7\n2,9\n';

async function game() {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  const files = { Foes: FOES, Heroes: 'id,hp,attack\nknight,5000,10\n', Waves: WAVES };
  for (const [name, text] of Object.entries(files))
    await api.importFiles({ paths: [space.write(`${name}.csv`, text)] });
  await api.editTable({ table: 3, key: [] });
  await api.editColumn({ table: 1, column: 3, formula: 'base * armour' });
  const strikes = (attack) => ({ attackMin: attack, attackMax: attack, cooldown: { constant: '1' } });
  const binding = {
    hero: { table: 'Heroes', fields: { hp: 'hp', ...strikes('attack') } },
    monster: {
      table: 'Foes',
      fields: { hp: 'hp', ...strikes({ constant: '1' }) },
      keepsDefault: { defence: true },
    },
  };
  const params = { hero: 'knight', monsters: '1', guard: 0 };
  await api.saveScenario({ scenario: { name: 'duel', model: 'battle', binding, params, trials: 50 } });
  await api.saveTarget({
    target: { name: 'Long', scenario: 'duel', metric: 'clearSeconds', min: 15, max: 40 },
  });
  await api.saveVersion({ message: 'Start' });
  return {
    space,
    api,
    lines: () => session.project.working.all('proposals')[0].lines,
    set: (...assignments) => api.assign({ assignments }),
    decide: (status, lines?) => api.decideLines({ proposal: 1, status, lines }),
    tables: async () => [await cellsOf(api, 'Foes'), await cellsOf(api, 'Waves')],
    async report() {
      const { base64 } = await api.writeReport({ format: 'md', language: 'en', proposal: 'Pass' });
      return Buffer.from(base64, 'base64').toString().replaceAll('\\', '');
    },
  };
}

/** The seconds that the report's target has before and after. */
const secondsIn = (report) => /^\| Long \|.*?\|.*?\|(.*?)\|(.*?)\|/m.exec(report).slice(1).map(parseFloat);

test('a report measures the formula and the cell that it lists, and no line that was rejected', async () => {
  const { api, set, decide, report } = await game();
  await api.editColumn({ table: 1, column: 3, formula: 'base * armour * 2' });
  await set('Foes[1].base=150');
  expect(await api.proposeChanges({ name: 'Pass' })).toMatchObject({
    warnings: [],
    lines: [
      { kind: 'formula', address: 'Foes[*].hp', before: 'base * armour', after: 'base * armour * 2' },
      { address: 'Foes[1].base', before: '100', after: '150' },
    ],
  });
  const both = await report();
  expect([secondsIn(both), both.includes('= base * armour * 2')]).toEqual([[10, 30], true]);
  await decide('rejected', [0]);
  expect(secondsIn(await report())).toEqual([10, 15]);
});

test('so it does for the formula of a scenario’s field', async () => {
  const { api, set, decide, report } = await game();
  const scenario = async () => (await api.describeProject()).scenarios[0];
  const { id, ...saved } = await scenario();
  const edited = structuredClone(saved);
  edited.binding.monster.fields.hp = { formula: 'hp * 2' };
  await api.saveScenario({ id, scenario: edited });
  await set('Foes[1].base=150');
  expect(await api.proposeChanges({ name: 'Pass' })).toMatchObject({
    warnings: [],
    lines: [
      { address: 'Foes[1].base' },
      { address: 'monster.hp', scenario: 'duel', before: 'hp', after: 'hp * 2' },
    ],
  });
  await api.editColumn({ table: 1, column: 3, name: 'life' });
  expect(secondsIn(await report())).toEqual([10, 30]);
  await decide('rejected');
  expect((await scenario()).binding.monster.fields.hp).toBe('life');
});

test('an added row is measured, by the parameter that names it', async () => {
  const { api, report } = await game();
  await api.addRows({ table: 1, cells: ['4', '120', '2'] });
  await api.assign({ values: [{ address: '@monsters', scenario: 'duel', value: '4' }] });
  await api.proposeChanges({ name: 'Pass' });
  const text = await report();
  expect(secondsIn(text)).toEqual([10, 24]);
  expect(text).toMatch(/Foes\[4\] *\| no row *\| id: 4, base: 120, armour: 2 /);
});

const EDITS = {
  'rows with a key': async (api) => {
    await api.deleteRows({ table: 1, rows: [2] });
    await api.addRows({ table: 1, before: 1, cells: ['9', '7', '3'] });
  },
  'rows without a key, one of them a twin': async (api) => {
    await api.duplicateRows({ table: 3, rows: [1] });
    await api.addRows({ table: 3, before: 1, cells: ['3', '30'] });
    await api.deleteRows({ table: 3, rows: [3] });
    await api.assign({ assignments: ['Waves[#5].count=11'] });
  },
  'a new formula and an override': async (api) => {
    await api.editColumn({ table: 1, column: 2, formula: 'id + 1' });
    await api.assign({ assignments: ['Foes[2].hp=77', 'Foes[3].armour=8'] });
  },
  'a formula that goes': async (api) => {
    await api.editColumn({ table: 1, column: 3, formula: '' });
    await api.assign({ assignments: ['Foes[2].hp=77', 'Foes[1].base=5'] });
  },
};

test.each(Object.keys(EDITS))('rejecting and then accepting gives each side back: %s', async (name) => {
  const { api, decide, lines, tables } = await game();
  const before = await tables();
  await EDITS[name](api);
  const after = await tables();
  expect((await api.proposeChanges({ name: 'Pass' })).warnings).toEqual([]);
  await decide('rejected');
  expect(await tables()).toEqual(before);
  expect((await api.diff({ sides: {} })).tables).toEqual([]);
  await decide('accepted', [...lines().keys()]);
  expect(await tables()).toEqual(after);
  const found = await api.readProposal({ proposal: 1 });
  expect(found.map(({ text }) => text)).toEqual(lines().map((line) => line.after));
});

test('formulas and rows in a proposal follow renames, and a rename alone proposes no formula', async () => {
  const { api, space, decide, lines } = await game();
  await api.editColumn({ table: 1, column: 2, name: 'plate' });
  await expect(api.proposeChanges({ name: 'Pass' })).rejects.toThrow('nothingToPropose');
  await api.editColumn({ table: 1, column: 3, formula: 'base + plate' });
  await api.deleteRows({ table: 1, rows: [3] });
  await api.proposeChanges({ name: 'Pass' });
  await api.editColumn({ table: 1, column: 1, name: 'raw' });
  await api.editTable({ table: 1, name: 'Enemies' });
  expect(lines()).toMatchObject([
    { address: 'Enemies[*].hp', before: 'raw * plate', after: 'raw + plate' },
    { address: 'Enemies[3]' },
  ]);
  await decide('rejected');
  expect((await cellsOf(api, 'Enemies'))[2]).toEqual(['3', '300', '1', '300']);
  const saved = lines();
  await api.writeBundle({ folder: space.at('bundle') });
  await api.openProject({ target: space.at('bundle') });
  expect(lines()).toEqual(saved);
});

test.each(['900', '100'])('a line whose cell becomes %s after it was accepted is overtaken', async (now) => {
  const { api, space, set, decide, report } = await game();
  await set('Foes[1].base=200');
  await api.proposeChanges({ name: 'Pass' });
  await decide('accepted');
  expect(await report()).toMatch(/1 met[^]*Accepted/);
  await set(`Foes[1].base=${now}`);
  const text = await report();
  expect(text).toContain(`Overtaken (Now ${now})`);
  expect(text).not.toMatch(/Accepted|1 met/);
  expect(space.json('proposal', 'game.steelyard', 'Pass').lines).toMatchObject([
    { status: 'accepted', overtaken: true, now },
  ]);
  expect(space.cli('proposal', 'game.steelyard', 'Pass').stdout).toContain('Overtaken');
});

test('the command line gives one reason to many lines, and refuses a blank name', async () => {
  const { api, space, set } = await game();
  await set('Foes[1].base=1', 'Foes[2].base=2', 'Foes[3].base=3');
  await api.proposeChanges({ name: 'Pass' });
  const reasons = (...args) =>
    space.json('proposal', 'game.steelyard', 'Pass', ...args).lines.map(({ reason }) => reason);
  const lines = ['--line', 'Foes[1].base', '--line', 'Foes[3].base'];
  expect(reasons('--reason', 'Too slow', ...lines)).toEqual(['Too slow', undefined, 'Too slow']);
  expect(reasons('--reason', 'To match')).toEqual(['Too slow', 'To match', 'Too slow']);
  expect(space.cli('propose', 'game.steelyard', ' ')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/name/i),
  });
});
