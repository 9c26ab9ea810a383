import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('the campaign is charted for every segment, and a card in the long table leads to its row', async () => {
  const space = workspace();
  const { api, session } = await space.project({ from: 'example:deckbuilder' });
  for (const { id, ...scenario } of session.project.working.all('scenarios')) {
    if (['campaign', 'cards'].includes(scenario.name))
      await api.saveScenario({ id, scenario: { ...scenario, trials: 40 } });
    else await api.deleteSetting({ kind: 'scenarios', id });
  }
  const app = await open((await space.serve('game.steelyard')).url);

  await app.goTo('campaign');
  const chart = app.page.getByRole('region', { name: 'Clear rate by stage' });
  await chart.getByText('Figures').click();
  await chart.getByRole('columnheader', { name: 'expert' }).waitFor();
  expect(await chart.getByRole('row').count()).toBe(22);
  expect(await app.page.getByLabel('Monsters', { exact: true }).count()).toBe(0);

  await app.goTo('cards');
  const cards = app.page.getByRole('region', { name: 'Each card' });
  await cards.getByRole('button', { name: 'DPS gain' }).click();
  const strongest = cards.getByRole('rowheader').first().getByRole('button');
  const [key, grade] = (await strongest.innerText()).match(/^(\d+) .*\((G\d)\)/).slice(1);
  expect(['G3', 'G4', 'G5']).toContain(grade);
  await strongest.click();
  await app.page.getByText(`CardList[${key}]`).first().waitFor();
});
