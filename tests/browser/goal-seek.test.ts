import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { openGrid } from './grid-page';

const open = useBrowser();
const WEAPONS = 'id,Tier,Damage,Cooldown\nsword,1,12,1.5\naxe,2,30,2.5\nbow,3,9,0.5\n';

async function openWeapons() {
  const app = await openGrid(open, { 'Weapons.csv': WEAPONS });
  await app.api.addColumn({ table: 1, name: 'DPS', formula: 'Damage / Cooldown' });
  await app.page.reload();
  await app.goTo('Weapons');
  const field = (name) => app.page.getByLabel(name, { exact: true });
  const says = (text) => app.page.getByText(text).first().waitFor();
  async function rightClick(target, item) {
    await target.click({ button: 'right' });
    await app.page.getByRole('menuitem', { name: item }).click();
  }
  return { ...app, field, says, rightClick };
}

test('goal seek shows its answer as the goal is typed, and applies it as one step', async () => {
  const app = await openWeapons();
  await app.rightClick(app.at(0, 4), 'Goal seek');
  await app.field('Should be').fill('9.5');
  await app.says('The nearest that a whole number allows is 9.33333, with the input at 14.');
  await app.dialog().getByRole('checkbox').check();
  await app.says('Changing the input to 14.25 gives 9.5.');
  await app.field('By changing').selectOption({ label: 'Weapons › sword › Cooldown (1.5)' });
  await app.field('Should be').fill('16');
  await app.says('Changing the input to 0.75 gives 16.');
  await app.undoable(
    () => app.button('Apply').click(),
    () => app.column(3).toEqual(['0.75', '2.5', '0.5']),
  );
});

test('a column is put on a curve, which is kept as a target that shows the impact of an edit', async () => {
  const app = await openWeapons();
  await app.rightClick(app.header('DPS'), 'Goal seek');
  await app.field('Should be').fill('Tier * 10');
  await app.says('All 3 rows meet their goals.');
  await app.button('Keep as a target').click();
  await app.button('Kept as a target').waitFor();
  await app.button('Apply').click();
  await app.column(2).toEqual(['15', '50', '15']);

  await app.typeInCell('axe', 2, '40');
  const impact = app.page.getByRole('complementary', { name: 'Impact' });
  await impact.getByText('2 of 3 rows').waitFor();
  await app.goTo('Overview');
  await app.says('axe: 16, wanted 20');
  await app.button('Goal seek for Weapons › DPS').click();
  await app.says('All 3 rows meet their goals.');
  await app.button('Apply').click();
  await app.says('3 of 3 rows');
});

test('a target on one cell is made in the overview, and studies watch a cell', async () => {
  const app = await openWeapons();
  await app.goTo('Overview');
  await app.button('Add target').click();
  await app.field('Rows').selectOption('oneRow');
  await app.field('Row').selectOption('axe');
  await app.field('Should be').fill('11');
  await app.field('Give or take').fill('10%');
  await app.button('Save').click();
  await app.says('1 met');

  await app.goTo('Weapons');
  await app.rightClick(app.at(1, 4), 'Find what moves this most');
  await app.says('What moves Weapons › axe › DPS');
  await app.goTo('Weapons');
  await app.rightClick(app.at(1, 2), 'Sweep this number');
  await app.field('From').fill('25');
  await app.field('To').fill('30');
  await app.field('Step').fill('5');
  await expect.poll(() => app.field('Point').locator('option').count(), { timeout: 20_000 }).toBe(2);
  await app.field('Point').selectOption('25');
  await app.button('Apply this point').click();
  await app.column(4).toEqual(['8', '10', '18']);
});
