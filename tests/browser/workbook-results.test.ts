import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workbookOf } from '../support/workbooks';
import { openGrid } from './grid-page';

const open = useBrowser();

/** The last heading of `Chart` is the first weapon's name, and its cells are that weapon's damage over the range. */
const book = () =>
  workbookOf({
    Chart: [
      ['range', 'note', { formula: 'Guns!A2', result: 'Rifle' }],
      ...[3, 6, 9].map((range, at) => [
        range,
        'far',
        { formula: `Guns!$C$3/A${at + 2}`, result: 10 / range },
      ]),
    ],
    Guns: [
      ['name', 'dps', 'damage'],
      ['Rifle', { formula: 'C3*2', result: 20 }, 5],
      ['Bow', { formula: 'C3*3', result: 30 }, 10],
    ],
  });

test('a heading that is a formula shows its present result, also after its column has moved', async () => {
  const app = await openGrid(open, { 'Guns.xlsx': await book() });
  const warnings = () => app.space.cli('show', 'game.steelyard', 'Chart').stderr;
  await app.shown(2).toEqual(['3.33', '1.67', '1.11']);
  await expect.poll(() => app.at(0, 2).getAttribute('title')).toContain('3.33333333333333');
  expect(warnings()).toBe('');

  await app.api.assign({ assignments: ['Guns[Rifle].name=Laser'] });
  await app.header('Rifle').getByText('ƒ Laser').waitFor();
  const { id, columns } = (await app.api.describeProject()).tables[0];
  await app.api.moveColumns({ table: id, columns: [columns[2].id], before: columns[1].id });
  expect(warnings()).toMatch(/column Rifle .* now gives “Laser”/);
});

test('the count of changes and the sync tell a typed change from the results that followed', async () => {
  const app = await openGrid(open, { 'Guns.xlsx': await book() });
  await app.api.assign({ assignments: ['Guns[Bow].damage=20'] });
  await app.button(/\+ 1 change \(5 cells recalculated\)/).waitFor();
  await app.button('Sync').click();
  const cards = app.dialog().getByRole('region');
  await cards.first().getByText('1 cell changed, 2 cells recalculated').waitFor();
  expect(await cards.first().getByRole('row').nth(1).innerText()).toContain('Bow');
  expect(await cards.first().getByRole('img', { name: 'Recalculated by its formula' }).count()).toBe(2);
  expect(await cards.last().innerText()).toMatch(/^Chart\s+3 cells recalculated/);
  expect(await cards.last().getByRole('row').count()).toBe(0);
});

test('opening the details keeps the selected cell in view', async () => {
  const names = Array.from({ length: 9 }, (_, at) => `heading_${at}`);
  const app = await openGrid(open, { 'Wide.csv': `${names}\n${names.map((_, at) => at)}\n` });
  await app.select([0, 7]);
  await app.button('Details').click();
  const right = async (part) => part.boundingBox().then(({ x, width }) => x + width);
  const viewport = app.page.getByRole('grid').locator('..');
  await app.page.getByText('This column is used by').waitFor();
  await expect.poll(async () => (await right(app.at(0, 7))) <= (await right(viewport))).toBe(true);
});

test('the columns of loose cells are headed in the reader’s language', async () => {
  const form = [['rate', 2], [], [null, null, null, { formula: 'B1*3', result: 6 }]];
  const app = await openGrid(open, { 'Form.xlsx': await workbookOf({ Form: form }) }, { locale: 'ko-KR' });
  await app.header('value').getByText('값', { exact: true }).waitFor();
});
