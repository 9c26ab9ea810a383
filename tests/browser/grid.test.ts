import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { openGrid } from './grid-page';

const open = useBrowser();

test("Excel's keys move, select and edit", async () => {
  const grid = await openGrid(open);
  await grid.press('ArrowRight', 'Ctrl+ArrowDown');
  await grid.cursor().toBe('Levels[2].s_Name');
  await grid.press('Ctrl+ArrowDown');
  await grid.cursor().toBe('Levels[5].s_Name');
  await grid.press('Ctrl+Home', 'Ctrl+ArrowRight');
  await grid.cursor().toBe('Levels[1].e_Kind');
  await grid.press('Home', 'Shift+ArrowRight', 'Ctrl+Shift+ArrowDown');
  await grid.selected().toBe(4);
  await grid.press('Shift+Space');
  await grid.selected().toBe(10);
  await grid.press('Escape', 'Ctrl+Space');
  await grid.selected().toBe(5);
  await grid.press('Ctrl+a');
  await grid.selected().toBe(25);

  // Enter after a run of Tabs goes back under where it began.
  await grid.select([2, 1]);
  await grid.type('third\t300\nfourth\t400\n');
  await grid.column(2).toEqual(['100', '200', '300', '400', '900']);
  await grid.cursor().toBe('Levels[5].s_Name');
  await grid.undoable(
    () => grid.press('F2', 'ArrowLeft', 'x', 'Alt+Enter', 'Enter'),
    () => grid.column(1).toContain('lasx\nt'),
  );
  await grid.type('never mind');
  await grid.press('Escape');
  await grid.select([0, 2], [1, 3]);
  await grid.undoable(
    () => grid.press('7', 'Ctrl+Enter'),
    () => expect.poll(() => grid.stored()[1]).toEqual(['2', 'Stage1_09', '7', '7', 'Range']),
  );
  await grid.undoable(
    () => grid.press('Delete'),
    () => grid.column(2).toEqual(['', '', '300', '400', '900']),
  );
  await grid.column(1).toEqual(['Stage1_08', 'Stage1_09', 'third', 'fourth', 'last']);
});

test('blocks go to Excel and come back, and a bad paste is kept and marked', async () => {
  const grid = await openGrid(open);
  await grid.select([4, 0]);
  await grid.undoable(
    () => grid.paste('5\t"two\r\nlines, ""quoted"""\t12\r\n6\t5" disk\tlots\r\n'),
    async () => {
      await expect
        .poll(() => grid.stored().slice(4))
        .toEqual([
          ['5', 'two\r\nlines, "quoted"', '12', '1', 'Melee'],
          ['6', '5" disk', 'lots', '', ''],
        ]);
      await expect
        .poll(() => grid.page.locator('[role="gridcell"][aria-invalid="true"]').allInnerTexts())
        .toEqual(['lots']);
      await grid.button(/^Problems 1 error/).waitFor();
      await grid.selected().toBe(6);
      await grid.press('Ctrl+c');
      expect(await grid.page.evaluate(() => navigator.clipboard.readText())).toBe(
        '5\t"two\r\nlines, ""quoted"""\t12\r\n6\t5" disk\tlots\r\n',
      );
    },
  );
  await grid.select([0, 2], [4, 2]);
  await grid.undoable(
    () => grid.paste('8\r\n'),
    () => grid.column(2).toEqual(['8', '8', '8', '8', '8']),
  );
  await grid.undoable(
    () => grid.press('Ctrl+x'),
    () => grid.column(2).toEqual(['', '', '', '', '']),
  );
  await grid.select([0, 4]);
  await grid.paste('a\tb');
  await grid.page.getByText('there is room for 1').waitFor();
});

test('the fill handle continues a series, Ctrl+D copies, and arithmetic takes the selection', async () => {
  const grid = await openGrid(open);
  await grid.select([0, 1], [1, 2]);
  await grid.undoable(
    () => grid.drag(grid.button('Fill handle'), grid.at(3, 2)),
    async () => {
      await grid.column(1).toEqual(['Stage1_08', 'Stage1_09', 'Stage1_10', 'Stage1_11', 'last']);
      await grid.column(2).toEqual(['100', '200', '300', '400', '900']);
    },
  );
  await grid.drag(grid.at(1, 2), grid.at(3, 2));
  await grid.undoable(
    () => grid.press('Ctrl+d'),
    () => grid.column(2).toEqual(['100', '200', '200', '200', '900']),
  );
  await grid.header('l_Cost').click();
  await grid.undoable(
    () => grid.type('*1.1\n'),
    () => grid.column(2).toEqual(['110', '220', '', '', '990']),
  );
  await grid.undoable(
    async () => {
      await grid.button('Arithmetic').click();
      await grid.dialog().getByLabel('Change').fill('+30');
      await grid.dialog().getByLabel('Round to a multiple of').fill('50');
      await grid.dialog().getByText('100 → 150').waitFor();
      await grid.button('Apply').click();
    },
    () => grid.column(2).toEqual(['150', '250', '', '', '950']),
  );
});

test('Korean typed straight into a cell keeps its first syllable and commits once', async () => {
  const grid = await openGrid(open);
  const cdp = await grid.page.context().newCDPSession(grid.page);
  async function compose(...stages) {
    for (const text of stages)
      await cdp.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  }
  const typeBoss = async () => {
    await compose('ㅂ', '보', '봇');
    await cdp.send('Input.insertText', { text: '보' });
    await compose('스');
  };
  await grid.select([2, 1]);
  await grid.undoable(
    async () => {
      await typeBoss();
      // As a Korean input method sends Enter: once while composing, and once more after it has committed.
      await cdp.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Enter',
        code: 'Enter',
        windowsVirtualKeyCode: 229,
      });
      await cdp.send('Input.insertText', { text: '스' });
      await grid.press('Enter');
    },
    async () => {
      await grid.column(1).toEqual(['Stage1_08', 'Stage1_09', '보스', '', 'last']);
      await grid.cursor().toBe('Levels[4].s_Name');
    },
  );
  await grid.undoable(
    async () => {
      await typeBoss();
      await grid.select([2, 1]);
    },
    () => grid.column(1).toEqual(['Stage1_08', 'Stage1_09', '', '보스', 'last']),
  );
});

test('dragging a point of the chart edits its cell, in one step', async () => {
  const grid = await openGrid(open, { 'Curve.csv': 'level,cost\n1,100\n2,200\n3,300\n' });
  await grid.select([0, 1]);
  await grid.button('Chart').click();
  const point = await grid.middlePoint();
  await grid.undoable(
    () => grid.drag(point, { down: -40 }),
    async () => {
      await expect.poll(() => Number(grid.stored()[1][1])).toBeGreaterThan(220);
      expect(grid.stored().map(([, cost]) => cost)).toEqual(['100', expect.stringMatching(/^2\d\d$/), '300']);
    },
  );
});

test("sorting, filtering and hiding leave the file's order alone, and edits reach the rows that are shown", async () => {
  const grid = await openGrid(open);
  await grid.select([0, 3]);
  await grid.choose('View', 'Sort descending');
  await grid.shown(0).toEqual(['5', '3', '1', '2', '4']);
  await grid.select([0, 4]);
  await grid.choose('View', 'Filter…');
  await grid.dialog().getByLabel('All values').uncheck();
  await grid.dialog().getByLabel('Melee').check();
  await grid.button('Apply').click();
  // The last is the blank line.
  await grid.shown(0).toEqual(['5', '3', '1', '']);
  await grid.select([0, 1]);
  await grid.choose('View', 'Hide columns');
  await grid.select([0, 1]);
  await grid.paste('7\n8\n9\n');
  await grid.column(2).toEqual(['9', '200', '8', '', '7']);
  await grid.column(0).toEqual(['1', '2', '3', '4', '5']);

  await grid.press('Ctrl+f');
  await grid.type('stage1_');
  // The filter hides Stage1_09.
  await grid.page.getByText(/1 match\s+· Rows that a filter hides/).waitFor();
  await grid.press('Enter');
  await expect.poll(() => grid.page.getByRole('gridcell', { selected: true }).innerText()).toBe('Stage1_08');
  await grid.page.getByLabel('Replace with').fill('Act$1-');
  await grid.button('Replace all').click();
  await grid.column(1).toEqual(['Act$1-08', 'Stage1_09', '', '', 'last']);
});

test('rows and columns are added, dragged, resized and deleted, and the history goes back to any step', async () => {
  const grid = await openGrid(open);
  const before = grid.stored();
  const number = (row) => grid.page.getByRole('rowheader', { name: String(row), exact: true });
  await number(1).click();
  await grid.drag(number(1), number(3));
  await grid.shown(0).toEqual(['2', '3', '1', '4', '5']);
  await grid.choose('Rows', 'Duplicate rows');
  await grid.shown(0).toEqual(['2', '3', '1', '6', '4', '5']);
  await grid.header('l_Cost').click();
  await grid.drag(grid.header('l_Cost'), grid.header('s_Name'));
  await grid.column(1).toEqual(['200', '', '100', '100', '', '900']);
  await grid.press('Ctrl+Minus');
  await expect.poll(() => grid.stored()[0]).toEqual(['2', 'Stage1_09', '0.25', 'Range']);
  await grid.header('l_Cost').waitFor({ state: 'detached' });

  const { x, y, width } = await grid.header('s_Name').boundingBox();
  await grid.drag({ x: x + width - 2, y: y + 10 }, { right: 60 });
  await expect.poll(async () => (await grid.at(0, 1).boundingBox()).width).toBe(width + 60);

  await grid.button('History').click();
  await grid.button('Before these steps').click();
  await expect.poll(() => grid.stored()).toEqual(before);
  await grid.button(/^duplicate rows of Levels/i).click();
  await grid.column(0).toEqual(['2', '3', '1', '6', '4', '5']);
});

test('killing the app loses no committed edit, nor its undo', async () => {
  const grid = await openGrid(open);
  await grid.select([2, 2]);
  await grid.type('300\n');
  await grid.button('Undo: edit Levels[3].l_Cost').waitFor();
  await grid.page.goto('about:blank');
  await grid.server.stop('SIGKILL');
  expect(grid.space.json('show', 'game.steelyard', 'Levels').rows[2][2]).toBe('300');
  const again = await open((await grid.space.serve('game.steelyard')).url);
  await again.button('Undo: edit Levels[3].l_Cost').click();
  await grid.column(2).toEqual(['100', '200', '', '', '900']);
});

test('typing on past the last row adds rows, and typing into a row that is still being inserted waits for it', async () => {
  const grid = await openGrid(open);
  await grid.select([4, 0]);
  await grid.press('Enter');
  await grid.type('6\tsix\t600\n7\tseven\n8\n');
  await grid.column(0).toEqual(['1', '2', '3', '4', '5', '6', '7', '8']);
  await grid.select([0, 1]);
  await grid.press('Ctrl+Enter');
  await grid.type('15\tbetween\n');
  await grid.column(1).toEqual(['Stage1_08', 'between', 'Stage1_09', '', '', 'last', 'six', 'seven', '']);

  await grid.select([0, 0]);
  await grid.choose('View', 'Sort descending');
  await grid.shown(0).toEqual(['15', '8', '7', '6', '5', '4', '3', '2', '1']);
  await grid.press('Ctrl+Enter');
  await grid.type('0\n');
  await grid.shown(0).toEqual(['15', '0', '8', '7', '6', '5', '4', '3', '2', '1']);
});
