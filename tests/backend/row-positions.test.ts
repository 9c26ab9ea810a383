// Whatever is stored under a name such as `#3` stays with its row.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf, workspace } from '../support/workspace';

const fileOf = (...rows) => `name,hp,attack,cooldown\n${rows.map((row) => `${row},2,1\n`).join('')}`;
const ROWS = ['imp,10', 'orc,20', 'elf,30', 'ent,40'];
const FIELDS = { name: 'name', hp: 'hp', attackMin: 'attack', cooldown: 'cooldown' };

/** A table with no key, and one of each thing that can name its third row, the elf. */
async function game() {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  const paths = [space.write('Foes.csv', fileOf(...ROWS))];
  await api.importFiles({ paths, choices: { key: [] } });
  const params = { monsters: '#3' };
  const binding = { hero: { table: 'Foes', fields: FIELDS }, monster: { table: 'Foes', fields: FIELDS } };
  await api.saveScenario({ scenario: { name: 'fight', model: 'battle', binding, params } });
  await api.saveSegment({ segment: { name: 'usual', model: 'battle', params } });
  await api.saveTarget({ target: { name: 'Wins', scenario: 'fight', metric: 'win', params, min: 0.5 } });
  const [knobs, sides] = [[{ address: 'Foes[#3].hp' }], { before: { params }, after: {} }];
  await api.saveStudy({ study: { name: 'Elf', scenario: 'fight', knobs, sides } });
  const lines = [
    { address: 'Foes[#3].hp', before: '30', after: '20' },
    { address: '@monsters', scenario: 'fight', before: '', after: '#3' },
  ];
  await api.saveProposal({ proposal: { name: 'Weaker', lines } });
  const first = (kind) => session.project.working.all(kind)[0];
  /** The one name that all of them have for the row. */
  function named() {
    const [{ lines: now }, study] = [first('proposals'), first('studies')];
    const names = [
      ...['scenarios', 'segments', 'targets'].map((kind) => first(kind).params.monsters),
      study.sides.before.params.monsters,
      now[1].after,
      ...[study.knobs[0], now[0]].map(({ address }) => /\[(.*)\]/.exec(address)[1]),
    ];
    return [...new Set(names)].join(' or ');
  }
  const hp = async () => (await cellsOf(api, 'Foes')).map((cells) => cells[1]);
  return { space, api, session, paths, named, hp, first };
}

test('a rejected line is taken back on its own row, after a row was inserted above it', async () => {
  const { api, named, hp } = await game();
  await api.decideLines({ proposal: 1, status: 'accepted', lines: [0] });
  await api.addRows({ table: 1, before: 1, cells: ['bat', '5'] });
  expect(named()).toBe('#4');
  await api.decideLines({ proposal: 1, status: 'rejected', lines: [0] });
  expect(await hp()).toEqual(['5', '10', '20', '30', '40']);
});

test('a name whose row is deleted is listed first, and then hits no neighbour', async () => {
  const { api, named, hp } = await game();
  const refusal = await api.deleteRows({ table: 1, rows: [3], onlyIfUnused: true }).catch((error) => error);
  expect(refusal.problems.map(({ place }) => place)).toEqual(['fight', 'usual', 'Wins', 'Elf', 'Weaker']);
  await api.deleteRows({ table: 1, rows: [3] });
  await api.addRows({ table: 1, before: 1 });
  await expect(api.decideLines({ proposal: 1, status: 'accepted', lines: [0] })).rejects.toThrow(
    'lineIsGone',
  );
  await api.decideLines({ proposal: 1, status: 'rejected', lines: [0] });
  expect(await hp()).toEqual(['', '10', '20', '40']);
  await expect(api.assign({ assignments: [`Foes[${named()}].hp=1`] })).rejects.toThrow('rowIsGone');
  for (let step = 0; step < 3; step++) await api.undo();
  expect(named()).toBe('#3');
});

test('deleting a column lists the knobs and the open lines in it', async () => {
  const { api } = await game();
  const { warnings } = await api.deleteColumns({ table: 1, columns: [1] });
  expect(warnings.map(({ place }) => place)).toEqual(['fight', 'Elf', 'Weaker']);
});

test('names follow any run of insertions, deletions and moves', async () => {
  const { api, session, named } = await game();
  const rows = () => session.project.working.table(1).rows;
  const steps = fc.array(fc.tuple(fc.nat(3), fc.nat(99), fc.nat(99)), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(steps, async (sequence) => {
    const start = session.project.working.hash;
    for (const [kind, from, to] of sequence) {
      const row = rows()[from % rows().length]?.id;
      if (kind === 0 || !row) await api.addRows({ table: 1, before: row });
      else if (kind === 1) await api.deleteRows({ table: 1, rows: [row] });
      else if (kind === 2) await api.moveRows({ table: 1, rows: [row], to: to % 6 });
      else await api.duplicateRows({ table: 1, rows: [row] });
      // A copy goes below its original, so the first elf is ours for as long as that is there.
      const index = rows().findIndex(({ id, cells }) => id === 3 && cells[0] === 'elf');
      expect(named()).toBe(`#${index + 1}`);
      if (index < 0) break;
    }
    while (session.project.working.hash !== start) await api.undo();
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('names follow a pull', async () => {
  const { space, api, named } = await game();
  space.write('Foes.csv', fileOf('bat,5', 'rat,6', 'imp,10', 'elf,30', 'ent,40'));
  expect(space.cli('sync', 'game.steelyard', '--pull').status).toBe(0);
  await api.openProject({ target: space.at('game.steelyard') });
  expect(named()).toBe('#4');
});

test('names follow importing the file again', async () => {
  const { space, api, paths, named } = await game();
  space.write('Foes.csv', fileOf('bat,5', ...ROWS));
  await api.importFiles({ paths });
  expect(named()).toBe('#4');
});

test('names that the other side of a merge made or moved follow too, with no conflict', async () => {
  const { api, session, named } = await game();
  await api.addVariant({ name: 'side' });
  await api.addRows({ table: 1, before: 1, cells: ['bat', '5'] });
  await api.addRows({ table: 1, before: 1, cells: ['cat', '7'] });
  const lines = [{ address: 'Foes[#6].hp', before: '40', after: '45' }];
  await api.saveProposal({ proposal: { name: 'Ent', lines } });
  await api.switchVariant({ name: 'main' });
  await api.addRows({ table: 1, before: 2, cells: ['rat', '6'] });
  await api.merge({ theirs: { version: 'side' } });
  expect(named()).toBe('#6');
  expect(session.project.working.all('proposals')[1].lines[0].address).toBe('Foes[#7].hp');
});

test('names follow a merge', async () => {
  const { api, named } = await game();
  await api.addVariant({ name: 'side' });
  await api.addRows({ table: 1, before: 1, cells: ['bat', '5'] });
  await api.switchVariant({ name: 'main' });
  await api.addRows({ table: 1, before: 2, cells: ['rat', '6'] });
  await api.merge({ theirs: { version: 'side' } });
  expect(named()).toBe('#5');
});

test('names follow the restoring of a table, and come back as they were with everything', async () => {
  const { api, named, first } = await game();
  const { id: version } = await api.saveVersion({ message: 'Start' });
  await api.addRows({ table: 1, before: 1, cells: ['bat', '5'] });
  await api.restoreVersion({ version, table: 'Foes' });
  expect(named()).toBe('#3');
  await api.undo();
  await api.assign({ assignments: ['@monsters=#3'], scenario: 'fight' });
  await api.restoreVersion({ version });
  expect([named(), first('scenarios').params.monsters]).toEqual(['#3', '#3']);
});

test('a proposal made from two earlier versions names the rows of today', async () => {
  const { api } = await game();
  const { id: before } = await api.saveVersion({ message: 'Start' });
  await api.assign({ assignments: ['Foes[#2].hp=25'] });
  const { id: after } = await api.saveVersion({ message: 'Stronger' });
  await api.addRows({ table: 1, before: 1, cells: ['bat', '5'] });
  const { lines } = await api.proposeChanges({ name: 'Then', before, after });
  expect(lines).toEqual([{ address: 'Foes[#3].hp', before: '20', after: '25' }]);
});

test('a name by key follows its row when the table gets another key, or none', async () => {
  const { api, first } = await game();
  await api.editTable({ table: 1, key: [0] });
  await api.assign({ assignments: ['@monsters=orc,ent'], scenario: 'fight' });
  await api.editTable({ table: 1, key: [1, 0] });
  expect(first('scenarios').params.monsters).toBe('20,orc,40,ent');
  await api.editTable({ table: 1, key: [] });
  expect(first('scenarios').params.monsters).toBe('#2,#4');
});
