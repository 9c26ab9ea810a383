import { expect, test } from 'vitest';
import { headingOf } from './headings';

test.each([
  ['stats.hp', 'Health', 'stats', 'hp'],
  ['a.b.c', '', 'a › b', 'c'],
  ['params.0', 'Max HP', 'params', 'Max HP'],
  ['area.0.1', '', 'area › 0', '1'],
  ['3', 'Third', '', '3'],
  ['No.', '', '', 'No.'],
  ['avg. hit', '', '', 'avg. hit'],
  ['x1.5', '', '', 'x1.5'],
  ['.hidden', '', '', '.hidden'],
])('%s, described as %j, stands under %j as %j', (name, description, group, label) => {
  expect(headingOf({ name, description })).toEqual({ group, label });
});
