import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('a run of hours shows the time that is left, and stops when it is told to', async () => {
  const { json, write, serve } = workspace();
  json('new', 'game.steelyard');
  const units = write('Units.csv', 'id,hp,attack,cooldown\nrogue,1e15,1,0.001\nogre,1e15,1,0.001\n');
  json('import', 'game.steelyard', units);
  json(
    'scenario',
    'game.steelyard',
    'duel',
    '--model',
    'battle',
    '--bind',
    'hero=Units',
    '--bind',
    'monster=Units',
  );
  const app = await open((await serve('game.steelyard')).url);

  await app.goTo('duel');
  const timeLeft = app.page.getByText(/about \d+ (minutes|hours) left/);
  await timeLeft.waitFor();
  await app.button(app.t('result.stop')).click();
  await app.page.getByText(app.t('result.stopped')).waitFor();
  expect(await timeLeft.count()).toBe(0);
});
