// Dragging a spike of the example's `standard` timeline with a real pointer.
import { setTimeout as sleep } from 'node:timers/promises';
import { droppedPercent, startApp } from './app.js';
import { judged, spread } from './measure.js';

const ROUNDS = 7;
const MOVES = 120;

/** Records, until it is told to stop, each frame and each one in which the curve of enemies has changed. */
function watch() {
  const curve = () => document.querySelector('[role="img"] .median')?.getAttribute('d');
  const seen = {
    moved: 0,
    frames: /** @type {number[]} */ ([]),
    updates: /** @type {number[]} */ ([]),
    isOver: false,
  };
  let drawn = curve();
  addEventListener('pointermove', ({ timeStamp }) => (seen.moved = timeStamp), { once: true, capture: true });
  requestAnimationFrame(function onFrame(time) {
    seen.frames.push(time);
    if (curve() !== drawn) seen.updates.push(performance.now());
    drawn = curve();
    if (!seen.isOver) requestAnimationFrame(onFrame);
  });
  return seen;
}

/** @param {string} scratch */
export async function timeline(scratch) {
  const app = await startApp(scratch, 'example:waves');
  await app.inBrowser(async (page) => {
    await page.getByRole('list', { name: 'Timelines' }).getByRole('button', { name: 'standard' }).click();
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.locator('[aria-busy="false"]').waitFor();
      const box = await page
        .getByRole('button', { name: /^Spike: / })
        .last()
        .boundingBox();
      if (!box) throw new Error('The example has no spike.');
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await page.mouse.move(x, y);
      await page.mouse.down();
      const watching = await page.evaluateHandle(watch);
      // A pixel is more than a second here, so the spike keeps arriving at new times.
      for (let move = 0; move < MOVES; move++)
        await Promise.all([page.mouse.move(x - 12 - round - move * 2, y), sleep(16)]);
      const { moved, frames, updates } = await watching.evaluate((seen) =>
        Object.assign(seen, { isOver: true }),
      );
      await page.keyboard.press('Escape');
      await page.mouse.up();
      const seconds = ((frames.at(-1) ?? NaN) - moved) / 1000;
      rounds.push({
        first: (updates[0] ?? NaN) - moved,
        rate: updates.length / seconds,
        dropped: droppedPercent(frames),
      });
    }
    console.log(
      `First updated curves after ${judged(
        'First curves after a drag',
        rounds.map(({ first }) => first),
        { atMost: 200, unit: ' ms', digits: 0 },
      )} ms`,
    );
    console.log(
      `Then ${spread(
        rounds.map(({ rate }) => rate),
        1,
      )} updates a second, with ${judged(
        'Frames dropped in a drag',
        rounds.map(({ dropped }) => dropped),
        { atMost: 5, unit: '%' },
      )}% of frames dropped`,
    );
  });
  await app.stop();
}
