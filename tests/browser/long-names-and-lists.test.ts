import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('a long name is whole where there is room, and on hover where there is not', async () => {
  const space = workspace();
  const { api } = await space.project();
  const names = ['A', 'B', 'C'].map(
    (last) => `Rewards of the weekly guild raid for returning players ${last}`,
  );
  await api.importFiles({ paths: names.map((name) => space.write(`${name}.csv`, 'id,gold\n1,5\n')) });
  const app = await open((await space.serve('game.steelyard')).url);
  const tab = app.page
    .getByRole('navigation', { name: 'Open tabs' })
    .getByRole('button', { name: names[0], exact: true });
  const isCut = () => tab.evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);

  await app.goTo(names[0]);
  await tab.hover();
  expect([await isCut(), await tab.getAttribute('title')]).toEqual([false, null]);
  for (const name of names.slice(1)) await app.goTo(name);
  await tab.hover();
  expect([await isCut(), await tab.getAttribute('title')]).toEqual([true, names[0]]);
});

test('a long list is searched by typing, and leaving it changes nothing', async () => {
  const space = workspace();
  const { api } = await space.project();
  const units = Array.from({ length: 248 }, (_, at) => `${at + 1},Monster ${at + 1},${at + 10},5\n`);
  await api.importFiles({
    paths: [space.write('Units.csv', `id,name,hp,attack\n${units.join('')}249,Red Dragon,900,50\n`)],
  });
  const app = await open((await space.serve('game.steelyard')).url);
  await app.button('New scenario…').first().click();
  await app.button(/^Can the player win/).click();
  const picker = app.dialog().getByLabel(app.t('scenario.onlyRow')).first();
  const picked = () => app.dialog().getByRole('listitem').first().innerText();
  const options = app.page.getByRole('listbox').getByRole('option');

  await picker.click();
  // The first is the list's prompt.
  expect(await options.count()).toBe(1 + 249);
  await app.page.keyboard.type('drag red');
  expect(await options.allInnerTexts()).toEqual(['249 · Red Dragon']);
  await app.press('Enter');
  await expect.poll(picked).toBe('249 · Red Dragon');

  // Neither key reaches the dialog, which Enter would send and Escape would close.
  await app.page.keyboard.type('unicorn');
  expect(await options.allInnerTexts()).toEqual(['Nothing matches.']);
  await app.press('Enter', 'Escape');
  expect(await picker.inputValue()).toBe(app.t('scenario.onlyRow'));
  expect(await picked()).toBe('249 · Red Dragon');

  await app.page.keyboard.type('24');
  await options.nth(1).click();
  await expect.poll(picked).toBe('124 · Monster 124');
});
