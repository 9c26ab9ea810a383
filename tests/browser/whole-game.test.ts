import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { cellsOf, workspace } from '../support/workspace';

const open = useBrowser();

const SKILLS = [
  { id: 1, name: 'Bite' },
  { id: 2, name: 'Howl' },
];
const action = (skillId, rating, ...chances) => ({
  skillId,
  rating,
  effects: chances.map((chance) => ({ chance })),
});
const enemy = (id, name, hp, actions) => ({
  id,
  spriteName: `sprite${id}`,
  name,
  stats: { hp, atk: id + 4 },
  actions,
});
const ENEMIES = [
  enemy(1, 'Rat', 30, [action(1, 5, 10, 20), action(2, 3)]),
  enemy(2, 'Slug', 10, []),
  enemy(3, 'Wolf', 80, [action(2, 9, 50)]),
];

async function openGame(more = {}) {
  const space = workspace();
  const { api } = await space.project();
  const files = {
    'battle/Enemies.json': JSON.stringify(ENEMIES, null, 2),
    'battle/Skills.json': JSON.stringify(SKILLS, null, 2),
    ...more,
  };
  await api.importFiles({
    paths: Object.entries(files).map(([name, text]) => space.write(`game/data/${name}`, text)),
  });
  const app = await open((await space.serve('game.steelyard')).url);
  const form = app.page.getByRole('complementary', { name: 'Form' });
  const field = (name) => form.getByRole('textbox', { name, exact: true });
  return {
    ...app,
    api,
    form,
    field,
    stored: (name) => expect.poll(async () => (await cellsOf(api, name)).map(String)),
    shows: (name) => expect.poll(() => field(name).inputValue()),
    focused: () => expect.poll(() => app.page.evaluate(() => document.activeElement.ariaLabel)),
    title: () => expect.poll(() => form.getByRole('heading', { level: 2 }).innerText()),
    type: (text) => app.page.keyboard.type(text),
  };
}

async function openForm() {
  const app = await openGame();
  await app.goTo('Enemies');
  await app.cell('Rat', 3).click();
  await app.press('Alt+Enter');
  await app.focused().toBe('stats › hp');
  return app;
}

test('many tables are listed by folder, found by typing, and pinned for next time', async () => {
  const shops = Array.from({ length: 45 }, (_, at) => [`town/shops/Shop${at}.csv`, `id,price${at}\n1,5\n`]);
  const app = await openGame(Object.fromEntries(shops));
  const listed = (name = 'Tables') =>
    expect.poll(() =>
      app.page
        .getByRole('list', { name, exact: true })
        .locator('.item')
        .evaluateAll((items) => items.map(({ ariaLabel }) => ariaLabel)),
    );
  await listed().toEqual(['Folder battle', 'Folder town/shops']);

  await app.button('Folder battle').click();
  await app.press('ArrowDown', 'ArrowRight');
  await listed().toEqual(['Folder battle', 'Enemies', 'Enemies.actions', 'Skills', 'Folder town/shops']);
  expect((await app.button('Enemies.actions').textContent()).trim()).toBe('actions');
  await app.press('Tab', 'Enter');
  await listed('Pinned tables').toEqual(['Enemies']);

  const search = app.page.getByRole('searchbox', { name: 'Find a table' });
  await search.fill('town 44');
  await listed().toEqual(['Shop44']);
  await search.fill('effects');
  await app.press('Enter', 'Escape');
  await app.page.getByRole('grid', { name: 'Enemies.actions.effects' }).waitFor();
  await listed().toContain('Enemies.actions.effects');

  await app.page.reload();
  await listed('Pinned tables').toEqual(['Enemies']);
});

test('nested columns stand under their group, and child rows name their parent and what they refer to', async () => {
  const app = await openGame();
  await app.goTo('Enemies');
  const header = (name) => app.page.getByRole('columnheader', { name, exact: true });
  expect((await header('stats.hp').locator('b').innerText()).trim()).toBe('hp');
  const group = app.page.getByRole('grid').getByTitle('stats', { exact: true });
  const [above, hp, atk] = await Promise.all(
    [group, header('stats.hp'), header('stats.atk')].map((part) => part.boundingBox()),
  );
  expect([above.x, above.width]).toEqual([hp.x, hp.width + atk.width]);

  await group.click();
  await app.type('*2');
  await app.press('Enter');
  await app
    .stored('Enemies')
    .toEqual(['1,sprite1,Rat,60,10', '2,sprite2,Slug,20,12', '3,sprite3,Wolf,160,14']);

  await app.button('Tables inside Enemies').click();
  await app.goTo('Enemies.actions');
  const column = (index) => app.page.locator(`[role="gridcell"][aria-colindex="${index + 2}"]`);
  const labels = (index) =>
    expect.poll(() =>
      column(index).evaluateAll((cells) => cells.flatMap(({ dataset }) => dataset.label ?? [])),
    );
  await labels(0).toEqual(['Rat', 'Rat', 'Wolf']);
  await labels(2).toEqual(['Bite', 'Howl', 'Howl']);
  expect(await column(1).first().getAttribute('aria-readonly')).toBe('true');
});

test('the form follows the selection, saves what is typed however it is left, and undoes', async () => {
  const app = await openForm();
  await app.title().toBe('Enemies › 1 Rat');
  await app.type('*1.5');
  await app.press('Enter');
  await app.shows('stats › hp').toBe('45');
  await app.type('7');
  await app.cell('Wolf', 0).click();
  await app.title().toBe('Enemies › 3 Wolf');
  await app.stored('Enemies').toEqual(['1,sprite1,Rat,45,7', '2,sprite2,Slug,10,6', '3,sprite3,Wolf,80,7']);

  await app.field('actions › 1 › rating').fill('4');
  await app.press('Enter');
  await app.stored('Enemies.actions').toContain('3,1,2,4');
  await app.button(/^Undo: .*rating/).waitFor();
  await app.press('Ctrl+z');
  await app.shows('actions › 1 › rating').toBe('9');

  await app.type('123');
  await app.press('Escape');
  await app.shows('actions › 1 › rating').toBe('9');
  await app.field('actions › 1 › skillId').fill('bit');
  await app.page.getByRole('option', { name: /Bite/ }).click();
  await app.stored('Enemies.actions').toContain('3,1,1,9');
  await app.button(/^Undo: .*skillId/).waitFor();
  await app.press('Ctrl+z');
  await app.shows('actions › 1 › skillId').toBe('2');

  await app.field('name').fill('Dire wolf');
  await app.goTo('Skills');
  await app.stored('Enemies').toContain('3,sprite3,Dire wolf,80,7');
});

test('text that is refused stays in its field', async () => {
  const app = await openForm();
  const { id, columns } = (await app.api.describeProject()).tables.find(({ name }) => name === 'Enemies');
  await app.api.lockColumns({ table: id, columns: [columns[3].id], locked: true });
  await app.type('99');
  await app.press('Enter');
  await expect.poll(() => app.field('stats › hp').getAttribute('aria-invalid')).toBe('true');
  await app.shows('stats › hp').toBe('99');
  await app.press('Shift+Enter', 'Escape');
  await app.shows('stats › hp').toBe('30');
});

test('children are added, copied, moved and deleted in the form, and lead on to their own', async () => {
  const app = await openForm();
  await app.button('Next row').click();
  await app.title().toBe('Enemies › 2 Slug');
  // The new key is not saved yet when the button is pressed.
  await app.field('id').fill('8');
  await app.button('Add a row').click();
  await app.focused().toBe('actions › 1 › skillId');
  await app.type('1');
  await app.press('Tab');
  await app.type('6');
  await app.press('Ctrl+Shift+D');
  await app.focused().toBe('actions › 2 › rating');
  await app.type('7');
  await app.press('Alt+Shift+ArrowUp');
  await app.stored('Enemies.actions').toEqual(['1,1,1,5', '1,2,2,3', '8,1,1,7', '8,2,1,6', '3,1,2,9']);
  await app.focused().toBe('actions › 1 › rating');
  await app.choose('Actions for row 1', 'Move down');
  await app.shows('actions › 1 › rating').toBe('6');
  await app.choose('Actions for row 1', 'Delete');
  await app.stored('Enemies.actions').toEqual(['1,1,1,5', '1,2,2,3', '8,1,1,7', '3,1,2,9']);

  await app.button('Previous row').click();
  await app.button('2 rows').click();
  await app.title().toBe('actions › 1');
  await app.shows('effects › 2 › chance').toBe('20');
  await app.button('Add a row').click();
  await app.focused().toBe('effects › 3 › chance');
  await app.type('35');
  await app.button('Enemies › 1 Rat').click();
  await app.title().toBe('Enemies › 1 Rat');
  await app.button('3 rows').waitFor();
  await app.stored('Enemies.actions.effects').toEqual(['1,1,1,10', '1,1,2,20', '1,1,3,35', '3,1,1,50']);
});

test('a long list of children is shown in pages, and a new row is on the last', async () => {
  const steps = Array.from({ length: 60 }, (_, at) => ({ cost: at * 10 }));
  const app = await openGame({
    'Towers.json': JSON.stringify([
      { id: 1, steps },
      { id: 2, steps: [] },
    ]),
  });
  await app.goTo('Towers');
  await app.cell('1', 0).first().click({ button: 'right' });
  await app.page.getByRole('menuitem', { name: 'Open the row as a form' }).click();
  await app.form.getByText('1 to 50 of 60 rows').waitFor();
  await app.focused().toBe('id');
  await app.button('Add a row').click();
  await app.focused().toBe('steps › 61 › cost');
  await app.shows('steps › 51 › cost').toBe('500');
});

test('long text in a child table of the form stays within its column', async () => {
  const text = 'Heals every friend on the field a little at the start of each turn, unless it is raining';
  const perks = [1, 2].map((n) => ({ name: `Call of the Wild ${n}`, text, cost: n, needs: text }));
  const app = await openGame({ 'Clans.json': JSON.stringify(['Elk', 'Owl'].map((id) => ({ id, perks }))) });
  await app.goTo('Clans');
  await app.cell('Elk', 0).click();
  await app.press('Alt+Enter');
  await app.shows('perks › 1 › text').toBe(text);
  const spilling = await app.form
    .locator('td textarea')
    .evaluateAll((fields) =>
      fields
        .filter(
          (field) => field.getBoundingClientRect().right > field.closest('td').getBoundingClientRect().right,
        )
        .map(({ ariaLabel }) => ariaLabel),
    );
  expect(spilling).toEqual([]);
});

test('a click on a match hands the keys to its cell, and the keyboard keeps its place among the matches', async () => {
  const app = await openGame({ 'Loot.csv': 'id,price\nred gem,1\ncoin,2\nblue gem,3\n' });
  await app.goTo('Loot');
  await app.cell('coin', 0).click();
  await app.press('Ctrl+f');
  await app.page.getByRole('textbox', { name: 'Find', exact: true }).fill('gem');
  const matches = app.page.getByRole('list', { name: 'Matches' }).getByRole('button');
  const selected = () =>
    expect.poll(() => app.page.getByRole('gridcell', { selected: true }).allInnerTexts());
  await matches.nth(1).waitFor();
  await app.press('Enter');
  await selected().toEqual(['red gem']);
  await app.focused().toBe('Find');
  await matches.nth(1).press('Enter');
  await selected().toEqual(['blue gem']);
  await app.press('Shift+Tab', 'Enter');
  await selected().toEqual(['red gem']);

  await matches.nth(1).click();
  await expect.poll(() => app.page.evaluate(() => document.activeElement.tagName)).toBe('TEXTAREA');
  await app.press('Ctrl+-');
  await app.stored('Loot').toEqual(['red gem,1', 'coin,2']);
});

test('the palette’s last entry searches all tables for what was typed', async () => {
  const app = await openGame();
  await app.goTo('Enemies');
  await app.cell('Rat', 0).waitFor();
  const entries = () => expect.poll(() => app.dialog().getByRole('option').locator('.grow').allInnerTexts());
  await app.press('Ctrl+k');
  await app.dialog().getByRole('combobox').fill('skills');
  await entries().toEqual(['Skills', 'Search the tables for “skills”']);
  await app.press('ArrowDown');
  await app.dialog().getByRole('combobox').fill('');
  await app.type('Howl ');
  await entries().toEqual(['Search the tables for “Howl”']);
  await app.press('Enter');
  await app.focused().toBe('Find');
  await app.page.getByRole('list', { name: 'Matches' }).getByText('Skills[2].name').waitFor();
  await app.press('Enter');
  await app.page.getByRole('grid', { name: 'Skills' }).waitFor();

  await app.press('Ctrl+k');
  await app.dialog().getByRole('combobox').fill('effects');
  await app.press('Enter');
  await app.page.getByRole('grid', { name: 'Enemies.actions.effects' }).waitFor();
});
