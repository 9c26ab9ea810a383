import { expect } from 'vitest';
import { task } from './week';

task(11, 'Is the third BLITZ spike a death trap?', { from: 'waves' }, async (app) => {
  const { t, say, page } = app;
  await app.goTo('blitz', t('shell.timelines'));
  await app.figure(say('Survival', '생존율'));
  for (const lane of [
    say('Enemies alive', '살아 있는 적'),
    say('Spawn backlog', '스폰 대기'),
    say('Player level', '플레이어 레벨'),
  ])
    await page.getByRole('img', { name: lane }).waitFor();
  await page.getByText(t('timeline.hardCap', { cap: 30 })).waitFor();
  await app.look('blitz');

  const ruler = page.getByRole('slider', { name: t('timeline.ruler') });
  const perSecond = (await ruler.boundingBox()).width / 480;
  const boosts = () =>
    page.locator('.boost').evaluateAll((found) => found.map((boost) => boost.getBoundingClientRect().x));
  const before = await boosts();
  await app.drag(app.button(/CARRIER.*4:25|4:25.*CARRIER/), { right: -19 * perSecond });
  await app.button(/CARRIER.*4:05|4:05.*CARRIER/).waitFor();
  const moved = (await boosts()).map((x, at) => Math.round((x - before[at]) / perSecond));
  expect(moved.filter(Boolean)).toEqual([-20]);

  await app.drag(ruler, { right: 6 * perSecond });
  await app.reads(app.region(t('replay.title'))).toContain('CARRIER');
  await page
    .getByLabel(t('timeline.overlay'))
    .selectOption({ label: t('timeline.byShare', { name: 'standard' }) });
  await page
    .getByRole('img', { name: say('Players still alive', '생존 중인 플레이어') })
    .locator('.ghost')
    .waitFor();
  await app.look('moved');

  await app.choose(t('timeline.menu'), t('timelineAction.exportJson'));
  await app.choosePath(app.space.at());
  await app.button(t('files.folder')).click();
  await expect
    .poll(() => JSON.parse(String(app.space.read('blitz.timeline.json'))))
    .toMatchObject({
      BLITZ: {
        phases: expect.arrayContaining([
          {
            name: 'SCRAMBLE',
            startSec: 0,
            diffMult: 1,
            spawnIntervalMult: 0.7,
            maxEnemyCount: 12,
            bgmCue: 'bgm_takeoff',
          },
        ]),
        triggers: expect.arrayContaining([
          expect.objectContaining({ triggerSec: 245, enemyType: 'CARRIER', isSpike: true }),
        ]),
      },
    });
});

task(
  12,
  'What changed, and will the director approve?',
  { from: 'deckbuilder', trials: { fight: 10_000, 'boss-10001-unguarded': 10_000, 'boss-10002': 10_000 } },
  async (app) => {
    const { t, page } = app;
    const hp = 'MonsterList[10001].n_HP';
    await app.saveVersion('Monday');
    await app.goTo('MonsterList');
    await app.typeInCell('10001', 2, '30');
    await app.typeInCell('10002', 2, '34');
    await app.typeInCell('10003', 2, '99');
    const flipped = page.getByRole('listitem', { name: 'Unguarded boss is hard but fair' });
    await app.reads(flipped).toMatch(new RegExp(`(?<!미)${t('verdict.met')} →\\s*${t('verdict.missed')}`));
    await app.look('impact');

    await app.goTo(t('shell.versions'));
    await app.button(t('versions.restoreCell', { column: 'n_HP', key: '10003' })).click();
    await app.reads(app.region('MonsterList')).not.toContain('10003');
    await app.reads(app.region('MonsterList')).toMatch(/10001[^]*20\s*→\s*30/);
    await app.reads(app.region('boss-10001-unguarded')).toMatch(/−\d+(\.\d)? ± /);
    await page.getByText(t('impact.untouched', { count: 1 })).waitFor();
    await app.look('versions');

    await app.button(t('study.propose')).click();
    await page.getByLabel(t('proposal.reasonFor', { name: hp })).fill('Guarding should matter here');
    await app.press('Tab');
    await app.region('boss-10001-unguarded · expert').waitFor();
    await app.look('proposal');
    const report = await app.download(() => app.choose(t('proposal.export'), t('share.save_html')));
    await page.goto('about:blank');
    await page.setContent(report);
    await app
      .reads(page.locator('body'))
      .toMatch(/MonsterList\[10001\]\.n_HP\s+20\s+30[^]*Guarding should matter here[^]*expert/);
    await app.look('report');
  },
);
