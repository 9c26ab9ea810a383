import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf, tableOf } from '../../../tests/support/memory';
import { findColumn, findRow, formatAddress, formatRowName, parseAssignment, parseRowNames } from './address';

test.each([
  ['MonsterList[10002].n_HP=28', { table: 'MonsterList', row: { key: ['10002'] }, column: 'n_HP' }, '28'],
  ['Drops[3, gem].rate=a=b', { table: 'Drops', row: { key: ['3', 'gem'] }, column: 'rate' }, 'a=b'],
  ['레벨[#3].누적 Exp=', { table: '레벨', row: { position: 3 }, column: '누적 Exp' }, ''],
  [`"My [list]"["#3"].'a=b'= x `, { table: 'My [list]', row: { key: ['#3'] }, column: 'a=b' }, ' x '],
  [
    'Units[char.runner.0].cost.gold=1',
    { table: 'Units', row: { key: ['char.runner.0'] }, column: 'cost.gold' },
    '1',
  ],
  ['@guard=0.5', { parameter: 'guard' }, '0.5'],
])('reads %s', (text, address, value) => {
  expect(parseAssignment(text)).toEqual({ address, value });
});

test.each(['hp=3', 'T[1].hp', 'T[1]=3', 'T[1.hp=3', '[1].hp=3', ''])('refuses "%s"', (text) => {
  expect(refusalOf(() => parseAssignment(text))[0].code).toBe('badAssignment');
});

test('any names survive being written down and read back', async () => {
  const name = fc.string({ minLength: 1, unit: fc.constantFrom(...'a가 "\'[],.=#@*1\n') });
  const property = fc.property(
    name,
    fc.array(name, { minLength: 1, maxLength: 3 }),
    name,
    (table, key, column) => {
      const { address } = parseAssignment(`${formatAddress(table, formatRowName({ key }), column)}=1`);
      expect(address).toEqual({ table, row: { key }, column });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a list of rows takes as many parts for each as the key has', () => {
  expect(parseRowNames('1,a,#4,2,b', { key: [0, 1] })).toEqual([
    { key: ['1', 'a'] },
    { position: 4 },
    { key: ['2', 'b'] },
  ]);
});

test('a wrong name gets the nearest right one, and a repeated key is never picked from', () => {
  const table = tableOf('T', [
    ['id', 'n_HP'],
    ['slime', 1],
    ['orc', 2],
    ['orc', 3],
  ]);
  expect(findRow(table, { key: ['slime'] })).toBe(0);
  expect(refusalOf(() => findRow(table, { key: ['slim'] }))[0].suggestion).toBe('slime');
  expect(refusalOf(() => findColumn(table, 'hp'))[0].suggestion).toBe('n_HP');
  expect(refusalOf(() => findRow(table, { key: ['orc'] }))[0]).toMatchObject({
    code: 'repeatedKey',
    details: { first: '#2', second: '#3' },
  });
  expect(refusalOf(() => findRow(table, { position: 4 }))[0].code).toBe('noSuchPosition');
});
