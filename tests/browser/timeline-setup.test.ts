import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

const FILES = {
  'waves.json': JSON.stringify([
    { wave: 1, groups: [{ enemy: 'bat', count: 4, interval: 2 }] },
    {
      wave: 2,
      groups: [
        { enemy: 'bat', count: 2, interval: 1 },
        { enemy: 'ogre', count: 3, interval: 5, armor: 2 },
      ],
    },
  ]),
  'enemies.csv': 'id,hp\nbat,11\nogre,100\n',
};

test('a table becomes a timeline by correcting sentences, which can be reopened', async () => {
  const space = workspace();
  const { api } = await space.project();
  space.json('import', 'game.steelyard', ...Object.entries(FILES).map((file) => space.write(...file)));
  const app = await open((await space.serve('game.steelyard')).url);
  const total = (name) =>
    expect.poll(() => app.dialog().getByRole('group', { name, exact: true }).locator('dd').innerText());
  const item = (name) => app.page.getByRole('menuitem', { name, exact: true }).click();
  const type = (name, text) => app.dialog().getByRole('textbox', { name, exact: true }).fill(text);
  async function say(from, to) {
    await app.dialog().getByText(from).click();
    await item(to);
  }

  await app.button('New timeline…').click();
  await app
    .dialog()
    .getByRole('button', { name: /^waves/ })
    .click();
  await say('come one after another', 'A wave’s groups come side by side.');
  // The first wave's last spawn is at 6 s, and the second takes 10 s more.
  await total('Length').toBe('0:16');
  await total('HP in all').toBe('366');
  await app.dialog().getByText('Not read in waves.groups: armor.').waitFor();

  await say('There is no pause', 'After each wave comes a pause of …');
  expect(await app.button('Create').isDisabled()).toBe(true);
  await app.dialog().getByLabel('Waves: Pause after it').selectOption('a number that you type');
  await type('Waves: Pause after it', '5');
  await total('Length').toBe('0:21');

  await app.choose('Add a step', 'with each wave');
  await type('HP: step 1, value 1', '1.5');
  await app.press('Enter');
  await app.choose('Add a step', 'Round down');
  await app.dialog().getByText('bat in wave 2: floor(11 × 1.5 ^ 1) = 16').waitFor();
  await total('HP in all').toBe(String(4 * 11 + 2 * 16 + 3 * 150));
  await app.button('Create').click();

  await app.button('How the tables are read…').click();
  await say('The stage lasts until', 'The stage stops at …');
  await type('The stage stops at', '0:18');
  // The third ogre would come at 21 s.
  await total('Enemies').toBe('8');
  await app.button('Save').click();
  await expect.poll(async () => (await api.readTimeline({ scenario: 'waves' })).plan.lengthSec).toBe(18);
  const { assumptions } = await api.runScenario({ scenario: 'waves' });
  expect(assumptions.map(({ en }) => en)).toContain('After each wave comes a pause of 5 s.');
});
