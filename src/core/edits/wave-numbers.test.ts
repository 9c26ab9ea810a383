import { expect, test } from 'vitest';
import { renumberWaves } from './wave-numbers';

test.each([
  ['a new wave pushes the later ones', '1 2 3', '1 9 2 3', '1 2', { 9: '2', 2: '3', 3: '4' }],
  ['a gap closes', '0 1 2', '1 2', '', { 1: '0', 2: '1' }],
  ['numbers with room between them stay', '10 20 30', '10 31 20 30', '', { 31: '11' }],
  [
    'ids that run on through the stages make room',
    '1 2',
    '1 8 2',
    '3 4 7',
    { 8: '2', 2: '3', 3: '4', 4: '5' },
  ],
  ['but close no gap', '1 2', '2', '3 4', {}],
  ['leading zeros stay', '01 02', '03 01 02', '', { '03': '01', '01': '02', '02': '03' }],
  ['names are left alone', 'a b', 'a b_2 b', '', {}],
])('%s', (_, before, after, outside, expected) => {
  const lists = [before, after, outside].map((text) => text.split(' ').filter(Boolean));
  expect(Object.fromEntries(renumberWaves(...lists))).toEqual(expected);
});
