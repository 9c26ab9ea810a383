import { expect } from 'vitest';
import { task } from './week';

task(9, 'Shared or separate defence clamp?', { from: 'progression' }, async (app) => {
  const { say, page } = app;
  await app.goTo('defence');
  await page.getByRole('img', { name: /^maxed: / }).waitFor();
  await app.look('curves');
  const defence = app.region(say('Defence, either way', '방어 방식 비교'));
  await app
    .reads(defence.getByRole('row', { name: say('stops helping at', '무의미해지는') }))
    .toMatch(/58%$/);

  // With 22% from promotion and 30% in the run, 1 - 0.52 of each hit lands under one cap, and 0.7 × 0.78 apart.
  const change = defence.getByRole('row', { name: say('switching to separate', '전환 시') });
  await app.reads(change).toMatch(/[-−]12\.1%$/);
  await app.region(`maxed: ${say('What each layer adds', '층별 기여')}`).waitFor();
  await app.look('layers', defence);
  await page
    .getByRole('textbox', { name: say('Defence gained in a run', '인게임에서 얻는 방어') })
    .fill('80');
  await app.press('Tab');
  await app.reads(change).toMatch(/\s28\.2%$/);

  await page
    .getByLabel(say('A player’s save file', '플레이어 세이브 파일'))
    .setInputFiles(app.space.write('save.json', '{"Version": 1}'));
  await page.getByRole('group', { name: say('The save file: Power', '세이브 파일: 전투력') }).waitFor();
});

task(
  10,
  'What does the top grade cost an unlucky player?',
  { from: 'progression', trials: { gacha: 10_000 } },
  async (app) => {
    const { t, say, page } = app;
    const pulls = app.headline(say('Pulls to the top grade', '최고 등급까지 뽑기 횟수'));
    const spend = app.region(say('Exact pulls and spend', '정확한 뽑기 횟수와 비용'));
    const pity = page.getByLabel(say('Pity', '천장 방식'), { exact: true });
    await app.goTo('gacha');
    await app.reads(pulls).toContain('27.7865');
    await app.reads(app.headline(say('Reach hard pity', '천장 도달률'))).toContain('24.8118%');
    await app.reads(spend).toMatch(/26\s+50\s+50[^]*52,000\s+100,000[^]*2,600\s+5,000/);
    await app.look('gacha');
    await pity.selectOption('lift');
    await app.reads(pulls).toContain('31.7915');
    await app.button(t('result.keep')).click();

    await app.goTo('SurvivalMetaGachaPool');
    await app.openProblems();
    await page.getByRole('gridcell', { name: '100', exact: true }).first().click();
    await page.keyboard.type('200\n');
    await app.reads(app.region(/^Each pool sums/)).toMatch(/10,?100/);
    await app.look('weights');
    await app.goTo('gacha');
    await app.reads(page.getByRole('status').filter({ hasText: 'SurvivalMetaGachaPool' })).toMatch(/10,?100/);
    await app.look('warned');

    // The seven lower-grade weights make room for it.
    await app.goTo('SurvivalMetaGachaPool');
    await page.getByRole('gridcell', { name: '2000', exact: true }).first().click();
    await app.press(...Array(6).fill('Shift+ArrowDown'));
    await app.button(t('table.arithmetic')).click();
    await app.dialog().getByLabel(t('adjust.total')).fill('9700');
    await app.reads(app.dialog().getByRole('status')).toMatch(/2000 → 1980/);
    await app.look('total');
    await app.button(t('common.apply')).click();
    await app.region(/^Each pool sums/).waitFor({ state: 'detached' });
    await app.button(t('dock.close')).click();
    await app.goTo('SurvivalMetaGachaPity');
    await app.typeInCell('50', 1, '40');

    // Where pity only lifts the grade, 3% a pull and a sure 40th take (1 - 0.97^40) / 0.03 pulls.
    await app.goTo('gacha');
    await app.button(t('result.run')).click();
    await app.reads(pulls).toContain(((1 - 0.97 ** 40) / 0.03).toFixed(4));
    await app.look('odds', spend);
    const odds = await app.download(() => app.choose(t('share.publish_ko'), t('share.save_html')));
    expect(odds).toMatch(new RegExp(`뽑기 확률표.*${((100 * 0.03) / (1 - 0.97 ** 40)).toFixed(5)}%`, 's'));
  },
);
