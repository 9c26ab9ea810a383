// A table of 30 columns with two formulas and three rules, at 1,000 rows and at 100,000.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { droppedPercent, startApp, TWO_FRAMES } from './app.js';
import { median, judged, spread } from './measure.js';

const ROUNDS = 5;
const EDITS = 40;
const [SMALL, LARGE] = [1000, 100_000];

/**
 * @param {string} scratch
 * @param {number} rows
 */
async function prepare(scratch, rows) {
  const folder = fs.mkdtempSync(path.join(scratch, 'grid-'));
  const names = ['id', 'name', ...Array.from({ length: 26 }, (_, at) => `stat${at}`)];
  const line = (/** @type {number} */ row) =>
    [row + 1, `unit ${row}`, ...names.slice(2).map((_, at) => 1 + ((row * 37 + at * 101) % 997))].join();
  const file = path.join(folder, 'Units.csv');
  fs.writeFileSync(file, [names.join(), ...Array.from({ length: rows }, (_, row) => line(row))].join('\n'));
  const app = await startApp(folder);
  await app.call('importFiles', { paths: [file] });
  await app.call('addColumn', { table: 1, name: 'total', formula: 'stat0 + stat1', after: 2 });
  await app.call('addColumn', {
    table: 1,
    name: 'power',
    formula: 'round(total * stat2 / stat3)',
    after: 3,
    helper: false,
  });
  for (const rule of [
    { kind: 'range', value: 'stat0', min: '1', max: '5000' },
    { kind: 'formula', value: 'total > stat0' },
    { kind: 'unique', value: 'name' },
  ])
    await app.call('saveRule', { rule: { ...rule, name: rule.kind, table: 'Units' } });
  await app.call('checkRules', {});
  return { ...app, rows };
}

let lastValue = 1000;

/**
 * Milliseconds to store an edit with its formulas, and to have the rules' findings after it.
 * @param {Awaited<ReturnType<typeof prepare>>} app
 */
async function editCost({ call, rows }) {
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const start = performance.now();
    await call('editCells', {
      edits: [{ table: 1, row: 1 + ((++lastValue * 7919) % rows), column: 2, text: `${lastValue}` }],
    });
    await call('checkRules', {});
    times.push(performance.now() - start);
  }
  return median(times);
}

/**
 * Milliseconds to store each of many edits, while a worker reads the whole table again and again.
 * @param {Awaited<ReturnType<typeof prepare>>} app
 */
async function editsWhileReading({ call, rows }) {
  /** @type {number[]} */
  const times = [];
  const reading = (async () => {
    while (times.length < ROUNDS * EDITS) await call('diff', { sides: { before: 'start' }, limit: 0 });
  })();
  while (times.length < ROUNDS * EDITS) {
    await sleep(50);
    const start = performance.now();
    await call('editCells', {
      edits: [{ table: 1, row: 1 + ((++lastValue * 7919) % rows), column: 2, text: `${lastValue}` }],
    });
    times.push(performance.now() - start);
  }
  await reading;
  return times;
}

/**
 * Scrolls by so many pixels on each of 240 frames. Gives their times, and the share in which the middle row was still blank.
 * @param {{ down: number, across: number }} by
 */
async function scroll({ down, across }) {
  const grid = /** @type {HTMLElement} */ (document.querySelector('[role="grid"]'));
  const viewport = /** @type {HTMLElement} */ (grid.parentElement);
  const times = [];
  let blank = 0;
  for (let frame = 0; frame < 240; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    if (!grid.lastElementChild?.children[12]?.children[1]?.textContent) blank++;
    viewport.scrollTop = (viewport.scrollTop + down) % (viewport.scrollHeight - viewport.clientHeight);
    viewport.scrollLeft += frame % 80 < 40 ? across : -across;
  }
  return { times, blank: (100 * blank) / times.length };
}

/**
 * Milliseconds from Enter until the frame after the cell, and after its row's formula, shows the new value.
 * @param {import('playwright-core').Page} page
 */
async function editDelay(page) {
  const cell = (/** @type {number} */ column) => `[aria-rowindex="5"] > [aria-colindex="${column}"]`;
  await page.click(cell(4));
  await page.keyboard.type(`${++lastValue}`);
  const watching = await page.evaluateHandle(
    (selectors) => {
      const pressed = new Promise((resolve) =>
        addEventListener('keydown', ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true }),
      );
      const changed = async (/** @type {string} */ selector) => {
        const before = document.querySelector(selector)?.textContent;
        do await new Promise(requestAnimationFrame);
        while (document.querySelector(selector)?.textContent === before);
        return performance.now() - (await pressed);
      };
      return { delays: Promise.all(selectors.map(changed)) };
    },
    [cell(4), cell(5)],
  );
  await page.keyboard.press('Enter');
  return watching.evaluate(({ delays }) => delays);
}

/** @param {string} scratch */
export async function grid(scratch) {
  const [small, large] = [await prepare(scratch, SMALL), await prepare(scratch, LARGE)];
  const costs = [];
  for (let round = 0; round < ROUNDS; round++)
    costs.push({ small: await editCost(small), large: await editCost(large) });
  await small.stop();
  console.log(
    `An edit with its formulas and rules, ${SMALL} rows: ${spread(
      costs.map((cost) => cost.small),
      1,
    )} ms`,
  );
  console.log(
    `  ${LARGE} rows: ${spread(
      costs.map((cost) => cost.large),
      1,
    )} ms, ${judged(
      'An edit in 100,000 rows, against 1,000',
      costs.map((cost) => cost.large / cost.small),
      { atMost: 3 },
    )} times that`,
  );
  console.log(`  Storing an edit while a worker reads: ${spread(await editsWhileReading(large), 1)} ms`);

  await large.inBrowser(async (page) => {
    await page.getByRole('navigation').first().getByRole('button', { name: 'Units' }).click();
    await page.getByText('unit 3', { exact: true }).waitFor();
    const delays = [];
    for (let edit = 0; edit < 15; edit++) delays.push(await editDelay(page));
    console.log(
      `An edit shows after ${judged(
        'From Enter to the new value',
        delays.map(([typed = NaN]) => typed),
        { atMost: TWO_FRAMES, unit: ' ms', digits: 0 },
      )} ms, and its formula after ${spread(delays.map(([, result = NaN]) => result))} ms`,
    );
    const gestures = {
      'as a wheel does': { down: 80, across: 0 },
      sideways: { down: 0, across: 40 },
      'as the scroll bar does': { down: 9000, across: 0 },
    };
    for (const [name, by] of Object.entries(gestures)) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await page.evaluate(scroll, by));
      console.log(
        `Scrolling ${name}: ${judged(
          `Frames dropped in scrolling ${name}`,
          rounds.map(({ times }) => droppedPercent(times)),
          { atMost: 5, unit: '%' },
        )}% of frames dropped, ${spread(rounds.map(({ blank }) => blank))}% with rows still blank`,
      );
    }
  });
  await large.stop();
}
