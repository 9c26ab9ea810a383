import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('exact odds follow the reading of pity, are published in Korean, and a save file joins the accounts', async () => {
  const space = workspace();
  const app = await open((await space.serve('example:progression')).url);
  const { page } = app;

  await app.goTo('gacha');
  const pulls = page.getByRole('group', { name: 'Pulls to the top grade' });
  await pulls.getByText('27.7865').waitFor();
  await page.getByLabel('Pity', { exact: true }).selectOption('lift');
  await pulls.getByText('31.7915').waitFor();

  await app.button('Publish in Korean').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Save as HTML' }).click(),
  ]);
  await download.saveAs(space.at('odds.html'));
  expect(String(space.read('odds.html'))).toMatch(/뽑기 확률표.*3\.14549%/s);

  await app.goTo('defence');
  await page.getByLabel('A player’s save file').setInputFiles(space.write('save.json', '{"Version": 1}'));
  await page.getByRole('group', { name: 'The save file: Power' }).waitFor();
});
