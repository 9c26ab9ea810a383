// Up to 5,000 small files, imported, synced and exported through the API that the window uses. Times are
// those of the processor, for all of the app's processes together.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from './app.js';
import { judged, median, processorTimeOf, spread } from './measure.js';

const ROUNDS = 3;
const COUNTS = [500, 1000, 5000];
const STEPS = ['import', 'sync, none changed', 'sync, one changed', 'sync, all changed', 'export'];

/**
 * @param {number} file
 * @param {number} edits
 */
const movesOf = (file, edits) =>
  Array.from({ length: 8 }, (_, at) => ({
    level: 1 + at * 3,
    power: ((file * 7 + at * 13) % 90) + (at === 2 ? edits : 0),
    cost: 1.5 + at,
  }));

/**
 * Each kind gives a file's text after a number of edits to one of its values.
 * @type {{ name: string, extension: string, textOf(file: number, edits: number): string }[]}
 */
const KINDS = [
  {
    name: 'One set',
    extension: 'json',
    textOf: (file, edits) =>
      JSON.stringify(
        { slug: `m${file}`, price: file * 5, stats: { hp: 50 + file, atk: 9 }, moves: movesOf(file, edits) },
        null,
        2,
      ),
  },
  {
    name: 'JSON tables',
    extension: 'json',
    textOf: (file, edits) => JSON.stringify(movesOf(file, edits), null, 2),
  },
  {
    name: 'CSV tables',
    extension: 'csv',
    textOf: (file, edits) =>
      ['level,power,cost', ...movesOf(file, edits).map((move) => Object.values(move).join()), ''].join('\n'),
  },
];

/**
 * The milliseconds that it takes to read and parse the files, once that code is warm.
 * @param {string} folder
 */
function plainReading(folder) {
  const parse = (/** @type {string} */ name, /** @type {string} */ text) =>
    name.endsWith('.json') ? JSON.parse(text) : text.split('\n').map((line) => line.split(','));
  const times = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    for (const name of fs.readdirSync(folder)) parse(name, fs.readFileSync(path.join(folder, name), 'utf8'));
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return median(times);
}

/**
 * @param {(typeof KINDS)[number]} kind
 * @param {number} count
 * @param {string} scratch
 */
async function oneRound({ extension, textOf }, count, scratch) {
  const home = fs.mkdtempSync(path.join(scratch, 'round-'));
  const folder = path.join(home, 'monsters');
  fs.mkdirSync(folder);
  const write = (/** @type {number} */ files, /** @type {number} */ edits) => {
    for (let file = 0; file < files; file++)
      fs.writeFileSync(path.join(folder, `m${file}.${extension}`), textOf(file, edits));
  };
  write(count, 0);
  const app = await startApp(home);
  // This starts a worker and loads the file formats, which the app does only once.
  await app.call('previewImport', { paths: [path.join(folder, `m0.${extension}`)] });
  await sleep(1000);
  const time = async (/** @type {string} */ name, /** @type {object} */ input) => {
    const start = processorTimeOf(app.pid);
    await app.call(name, input);
    return processorTimeOf(app.pid) - start;
  };

  const plain = plainReading(folder);
  const steps = [await time('importFiles', { paths: [folder] })];
  for (const [edits, files] of [0, 1, count].entries()) {
    write(files, edits);
    steps.push(await time('pullFiles', {}));
  }
  const out = path.join(home, 'out');
  steps.push(await time('exportTables', { folder: out }));
  await app.stop();
  const exported = fs
    .readdirSync(out, { recursive: true, withFileTypes: true })
    .filter((one) => one.isFile());
  const last = exported.find(({ name }) => name === `m${count - 1}.${extension}`);
  if (!last || fs.readFileSync(path.join(last.parentPath, last.name), 'utf8') !== textOf(count - 1, 2))
    throw new Error('The export lacks what was pulled.');
  await fs.promises.rm(home, { recursive: true });
  return { plain, steps };
}

/** @param {string} scratch */
export async function manyFiles(scratch) {
  for (const kind of KINDS) {
    /** @type {Awaited<ReturnType<typeof oneRound>>[][]} */
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const sizes = [];
      for (const count of COUNTS) sizes.push(await oneRound(kind, count, scratch));
      rounds.push(sizes);
    }
    /** @param {(result: (typeof rounds)[number][number]) => number | undefined} pick */
    const byCount = (pick) =>
      COUNTS.map((_, at) => rounds.map((sizes) => (sizes[at] && pick(sizes[at])) ?? NaN));
    const listed = (/** @type {number[][]} */ times) => times.map((own) => spread(own)).join(', ');
    const plain = byCount((result) => result.plain);
    console.log(`${kind.name}, ${COUNTS.join(', ')} files. Plain reading: ${listed(plain)} ms`);
    STEPS.forEach((step, at) => {
      const times = byCount(({ steps }) => steps[at]);
      const against = (/** @type {number[]} */ others = []) =>
        others.map((other, round) => (times.at(-1)?.[round] ?? NaN) / other);
      const name = `${kind.name}, ${step}`;
      const growth = judged(`${name}: five times the files`, against(times.at(-2)), { atMost: 6 });
      const ratio = judged(`${name}, against plain reading`, against(plain.at(-1)), { atMost: 3 });
      console.log(
        `  ${step}: ${listed(times)} ms. The last is ${growth} times the second, ${ratio} times plain`,
      );
    });
  }
}
