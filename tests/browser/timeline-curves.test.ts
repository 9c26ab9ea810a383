import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('the curves follow a drag, fold and stay folded, and the strip marks a spike and leads to it', async () => {
  const space = workspace();
  const { api } = await space.project();
  const rows = [10, 11, 40, 13, 14].flatMap((count, at) => [
    `${at + 1},10,bat,${count},1`,
    `${at + 1},90,bat,1,1`,
  ]);
  await api.importFiles({
    paths: [
      space.write('Enemies.csv', 'id,hp\nbat,10\nrat,20\n'),
      space.write('Spawns.csv', ['stage,time,enemy,count,interval', ...rows].join('\n')),
    ],
  });
  const fields = { triggerSec: 'time', enemyType: 'enemy', density: 'count', interval: 'interval' };
  const binding = {
    enemies: { table: 'Enemies', fields: { hp: 'hp' } },
    triggers: { table: 'Spawns', fields: { '@where': { formula: 'stage = @stage' }, ...fields } },
  };
  const params = { stage: '1', playerDamage: '8' };
  await api.saveScenario({ scenario: { name: 'all', model: 'spawns', binding, params } });
  const { page, goTo, button } = await open((await space.serve('game.steelyard')).url);
  await goTo('all', 'Timelines');

  const lane = page.getByRole('group', { name: 'Damage needed', exact: true });
  const curve = () => lane.locator('.amount').getAttribute('d');
  await lane.getByText('Falls behind').waitFor();
  expect(await page.getByRole('group', { name: 'Gold so far' }).count()).toBe(0);
  const before = await curve();
  const box = await page.locator('g.group').getByRole('button').first().boundingBox();
  await page.mouse.move(box.x + box.width / 3, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + 200, box.y + box.height / 2, { steps: 4 });
  await expect.poll(curve).not.toBe(before);
  expect(await lane.locator('.ghost').getAttribute('d')).toBe(before);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect.poll(curve).toBe(before);

  const strip = page.getByRole('slider', { name: 'All stages' });
  await expect.poll(() => strip.getAttribute('aria-valuetext')).toBe('Stage 1: 110');
  const third = await strip.locator('text', { hasText: '3' }).boundingBox();
  await page.mouse.click(third.x + third.width / 2, third.y);
  await expect.poll(() => strip.getAttribute('aria-valuetext')).toMatch(/^Stage 3: 410, spike, 3\.\d times/);
  await strip.getByText('Stage 3: 410').waitFor();
  await api.assign({ values: [{ address: 'Enemies[bat].hp', value: '20' }] });
  await expect.poll(() => strip.getAttribute('aria-valuetext')).toMatch(/^Stage 3: 820/);

  await button('Exact curves').click();
  await lane.waitFor({ state: 'detached' });
  await page.reload();
  await goTo('all', 'Timelines');
  expect(await button('Exact curves').getAttribute('aria-expanded')).toBe('false');
});
