import { expect, test } from 'vitest';
import { withNumberAt } from './cells';
import { withName } from '../../spawns/lists';
import { appendItem, removeItem, replaceItem } from './list-text';

test.each([
  ['5 | 2', 'counts.1', 7, '5 | 7'],
  ['[4,  1.0]', 'counts.1', 3, '[4,  3.0]'],
  ['70%;30%', 'weights.0', 0.55, '55%;30%'],
  ['0,5;1,5', 'factors.1', 2.25, '0,5;2,25'],
  ['bat x5, bat x5', 'enemyType.1', 12, 'bat x5, bat x12'],
  ['["bat:5","rat:2"]', 'enemyType.1', 3, '["bat:5","rat:3"]'],
])('a number in %s keeps its style', (text, field, value, expected) =>
  expect(withNumberAt(text, field, value)).toBe(expected),
);

test('names are replaced, added and removed in the style of their list', () => {
  expect(replaceItem('bat:5; rat:2', 1, (item) => withName(item, 'ogre'))).toBe('bat:5; ogre:2');
  expect(replaceItem('[101, 102]', 0, () => '103')).toBe('[103, 102]');
  expect(replaceItem('["101"]', 0, () => '103')).toBe('["103"]');
  expect([
    appendItem('a', 'b', ['', 'x & y']),
    appendItem('["a"]', 'b'),
    appendItem('', '7', ['[1]']),
  ]).toEqual(['a & b', '["a","b"]', '[7]']);
  expect([0, 1, 2].map((at) => removeItem('a, b, c', at))).toEqual(['b, c', 'a, c', 'a, b']);
  expect([removeItem('["a"]', 0), removeItem('a', 0)]).toEqual(['[]', '']);
});
