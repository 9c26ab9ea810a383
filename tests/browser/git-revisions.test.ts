import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { repository } from '../support/git';

const open = useBrowser();
const waves = (count) =>
  JSON.stringify([
    { delay: 5, units: { orc: { count: 1, gap: 1 } } },
    { delay: 5, units: { orc: { count, gap: 1 }, bat: { count: 3, gap: 2 } } },
  ]);

test('a commit is picked or typed, and a nested cell is restored from it', async () => {
  const repo = repository();
  for (const count of [2, 4, 6]) repo.commit({ 'Waves.json': waves(count) });
  repo.json('new', 'game.steelyard');
  repo.json('import', 'game.steelyard', 'Tables');
  const app = await open((await repo.serve('game.steelyard')).url);
  await app.goTo('Versions');
  await app.button('Git').click();
  await app.page
    .getByRole('list', { name: 'Commits that changed the tables' })
    .getByRole('button')
    .nth(1)
    .click();
  await expect.poll(() => app.region('Waves').innerText()).toMatch(/Waves › 2 › orc\s*4\s*→\s*6/);

  const before = app.page.getByRole('combobox', { name: 'Before' });
  const picked = await before.inputValue();
  await before.selectOption({ label: 'Another git revision…' });
  await app.dialog().getByLabel('Branch, tag or commit').fill('nope');
  await app.press('Enter');
  await app.dialog().getByText('has no branch, tag or commit "nope"').waitFor();
  await app.button('Cancel').click();
  await expect.poll(() => before.inputValue()).toBe(picked);

  await before.selectOption({ label: 'Another git revision…' });
  await app.dialog().getByLabel('Branch, tag or commit').fill('HEAD~2');
  await app.press('Enter');
  await expect.poll(() => app.region('Waves').innerText()).toMatch(/Waves › 2 › orc\s*2\s*→\s*6/);
  await app.button('Restore count of Waves › 2 › orc').click();
  await app.page.getByText('No differences.').waitFor();
});
