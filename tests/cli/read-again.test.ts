import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

test('a row that starts like a comment outlives a save in Excel, a pull and a second import', () => {
  const { json, write, read } = workspace();
  const rows = () => json('show', 'game.steelyard', 'Items').values;
  json('new', 'game.steelyard');
  json('import', 'game.steelyard', write('Items.csv', 'name,cost\nAxe,9\n# rare\nFan,5\n'));
  json('set', 'game.steelyard', 'Items[Fan].name=#2 Fan');
  json('sync', 'game.steelyard');
  expect(String(read('Items.csv'))).toBe('name,cost\nAxe,9\n# rare\n"#2 Fan",5\n');

  write('Items.csv', 'name,cost\nAxe,9\n# rare,\n#2 Fan,6\n');
  json('sync', 'game.steelyard');
  expect(rows()).toEqual([
    ['Axe', 9],
    ['#2 Fan', 6],
  ]);
  json('import', 'game.steelyard', write('Items.csv', 'name,cost\nAxe,9\n# rare,\n#2 Fan,7\n'));
  expect(rows().at(-1)).toEqual(['#2 Fan', 7]);
});
