import { expect, test } from 'vitest';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

test.each([
  ['single rows', 'time,enemy,count\n0,rat,200\n', {}],
  ['rows with an interval', 'time,enemy,count,every\n0,rat,200,0.001\n', { interval: 'every' }],
])('a game’s own %s get a made-up player, but no made-up cap or fillers', async (_, text, more) => {
  const fields = { triggerSec: 'time', enemyType: 'enemy', density: 'count', ...more };
  const space = workspace();
  space.write('Raids.csv', text);
  space.json('new', 'game.steelyard');
  space.json('import', 'game.steelyard', 'Raids.csv');
  const { api } = space.session({ jobs: 1 });
  await api.openProject({ target: space.at('game.steelyard') });
  // Its director must not be shared with the game's waves either.
  await api.addTimeline({ name: 'sketch' });
  await api.addTimeline({
    name: 'raid',
    model: 'waves',
    durationSec: 3,
    binding: { triggers: { table: 'Raids', fields } },
  });

  const { metrics, warnings } = await api.runScenario({ scenario: 'raid', trials: 20 });
  const { entered, heldBack, fillersSkipped } = byName(metrics);
  expect([entered.mean.value, heldBack, fillersSkipped]).toEqual([200, undefined, undefined]);
  expect(warnings).toMatchObject([{ code: 'restsOnIllustrative' }]);
});
