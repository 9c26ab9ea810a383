import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

async function withTables(files) {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: Object.entries(files).map(([name, text]) => space.write(name, text)) });
  return { space, app: await open((await space.serve('game.steelyard')).url) };
}

test('a question leads to a fight, a slip of unit is put right in a click, and real plays are fitted', async () => {
  const { space, app } = await withTables({
    'Units.csv': 'id,最大生命,攻击,冷却,Mana\nhero,3,1,1000,5\nogre,2,4,1000,0\n',
  });
  await app.button('New scenario…').first().click();
  await app.button(/^Can the player win/).click();
  await app.dialog().getByText('Columns that are not used: Mana.').first().waitFor();
  // Hero and monster read one column, so one answer serves both.
  await expect.poll(() => app.button(/^milliseconds/).count()).toBe(1);
  expect(await app.button('Save and run').isDisabled()).toBe(true);
  await app.button(/^milliseconds/).click();
  await app.button('Save and run').click();
  // The ogre's one blow kills unless it is guarded.
  expect(await app.figure('Win rate')).toBe(0);

  const plays = Array.from({ length: 200 }, (_, at) => `${at},${at % 4 ? 'win' : 'lose'}\n`);
  await app.choose('More actions', 'Check against the real game…');
  await app.button('Import plays…').click();
  await app.choosePath(space.write('Plays.csv', `id,Result\n${plays.join('')}`));
  await app.button('Import 1 table').click();
  await expect.poll(() => app.dialog().getByLabel('Plays: Win rate').inputValue()).toBe(':Result');
  await app.button('Save and run').click();
  await app.page.getByRole('row', { name: /^Win rate 0%.* 75% ± 6 200 .*Differs$/ }).waitFor();

  await app.button('Fit to these plays…').click();
  await app
    .dialog()
    .getByRole('checkbox', { name: /Hits guarded/ })
    .check();
  await app.dialog().getByRole('button', { name: /^Add/ }).click();
  await app.button('Tune').click();
  await app.page.getByRole('row', { name: /guard.* 0\.7[3-7]/ }).waitFor();
});

test('a table of banners is asked about before any figure, and one scenario serves each', async () => {
  const { app } = await withTables({
    'Gacha.csv':
      'Banner,Item,Rate,Grade\nBasic,cap,19,Common\nBasic,axe,1,Epic\nEvent,cap,17,Common\nEvent,axe,3,Epic\n',
  });
  await app.button('New scenario…').first().click();
  await app.button(/^What does this banner/).click();
  await app.region('Answer these first').waitFor();
  expect(await app.button('Save and run').isDisabled()).toBe(true);
  await app.button('Basic').click();
  await app.button('Save and run').click();
  expect(await app.figure('Effective top rate')).toBe(5);
  await app.page.getByLabel('Banner', { exact: true }).selectOption('Event');
  await expect.poll(() => app.figure('Effective top rate')).toBe(15);
});

test('a loot table is chosen first, and a number field reads what a cell would', async () => {
  const { app } = await withTables({
    'Drops.csv': 'table,item,chance,count\nOak,Gold,1,570\nIron,Gold,1,900\n',
  });
  await app.button('New scenario…').first().click();
  await app.button(/^How many runs/).click();
  await app.button('Iron').click();
  await app.button(/^fractions of 1/).click();
  const rolls = app.dialog().getByLabel('Rolls in a run');
  await rolls.fill('1.2Q');
  await rolls.blur();
  await app.dialog().getByRole('alert').getByText('"1.2Q" is not a number').waitFor();
  await rolls.fill('1.2K');
  await app.button('Save and run').click();
  await app.page.getByText('1,080,000').first().waitFor();
});

test('a model from the template runs on a table that is made for it, and follows its file', async () => {
  const { space, app } = await withTables({ 'Notes.csv': 'id,text\n1,none\n' });
  await app.button('New scenario…').first().click();
  await app.button('New model from a template…').click();
  await app.choosePath(space.at());
  await app.button('Create').click();
  await app.button('Create the missing table').click();
  await app.dialog().getByText('These tables were made').waitFor();
  await app.button('Save and run').click();
  await expect.poll(() => app.figure('Chests opened')).toBeCloseTo(20, 0);
  await app.page.getByText('This result rests on illustrative values').waitFor();

  const code = String(space.read('my-game.ts'));
  space.write('my-game.ts', code.replace('gold += chest.gold', 'gold += chest.gold.of.nothing'));
  await app.page
    .getByRole('alert')
    .getByText(/^my-game\.ts:\d+$/)
    .first()
    .waitFor();
  space.write('my-game.ts', code.replace('gold += chest.gold', 'gold += 2 * chest.gold'));
  await expect.poll(() => app.figure('Chests opened')).toBeCloseTo(10, 0);

  // The scenario still binds the field under its old name.
  space.write('my-game.ts', code.replace('gold: {', 'coins: {').replace('chest.gold', 'chest.coins'));
  await app.page.getByRole('alert').getByText('has no field "gold"').waitFor();
  await app.button('Edit scenario…').click();
  await app
    .dialog()
    .getByText(/saving removes them from the scenario: \w+\.gold/)
    .waitFor();
  await app.button('Save and run').click();
  await expect.poll(() => app.figure('Chests opened')).toBeCloseTo(20, 0);
});

test('the example’s code is shown before it runs', async () => {
  const app = await open((await workspace().serve('example:fishing')).url);
  await app.button('Review the code…').click();
  await expect.poll(() => app.dialog().getByLabel('fishing.ts').inputValue()).toContain('defineModel');
  await app.button('Trust and run').click();
  expect(Math.abs((await app.figure('Gold in a day')) - 138)).toBeLessThan(1.5);
});

test('small chances, and an item with the name of a loot table, are asked about before any figure', async () => {
  const { app } = await withTables({
    'Drops.csv': 'Monster,Item,Chance\nKing,Slime,0.5\nKing,Crown,1\nSlime,Gel,1\n',
  });
  await app.button('New scenario…').first().click();
  await app.button(/^How many runs/).click();
  await app.button('King').click();
  await app.button(/^percent/).waitFor();
  expect(await app.button('Save and run').isDisabled()).toBe(true);
  await app.button(/^percent/).click();
  await app.button('Save and run').click();
  await app.page.getByText('The item “Slime” has the name of a loot table.').waitFor();
  await app.button('Is just an item').click();
  await app.page.getByRole('row', { name: /^Slime 0\.5/ }).waitFor();
});

test('chances that add up to 100% are asked about: one draw, or a roll for each row', async () => {
  const { app } = await withTables({ 'Drops.csv': 'Item,Chance\nScale,50%\nFang,50%\n' });
  await app.button('New scenario…').first().click();
  await app.button(/^How many runs/).click();
  await app.button('Save and run').click();
  await app.button('Exactly one row drops').click();
  await expect.poll(() => app.figure('Runs to a full set')).toBeCloseTo(3, 1);
});

test('a column that arrives later is asked about once', async () => {
  const { space, app } = await withTables({ 'Units.csv': 'id,hp,attack\nhero,100,10\nrat,50,1\n' });
  await app.button('New scenario…').first().click();
  await app.button(/^Can the player win/).click();
  await app.button('Save and run').click();
  expect(await app.figure('Win rate')).toBe(100);
  space.json('add-column', 'game.steelyard', 'Units', 'Cooldown', '--formula', '3');
  await app.button('Answer…').waitFor();
  await app.button('Answer…').click();
  await app.button('Use Cooldown').first().waitFor();
  await app.button('Use Cooldown').first().click();
  await expect.poll(() => app.button('Use the default').count()).toBe(1);
  await app.button('Use the default').click();
  await app.button('Save and run').click();
  expect(await app.figure('Win rate')).toBe(100);
  expect(space.json('scenarios', 'game.steelyard')[0].binding).toMatchObject({
    hero: { fields: { cooldown: 'Cooldown' } },
    monster: { keepsDefault: { cooldown: true } },
  });
});
