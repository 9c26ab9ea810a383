import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { cellsOf, workspace } from '../support/workspace';

const contents = ({ tables, scenarios, segments, targets }) => ({
  tables: tables.map(({ name, columns, key, rows, fileName }) => ({ name, columns, key, rows, fileName })),
  scenarios,
  segments,
  targets,
});

test('a bundle holds the whole project, and writing it again changes no byte', async () => {
  const space = workspace();
  const { api } = await space.project({ from: FIRST_FIGHTS });
  await api.importFiles({ paths: [space.write('Cards.json', '[{"id": "007", "cost": 1.0}]')] });
  await api.assign({ assignments: ['MonsterList[10002].n_HP=TBD(me)', 'Cards[007].cost=2.5'] });
  const before = await api.describeProject();
  await api.writeBundle({ folder: space.at('one') });
  expect(String(space.read('one/tables/Cards.json'))).toBe('[{"id": "007", "cost": 2.5}]');

  await api.openProject({ target: space.at('one') });
  expect(contents(await api.describeProject())).toEqual(contents(before));
  expect((await cellsOf(api, 'MonsterList'))[1][2]).toBe('TBD(me)');
  await api.writeBundle({ folder: space.at('two') });
  for (const file of ['steelyard.json', 'tables/MonsterList.csv'])
    expect(space.read('two', file)).toEqual(space.read('one', file));
});

test('a table that its file cannot carry is still bundled whole', async () => {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: [space.write('Names.csv', 'name\nslime\norc\n')] });
  await api.assign({ assignments: ['Names[slime].name='] });
  await api.writeBundle({ folder: space.at('bundle') });
  await api.openProject({ target: space.at('bundle') });
  expect(await cellsOf(api, 'Names')).toEqual([[''], ['orc']]);
});

test.each([
  [{ format: 1, tables: [{ name: 'T', file: '../outside.csv' }] }, 'outsideBundle'],
  [{ format: 2, anything: true }, 'newerProject'],
  [{ format: 1, scenarios: [{ name: 'x' }] }, 'invalid'],
  [{ format: 1, tables: [{ name: 'T', file: 'missing.csv' }] }, 'notFound'],
])('the manifest %j is refused', async (manifest, code) => {
  const space = workspace();
  space.write('outside.csv', 'id\n1\n');
  space.write('bundle/steelyard.json', JSON.stringify(manifest));
  await expect(space.session().api.openProject({ target: space.at('bundle') })).rejects.toThrow(code);
});
