import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();
const csvOf = (rows) => ['enemy,lane,hp', ...rows, ''].join('\n');

test('a row in doubt is settled on the screen by choosing the row that it is', async () => {
  const space = workspace();
  const rows = ['elf,2,20', 'orc,1,10', 'imp,3,30'];
  const { api } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Spawns.csv', csvOf(rows))], choices: { key: [] } });
  await api.assign({ assignments: ['Spawns[#2].hp=99'] });
  await api.closeProject();
  space.write('Spawns.csv', csvOf(rows.toSpliced(1, 0, 'orc,1,10')));

  const app = await open((await space.serve('game.steelyard')).url);
  await app.button(app.t('sync.review')).click();
  await app.dialog().getByRole('radio', { name: 'Keep it separately' }).waitFor();
  expect(await app.button(app.t('sync.pull')).isDisabled()).toBe(true);
  await app
    .dialog()
    .getByRole('radio', { name: /row 3$/ })
    .check();
  await app.button(app.t('sync.pull')).click();
  await app.button(app.t('sync.write')).click();
  await expect
    .poll(() => String(space.read('Spawns.csv')))
    .toBe(csvOf(['elf,2,20', 'orc,1,10', 'orc,1,99', 'imp,3,30']));
});

test('an older copy that was saved over a write-back is asked about, and my edit can stay', async () => {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Spawns.csv', csvOf(['elf,2,20', 'orc,1,10']))] });
  await api.assign({ assignments: ['Spawns[orc].hp=99'] });
  await api.writeFiles({ sources: [1] });
  await api.closeProject();
  space.write('Spawns.csv', csvOf(['elf,2,25', 'orc,1,10']));

  const app = await open((await space.serve('game.steelyard')).url);
  await app.button(app.t('sync.review')).click();
  await app.dialog().getByRole('radio').first().check();
  await app.button(app.t('sync.pull')).click();
  await app.button(app.t('sync.write')).click();
  await expect.poll(() => String(space.read('Spawns.csv'))).toBe(csvOf(['elf,2,25', 'orc,1,99']));
});
