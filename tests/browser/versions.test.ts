import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';
import { openGrid } from './grid-page';

const open = useBrowser();
const MONSTERS = 'id,name,hp\n1,Slime,10\n2,Bat,20\n3,Ogre,30\n4,Dragon,400\n';

async function saveVersion(app, message) {
  await app.button('Save version').click();
  await app.page.keyboard.type(message);
  await app.dialog().getByLabel('Author').fill('Design');
  await app.press('Enter');
  await app.page.getByRole('banner').getByText(message).waitFor();
}

test('changed cells are marked, have a history, and are restored one at a time from the diff', async () => {
  const app = await openGrid(open, { 'Monsters.csv': MONSTERS });
  await app.typeInCell('Slime', 2, '12');
  await saveVersion(app, 'Slimes died too fast');
  await app.typeInCell('Slime', 2, '15');
  await app.typeInCell('Bat', 2, '<b>');
  await app.page.getByText('+ 2 changes').waitFor();
  await expect.poll(() => app.at(0, 2).getAttribute('title')).toBe('In the last version: 12');
  expect(await app.at(2, 2).getAttribute('title')).toBeNull();

  await app.select([0, 2]);
  await app.button('Details').click();
  const history = app.page.getByRole('region', { name: 'History' });
  await history.getByRole('img', { name: '10 → 12 → 15' }).waitFor();
  expect(await history.getByRole('listitem').nth(1).innerText()).toMatch(
    /12\s*Slimes died too fast\s*Design/,
  );

  await app.goTo('Versions');
  const diff = app.page.getByRole('region', { name: 'Monsters' });
  await expect.poll(() => diff.innerText()).toMatch(/12\s*→\s*15\s*\+3 \(\+25%\)[^]*20\s*→\s*<b>/);
  await app.choose('Share', 'Copy as Markdown');
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toContain('+25%');
  await app.button('Restore hp of 2').click();
  await app.column(2).toEqual(['15', '20', '30', '400']);
  await app.page.getByRole('banner').getByText('+ 1 change', { exact: true }).waitFor();
  await app.button('Undo').click();
  await app.column(2).toEqual(['15', '<b>', '30', '400']);
});

test('a variant is merged back, with a conflict settled on the screen', async () => {
  const app = await openGrid(open, { 'Monsters.csv': MONSTERS });
  await app.choose('main', 'New variant');
  await app.page.keyboard.type('harder bosses');
  await app.press('Enter');
  await app.button('harder bosses').waitFor();
  await app.typeInCell('Ogre', 2, '60');
  await app.typeInCell('Dragon', 2, '800');
  await app.column(2).toEqual(['10', '20', '60', '800']);
  await app.choose('harder bosses', 'Switch to main');
  await app.shown(2).toEqual(['10', '20', '30', '400']);
  await app.typeInCell('Slime', 2, '11');
  await app.typeInCell('Dragon', 2, '500');
  await app.column(2).toEqual(['11', '20', '30', '500']);

  await app.choose('main', 'Merge harder bosses');
  const conflict = app.dialog().getByRole('region', { name: 'Monsters[4].hp' });
  await expect
    .poll(() => conflict.innerText())
    .toMatch(/Base\s+400\s+Mine\s+500\s+Theirs \(harder bosses\)\s+800/);
  expect(await app.button('Merge').isDisabled()).toBe(true);
  await conflict.getByRole('textbox').fill('650');
  await app.button('Merge').click();
  await app.column(2).toEqual(['11', '20', '60', '650']);
});

test('an edit made outside is noticed, merged, and then written back with ours', async () => {
  const app = await openGrid(open, { 'Monsters.csv': MONSTERS });
  await app.typeInCell('Slime', 2, '11');
  await app.column(2).toEqual(['11', '20', '30', '400']);
  app.space.write('Monsters.csv', MONSTERS.replace('Bat,20', 'Bat,25'));
  await app.button('See what changed').click();
  await expect.poll(() => app.dialog().innerText()).toMatch(/20\s*→\s*25/);
  await app.button('Pull changes').click();
  await app.button('Write back').waitFor();
  expect(await app.dialog().innerText()).toMatch(/10\s*→\s*11/);
  await app.button('Write back').click();
  await expect
    .poll(() => String(app.space.read('Monsters.csv')))
    .toBe(MONSTERS.replace('Bat,20', 'Bat,25').replace('Slime,10', 'Slime,11'));
  expect(await app.button('See what changed').count()).toBe(0);
});

test('two files are compared with no project, and the diff is saved', async () => {
  const space = workspace();
  const scaled = [
    ['Slime', 11],
    ['Bat', 22],
    ['Ogre', 33],
    ['Dragon', 440],
  ];
  const files = {
    earlier: space.write('a.csv', MONSTERS),
    later: space.write('b.json', JSON.stringify(scaled.map(([name, hp], at) => ({ id: at + 1, name, hp })))),
  };
  const app = await open((await space.serve()).url);
  await app.button('Compare two files…').click();
  for (const [side, file] of Object.entries(files)) {
    await app.dialog().getByLabel(`The ${side} file`).fill(file);
    await app.press('Tab');
  }
  await app.dialog().getByText('hp ×1.1 on 4 rows').waitFor();
  await app.dialog().getByRole('img', { name: 'hp', exact: true }).waitFor();
  const [saved] = await Promise.all([app.page.waitForEvent('download'), app.choose('Share', 'Save as HTML')]);
  expect(fs.readFileSync(await saved.path(), 'utf8')).toContain('hp ×1.1 on 4 rows');
});

test("a timeline's diff has a ghost and an arrow for the trigger that moved", async () => {
  const space = workspace();
  const { api } = await space.project({ from: 'example:waves' });
  await api.assign({ assignments: ['StandardTriggers[#4].triggerSec=100'] });
  const app = await open((await space.serve('game.steelyard')).url);
  await app.goTo('Versions');
  const lane = app.page
    .getByRole('region', { name: 'standard timeline' })
    .locator('[aria-label="INTERCEPTOR"]');
  await lane.locator('.arrow').waitFor({ state: 'attached' });
  const [ghost, arrow] = await Promise.all(
    ['.ghost', '.arrow'].map((part) => lane.locator(part).boundingBox()),
  );
  expect(arrow.x).toBeLessThan(ghost.x - 20);
  expect(await app.page.getByRole('region', { name: 'blitz timeline' }).count()).toBe(0);
});
