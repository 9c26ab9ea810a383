import fs from 'node:fs';
import { expect } from 'vitest';
import { task } from './week';

const guide = fs.readFileSync(new URL('../../docs/guides/first-steps.md', import.meta.url), 'utf8');
const [heroes, monsters] = [...guide.matchAll(/```csv\n(.*?)```/gs)].map(([, table]) => table);

task(0, 'The first fifteen minutes, as the manual has them', {}, async (app) => {
  const { t, say, page, space } = app;
  space.write('tables/Heroes.csv', heroes);
  space.write('tables/Monsters.csv', monsters);
  await app.button(t('command.openGameFolder')).click();
  await app.choosePath(space.at('tables'));
  await app.button(t('files.folder')).click();
  await app.button(t('import.action', { count: 2 })).click();

  await app.button(t('command.newScenario')).first().click();
  await app.button(new RegExp(`^${say('Can the player win', '플레이어가 이 전투')}`)).click();
  await expect
    .poll(() => app.dialog().getByLabel(say('Hero: HP', '영웅: 체력')).first().inputValue())
    .toBe(':HP');
  await app.look('binding');
  await app.button(t('scenario.saveAndRun')).click();
  // The dragon's eighth blow ends it at 16 s, so 16 rolls of 4 to 8 must make 100: 26.97% of all such rolls do.
  expect(await app.figure(say('Win rate', '승률'))).toBeCloseTo(27, 0);

  await app.button(t('target.add')).click();
  await app.dialog().getByLabel(t('target.min')).fill('60');
  await app.dialog().getByLabel(t('target.max')).fill('80');
  await app.button(t('common.save')).click();
  await app.saveVersion('As it ships');
  await app.goTo('Monsters');
  await app.typeInCell('dragon', 1, '94');
  const impact = page.getByRole('complementary', { name: t('impact.title') });
  await app.reads(impact).toMatch(new RegExp(`${t('verdict.missed')} →\\s*${t('verdict.met')}`));
  await app.look('impact');

  await app.goTo(t('shell.versions'));
  await app.button(t('study.propose')).click();
  expect(await app.download(() => app.choose(t('proposal.export'), t('share.save_html')))).toContain(
    'Monsters[dragon].HP',
  );
  await app.button(t('sync.button')).click();
  await app.button(t('sync.write')).click();
  await expect
    .poll(() => String(space.read('tables/Monsters.csv')))
    .toBe(monsters.replace('dragon,100', 'dragon,94'));
});
