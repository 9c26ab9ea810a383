import { expect } from 'vitest';
import { workspace } from '../support/workspace';

const LEVELS = [
  'n_Level,s_Name,l_Cost,f_Rate,e_Kind',
  '레벨,이름,비용,비율,종류',
  '1,Stage1_08,100,0.5,Melee',
  '2,Stage1_09,200,0.25,Range',
  '3,,,0.75,Melee',
  '4,,,,Magic',
  '5,last,900,1,Melee',
  '',
].join('\n');

/** A project of these files, open on its first table. */
export async function openGrid(open, files = { 'Levels.csv': LEVELS }, options = {}) {
  const space = workspace();
  const { api, session } = await space.project();
  await api.importFiles({ paths: Object.entries(files).map(([name, text]) => space.write(name, text)) });
  const server = await space.serve('game.steelyard');
  const app = await open(server.url, options);
  const [first] = (await api.describeProject()).tables;
  await app.goTo(first.name);
  await app.page.getByRole('gridcell').filter({ hasText: /\S/ }).first().waitFor();

  const stored = (name = first.name) => {
    const { columns, rows } = session.project.working.table(name);
    return rows.map(({ cells }) => columns.map(({ id }) => cells[id] ?? ''));
  };
  const at = (row, column) =>
    app.page.locator(`[aria-rowindex="${row + 2}"] > [aria-colindex="${column + 2}"]`);
  const hash = () => session.project.working.hash;
  return {
    ...app,
    space,
    server,
    api,
    stored,
    at,
    header: (name) => app.page.getByRole('columnheader', { name, exact: true }),
    column: (index, name) => expect.poll(() => stored(name).map((cells) => cells[index])),
    shown: (index) =>
      expect.poll(() =>
        Promise.all(stored().map((_, row) => at(row, index).allInnerTexts())).then((texts) => texts.flat()),
      ),
    cursor: () => expect.poll(() => app.page.locator('textarea:focus').getAttribute('aria-label')),
    selected: () => expect.poll(() => app.page.getByRole('gridcell', { selected: true }).count()),

    async type(text) {
      for (const part of text.split(/(\t)/))
        await (part === '\t' ? app.press('Tab') : app.page.keyboard.type(part));
    },

    async select([top, left], [bottom, right] = [top, left]) {
      await at(top, left).click({ position: { x: 12, y: 12 } });
      if (bottom !== top || right !== left) await at(bottom, right).click({ modifiers: ['Shift'] });
    },

    async paste(text) {
      await app.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await app.press('Ctrl+v');
    },

    /** The gesture has its effect, and one undo takes all of it back. */
    async undoable(gesture, check) {
      const [before, shown] = [hash(), await app.page.getByRole('grid').textContent()];
      await gesture();
      await check();
      await app.page.getByRole('button', { name: /^Undo: / }).waitFor();
      await app.page.locator('textarea[data-idle]:focus').waitFor();
      await app.press('Ctrl+z');
      await expect.poll(hash).toBe(before);
      await expect.poll(() => app.page.getByRole('grid').textContent()).toBe(shown);
    },
  };
}
