import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('a race’s result has its bands by distance, its arc, and a replay that can be scrubbed', async () => {
  const space = workspace();
  const { api, session } = await space.project({ from: 'example:race' });
  const [{ id, ...scenario }] = session.project.working.all('scenarios');
  await api.saveScenario({ id, scenario: { ...scenario, trials: 200 } });
  const app = await open((await space.serve('game.steelyard')).url);

  await app.goTo('race');
  expect(Math.abs((await app.figure('Runner wins')) - 50.6)).toBeLessThan(12);
  for (const chart of ['Targets by Laps', 'Position arc', 'HP along the race', 'Boost along the race'])
    await app.page.getByRole('img', { name: chart, exact: true }).waitFor();

  const moment = app.page.getByRole('slider', { name: 'Moment' });
  await app.button('Play').click();
  await expect.poll(async () => Number(await moment.inputValue())).toBeGreaterThan(0);
  await app.button('Pause').click();

  await moment.press('End');
  const replay = app.page.getByRole('region', { name: 'Replay' });
  const order = await replay.getByRole('img', { name: /^The order now/ }).getAttribute('aria-label');
  const winner = order.match(/: (\w+),/)[1];
  expect(await replay.getByRole('row', { name: /Finishes in place 1$/ }).innerText()).toContain(winner);
});
