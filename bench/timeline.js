// Dragging with a real pointer: a spike of the example's `standard` timeline, and a group among a real game's 120 waves.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { droppedPercent, startApp, TWO_FRAMES } from './app.js';
import { TIMELINES } from './games/timeline-bindings.js';
import { judged, MATERIAL, spread } from './measure.js';

const ROUNDS = 7;
const MOVES = 120;

/**
 * Records, until it is told to stop, each frame and each one in which a curve has changed.
 * @param {string} selector
 */
function watch(selector) {
  const curve = () => document.querySelector(selector)?.getAttribute('d');
  const seen = {
    moves: /** @type {number[]} */ ([]),
    frames: /** @type {number[]} */ ([]),
    updates: /** @type {number[]} */ ([]),
    isOver: false,
  };
  let drawn = curve();
  addEventListener('pointermove', ({ timeStamp }) => seen.isOver || seen.moves.push(timeStamp), {
    capture: true,
  });
  requestAnimationFrame(function onFrame(time) {
    seen.frames.push(time);
    if (curve() !== drawn) seen.updates.push(performance.now());
    drawn = curve();
    if (!seen.isOver) requestAnimationFrame(onFrame);
  });
  return seen;
}

/**
 * Drags a thing sideways, lets the drag go unsaved, and returns what `watch` saw.
 * @param {import('playwright-core').Page} page
 * @param {import('playwright-core').Locator} thing
 * @param {string} curve
 * @param {(move: number) => number} offsetAt
 */
async function dragWatching(page, thing, curve, offsetAt) {
  await thing.scrollIntoViewIfNeeded();
  const box = await thing.boundingBox();
  if (!box) throw new Error('There is nothing to drag.');
  // The right half of a tiny block is its handle.
  const [x, y] = [box.x + box.width / (box.width < 8 ? 4 : 2), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const watching = await page.evaluateHandle(watch, curve);
  for (let move = 0; move < MOVES; move++)
    await Promise.all([page.mouse.move(x + offsetAt(move), y), sleep(16)]);
  const seen = await watching.evaluate((own) => Object.assign(own, { isOver: true }));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  if (seen.updates.length === 0) throw new Error('The curve did not follow the drag.');
  return seen;
}

/** @param {string} scratch */
async function realGame(scratch) {
  const game = path.join(MATERIAL, 'games', 'bpa2');
  if (!fs.existsSync(game))
    return console.log('The drag among 120 waves is skipped, since the game is not there.');
  const folder = fs.mkdtempSync(path.join(scratch, 'waves-'));
  fs.cpSync(path.join(game, 'data'), path.join(folder, 'data'), { recursive: true });
  const app = await startApp(folder);
  await app.call('importFiles', { paths: [path.join(folder, 'data')] });
  await app.call('saveScenario', { scenario: { name: 'campaign', model: 'spawns', ...TIMELINES.bpa2 } });
  await app.inBrowser(async (page) => {
    await page.getByRole('list', { name: 'Timelines' }).getByRole('button', { name: 'campaign' }).click();
    // Moving an early group moves every later wave too.
    const group = page.getByRole('application').locator('g.group').getByRole('button').first();
    for (const view of ['', ', zoomed right out']) {
      if (view) {
        // A selected group is drawn by itself, however small it gets.
        await group.click();
        await page.keyboard.press('0');
      }
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) {
        // Each move is longer than a step of the grid, so that each one changes the curve.
        const offsetAt = (/** @type {number} */ move) => 20 + round + (move % 20) * 16;
        const { moves, frames, updates } = await dragWatching(page, group, '.hpPerSec .amount', offsetAt);
        const waits = moves.flatMap((moved) => (updates.find((time) => time > moved) ?? NaN) - moved || []);
        const slow = waits.toSorted((a, b) => a - b)[Math.floor(waits.length * 0.95)] ?? NaN;
        rounds.push({ slow, dropped: droppedPercent(frames) });
      }
      const [waits, dropped] = [rounds.map(({ slow }) => slow), rounds.map((round) => round.dropped)];
      console.log(
        `Among 120 waves${view}, the exact curves follow 95% of moves within ${judged(
          `Exact curves after a move${view}`,
          waits,
          {
            atMost: TWO_FRAMES,
            unit: ' ms',
            digits: 0,
          },
        )} ms, with ${judged(`Frames dropped among 120 waves${view}`, dropped, { atMost: 2, unit: '%' })}% of frames dropped`,
      );
    }
  });
  await app.stop();
}

/** @param {string} scratch */
async function example(scratch) {
  const app = await startApp(scratch, 'example:waves');
  await app.inBrowser(async (page) => {
    await page.getByRole('list', { name: 'Timelines' }).getByRole('button', { name: 'standard' }).click();
    const spike = page.getByRole('button', { name: /^Spike: / }).last();
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.locator('[aria-busy="false"]').waitFor();
      // A pixel is more than a second here, so the spike keeps arriving at new times.
      const offsetAt = (/** @type {number} */ move) => -12 - round - move * 2;
      const { moves, frames, updates } = await dragWatching(page, spike, '[role="img"] .median', offsetAt);
      const [moved = NaN] = moves;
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

/** @param {string} scratch */
export async function timeline(scratch) {
  await example(scratch);
  await realGame(scratch);
}
