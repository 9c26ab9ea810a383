import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const open = useBrowser();

const HEROES =
  'n_ID,n_HP,n_Shield,n_AtkMin,n_AtkMax,f_Cooldown,f_CritRate,f_DodgeMelee\n번호,체력,보호막,최소,최대,쿨타임,치명타,회피\n6001,58,6,1,4,2.4,0.026,0.05\n';
const BOSSES =
  'n_ID,n_Vitality,n_Shield,n_AtkMin,n_AtkMax,f_Cooldown\n번호,맷집,보호막,최소,최대,쿨타임\n10001,20,15,4,6,2.3\n';

test("import, bind, run, edit a boss's HP, see the result change, restart", async () => {
  const space = workspace();
  space.write('tables/Heroes.csv', HEROES);
  space.write('tables/Lords.csv', BOSSES);
  const server = await space.serve();
  const app = await open(server.url);

  await app.button('New project…').click();
  await app.choosePath(space.at());
  await app.dialog().getByLabel('Project name').fill('game');
  await app.button('Create').click();
  await app.button('Import').click();
  await app.choosePath(space.at('tables'));
  await app.button('Heroes.csv').click();
  await app.button('Lords.csv').click();
  await app.button('Choose').click();
  await app.button('Import 2 tables').click();

  await app.button('New scenario…').click();
  await app.button(/^Can the player win/).click();
  await expect.poll(() => app.dialog().getByLabel('Hero: HP').inputValue()).toBe(':n_HP');
  await app.dialog().getByLabel('Table for Monster').selectOption('Lords');
  for (const column of ['f_CritRate', 'f_DodgeMelee']) {
    const question = app
      .dialog()
      .getByRole('group')
      .filter({ hasText: `Heroes.${column}` });
    await question
      .getByRole('button', { name: /^fractions of 1/ })
      .first()
      .click();
  }
  await app.button('Save and run').click();
  await expect
    .poll(() => app.dialog().getByRole('alert').innerText())
    .toContain('HP needs a column of Lords');
  await app.dialog().getByLabel('Monster: HP').selectOption('n_Vitality');
  await app.button('Save and run').click();
  expect(await app.figure('Win rate')).toBeCloseTo(34, 0);
  expect(await app.headline('Win rate').innerText()).toMatch(/On paper\s+never/);
  const chart = await app.picture('Time to clear');

  await app.goTo('Lords');
  await app.typeInCell('10001', 1, '10');
  await app.goTo('Battle');
  await app.button('Run').click();
  await expect.poll(() => app.figure('Win rate')).toBeGreaterThan(85);
  expect(await app.headline('Win rate').innerText()).toMatch(/Previous\s+3[34]\./);
  expect(await app.picture('Time to clear')).not.toBe(chart);

  await server.stop('SIGKILL');
  await app.page.getByText('Steelyard is no longer running').waitFor();
  const again = await open((await space.serve()).url);
  await again.button(/^game/).click();
  await again.goTo('Lords');
  await expect.poll(() => again.cell('10001', 1).innerText()).toBe('10');
});

test('one click on the example shows charts, a what-if moves them, and a fight can be replayed', async () => {
  const app = await open((await workspace().serve()).url);
  await app.button(/Deck-builder/).click();
  expect(await app.figure('Win rate')).toBeCloseTo(54, 0);
  await app.page.getByRole('img', { name: 'HP over time' }).waitFor();
  expect(await app.page.getByRole('region', { name: 'Assumptions' }).innerText()).toContain(
    '(touch defence) 50% of the hits',
  );

  const lastBlow = () =>
    app.page.getByRole('region', { name: 'Hit by hit' }).getByRole('row').last().innerText();
  await app.button('Worst').click();
  await expect.poll(lastBlow).toMatch(/\d+\s+Hero\s+.*killed/);
  await app.button('Best').click();
  await expect.poll(lastBlow).toMatch(/Hero\s+14003\s+.*killed/);

  await app.page.getByRole('slider', { name: 'Hits guarded' }).fill('0');
  await expect.poll(() => app.figure('Win rate')).toBeCloseTo(3.9, 0);
  await app.button('Reset').click();
  await expect.poll(() => app.figure('Win rate')).toBeCloseTo(54, 0);
  await app.page.getByLabel('Player segment').selectOption('expert');
  await expect.poll(() => app.figure('Win rate')).toBeCloseTo(99.7, 0);

  await app.button('Add target').click();
  await app.dialog().getByLabel('At most').fill('80');
  await app.button('Save').click();
  await expect
    .poll(() => app.page.getByRole('list', { name: 'Targets' }).innerText())
    .toMatch(/Missed\s+Target of fight Win rate.*at most 80%/);
});

test('a long run streams, and can be stopped', async () => {
  const app = await open((await workspace().serve(FIRST_FIGHTS)).url);
  await app.page.getByLabel('Trials').fill('2000000000');
  await app.page.keyboard.press('Tab');
  await app.page.getByRole('progressbar').waitFor();
  await app.button('Stop').click();
  await app.page.getByText('Stopped early').waitFor();
  expect(await app.figure('Win rate')).toBeCloseTo(54, -1);
});

test('a bad cell stops the run with a link to it, and undo mends it', async () => {
  const app = await open((await workspace().serve(FIRST_FIGHTS)).url);
  await app.goTo('MonsterList');
  await app.typeInCell('10002', 6, 'TBD');
  await app.goTo('PCList');
  await app.goTo('boss-10002');
  await app.button('MonsterList[10002].f_Cooldown').click();
  await expect.poll(() => app.page.getByRole('gridcell', { selected: true }).innerText()).toBe('TBD');
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => app.cell('10002', 6).innerText()).toBe('1.9');
});

test('in Korean, a syllable composed in a cell is kept whole, and an edit from outside appears', async () => {
  const space = workspace();
  space.json('new', 'game.steelyard', '--from', FIRST_FIGHTS);
  const app = await open((await space.serve('game.steelyard')).url, { locale: 'ko-KR' });
  await app.button('개요').waitFor();
  await app.page.keyboard.press('ControlOrMeta+k');
  await app.dialog().getByRole('combobox').fill('monsterl');
  await app.page.keyboard.press('Enter');
  await app.cell('10001', 1).click();
  const input = await app.page.context().newCDPSession(app.page);
  for (const text of ['ㅂ', '보'])
    await input.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  await input.send('Input.insertText', { text: '보스<b>' });
  await app.page.keyboard.press('Enter');
  await expect.poll(() => space.json('show', 'game.steelyard', 'MonsterList').rows[0][1]).toBe('보스<b>');

  space.json('set', 'game.steelyard', 'MonsterList[11001].n_HP=77');
  await expect.poll(() => app.cell('11001', 2).innerText()).toBe('77');
  expect(await app.cell('10001', 1).innerText()).toBe('보스<b>');
});
