import { expect, test } from 'vitest';
import { mergeNested } from './nested';

const base = '{"hp": 10, "speed": 1.50, "loot": {"gold": 5, "items": [1, 2]}}';
const edit = (from, to) => base.replace(from, to);

test.each([
  [edit('10', '11'), edit('1.50', '2.00'), '{"hp": 11, "speed": 2.00, "loot": {"gold": 5, "items": [1, 2]}}'],
  [
    edit(': 5', ': 600'),
    edit('2]', '2, 3]'),
    '{"hp": 10, "speed": 1.50, "loot": {"gold": 600, "items": [1, 2, 3]}}',
  ],
  [
    edit('10', '11'),
    edit('"speed": 1.50', '"fly": true'),
    '{"hp": 11, "fly": true, "loot": {"gold": 5, "items": [1, 2]}}',
  ],
  [edit('10', '11'), edit('10', '12'), undefined],
  [edit('[1', '[7'), edit('2]', '8]'), undefined],
  [edit('10', '11'), edit('"hp": 10, ', ''), undefined],
  [edit('{"hp"', '{"a": 1, "hp"'), edit('{"hp"', '{"b": 1, "hp"'), undefined],
  [edit('10', '1O'), edit('1.50', '2'), undefined],
])('%s and %s give %s, whichever is mine', (first, second, merged) => {
  expect(mergeNested({ base, mine: first, theirs: second })).toBe(merged);
  expect(mergeNested({ base, mine: second, theirs: first })).toBe(merged);
});
