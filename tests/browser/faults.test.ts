// A fault is shown where it happens, and no figure outlasts what it was worked out from.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

/** Every trial gives `times` the gold of the first chest, so the right figure is plain. */
const model = ({ times = 1, field = 'gold' } = {}) => `
import { defineModel } from 'steelyard/model';
export default defineModel({
  name: 'chests',
  label: 'Chests',
  inputs: { chests: { label: 'Chests', fields: { ${field}: { kind: 'number', label: 'Gold', default: 7 } } } },
  params: {},
  compile({ inputs, outputs }) {
    const found = outputs.distribution('found', { label: 'Gold found' });
    return { trial: () => (found.record(${times} * inputs.chests[0].${field}), 0) };
  },
});`;

async function withModel() {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: [space.write('Chests.csv', 'id,small,large\n1,10,300\n')] });
  await api.addModel({ file: space.write('chests.ts', model()), trust: true });
  for (const name of ['small', 'large'])
    await api.saveScenario({
      scenario: {
        name,
        model: 'chests',
        trials: 100,
        binding: { chests: { table: 'Chests', fields: { gold: name } } },
      },
    });
  const app = await open((await space.serve('game.steelyard')).url);
  await app.goTo('large');
  expect(await app.figure('Gold found')).toBe(300);
  await app.goTo('small');
  expect(await app.figure('Gold found')).toBe(10);
  return { space, app, api };
}

test('a model that is saved while its result is open shows the question, the error, and then its new figure', async () => {
  const { space, app } = await withModel();
  const figures = () => app.headline('Gold found').count();

  space.write('chests.ts', model({ times: 2 }));
  await app.button('Review the code…').waitFor();
  expect(await figures()).toBe(0);
  await app.goTo('large');
  await app.button('Review the code…').click();
  expect(await figures()).toBe(0);
  await app.dialog().getByLabel(app.t('ownModel.editing')).check();
  await app.button('Trust and run').click();
  await expect.poll(() => app.figure('Gold found')).toBe(600);

  space.write('chests.ts', model().replace('params: {},', 'params: = {},'));
  await app.page.getByRole('alert').getByText('chests.ts:7').waitFor();
  expect(await figures()).toBe(0);

  space.write('chests.ts', model({ times: 3 }));
  await expect.poll(() => app.figure('Gold found')).toBe(900);
  await app.goTo('small');
  await expect.poll(() => app.figure('Gold found')).toBe(30);

  // The result on show has read a field that the new code no longer declares.
  space.write('chests.ts', model({ field: 'coins' }));
  await expect.poll(() => app.headline('Gold found').getByText('30').count()).toBe(0);
});

test('targets and studies lose their figures with their model too', async () => {
  const { space, app, api } = await withModel();
  await api.saveTarget({ target: { name: 'Enough', scenario: 'large', metric: 'found', min: 200 } });
  const knobs = [{ address: 'Chests[1].large', min: 100, max: 400, step: 100 }];
  await api.saveStudy({ study: { name: 'More gold', kind: 'sweep', scenario: 'large', knobs } });
  const main = app.page.getByRole('main');
  const signs = {
    Overview: main.getByRole('listitem', { name: 'Enough' }).getByText(/^(Met|300)/),
    'More gold': main.locator('canvas'),
  };
  for (const [screen, figure] of Object.entries(signs)) {
    await app.goTo(screen);
    await figure.first().waitFor();
    space.write('chests.ts', model({ times: 2 }));
    await main.getByRole('button', { name: 'Review the code…' }).first().waitFor();
    expect(await figure.count()).toBe(0);
    space.write('chests.ts', model());
    await figure.first().waitFor();
  }
});

test('a scenario that takes the id of a deleted one shows nothing of its result', async () => {
  const { app, api } = await withModel();
  const { id, ...large } = (await api.describeProject()).scenarios.find(({ name }) => name === 'large');
  await app.goTo('large');
  await api.undo();
  await api.saveScenario({
    scenario: { ...large, name: 'fixed', binding: { chests: { table: 'Chests', fields: {} } } },
  });
  expect((await api.describeProject()).scenarios.find(({ name }) => name === 'fixed').id).toBe(id);
  await app.goTo('fixed');
  await expect.poll(() => app.figure('Gold found')).toBe(7);
  expect(await app.headline('Gold found').innerText()).not.toContain('300');
});

test('a screen or a dialog that fails takes nothing else down, and can be tried again', async () => {
  const { app } = await withModel();
  const breakDrawing = (isBroken) =>
    app.page.evaluate((broken) => {
      window.groupBy ??= Map.groupBy;
      const fail = () => {
        throw new Error('Out of ink');
      };
      Map.groupBy = broken ? fail : window.groupBy;
    }, isBroken);

  await breakDrawing(true);
  await app.goTo('large');
  await app.page.getByRole('alert').getByText('Out of ink').waitFor();
  expect(await app.headline('Gold found').count()).toBe(0);
  await breakDrawing(false);
  await app.button('Try again').click();
  expect(await app.figure('Gold found')).toBe(300);

  await app.page.evaluate(() => {
    window.trim = String.prototype.trim;
    String.prototype.trim = function () {
      if (this.length === 0) throw new Error('Out of paper');
      return window.trim.call(this);
    };
  });
  await app.press('Ctrl+s');
  await app.dialog().getByText('Out of paper').waitFor();
  await app.page.evaluate(() => void (String.prototype.trim = window.trim));
  await app.button('Try again').click();
  await app.dialog().getByLabel('What changed, and why').waitFor();
  expect(app.faults.splice(0).filter((fault) => !/Out of (ink|paper)/.test(fault))).toEqual([]);
});
