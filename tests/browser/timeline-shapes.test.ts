import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { cellsOf, workspace } from '../support/workspace';

const open = useBrowser();

const TABLES = {
  Foes: 'id,name,hp\nf1,Bat,10\nf2,Rat,30\nf3,Ogre,500',
  Rounds: 'round,lasts,boss\n1,40,\n2,40,\n3,40,f3',
  Packs: 'round,delay,foe,count,every\n1,4,f1,11,2\n1,10,f1,5,4\n2,0,f2,9,2.5\n3,2,f9,1,1',
  Rates: 'at,rate\n0,1\n60,4\n120,2',
  Mixes: 'minute,foes,weights\n0,f1;f2,50;50\n1,f1;f2,20;80',
};
const binding = {
  enemies: { table: 'Foes', fields: { hp: { formula: 'hp * waveNumber' } } },
  waves: { table: 'Rounds', fields: { number: 'round', durationSec: 'lasts', bosses: 'boss' } },
  triggers: {
    table: 'Packs',
    fields: { wave: 'round', triggerSec: 'delay', enemyType: 'foe', density: 'count', interval: 'every' },
  },
  rates: { table: 'Rates', fields: { startSec: 'at', rate: 'rate' } },
  mixKeys: {
    table: 'Mixes',
    fields: { startSec: { formula: 'minute * 60' }, enemyType: 'foes', weights: 'weights' },
  },
};

test('waves, groups and keyframes are dragged in the game’s own cells, and what is fixed says why', async () => {
  const space = workspace();
  for (const [name, text] of Object.entries(TABLES)) space.write(`game/${name}.csv`, `${text}\n`);
  space.json('new', 'game.steelyard');
  space.json('import', 'game.steelyard', 'game');
  const { api } = space.session();
  await api.openProject({ target: space.at('game.steelyard') });
  await api.saveScenario({
    scenario: { name: 'cave', model: 'spawns', binding, params: { lengthSec: 120 } },
  });
  await api.saveVersion({ message: 'first' });
  const app = await open((await space.serve('game.steelyard')).url);
  const { page } = app;
  await app.goTo('cave', 'Timelines');
  const lanes = page.getByRole('application');
  const scale = (await page.getByRole('slider', { name: 'Playhead' }).boundingBox()).width / 120;
  const row = (table, at) => expect.poll(async () => (await cellsOf(api, table))[at].join());
  const hold = async (target, right) => {
    await target.hover();
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2, { steps: 4 });
  };

  await hold(app.button(/^Wave 2,/), 10 * scale);
  await page.getByText('Rounds wave 1 · lasts 40 → 50').waitFor();

  await app.press('Escape');
  await page.mouse.up();
  await app.drag(app.button('Wave 2, from 0:40 to 1:20'), { right: 10 * scale });
  await row('Rounds', 0).toBe('1,50,');
  await row('Rounds', 1).toBe('2,40,');
  // The very boundary of two waves trims between them.
  const second = await app.button('Wave 2, from 0:50 to 1:30').boundingBox();
  const { x: zero } = await page.getByRole('slider', { name: 'Playhead' }).boundingBox();
  await app.press('Ctrl+z');
  await app.button('Wave 2, from 0:40 to 1:20').waitFor();
  await app.drag({ x: zero + 40 * scale, y: second.y + second.height / 2 }, { right: 10 * scale });
  await row('Rounds', 1).toBe('2,30,');
  await app.button('Rat: 9 × every 2.5 s, from 0:50 to 1:10').waitFor();

  await app.drag(app.button('Mix, Bat: 20% at 1:00'), { right: 10 * scale });
  await page
    .getByRole('status')
    .getByText(/formula/)
    .waitFor();
  await row('Mixes', 1).toBe('1,f1;f2,20;80');

  // The two groups of bats overlap, and each can be picked.
  await app.button(/^Bat: 11 × every 2 s/).click();
  await app.drag(app.button('Drag to change the count'), { right: 8 * scale });
  await row('Packs', 0).toBe('1,4,f1,15,2');
  await app.button(/^Bat: 5 × every 4 s/).click();
  await app.drag(app.button('Drag to change the spacing'), { right: 4 * scale });
  await row('Packs', 1).toBe('1,10,f1,5,5');
  const rats = await lanes.locator('.title .name', { hasText: 'Rat' }).boundingBox();
  const bats = await app.button(/^Bat: 5 × every 5 s/).boundingBox();
  await app.drag({ x: bats.x + 20, y: bats.y + bats.height / 2 }, { y: rats.y + rats.height / 2 });
  await row('Packs', 1).toBe('1,10,f2,5,5');

  await app.drag(app.button('Enemies a second: 4 at 1:00'), { right: 20 * scale });
  await row('Rates', 1).toBe('80,4');
  await app.drag(app.button('Mix, Bat: 20% at 1:00'), { down: -200 });
  await row('Mixes', 1).toBe('1,f1;f2,100;0');
  await app.press('Ctrl+z');
  await row('Mixes', 1).toBe('1,f1;f2,20;80');

  const ruler = await page.getByRole('slider', { name: 'Playhead' }).boundingBox();
  const rates = await app.button('Enemies a second: 1 at 0:00').boundingBox();
  await page.mouse.dblclick(ruler.x + 40 * scale, rates.y + rates.height / 2);
  await app.button('Enemies a second: 2.5 at 0:40').waitFor();

  await page.getByLabel('Overlay another timeline').selectOption({ label: 'Changes since: first' });
  await lanes.getByText('11 → 15 × every 2 s').waitFor();
  await lanes
    .getByRole('group', { name: 'Bat' })
    .getByRole('img', { name: 'Removed, was at 0:10' })
    .waitFor();

  await app.button(/^1 problem/).click();
  await page
    .locator('footer')
    .getByRole('button', { name: /^Packs/ })
    .click();
  await page.getByRole('gridcell', { name: 'f9', exact: true }).waitFor();
});

test('among many enemies the curves stay in view, and a drag that is stopped says why', async () => {
  const space = workspace();
  const foes = Array.from({ length: 40 }, (_, at) => `goblin_tribesman_of_the_hills_LVL${at}`);
  space.write('game/Foes.csv', ['id,hp', ...foes.map((foe) => `${foe},5`), ''].join('\n'));
  space.write(
    'game/Packs.csv',
    ['foe,delay,count,every', ...foes.map((foe) => `${foe},0,9,2`), ''].join('\n'),
  );
  space.json('new', 'game.steelyard');
  space.json('import', 'game.steelyard', 'game');
  const { api } = space.session();
  await api.openProject({ target: space.at('game.steelyard') });
  const fields = { enemyType: 'foe', triggerSec: 'delay', density: 'count', interval: 'every' };
  const many = {
    enemies: { table: 'Foes', fields: { hp: 'hp' } },
    waves: { table: 'Packs', fields: { pauseAfter: { constant: '10' } } },
    triggers: { table: 'Packs', fields },
  };
  await api.saveScenario({ scenario: { name: 'hills', model: 'spawns', binding: many, params: {} } });
  const app = await open((await space.serve('game.steelyard')).url);
  await app.goTo('hills', 'Timelines');
  const lanes = app.page.getByRole('application');
  const curve = await lanes.getByRole('img', { name: 'Damage needed' }).boundingBox();
  const frame = await lanes.boundingBox();
  expect(curve.y + curve.height).toBeLessThan(frame.y + frame.height);

  await app.drag(app.button(/^Wave 2,/), { right: -30 });
  await app.page.getByText(/no delay left within wave 2.*shorten wave 1/).waitFor();
});
