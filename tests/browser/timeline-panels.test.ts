import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { waveGame } from '../support/wave-games';
import { cellsOf } from '../support/workspace';

const open = useBrowser();

test('a wave of another stage is edited in the inspector and by keys, and the diff tells of that stage', async () => {
  const game = await waveGame('stages');
  const app = await open((await game.space.serve('game.steelyard')).url);
  await app.goTo('t', 'Timelines');
  const inspector = app.page.getByRole('complementary', { name: 'Inspector' });
  const figures = (title) =>
    expect.poll(async () => (await app.headline(title).locator('dl').innerText()).replace(/\s+/g, ' '));
  // The table of enemies has no EXP and no gold, so neither is shown.
  await figures('The whole stage').toBe('Length 1:44 Waves 4 Enemies 14 HP in all 170');

  await app.button('Show the next stage').waitFor();
  await app.press('PageDown');
  await figures('The whole stage').toBe('Length 1:48 Waves 4 Enemies 18 HP in all 220');
  // Looking at a stage is no edit, and is remembered.
  expect((await game.read()).params.stage).toBe('1');
  await app.page.reload();
  await app.goTo('t', 'Timelines');
  await figures('The whole stage').toContain('Length 1:48');
  await inspector.getByLabel('The player’s damage a second').fill('5 * wave');
  await app.press('Enter');
  await expect.poll(async () => (await game.read()).params.playerDamage).toBe('5 * wave');

  await app.page.getByRole('application').focus();
  await app.press(']');
  await inspector.getByLabel('lasts').fill('0:27');
  await app.press('Enter');
  await inspector.getByLabel(/^bonus/).fill('1');
  await app.press('Enter');
  await figures('Wave 1').toBe('Start 0:00 End 0:27 Enemies 3 HP each 20 HP in all 60');
  await app.press('ArrowUp');
  await expect
    .poll(async () => (await cellsOf(game.api, 'Waves'))[4])
    .toEqual(['2', '1', '27', '4', 'bat', '', '1']);

  await app.button('Set a target for HP in all').click();
  await app.dialog().getByLabel('At most').fill('70');
  await app.dialog().getByRole('button', { name: 'Save' }).click();
  await expect
    .poll(async () => (await game.api.describeProject()).targets)
    .toMatchObject([{ name: 'Wave 1 · HP in all', metric: 'wave1.hp', params: { stage: '2' }, max: 70 }]);
  await app.button('Tune…').waitFor();

  await app.button('Open the full results and settings').click();
  await app.button('Reset').waitFor();
  await app.goTo('t', 'Timelines');
  await app.button('Show the previous stage').click();
  await figures('The whole stage').toContain('Length 1:44');
  await app.page.getByLabel('Overlay another timeline').selectOption({ label: 'Stage 3' });
  await app.page.getByRole('application').getByText('ogre').first().waitFor();
  await app.goTo('Versions');
  await app
    .region('t timeline, stage 2')
    .getByText('Wave 2 starts 15 s later; 2 later waves follow')
    .waitFor();
  expect(await app.region(/^t timeline, stage/).count()).toBe(1);
});
