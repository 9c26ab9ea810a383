import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { UNITS } from '../support/units';
import { workspace } from '../support/workspace';

const open = useBrowser();
const GAME = 'game.steelyard';
const ITEMS = 'id,effect,cost\nsword,+10% 공격력,5\n';

async function openGame() {
  const space = workspace();
  space.write('Data/monsters/Units.csv', UNITS);
  space.write('Data/items/Items.json', '[{"id": "sword", "effect": "+10% 공격력", "cost": 5}]');
  space.json('new', GAME);
  space.json('import', GAME, 'Data');
  const app = await open((await space.serve(GAME)).url);
  await app.page
    .getByRole('navigation')
    .first()
    .getByRole('button', { name: /^Units/ })
    .click();
  const inDialog = (name) => app.dialog().getByRole('button', { name, exact: true });
  return { space, app, t: app.t, inDialog, text: (name) => String(space.read(name)) };
}

test('an unreadable cell stops the write-back and leads to itself, and a moved folder is located', async () => {
  const { space, app, t, inDialog, text } = await openGame();
  await app.typeInCell('elf', 2, '2O');
  await app.cell('orc', 1).click();
  await app.button(t('sync.button')).click();
  await inDialog('Units[2].hp').waitFor();
  expect(await inDialog(t('sync.write')).isDisabled()).toBe(true);
  await inDialog('Units[2].hp').click();
  await app.page.getByRole('textbox', { name: 'Units[2].hp' }).and(app.page.locator(':focus')).waitFor();
  await app.page.keyboard.type('22\n');

  fs.renameSync(space.at('Data'), space.at('Balance'));
  await app.button(t('sync.locate')).waitFor();
  await app.button(t('sync.locate')).click();
  await inDialog(t('sync.locateFolder')).waitFor();
  await inDialog(t('sync.locateFolder')).click();
  await app.choosePath(space.at('Balance'));
  await inDialog(t('files.folder')).click();
  await inDialog(t('sync.write')).click();
  await app.page.getByText(t('sync.written', { count: 1 })).waitFor();
  expect(text('Balance/monsters/Units.csv')).toBe(UNITS.replace('20', '22'));
});

test('the export dialog says what it would add or replace, and "Only edited" goes by the files', async () => {
  const { space, app, t, inDialog, text } = await openGame();
  async function startExport() {
    await app.button(t('shell.export')).click();
    await app.dialog().getByLabel(t('export.folder')).fill(space.at('out'));
  }
  await app.typeInCell('orc', 2, '11');
  space.write('out/monsters/Units.csv', 'somebody’s work');
  await startExport();
  await app.dialog().getByLabel(t('export.format')).selectOption('csv');
  const apostrophes = app.dialog().getByLabel(t('export.apostrophes', { count: 1 }));
  await apostrophes.waitFor();
  await apostrophes.uncheck();
  expect(await inDialog(t('shell.export')).isDisabled()).toBe(true);
  await app
    .dialog()
    .getByLabel(t('export.overwrite', { count: 1 }))
    .check();
  await inDialog(t('shell.export')).click();
  await app.page.getByText(t('export.done', { count: 2, folder: space.at('out') })).waitFor();
  expect(text('out/Items.csv').replace('\ufeff', '').replaceAll('\r', '')).toBe(ITEMS);

  await app.button(new RegExp(`^${t('command.undo')}`)).click();
  await expect.poll(() => app.cell('orc', 2).innerText()).toBe('10');
  await startExport();
  await inDialog(t('export.onlyEdited')).click();
  await inDialog(t('shell.export')).click();
  await app.page.getByText(t('export.done', { count: 1, folder: space.at('out') })).waitFor();
  expect(text('out/monsters/Units.csv')).toBe(UNITS);
});

test.skipIf(process.platform === 'win32')(
  'a project that is replaced while open is merged with my side',
  async () => {
    const { space, app, t, inDialog } = await openGame();
    space.write('theirs.steelyard', space.read(GAME));
    space.json('set', 'theirs.steelyard', 'Units[3].hp=33', 'Units[1].hp=12');
    await app.typeInCell('orc', 2, '11');
    await app.button(new RegExp(`^${t('command.undo')}: `)).waitFor();
    fs.renameSync(space.at('theirs.steelyard'), space.at(GAME));
    await app.button(t('projectFile.merge', { original: GAME })).waitFor();
    await app.button(t('projectFile.merge', { original: GAME })).click();
    await app.dialog().getByText(t('merge.result')).waitFor();
    await inDialog(t('merge.restMine')).click();
    await inDialog(t('merge.run')).click();
    await app.page.getByText(t('merge.done', { name: 'game (mine).steelyard' })).waitFor();
    expect(space.json('show', GAME, 'Units').rows.map((cells) => cells[2])).toEqual(['11', '20', '33']);
  },
);

test('importing again asks about a conflict, and keeps the other edits of both sides', async () => {
  const { space, app, t, inDialog } = await openGame();
  await app.typeInCell('orc', 2, '11');
  await app.typeInCell('elf', 2, '21');
  await app.drop({ 'Units.csv': UNITS.replace('20', '22').replace('30', '33') });
  await app
    .dialog()
    .getByText(t('merge.open', { count: 1 }))
    .waitFor();
  expect(await inDialog(t('import.action', { count: 1 })).isDisabled()).toBe(true);
  await app
    .dialog()
    .getByRole('radio', { name: t('sync.theFile') })
    .check();
  await inDialog(t('import.action', { count: 1 })).click();
  await app.page.getByText(t('import.done', { count: 1 })).waitFor();
  expect(space.json('show', GAME, 'Units').rows.map((cells) => cells[2])).toEqual(['11', '22', '33']);
});
