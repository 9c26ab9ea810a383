import { expect } from 'vitest';
import { task } from './week';

task(
  4,
  'How many cards does the player hold at that boss?',
  { from: 'deckbuilder', trials: { run: 500 } },
  async (app) => {
    const { t, say } = app;
    await app.goTo('run');
    expect(await app.figure(say('Level reached', '도달 레벨'))).toBeCloseTo(9.3, 0);
    await app
      .reads(app.page.getByRole('list', { name: t('target.list') }))
      .toMatch(new RegExp(`${t('verdict.missed')}\\s+An early run`));
    await app.look('run');

    const levels = app.region(say('Level and cards by node', '노드별 레벨과 카드 수'));
    const [head] = (
      await app.download(() => levels.getByRole('button', { name: t('chart.csv') }).click())
    ).split('\n');
    for (const percentile of ['p10', 'p50', 'p90']) expect(head).toContain(t(`statistic.${percentile}`));
    await app.look('levels', levels);

    // A level of 5 or 6 is 4 or 5 cards.
    const subMaps = app.region(say('At the end of each sub-map', '서브맵을 마친 시점'));
    await app.reads(subMaps.getByRole('row', { name: /Stage1_1/ })).toMatch(/\s5\.\d+ ±/);
    await app
      .reads(app.region(say('Where runs die', '런이 끝나는 곳')))
      .toMatch(/Stage1_1\s+\d+%[^]*Stage1_4/);
    await app.look('deaths', subMaps);
  },
);

task(5, 'What do players really draft?', { from: 'deckbuilder', trials: { draft: 20_000 } }, async (app) => {
  const { t, say, page } = app;
  const policy = page.getByLabel(say('The player picks', '카드 선택 방식'));
  const anyG5 = app
    .region(say('Runs that hold a grade', '등급별 보유 확률'))
    .getByRole('row', { name: /^G5/ });
  await app.goTo('draft');
  const grades = await app.figuresOf(say('Cards by grade', '등급별 카드 수'));
  await app.reads(grades).toMatch(/G1\s+12\.[56]/);
  await app.reads(anyG5).toContain('11.86');
  await app.look('draft');
  await policy.selectOption('archetype');
  await expect
    .poll(() => app.figure(say('Any archetype with 5 cards or more', '한 아키타입 5장 이상')))
    .toBeGreaterThan(55);
  await policy.selectOption('highest');
  await app.reads(grades).toMatch(/G1\s+5\.[45]/);
  await app.reads(anyG5).toContain('31.5');
  await app.choose(t('shell.addStudy'), t('command.newCompare'));
  await page.getByText(t('study.sameInputs')).waitFor();
  expect(await policy.evaluateAll((sides) => sides.map(({ value }) => value))).toEqual([
    'highest',
    'highest',
  ]);
  await app.goTo('draft');
  await app.button(t('result.keep')).click();
  await app.saveVersion('Highest grade');

  await app.goTo('CardGradeConfig');
  await app.typeInCell('G4', 1, '70');
  await page
    .getByRole('complementary', { name: t('impact.title') })
    .getByRole('button', { name: 'draft' })
    .click();
  // 19 offers of three hold a G4 and no G5 this often: 1.79 times at a weight of 50, and 2.44 at 70.
  await app
    .reads(page.getByRole('row', { name: /^G4: (Cards|카드)/ }).first())
    .toMatch(/1\.[78]\d[^]*2\.4\d/);
  await app.look('compared');
});

task(
  6,
  'How do I bring +399% down to +80–120%?',
  { from: 'deckbuilder', trials: { growth: 500, cards: 40, 'boss-10002-5-cards': 2000 } },
  async (app) => {
    const { t, say, page } = app;
    const targets = page.getByRole('list', { name: t('target.list') });
    await app.goTo('growth');
    // Cards that are seldom drawn widen the interval on one side, so it is given as a range.
    await page.locator('[aria-busy="false"]').first().waitFor();
    await app.reads(targets).toMatch(new RegExp(`${t('verdict.missed')}\\s+G1 cards add.*: [34]\\d\\d% \\(`));
    await page.getByLabel(say('Sources of growth', '성장 요소 중첩')).waitFor();
    await app.look('growth');

    await app.goTo('cards');
    const cards = app.region(say('Each card', '카드별 결과'));
    await cards.getByRole('button', { name: say('DPS gain', 'DPS 증가') }).click();
    await app.look('cards', cards);
    const strongest = cards.getByRole('rowheader').first().getByRole('button');
    const [key] = (await strongest.innerText()).match(/^\d+/);
    await strongest.click();
    await page.getByText(`CardList[${key}]`).first().waitFor();
    await app.cell(key, 0).click();
    await app.press(...Array(9).fill('ArrowRight'));
    await page.keyboard.type('Heal\n');
    await app.reads(page.getByRole('alert')).toContain('e_CardType');
    await app.look('locked');

    await app.goTo('G1 build within its band');
    await app.button(t('proposal.acceptRest')).click();
    await page.getByText(t('proposal.decided')).waitFor();
    await app.goTo('growth');
    await app.button(t('result.run')).click();
    await page.locator('[aria-busy="false"]').first().waitFor();
    await app.reads(targets).toMatch(new RegExp(`(?<!미)${t('verdict.met')}\\s+G1 cards add`));
    await app
      .reads(await app.figuresOf(say('DPS gain by cards held', '보유 카드 수에 따른 DPS 증가')))
      .toMatch(/\n5\s+\d\d(\.\d)?%[^]*\n10\s+\d\d(\.\d)?%[^]*\n19\s+\d+%/);

    await app.goTo(t('shell.versions'));
    const boss = app.region('boss-10002-5-cards');
    await app.reads(boss).toMatch(/−\d/);
    await app.look('impact', boss);
  },
);
