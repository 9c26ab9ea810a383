// Small places where a user was once left stuck, or was told nothing.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { cellsOf, workspace } from '../support/workspace';

const open = useBrowser();

async function withUnits(name = 'game.steelyard') {
  const space = workspace();
  fs.mkdirSync(space.at('work'));
  const { api } = await space.project({ name });
  await api.importFiles({ paths: [space.write('Units.csv', 'id,hp\n1,10\n2,20\n')] });
  return { space, api, app: await open((await space.serve(name)).url) };
}

test('an empty project offers a new table, and a project’s name that is in use can be put right', async () => {
  const space = workspace();
  await space.project({ name: 'taken.steelyard' });
  const app = await open((await space.serve()).url);
  await app.button('New project…').click();
  await app.choosePath(space.at());
  const name = app.dialog().getByLabel(app.t('files.projectName'));
  await name.fill('taken');
  await name.press('Enter');
  await app.dialog().getByRole('alert').waitFor();
  expect(await name.inputValue()).toBe('taken');
  await name.fill('free');
  await name.press('Enter');
  await app.page.getByRole('main').getByRole('button', { name: 'New table…' }).click();
  await app.dialog().getByLabel('Name', { exact: true }).waitFor();
  expect(fs.existsSync(space.at('free.steelyard'))).toBe(true);
});

test('a relative export folder is beside the project, is remembered, and its notice covers nothing', async () => {
  const { space, app } = await withUnits('work/game.steelyard');
  await app.goTo('Units');
  await app.button('Export').click();
  const folder = app.dialog().getByLabel(app.t('export.folder'));
  await folder.fill('out');
  await app.dialog().getByText(space.at('work', 'out')).waitFor();
  await app.dialog().getByRole('button', { name: 'Export', exact: true }).click();
  const notice = app.button('Dismiss');
  const [strip, screen] = [await notice.boundingBox(), await app.page.getByRole('main').boundingBox()];
  expect(strip.y).toBeGreaterThanOrEqual(screen.y + screen.height);
  expect(String(space.read('work', 'out', 'Units.csv'))).toBe('id,hp\n1,10\n2,20\n');
  expect(fs.existsSync(space.at('out'))).toBe(false);

  await app.page.reload();
  await app.button('Export').click();
  expect(await folder.inputValue()).toBe(space.at('work', 'out'));
});

test('an error goes with its project', async () => {
  const { space, app } = await withUnits();
  await app.choose('game', 'Open project…');
  await app.choosePath(space.write('broken.steelyard', 'not a project'));
  await app.page.getByRole('alert').waitFor();
  await app.choose('game', 'Close project');
  await app.button('New project…').waitFor();
  expect(await app.page.getByRole('alert').count()).toBe(0);
});

test('a version waits for typing that is still queued', async () => {
  const { api, app } = await withUnits();
  // The answer that the first new row waits for is held back until Save has been pressed.
  const held = [];
  let isHolding = false;
  await app.page.routeWebSocket(/api/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) =>
      isHolding && message.includes('placeRows')
        ? held.push(() => server.send(message))
        : server.send(message),
    );
  });
  await app.page.reload();
  await app.goTo('Units');
  await app.cell('2', 0).click();
  await app.press('ArrowDown');
  isHolding = true;
  for (const key of ['3', '4', '5']) await app.press(key, 'Enter');
  await app.press('Ctrl+s');
  await app.dialog().getByLabel('What changed, and why').fill('Three more');
  await app.press('Enter');
  isHolding = false;
  for (const release of held) release();
  await app.dialog().waitFor({ state: 'detached' });

  expect((await cellsOf(api, 'Units')).map(([id]) => id)).toEqual(['1', '2', '3', '4', '5']);
  const { snapshot, baseline } = await api.describeProject();
  expect(baseline.snapshot).toBe(snapshot);
});

test('another project is said to be one, and a conflict’s value has to fit its column', async () => {
  const { space, api, app } = await withUnits();
  const other = await space.project({ name: 'other.steelyard' });
  await other.api.importFiles({ paths: [space.write('other/Units.csv', 'id,hp\n1,10\n7,70\n')] });
  await app.choose('game', 'Merge a colleague’s copy…');
  await app.choosePath(space.at('other.steelyard'));
  await app.dialog().getByText('This looks like another project').waitFor();
  await app.button('Cancel').click();

  const setHp = (value) => space.json('set', 'game.steelyard', `Units[1].hp=${value}`);
  await api.addVariant({ name: 'side' });
  setHp(11);
  await api.switchVariant({ name: 'main' });
  setHp(12);
  const refused = space.cli('merge', 'game.steelyard', 'side', '--value', 'Units[1].hp=9x');
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/^error: Units\[1\]\.hp: "9x"/),
  ]);

  await app.choose('main', 'Merge side into this…');
  const value = app.dialog().getByRole('textbox');
  await value.fill('9x');
  await app.dialog().getByRole('alert').getByText('"9x" does not fit').waitFor();
  expect(await app.dialog().getByText('not a copy').count()).toBe(0);
  expect(await app.button('Merge').isDisabled()).toBe(true);
  await value.fill('9');
  await app.button('Merge').click();
  await expect.poll(async () => (await cellsOf(api, 'Units'))[0]).toEqual(['1', '9']);
});
