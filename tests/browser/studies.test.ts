import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { FIRST_FIGHTS } from '../support/first-fights';
import { cellsOf, workspace } from '../support/workspace';

const open = useBrowser();
const TARGET = 'Unguarded boss is hard but fair';

async function openExample() {
  const space = workspace();
  const { api } = await space.project({ from: FIRST_FIGHTS });
  const app = await open((await space.serve('game.steelyard')).url);
  const bossHp = async () => (await cellsOf(api, 'MonsterList'))[0][2];
  const target = async (name) => (await api.describeProject()).targets.find((other) => other.name === name);
  return { ...app, api, bossHp, target };
}

const settled = (app) => app.page.locator('[aria-busy="false"]').first().waitFor();

test('a boss is changed, a target flips, the tuner brings it back, and the proposal is exported', async () => {
  const app = await openExample();
  await app.goTo('MonsterList');
  await app.typeInCell('10001', 2, '30');
  const impact = app.page.getByRole('complementary', { name: 'Impact' });
  const flipped = impact.getByRole('listitem', { name: TARGET });
  await expect.poll(() => flipped.innerText(), { timeout: 20_000 }).toMatch(/Met →\s*Missed/);
  expect(await impact.getByRole('region').count()).toBe(2);
  expect(await impact.innerText()).toContain('5 other scenarios use none of the changed values');

  await flipped.getByRole('button', { name: `Tune for ${TARGET}` }).click();
  await app.button('Add values…').click();
  await app.dialog().getByTitle('MonsterList[10001].n_HP').click();
  await app.button('Add').click();
  await app.button('Tune').click();
  await app.page.getByText('These values meet the target.').waitFor();
  expect(await app.bossHp()).toBe('30');

  await app.button('Make a proposal').click();
  await app.page.getByLabel('Reason for MonsterList[10001].n_HP').fill('<script>alert(1)</script> too tanky');
  await app.button('Accept MonsterList[10001].n_HP').click();
  // 21 is the most HP with which a quarter of the fights are won.
  await expect.poll(app.bossHp).toBe('21');
  await app.page.getByRole('region', { name: 'boss-10001 · novice' }).waitFor();
  const [saved] = await Promise.all([
    app.page.waitForEvent('download'),
    app.choose('Export proposal', 'Save as HTML'),
  ]);

  const report = await app.page.context().newPage();
  await report.setContent(fs.readFileSync(await saved.path(), 'utf8'));
  expect(await report.locator('script').count()).toBe(0);
  expect(await report.locator('body').innerText()).toMatch(
    /MonsterList\[10001\]\.n_HP\s+30\s+21[^]*<script>alert\(1\)<\/script> too tanky/,
  );
});

test('a band is dragged on the Overview, and drawn on a histogram', async () => {
  const app = await openExample();
  const row = app.page.getByRole('listitem', { name: TARGET });
  await row.getByText('Met', { exact: true }).waitFor();
  const band = await row.locator('.band').boundingBox();
  const y = band.y + band.height / 2;
  await app.drag({ x: band.x + band.width, y }, { x: band.x + band.width / 4, y });
  await expect.poll(() => app.target(TARGET)).toMatchObject({ min: 0.25, max: expect.closeTo(0.3, 1.5) });
  await row.getByText('Missed', { exact: true }).waitFor();

  await app.goTo('node');
  await settled(app);
  await app.drag(app.page.getByRole('img', { name: 'Time to clear', exact: true }), { right: 80 });
  await app.dialog().getByLabel('Name').fill('Drawn');
  await app.button('Save').click();
  await expect.poll(() => app.target('Drawn')).toMatchObject({ scenario: 'node', metric: 'clearSeconds' });
  const { min, max } = await app.target('Drawn');
  expect(max - min).toBeGreaterThan(2);
});

test('a click on a sweep applies that point, and the study is saved by name', async () => {
  const app = await openExample();
  await app.goTo('MonsterList');
  await app.cell('10001', 2).click();
  await app.choose('Cells', 'Sweep this number');
  const chart = app.page.getByRole('img', { name: 'Win rate', exact: true });
  await chart.waitFor();
  await settled(app);
  const { width, height } = await chart.boundingBox();
  await chart.click({ position: { x: width - 14, y: height / 2 } });
  await expect.poll(app.bossHp).toBe('40');

  await app.page.getByLabel('Name', { exact: true }).fill('Boss HP');
  await app.button('Save study').click();
  await app.page.getByRole('list', { name: 'Studies' }).getByText('Boss HP').waitFor();
  expect((await app.api.describeProject()).studies.at(-1)).toMatchObject({
    kind: 'sweep',
    knobs: [{ address: 'MonsterList[10001].n_HP', min: 5, max: 40 }],
  });
});

test('two segments are compared, and a sensitivity ranks what a scenario reads', async () => {
  const app = await openExample();
  await app.goTo('boss-10001');
  await app.choose('New study or proposal', 'Compare');
  await app.page.getByText('Both sides read the same values').waitFor();
  await app.page.getByRole('group', { name: 'After' }).getByLabel('Player segment').selectOption('novice');
  await expect
    .poll(() => app.page.getByRole('row', { name: /Win rate/ }).innerText(), { timeout: 20_000 })
    .toMatch(/−66\.\d ± 0\.3 points/);

  await app.goTo('boss-10001-unguarded');
  await app.choose('New study or proposal', 'Find what matters most');
  await app.page.getByRole('img', { name: 'What moves Win rate' }).waitFor();
  await settled(app);
  const [saved] = await Promise.all([app.page.waitForEvent('download'), app.button(/CSV/).click()]);
  const [, strongest] = fs.readFileSync(await saved.path(), 'utf8').split('\r\n');
  expect(strongest).toMatch(/^PCList\[6001\]\.n_HP/);
});
