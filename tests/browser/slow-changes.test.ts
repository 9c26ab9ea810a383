// In a workbook with formulas, every edit goes to a worker. Here the test decides when a change gets there.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workbookOf } from '../support/workbooks';
import { openGrid } from './grid-page';

const open = useBrowser();
const NAMES = ['orc', 'elf', 'imp', 'bat'];
const CHANGE =
  /"(?:addRows|deleteRows|moveRows|duplicateRows|(?:move|delete)Columns|duplicateColumn|editCells|clearCells)"/;

/** Changes are held back until `release` is called. `alter` rewrites them. */
async function slowGrid(alter = (message) => message) {
  const rows = NAMES.map((name, at) => [
    name,
    `${name} note`,
    at + 1,
    { formula: `C${at + 2}*2`, result: at * 2 + 2 },
  ]);
  const book = await workbookOf({ Foes: [['name', 'note', 'base', 'hp'], ...rows] });
  const app = await openGrid(open, { 'Foes.xlsx': book });
  let held = null;
  await app.page.routeWebSocket(/api/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) =>
      held && CHANGE.test(message) ? held.push({ server, message }) : server.send(alter(message)),
    );
  });
  await app.page.reload();
  await app.goTo('Foes');
  await app.at(3, 0).getByText('bat').waitFor();
  held = [];
  const release = () => {
    for (const { server, message } of held) server.send(alter(message));
    held = null;
  };
  return { ...app, release };
}

test('a new row shows at once, and takes what is typed and pasted before it exists', async () => {
  const app = await slowGrid();
  await app.select([1, 0]);
  await app.press('Ctrl+Enter', 'F2');
  await app.type('ant\t');
  await app.paste('pasted\t9');
  await app.press('ArrowDown', 'F2');
  await app.type('!');
  await app.press('Enter', 'Delete');
  await app.page.getByText('Applying changes').waitFor();
  expect(await app.at(2, 0).innerText()).toBe('ant');
  app.release();
  await expect
    .poll(() => app.stored())
    .toEqual([
      ['orc', 'orc note', '1', '2'],
      ['elf', 'elf note', '2', '4'],
      ['ant', 'pasted', '9', '18'],
      ['imp', 'imp note!', '3', '6'],
      ['bat', '', '4', '8'],
    ]);
});

test('edits follow rows and columns that are still being deleted, moved and copied', async () => {
  const app = await slowGrid();
  await app.select([0, 1]);
  await app.press('Ctrl+Minus', 'Alt+Shift+ArrowDown', 'F2');
  await app.type('?');
  await app.press('Enter', 'Alt+Shift+ArrowRight', 'ArrowLeft');
  await app.type('*10');
  await app.press('Enter', 'ArrowUp', 'ArrowRight');
  await app.choose('Columns', /^Duplicate/);
  await app.page.locator('textarea[data-idle]:focus').waitFor();
  await app.press('F2');
  await app.type('2');
  await app.press('Enter');
  app.release();
  await expect
    .poll(() => app.stored())
    .toEqual([
      ['imp', '3', 'imp note', 'imp note', '6'],
      ['elf', '2', 'elf note?', 'elf note?', '4'],
      ['bat', '40', 'bat note', 'bat note2', '80'],
    ]);
});

test('what was typed for a row that is refused reaches no other row', async () => {
  const app = await slowGrid((message) =>
    message.replace(/("addRows".*"count":)1/, (_, start) => `${start}0`),
  );
  await app.select([1, 0]);
  await app.press('Ctrl+Enter');
  await app.type('ant');
  await app.press('Enter');
  app.release();
  await app.page.getByText('An edit was not made').waitFor();
  expect(app.stored().map(([name]) => name)).toEqual(NAMES);
});

test('fast typing down a column and past its end loses nothing', async () => {
  const app = await slowGrid();
  await app.select([0, 2]);
  for (const digit of '567891') await app.press(digit, 'Enter');
  app.release();
  await app.column(2).toEqual([...'567891']);
  await app.shown(3).toEqual(['10', '12', '14', '16', '18', '2']);
});
