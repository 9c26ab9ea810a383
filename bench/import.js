// A table of 54,350 rows, and one ten times as long, imported through the API that the window uses.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startApp } from './app.js';
import { judged, MATERIAL, megabytesOf, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
const ROWS = 54_350;
const PLAIN_IMPORT = fileURLToPath(new URL('plain-import.js', import.meta.url));

/** The real table where it is present, and otherwise one of the same shape. */
function baseLines() {
  const real = path.join(MATERIAL, 'corpus', 'large_pokedex_encounters.csv');
  if (fs.existsSync(real)) return fs.readFileSync(real, 'utf8').trimEnd().split('\n');
  return [
    'id,a,b,c,d,e,f',
    ...Array.from({ length: ROWS }, (_, row) =>
      [row + 1, ...[31, 809, 523, 719, 61, 71].map((size) => row % size)].join(),
    ),
  ];
}

/**
 * Imports into a fresh app, and meanwhile keeps asking it something small, as a window would.
 * @param {string} file
 * @param {string} folder
 */
async function importInApp(file, folder) {
  const app = await startApp(folder);
  // The workers start with the app, long before anyone has chosen a file.
  await sleep(1000);

  const start = performance.now();
  let seconds = 0;
  let slowestAnswer = 0;
  let reports = 0;
  const importing = app
    .call('importFiles', { paths: [file] }, () => reports++)
    .finally(() => (seconds = (performance.now() - start) / 1000));
  for (; seconds === 0; await sleep(20)) {
    const asked = performance.now();
    await app.call('describeProject');
    slowestAnswer = Math.max(slowestAnswer, performance.now() - asked);
  }
  await importing;
  const megabytes = megabytesOf(app.pid);
  await app.stop();
  return { seconds, slowestAnswer, megabytes, reports };
}

/** @typedef {Awaited<ReturnType<typeof importInApp>>} InApp */

/** @param {string} scratch */
export async function importing(scratch) {
  const [header, ...lines] = baseLines();
  const [small = '', large = ''] = [1, 10].map((times) => {
    const file = path.join(scratch, `table${times}.csv`);
    const copies = Array.from({ length: times }, (_, copy) =>
      lines.map((line) => line.replace(/^\d+/, (id) => `${Number(id) + copy * 100_000}`)),
    );
    fs.writeFileSync(file, `${[header, ...copies.flat()].join('\n')}\n`);
    return file;
  });
  const fresh = () => fs.mkdtempSync(path.join(scratch, 'round-'));
  /** @type {{ plain: number, plainProcess: number, command: number, one: InApp, ten: InApp }[]} */
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const plain = timed([process.execPath, PLAIN_IMPORT, small, path.join(fresh(), 'plain.db')]);
    const project = path.join(fresh(), 'cli.steelyard');
    timed([process.execPath, PROGRAM, 'new', project]);
    const command = timed([process.execPath, PROGRAM, 'import', project, small])?.seconds ?? NaN;
    const [one, ten] = [await importInApp(small, fresh()), await importInApp(large, fresh())];
    rounds.push({ plain: Number(plain?.stdout), plainProcess: plain?.seconds ?? NaN, command, one, ten });
  }
  const figure = (/** @type {(round: (typeof rounds)[number]) => number} */ pick, digits = 0) =>
    spread(rounds.map(pick), digits);
  console.log(`papaparse and a plain insert: ${figure(({ plain }) => plain * 1000)} ms`);
  console.log(
    `${lines.length} rows in the app: ${figure(({ one }) => one.seconds * 1000)} ms, ${judged(
      'An import, against a plain insert',
      rounds.map(({ one, plain }) => one.seconds / plain),
      { atMost: 5 },
    )} times that`,
  );
  console.log(
    `As whole processes, the import command takes ${figure(({ command, plainProcess }) => command / plainProcess, 1)} times as long`,
  );
  console.log(
    `Ten times the rows: ${judged(
      'An import of ten times the rows',
      rounds.map(({ one, ten }) => ten.seconds / one.seconds),
      { atMost: 12 },
    )} times the time`,
  );
  console.log(
    `  peak memory of all processes: ${judged(
      'Its peak memory',
      rounds.map(({ ten }) => ten.megabytes),
      { atMost: 1500, unit: ' MB', digits: 0 },
    )} MB`,
  );
  console.log(
    `  slowest answer meanwhile: ${figure(({ ten }) => ten.slowestAnswer)} ms; progress reports: ${figure(({ ten }) => ten.reports)}`,
  );
}
