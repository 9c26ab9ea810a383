import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../tests/support/memory';
import { spawns } from '../../../models/spawns';
import { Draft } from '../../project/draft';
import { scenarioSchema } from '../../project/settings';
import { outliersOf } from './outliers';
import { readStages } from './stages';

function stagesOf(rows: (string | number)[][]) {
  const draft = new Draft(
    snapshotOf(
      tableOf(
        'Enemies',
        [
          ['id', 'hp'],
          ['bat', '10'],
        ],
        [0],
        1,
      ),
      tableOf('Spawns', [['stage', 'time', 'enemy', 'count'], ...rows.map((row) => row.map(String))], [], 2),
    ),
  );
  const binding = {
    enemies: { table: 'Enemies', fields: { hp: 'hp' } },
    triggers: {
      table: 'Spawns',
      fields: {
        '@where': { formula: 'stage = @level' },
        triggerSec: 'time',
        enemyType: 'enemy',
        density: 'count',
      },
    },
  };
  draft.add(
    'scenarios',
    scenarioSchema.parse({ name: 'all', model: 'spawns', binding, params: { level: '1' } }),
  );
  return readStages(draft.snapshot, [spawns], 'all');
}

describe('all stages', () => {
  test('each has its own rows, wherever they lie, and a bad one hides no other', () => {
    const { figures, stages } = stagesOf([
      [1, 0, 'bat', 2],
      [2, 5, 'bta', 1],
      [3, 0, 'bat', 7],
      [1, 100, 'bat', 3],
      [3, 4, 'bat', 1],
    ]);
    expect(figures).toEqual(['hp', 'count', 'damageNeeded']);
    expect(stages.map(({ name, amounts }) => [name, amounts.hp?.value, amounts.damageNeeded?.value])).toEqual(
      [
        ['1', 50, 3],
        ['2', undefined, undefined],
        ['3', 80, 8],
      ],
    );
    expect(stages[1]!.problems).toMatchObject([{ code: 'unknownRow', place: 'Spawns[#2].enemy' }]);
    // A twentieth of the stage is five seconds, and the spawn at its very end is in the last.
    expect(stages[0]!.amounts.hp!.slices).toEqual([4, ...Array(18).fill(0), 6]);
  });

  test('a thousand stages of twenty rows are all read', () => {
    const rows = Array.from({ length: 20_000 }, (_, at) => [(at % 1000) + 1, at, 'bat', (at % 1000) + 1]);
    expect(stagesOf(rows).stages.map(({ amounts }) => amounts.count!.value)).toEqual(
      Array.from({ length: 1000 }, (_, at) => 20 * (at + 1)),
    );
  });
});

describe('stages that stand out', () => {
  const marked = (values: (number | undefined)[]) =>
    outliersOf(values).flatMap((found, at) =>
      found ? [[at, Number(found.ratio.toFixed(2)), ...(found.isStep ? ['step'] : [])]] : [],
    );
  const doubling = Array.from({ length: 12 }, (_, at) => 100 * 2 ** at);

  test('steady growth has none, however steep', () => {
    expect(marked(doubling)).toEqual([]);
    expect(marked([1, 2, 3, 4, 5, 6, 7, 8])).toEqual([]);
  });

  test('a lasting step is marked if it is at least twice the usual growth', () => {
    const stepped = (by: number) => doubling.map((value, at) => (at < 3 ? value : value * by));
    expect(marked(stepped(3.5))).toEqual([[3, 3.5, 'step']]);
    expect(marked(stepped(1.8))).toEqual([]);
  });

  test('a spike and a dip are found against the trend, past a stage that is unknown', () => {
    const values: (number | undefined)[] = doubling.with(3, 800 * 1.8).with(8, 25_600 / 2);
    expect(marked(values.with(7, undefined))).toEqual([
      [3, 1.8],
      [8, 0.5],
    ]);
    expect(marked([10, 100, 10, 10, 10, 0, 10, 10, 40])).toEqual([
      [1, 10],
      [5, 0],
      [8, 4],
    ]);
  });
});
