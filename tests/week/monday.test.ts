import iconv from 'iconv-lite';
import { expect } from 'vitest';
import { cellsOf } from '../support/workspace';
import { task } from './week';

const levels = (hp) =>
  iconv.encode(
    `n_Level,s_Title,l_Cost,n_HP\r\n레벨,칭호,비용,체력\r\n1,견습생,100,10\r\n2,기사,TBD(P3-B1),${hp}\r\n3,영웅,TBD(P3-B1),TBD(P3-C)\r\n`,
    'cp949',
  );
const ITEMS = '[\n\t{"id": 1, "name": "낡은 검", "rate": 0.50}\n]';

task(1, 'Is this export sound?', {}, async (app) => {
  const { t, space } = app;
  space.write('tables/csv/Levels.csv', levels('2O'));
  space.write('tables/json/Items.json', ITEMS);
  await app.button(t('command.newProject')).waitFor();
  await app.look('start');
  await app.button(t('command.newProject')).click();
  await app.choosePath(space.at());
  await app.button(t('files.newProject')).click();
  await app.button(t('shell.import')).click();
  await app.choosePath(space.at('tables'));
  await app.button('csv').waitFor();
  await app.button(t('files.wholeFolder')).click();
  await app.reads(app.dialog().getByRole('table')).toContain('견습생');
  await app.look('import');
  await app.button(t('import.action', { count: 2 })).click();
  await app.saveVersion('Monday');

  await app.openProblems();
  const problems = app.region(t('dock.problems'));
  await app.reads(problems).toMatch(/P3-B1\D+2\D+P3-C\D+1/);
  await problems.getByRole('button', { name: /^Levels\[2\]\.n_HP/ }).click();
  await app.reads(app.page.getByRole('gridcell', { selected: true })).toBe('2O');
  await app.look('problems');
  await app.typeInCell('기사', 3, '20');
  await app.reads(problems).not.toContain('2O');

  await app.button(t('shell.export')).click();
  await app.dialog().getByLabel(t('export.folder')).fill(space.at('out'));
  await app.look('export');
  await app
    .dialog()
    .getByRole('button', { name: t('shell.export') })
    .click();
  await app.page.getByText(t('problem.tbdExported', { cells: 3 })).waitFor();
  expect([space.read('out/csv/Levels.csv'), String(space.read('out/json/Items.json'))]).toEqual([
    levels('20'),
    ITEMS,
  ]);
});

task(2, 'Does a new player survive the four-monster node?', { from: 'deckbuilder' }, async (app) => {
  const { t, say } = app;
  const winRate = () => expect.poll(() => app.figure(say('Win rate', '승률')));
  await app.goTo('fight');
  await winRate().toBeCloseTo(54.0, 0);
  await app
    .reads(app.headline(say('Time to clear', '클리어 시간')))
    .toMatch(new RegExp(`${t('result.onPaper')}\\s+23\\.7`));
  for (const chart of [say('Time to clear', '클리어 시간'), say('HP + shield left', '남은 체력 + 보호막')])
    await app.page.getByRole('img', { name: chart, exact: true }).waitFor();
  await app.look('fight');

  const guard = app.page.getByRole('slider', { name: say('Hits guarded', '터치 방어 비율') });
  await guard.fill('1');
  await winRate().toBeCloseTo(99.7, 0);
  await guard.fill('0');
  await winRate().toBeCloseTo(3.9, 0);

  await app.button(t('replay.worst')).click();
  const replay = app.region(t('replay.title'));
  await app.reads(replay).toContain(say('Not won', '승리하지 못함'));
  await app
    .reads(app.region(say('Hit by hit', '타격 기록')).getByRole('row').last())
    .toMatch(/\d+\s+(Hero|영웅)\s+.*(killed|처치)/);
  await app.look('replay', replay);

  // The one that hits hardest then falls sooner.
  await app.button(t('scenario.moveEarlier', { name: '14003' })).click();
  await winRate().toBeGreaterThan(4.5);
});

task(
  3,
  'What makes 10002 fair?',
  { from: 'deckbuilder', trials: { 'boss-10002-5-cards': 4000 } },
  async (app) => {
    const { t, say, page } = app;
    const [hp, attack] = ['MonsterList[10002].n_HP', 'MonsterList[10002].n_AtkMax'];
    await app.goTo('cards-against-10002');
    await page.getByLabel(t('study.trials'), { exact: true }).fill('5000');
    await app.press('Tab');
    await app
      .reads(page.getByRole('combobox', { name: t('study.point') }))
      .toMatch(/^0: 0\.[0-2]\d*%[^]*8: 5\d(\.\d)?%/);
    await app.look('cards');

    await app.goTo('boss-10002-5-cards');
    await app.choose(t('shell.addStudy'), t('command.newSweep'));
    await app.addValues(hp, attack);
    await page.getByRole('group', { name: attack }).getByLabel(t('study.min')).fill('6');
    await page.getByRole('group', { name: attack }).getByLabel(t('study.max')).fill('10');
    await app.press('Tab');
    await page.getByRole('img', { name: say('Win rate', '승률'), exact: true }).waitFor();
    await app.look('heat-map');

    await app.choose(t('shell.addStudy'), t('command.newTune'));
    await app.addValues(hp);
    await app.button(t('study.startTuning')).click();
    await page.getByText(t('study.met', { count: 1 })).waitFor();
    await app.look('tuned');
    await app.button(t('study.propose')).click();
    await app.button(t('proposal.accepted', { name: hp })).click();
    await expect.poll(async () => (await cellsOf(app.api, 'MonsterList'))[1][2]).toMatch(/^(19|2[01])$/);
    await app.look('proposal');
    await app.goTo('boss-10002-5-cards');
    await app.button(t('result.run')).click();
    await expect.poll(() => app.figure(say('Win rate', '승률'))).toBeGreaterThan(70);
  },
);
