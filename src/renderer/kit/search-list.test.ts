import { expect, test } from 'vitest';
import { searchList } from './search-list';

const LABELS = ['10 · Ogre King', '21 · King Slime', '1 · Slime', '7 · 고블린 궁수'];

test.each([
  ['', LABELS],
  ['1', ['1 · Slime', '10 · Ogre King', '21 · King Slime']],
  ['slime', ['1 · Slime', '21 · King Slime']],
  ['KING  og', ['10 · Ogre King']],
  ['고브', ['7 · 고블린 궁수']],
  ['고ㅂ', ['7 · 고블린 궁수']],
  ['dragon', []],
])('typing "%s" narrows a list, with the closest first', (typed, found) => {
  expect(searchList(LABELS, typed, String)).toEqual(found);
});
