import { expect, test } from 'vitest';
import { itemsOf } from '../../src/core/timelines/view/items';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

async function openTimeline(from = 'example:waves') {
  const space = workspace();
  const { api, session } = await space.project({ from });
  const app = await open((await space.serve('game.steelyard')).url);
  if (from) {
    await app.goTo('standard', 'Timelines');
    // The lanes find their places once the model has said which series it has.
    await app.page.getByRole('img', { name: 'Still alive' }).waitFor();
  }
  const read = async (scenario = 'standard') => {
    const timeline = await api.readTimeline({ scenario });
    const rowsOf = (part) =>
      itemsOf(timeline)
        .filter((item) => item.part === part)
        .map(({ id, time, values }) => ({ ...values, time, texts: timeline.texts[id] }));
    return { phases: rowsOf('phases'), triggers: rowsOf('triggers'), durationSec: timeline.plan.lengthSec };
  };
  const box = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const hash = () => session.project.working.hash;
  const lanes = app.page.getByRole('application');
  return {
    ...app,
    space,
    read,
    box,
    lanes,
    hash,
    times: (part, scenario) => expect.poll(async () => (await read(scenario))[part].map(({ time }) => time)),

    /** Where a moment is on the lane of this name, while the whole run is shown. */
    async point(lane, seconds, durationSec = 900) {
      const ruler = await app.page.getByRole('slider', { name: 'Playhead' }).boundingBox();
      const { y } = await box(lanes.locator('.name', { hasText: new RegExp(`^${lane}$`) }));
      return { x: ruler.x + (ruler.width * seconds) / durationSec, y };
    },

    /** The gesture has its effect, and one undo takes all of it back, on screen too. */
    async undoable(gesture, check) {
      const names = () =>
        lanes
          .locator('svg [role="button"]')
          .evaluateAll((found) => found.map(({ ariaLabel }) => ariaLabel?.replace(', Death trap', '')));
      await app.figure('Survival');
      const [before, shown] = [hash(), await names()];
      await gesture();
      await check();
      await app.button(/^Undo: /).waitFor();
      await app.press('Ctrl+z');
      await expect.poll(hash).toBe(before);
      await expect.poll(names).toEqual(shown);
    },
  };
}

test('dragging a spike ahead of the evolution raises the death-trap flag while the pointer is still down', async () => {
  const app = await openTimeline();
  expect(await app.figure('Survival')).toBeGreaterThan(35);
  expect(await app.page.getByText('Death trap').count()).toBe(0);
  const spike = (await app.read()).triggers.find(({ isSpike }) => isSpike);
  const curve = () => app.page.getByRole('img', { name: 'Still alive' }).locator('.median').getAttribute('d');
  const [before, drawn] = [app.hash(), await curve()];

  const [from, to] = [await app.point(spike.enemyType, spike.time), await app.point(spike.enemyType, 60)];
  await app.page.mouse.move(from.x, from.y);
  await app.page.mouse.down();
  await app.page.mouse.move(to.x, to.y, { steps: 12 });
  await app.button(/^Spike: .* at 1:00, Death trap$/).waitFor();
  expect(await curve()).not.toBe(drawn);
  expect(app.hash()).toBe(before);
  await app.page.mouse.up();

  await expect.poll(() => app.figure('Survival')).toBeLessThan(20);
  await app.goTo('StandardTriggers');
  await expect.poll(() => app.cell('60', 1).innerText()).toBe(spike.enemyType);
  await app.typeInCell('60', 0, '65');
  await app.goTo('standard', 'Timelines');
  await app.button(/^Spike: .* at 1:05, Death trap$/).waitFor();
  await app.press('Ctrl+z', 'Ctrl+z');
  await expect.poll(app.hash).toBe(before);
  await app.page.getByText('Death trap').first().waitFor({ state: 'detached' });
});

test('edges, handles, boxes, ripple and stretching each make one step', async () => {
  const app = await openTimeline();
  const { phases, triggers } = await app.read();
  const starts = phases.map(({ time }) => time);
  const times = triggers.map(({ time }) => time);

  await app.undoable(
    async () => app.drag(await app.point('Phases', starts[1]), await app.point('Phases', 101)),
    () => app.times('phases').toEqual(starts.with(1, 100)),
  );
  await app.undoable(
    () => app.drag(app.page.getByRole('slider', { name: `Difficulty of ${phases[0].name}` }), { down: -20 }),
    () => expect.poll(async () => (await app.read()).phases[0].diffMult).toBeGreaterThan(1.3),
  );
  await app.undoable(
    async () =>
      app.drag(await app.point(triggers[0].enemyType, times[0]), await app.point('BOMBER', times[0])),
    () =>
      expect
        .poll(async () => (await app.read()).triggers[0])
        .toMatchObject({ enemyType: 'BOMBER', time: times[0] }),
  );

  await app.drag(await app.point('DRONE', 5), await app.point('CARRIER', times[2] + 5));
  await app.page.getByText('3 selected').waitFor();
  await app.undoable(
    () => app.press('Shift+ArrowRight'),
    () => app.times('triggers').toEqual(times.map((time, at) => time + (at < 3 ? 10 : 0))),
  );
  await app.undoable(
    () => app.press('Delete'),
    () => app.times('triggers').toEqual(times.slice(3)),
  );

  await app.button('Ripple').click();
  await app.undoable(
    async () => app.drag(await app.point('Phases', starts[4]), await app.point('Phases', starts[4] + 30)),
    async () => {
      await app.times('triggers').toEqual(times.map((time) => time + (time >= starts[4] ? 30 : 0)));
      expect((await app.read()).durationSec).toBe(930);
    },
  );
  await app.undoable(
    async () => {
      await app.choose('Timeline', 'Stretch');
      await app.dialog().getByLabel('Length').fill('30:00');
      await app.button('Apply').click();
    },
    () => app.times('triggers').toEqual(times.map((time) => time * 2)),
  );
});

test('the playhead follows one run, another timeline is overlaid, and triggers are pasted between them', async () => {
  const app = await openTimeline();
  const { phases, triggers } = await app.read();
  const ruler = app.page.getByRole('slider', { name: 'Playhead' });
  const at = async (seconds, durationSec) => ({
    x: (await app.point('Phases', seconds, durationSec)).x,
    y: (await app.box(ruler)).y,
  });
  await app.drag(await at(10), await at(phases[1].time + 2));
  await app.page
    .getByRole('region', { name: 'Replay' })
    .getByRole('button', { name: new RegExp(`STAGE_TRANSITION.*${phases[1].name}`) })
    .waitFor();

  await app.page.getByLabel('Overlay another timeline').selectOption({ label: 'blitz, by share of the run' });
  await app.page.getByRole('img', { name: 'Still alive' }).locator('.ghost').waitFor();
  const { time } = (await app.read('blitz')).phases[1];
  const ghost = await app.page
    .getByRole('group', { name: 'Phases' })
    .locator('.ghost')
    .first()
    .getAttribute('d');
  expect((await app.lanes.boundingBox()).x + parseFloat(ghost.slice(1))).toBeCloseTo(
    (await at(time, 480)).x,
    0,
  );

  await app.button(new RegExp(`^${triggers[0].enemyType} .* at 0:30`)).click();
  await app.press('Ctrl+c');
  await app.goTo('blitz', 'Timelines');
  await app.button('End of the run, at 8:00').waitFor();
  const { x, y } = await at(5, 480);
  await app.page.mouse.click(x, y);
  await app.press('Ctrl+v');
  await expect
    .poll(async () => (await app.read('blitz')).triggers[0].texts)
    .toEqual({ ...triggers[0].texts, triggerSec: '5' });
});

test('a timeline starts from nothing, is filled by double-click and the inspector, and its rules mark it', async () => {
  const app = await openTimeline('');
  await app.button('New timeline…').click();
  await app.dialog().getByLabel('Length').fill('2:00');
  await app.button('Create').click();
  await app.page.getByText('with illustrative values').waitFor();
  await app.button('Dismiss').click();
  expect(await app.figure('Survival')).toBe(100);

  for (const [lane, seconds] of [
    ['Phases', 60],
    ['BOSS', 20],
  ]) {
    const { x, y } = await app.point(lane, seconds, 120);
    await app.page.mouse.dblclick(x, y);
    await app.button(lane === 'BOSS' ? /^BOSS ×5 at 0:20/ : /^Phase OPENING_2, from 1:00/).waitFor();
  }
  await app.page.getByLabel('Density').fill('9');
  await app.page.getByLabel('Spike', { exact: true }).check();
  await app.button(/^Spike: BOSS ×9 at 0:20, Death trap/).waitFor();
  await app.page
    .getByRole('complementary')
    .getByText('no spike before its EXP boost has time to run')
    .waitFor();
  expect(app.space.json('show', 'game.steelyard', 'StageTriggers').rows).toEqual([
    ['20', 'BOSS', '9', 'true', '', '', ''],
  ]);
});

test('a key that is held down is one step, a second drag need not wait for the first, and Esc cancels in the inspector', async () => {
  const app = await openTimeline();
  const { triggers } = await app.read();
  const times = triggers.map(({ time }) => time);
  await app.button(/^DRONE .* at 0:30/).click();
  await app.undoable(
    async () => {
      for (let repeat = 0; repeat < 12; repeat++) await app.page.keyboard.down('ArrowRight');
      await app.page.keyboard.up('ArrowRight');
    },
    () => app.times('triggers').toEqual(times.with(0, 42)),
  );
  await app.page.getByLabel('Density').fill('88');
  await app.press('Escape');
  const points = await Promise.all([30, 60, 10].map((seconds) => app.point('DRONE', seconds)));
  await app.drag(points[0], points[1]);
  await app.drag(points[1], points[2]);
  await app.times('triggers').toEqual(times.with(0, 10));
  await app.press('Ctrl+d', 'Ctrl+d');
  await app.times('triggers').toEqual([10, 20, ...times]);
  expect((await app.read()).triggers[0].density).toBe(triggers[0].density);
});

test('an undo shows although the edit before it is read back late', async () => {
  const app = await openTimeline();
  // Workers answer in any order, so here the test decides when each reading of the timeline arrives.
  const held = new Map();
  let holds = false;
  await app.page.routeWebSocket(/api/, (screen) => {
    const backend = screen.connectToServer();
    screen.onMessage((message) => {
      const { i: id, a: [, name] = [] } = JSON.parse(message);
      if (holds && name === 'readTimeline') held.set(id, null);
      backend.send(message);
    });
    backend.onMessage((message) => {
      const { i: id } = JSON.parse(message);
      if (held.has(id)) held.set(id, () => screen.send(message));
      else screen.send(message);
    });
  });
  const settle = () => app.page.waitForTimeout(300);
  await app.page.reload();
  await app.goTo('standard', 'Timelines');
  await app.button(/^DRONE .* at 0:30/).click();
  await app.figure('Survival');
  const before = app.hash();

  holds = true;
  await app.press('ArrowRight');
  await app.button(/^Undo: /).waitFor();
  await settle();
  await expect.poll(() => held.size > 0 && [...held.values()].every(Boolean)).toBe(true);
  holds = false;
  const [last, ...earlier] = [...held.values()].reverse();
  for (const deliver of earlier) deliver();
  await app.press('Ctrl+z');
  await expect.poll(app.hash).toBe(before);
  await settle();
  last();
  await app.button(/^DRONE .* at 0:30/).waitFor();
});
