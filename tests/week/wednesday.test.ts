import { expect } from 'vitest';
import { cellsOf } from '../support/workspace';
import { task } from './week';

task(
  7,
  'Where are the walls in stages 1–21?',
  { from: 'deckbuilder', trials: { campaign: 10 } },
  async (app) => {
    const { t, say, page } = app;
    await app.goTo('campaign');
    const demands = say('What the stages ask, against what the loadout brings', '보스 내구도와 기대 전투력');
    expect(await (await app.figuresOf(demands)).getByRole('row').count()).toBe(22);
    await (
      await app.figuresOf(say('Clear rate by stage', '스테이지별 클리어율'))
    )
      .getByRole('columnheader', { name: 'expert' })
      .waitFor();
    await app.look('campaign', app.region(demands));

    await app.goTo('WorldMapConfig');
    await app.button(t('impact.close')).click();
    await app.button(t('table.chart')).click();
    await page.getByRole('checkbox', { name: 'BossDurability' }).check();
    await app.openProblems();
    const jumps = app.region(/^Boss durability jumps/);
    await app.reads(jumps).toMatch(/\[5\][^]*\[7\][^]*\[17\]/);
    await app.reads(app.region(/^Reused boss/)).toMatch(/10016[^]*10019/);
    await app.reads(app.region(/^Stage is much shorter/)).toMatch(/\[7\][^]*\[16\]/);
    await app.reads(app.region(/^Stage is very long/)).toMatch(/\[19\][^]*\[20\]/);
    await app.look('walls');

    await jumps
      .getByRole('button', { name: t('problems.waive') })
      .last()
      .click();
    await page.keyboard.type('The last world is meant to be a wall');
    await app.look('waiver');
    await app.press('Enter');
    await app.reads(jumps).not.toContain('[17]');

    await app.button(t('dock.rules')).click();
    await app.button(/^Boss durability jumps/).click();
    await app.dialog().getByLabel(t('ruleAmount.jump')).fill('1.8');
    await app.button(t('common.save')).click();
    await app.openProblems();
    await app.reads(jumps).not.toContain('[5]');
    await app.button(t('dock.close')).click();

    // The boss of stage 7, between those of stages 6 and 8.
    await app.goTo('MonsterList');
    await app.cell('10001', 0).click();
    await app.choose(t('tableMenu.view'), t('action.filter'));
    await app.dialog().getByLabel(t('filter.all')).uncheck();
    for (const id of ['10012', '10014', '10016']) await app.dialog().getByLabel(id).check();
    await app.button(t('common.apply')).click();
    await app.cell('10014', 2).click();
    await app.button(t('table.chart')).click();
    await app.drag(await app.middlePoint(), { down: 40 });
    await expect.poll(async () => Number((await cellsOf(app.api, 'WorldMapConfig'))[6][5])).toBeLessThan(297);
    await app.openProblems();
    await jumps.waitFor({ state: 'detached' });
    await app.look('dragged');
  },
);

task(8, 'How long to hero level 60?', { from: 'progression', trials: { account: 100 } }, async (app) => {
  const { t, say, page } = app;
  const gold = app.region(say('Gold to each level', '레벨별 필요 골드'));
  await app.goTo('account');
  await app.reads(gold.getByRole('row').last()).toMatch(/^60\s+124,200\s+2,006,595/);
  const days = say('Days to each level, with its promotion gate', '레벨별 도달 일수와 승급 관문');
  await app.reads(await app.figuresOf(days)).toMatch(/free\s+light\s+heavy/);
  await app.look('days', app.region(days));
  await app.look('gold', gold);

  const undecided = Array.from({ length: 60 }, (_, at) => `${at + 1},TBD,Lv${at + 1}\n`);
  await app.drop({
    'Levels.csv': `n_Level,l_Cost,s_Title\n레벨,비용,칭호\n${undecided.join('')}`,
  });
  await app.button(t('import.action', { count: 1 })).click();
  const fill = async (formula) => {
    await page.getByRole('columnheader', { name: 'l_Cost', exact: true }).dblclick();
    await app.dialog().getByLabel(t('column.filled')).check();
    await app
      .dialog()
      .getByRole('textbox', { name: t('column.formula') })
      .fill(formula);
    await app.look('formula');
    await app.button(t('common.save')).click();
  };
  const costs = () =>
    expect.poll(async () => (await cellsOf(app.api, 'Levels')).slice(0, 5).map(([, cost]) => cost));
  await fill('0.5 * n_Level^3 + 4.5 * n_Level^2');
  await costs().toEqual(['5', '22', '54', '104', '175']);
  await app.typeInCell('Lv2', 1, '25');
  await app.typeInCell('Lv4', 1, '111');
  await fill('mround(0.5 * n_Level^3 + 4.5 * n_Level^2, 10)');
  await costs().toEqual(['10', '25', '50', '111', '180']);
  await app.look('overrides');

  await app.goTo('SurvivalDailyIncome');
  await app.typeInCell('free', 1, '5000');
  await app
    .reads(
      page
        .getByRole('complementary', { name: t('impact.title') })
        .getByRole('listitem', { name: /^A free player/ }),
    )
    .toMatch(/8\d[^]*→[^]*[3-6]\d/);
  await app.look('income');
});
