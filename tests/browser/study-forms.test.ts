import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const open = useBrowser();
const [FIRST, SECOND] = ['MonsterList[10001].n_HP', 'MonsterList[10002].n_HP'];

async function openExample(prepare = async (api) => api) {
  const space = workspace();
  const { api } = await space.project({ from: FIRST_FIGHTS, jobs: 1 });
  await prepare(api);
  const app = await open((await space.serve('game.steelyard')).url);
  const alert = (text) => app.page.getByRole('alert').filter({ hasText: text }).waitFor();
  const field = (name) => app.page.getByLabel(name, { exact: true });
  return { ...app, space, api, alert, field };
}

const settled = (app) => app.page.locator('[aria-busy="false"]').first().waitFor();

test('a sweep says what is wrong at the field, keeps its chosen point, and asks before it closes unsaved', async () => {
  const app = await openExample();
  await app.goTo('MonsterList');
  await app.cell('10001', 2).click();
  await app.choose('Cells', 'Sweep this number');
  await app.field('Step').fill('0');
  await app.alert('The step has to be above 0.');
  expect(await app.button('Save study').isDisabled()).toBe(true);
  await app.field('Step').fill('5');
  await app.field('From').fill('50');
  await app.alert('The lowest value, 50, is above the highest, 40.');
  await app.field('From').fill('15');
  const options = () => app.field('Point').locator('option').count();
  await expect.poll(options, { timeout: 20_000 }).toBe(6);
  await settled(app);
  await app.field('Point').selectOption('25');
  await app.field('From').fill('5');
  await expect.poll(options, { timeout: 20_000 }).toBe(8);
  expect(await app.field('Point').inputValue()).toBe('25');
  await app.field('From').fill('30');
  await expect.poll(options, { timeout: 20_000 }).toBe(4);
  expect(await app.field('Point').inputValue()).toBe('25');

  await app.button('Close Sweep').click();
  await app.dialog().getByText('Save this study before closing?').waitFor();
  await app.button('Cancel').click();
  await app.button('Close Sweep').click();
  await app.dialog().getByRole('button', { name: 'Save study' }).click();
  await app.button('Close Sweep').waitFor({ state: 'detached' });
  await app.goTo('Sweep', 'Studies');
  await app.field('From').fill('10');
  await app.button('Close Sweep').click();
  await app.button('Close without saving').click();
  await app.goTo('Sweep', 'Studies');
  expect(await app.field('From').inputValue()).toBe('30');
  await app.button('Close Sweep').click();
  await app.button('Close Sweep').waitFor({ state: 'detached' });
});

test('a win rate of 600% and a reversed band are refused at their field, and by the command line', async () => {
  const app = await openExample();
  await app.button(app.t('target.add')).first().click();
  await app.dialog().getByLabel(app.t('target.metric'), { exact: true }).selectOption('win');
  const type = async (bound, text) => {
    await app.field(app.t(`target.${bound}`)).selectText();
    await app.page.keyboard.type(text);
  };
  await type('min', '600');
  await app.alert('Win rate is always from 0% to 100%, so a bound cannot be 600%.');
  await type('min', '60');
  await type('max', '40');
  await app.alert('The upper bound is below the lower one.');
  await type('max', '80.05');
  await app.button('Save').click();
  await app.dialog().waitFor({ state: 'detached' });
  await expect
    .poll(async () => (await app.api.describeProject()).targets.at(-1))
    .toMatchObject({ min: 0.6, max: 0.8005 });

  const target = { name: 'Wins', scenario: 'fight', metric: 'win', min: 6 };
  await expect(app.api.saveTarget({ target })).rejects.toThrow('shareOutOfRange');
  const tuned = app.space.cli(
    'tune',
    'game.steelyard',
    '--vary',
    `${FIRST}=1:9`,
    '--target',
    'fight.win=600%:',
  );
  expect(tuned).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot be 600%') });
});

test('a proposal marks an overtaken line, takes one reason for many lines, and needs a name', async () => {
  const app = await openExample(async (api) => {
    await api.addColumn({ table: 2, name: 'Bulk', formula: 'n_HP + n_Shield' });
    await api.saveVersion({ message: 'Start' });
    await api.assign({ assignments: [`${FIRST}=25`, `${SECOND}=12`] });
    const { id } = (await api.describeProject()).tables[1].columns.at(-1);
    await api.editColumn({ table: 2, column: id, formula: 'n_HP + 2 * n_Shield' });
    await api.duplicateRows({ table: 2, rows: [3] });
    await api.proposeChanges({ name: 'Rework' });
    await api.decideLines({ proposal: 1, status: 'accepted', lines: [1] });
    await api.assign({ assignments: [`${FIRST}=99`] });
  });
  await app.goTo('Rework');
  const row = app.page.getByRole('row').filter({ hasText: FIRST });
  await expect.poll(() => row.innerText()).toMatch(/Now 99[^]*Overtaken/);

  const reasons = async () =>
    (await app.api.describeProject()).proposals[0].lines.map(({ reason }) => reason);
  for (const address of [FIRST, SECOND]) await app.field(`Choose ${address}`).check();
  await app.field('A reason for many lines').fill('Bosses');
  await app.button('Give to the 2 chosen lines').click();
  await app.field('A reason for many lines').fill('To match');
  await app.press('Enter');
  await expect.poll(reasons).toEqual(['To match', 'Bosses', 'Bosses', 'To match']);

  await app.field('Name').fill(' ');
  await app.press('Tab');
  await app.alert('Type a name.');
  await app.button(`Accept ${FIRST}`).click();
  await expect.poll(() => row.innerText()).toMatch(/Accepted/);
});
