import { expect, test } from 'vitest';
import { parseNumber } from './numbers';
import { escapeFormula } from './spreadsheet-text';
import { parseCell, valueOf } from './values';

test.each([
  [' 5 ', false, 5],
  ['-1,234.50', false, -1234.5],
  ['1.234,5', true, 1234.5],
  ['1 234 567', false, 1234567],
  ['12,34,567', false, 1234567],
  ['2.6%', false, 0.026],
  ['2,6 %', true, 0.026],
  ['１．５', false, 1.5],
  ['1e3', false, 1000],
  ['−4', false, -4],
  ['1,5', false, null],
  ['0x10', false, null],
  ['Infinity', false, null],
  ['1e999', false, null],
  ['', false, null],
])('"%s" with a decimal comma %s is %s', (text, decimalComma, value) => {
  expect(parseNumber(text, decimalComma)).toBe(value);
});

test('empty and TBD are states, never zero', () => {
  const integer = { type: 'integer' };
  expect(parseCell('', integer)).toEqual({ state: 'empty' });
  expect(parseCell('TBD(P3-B1)', integer)).toEqual({ state: 'tbd', owner: 'P3-B1' });
  expect(parseCell('1.5', integer)).toEqual({ state: 'invalid' });
  expect(['', 'TBD', 'many', '0'].map((text) => valueOf(text, integer))).toEqual([null, 'TBD', 'many', 0]);
});

test('a number too long for a double keeps its digits, in nested values too', () => {
  expect(valueOf('9007199254740993', { type: 'long' })).toBe('9007199254740993');
  expect(valueOf('{"a":[9007199254740993,2]}', { type: 'nested' })).toEqual({ a: ['9007199254740993', 2] });
});

test('__proto__ in a nested value is a name like any other', () => {
  expect(JSON.stringify(valueOf('{"__proto__":{"a":1}}', { type: 'nested' }))).toBe('{"__proto__":{"a":1}}');
});

test('text that a spreadsheet would run is made inert, and numbers are left alone', () => {
  expect(['=1+1', '@SUM(A1)', '+x', '-5', '+2.5%', '---', 'a=b'].map(escapeFormula)).toEqual([
    "'=1+1",
    "'@SUM(A1)",
    "'+x",
    '-5',
    '+2.5%',
    '---',
    'a=b',
  ]);
});
