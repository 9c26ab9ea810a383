import { expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../tests/support/memory';
import { Book } from '../../formulas/book';
import { listStages, nameStage } from './stage-list';

const SPAWNS = [
  ['mode', 'level', 'time'],
  ['easy', 'a', 1],
  ['easy', 'a', 2],
  ['easy', 'b', 3],
  ['hard', 'a', 4],
];
const book = new Book(
  snapshotOf(tableOf('Spawns', SPAWNS, [], 1), tableOf('Levels', [['id'], ['b'], ['a']], [0], 2)),
);
const stage = { table: 'Levels', fields: {} };

function stagesOf(filter?: string, others = {}) {
  const fields = { triggerSec: 'time', ...(filter && { '@where': { formula: filter } }) };
  return listStages(book, { triggers: { table: 'Spawns', fields }, ...others }).map(nameStage);
}

test('only the combinations that some row has are stages, in the order of the table of stages if there is one', () => {
  expect(stagesOf('mode = @mode and level = @level')).toEqual(['easy · a', 'easy · b', 'hard · a']);
  expect(stagesOf('mode = @mode and level = @stage', { stage })).toEqual([
    'b · easy',
    'a · easy',
    'a · hard',
  ]);
});

test('a table of stages that chooses no spawns, and a filter that is no equality, give one stage', () => {
  expect(stagesOf(undefined, { stage })).toEqual(['']);
  expect(stagesOf('time <= @until')).toEqual(['']);
});
