import { expect, test } from 'vitest';
import { layOutGraph } from './history-graph';

test('a side line leaves at its merge and comes back at its fork', () => {
  const nodes = [
    ['merge', 'mine', 'theirs'],
    ['theirs', 'fork'],
    ['mine', 'fork'],
    ['fork', 'hidden'],
  ];
  expect(layOutGraph(nodes.map(([id, ...parents]) => ({ id, parents })))).toEqual([
    { lane: 0, passing: [], arriving: [], leaving: [0, 1] },
    { lane: 1, passing: [0], arriving: [1], leaving: [1] },
    { lane: 0, passing: [1], arriving: [0], leaving: [0] },
    { lane: 0, passing: [], arriving: [0, 1], leaving: [] },
  ]);
});
