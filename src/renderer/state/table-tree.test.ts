import { expect, test } from 'vitest';
import { lookAlikes, nameUnder, siblingsOf, tablesIn, tableTree } from './table-tree';

const tablesAt = (...paths) => paths.map((path, at) => ({ id: at + 1, path }));
const listed = (tables) =>
  tableTree(tables).map(({ name, nodes }) => `${name}:${tablesIn(nodes).map(({ id }) => id)}`);

test.each([
  [['../game/data/a.csv', '../game/data/b.csv', undefined], [':1,2,3']],
  [['data/units/a.csv', 'data/items/b.csv'], [':1,2']],
  [['db/monster/*.json', 'db/move/**/*.json', 'db/shapes.json'], [':1,2,3']],
  [
    ['g/ui/a.json', 'g/db/b.json', 'g/c.json', 'g/db/monster/*.json', 'g/db/old/d.json', undefined],
    [':3,6', 'db:2,4', 'db/old:5', 'ui:1'],
  ],
])('tables at %j are listed as %j', (paths, wanted) => {
  expect(listed(tablesAt(...paths))).toEqual(wanted);
});

test('children stand under their parent, and are not its neighbours', () => {
  const under = (id, table) => ({ id, path: 'a.json', parent: { table } });
  const tables = [...tablesAt('a.json', 'b.json'), under(3, 1), under(4, 3), under(5, 1)];
  expect(listed(tables)).toEqual([':1,3,4,5,2']);
  expect(siblingsOf(tables, tables[0]).map(({ id }) => id)).toEqual([1, 2]);
  expect(siblingsOf(tables, tables[2]).map(({ id }) => id)).toEqual([3, 5]);
});

test('the tables of one sheet stand under its name, which they do not repeat', () => {
  const tables = ['Main', 'calc', 'calc'].map((sheet, at) => ({ id: at + 1, path: 'a.xlsx', sheet }));
  expect(listed(tables)).toEqual([':1', 'calc:2,3']);
  const table = { name: 'calc_Distance', sheet: 'calc' };
  expect(['calc', ''].map((heading) => nameUnder(heading, table))).toEqual(['Distance', 'calc_Distance']);
});

test('names that differ only in their middles are found', () => {
  const alike = ['calculations_Distance', 'calculations2_Distance'];
  expect([...lookAlikes([...alike, 'calculations_cells', 'weapons_Distance'])]).toEqual(alike);
});
