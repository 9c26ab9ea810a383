// A table of 100,000 rows: two files compared against daff, and versions, merges and pulls in the app.
import fs from 'node:fs';
import path from 'node:path';
import { toolScript } from '../scripts/prepare.js';
import { startApp } from './app.js';
import { judged, millisecondsOf, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
const ROWS = 100_000;
const VERSIONS = 200;
const HEADER = 'id,name,kind,level,hp,attack,speed,gold';

/** @param {number} id */
const rowOf = (id) => [
  id,
  `unit_${id.toString(36)}`,
  ['orc', 'elf', 'imp', 'bat', 'rat'][id % 5],
  (id % 60) + 1,
  (id * 7919) % 5003,
  (id * 31) % 809,
  ((id * 13) % 400) / 100,
  (id * 101) % 9973,
];

const baseRows = () => Array.from({ length: ROWS }, (_, at) => rowOf(at + 1));

/** 1,000 cells changed, 100 rows removed and 100 added. */
const changedRows = () =>
  baseRows().flatMap((row, at) => {
    if (at % 1000 === 333) return [];
    if (at % 1000 === 666) return [row, rowOf(ROWS + at)];
    return [at % 100 === 0 ? row.with(4, Number(row[4]) + 1) : row];
  });

/**
 * @param {string} file
 * @param {unknown[][]} rows
 */
function writeTable(file, rows) {
  fs.writeFileSync(file, `${[HEADER, ...rows.map((row) => row.join())].join('\n')}\n`);
  return file;
}

/** @param {string} scratch */
export async function diff(scratch) {
  const files = [baseRows(), changedRows()].map((rows, at) =>
    writeTable(path.join(scratch, `${at}.csv`), rows),
  );
  const [output, daff] = [path.join(scratch, 'daff.csv'), [process.execPath, toolScript('daff'), 'diff']];
  /** @type {{ own: number, plain: number, keyed: number }[]} */
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const keyed = timed([...daff, '--id', 'id', '--output', output, ...files])?.seconds ?? NaN;
    const own = timed([process.execPath, PROGRAM, 'diff', '--json', ...files]);
    const plain = timed([...daff, '--output', output, ...files])?.seconds ?? NaN;
    const { added, removed, changed } = JSON.parse(own?.stdout ?? '').tables[0];
    const lines = fs.readFileSync(output, 'utf8').split('\n');
    const found = ['+++', '---', '->'].map((mark) => lines.filter((line) => line.startsWith(mark)).length);
    if (found.join() !== [added.length, removed.length, changed.length].join())
      throw new Error('daff and Steelyard found different changes.');
    rounds.push({ own: own?.seconds ?? NaN, plain, keyed });
  }
  const figure = (/** @type {(round: (typeof rounds)[number]) => number} */ pick) =>
    spread(rounds.map(pick), 2);
  console.log(`steelyard diff: ${figure(({ own }) => own)} s`);
  console.log(
    `daff: ${figure(({ plain }) => plain)} s, ${judged(
      'A diff, against daff',
      rounds.map(({ plain, own }) => plain / own),
      { atLeast: 3 },
    )} times as long`,
  );
  console.log(
    `daff --id: ${figure(({ keyed }) => keyed)} s, ${judged(
      'A diff, against daff that is told the key',
      rounds.map(({ keyed, own }) => keyed / own),
      { atLeast: 3 },
    )} times as long`,
  );
}

/** @param {string} scratch */
export async function versions(scratch) {
  const { call, stop } = await startApp(scratch);
  const [project, rows] = [path.join(scratch, 'bench.steelyard'), baseRows()];
  const table = writeTable(path.join(scratch, 'Units.csv'), rows);
  const edit = (/** @type {number} */ row, /** @type {number} */ column) =>
    call('editCells', { edits: [{ table: 1, row, column, text: String(10_000 + row) }] });
  const save = async () =>
    /** @type {{ snapshot: string }} */ (await call('saveVersion', { message: 'Tuned' })).snapshot;
  async function closedMegabytes() {
    await call('closeProject');
    const { size } = fs.statSync(project);
    await call('openProject', { target: project });
    return size / 1e6;
  }
  /** @type {Map<string, number[]>} */
  const times = new Map();
  const time = async (/** @type {string} */ name, /** @type {() => Promise<unknown>} */ work) =>
    times.set(name, [...(times.get(name) ?? []), await millisecondsOf(work)]);

  await call('importFiles', { paths: [table] });
  let since = await save();
  const before = await closedMegabytes();
  for (let version = 0; version < VERSIONS; version++) {
    await edit(1 + (version * ROWS) / VERSIONS, 4);
    await time('Counting the changes after one edit', () => call('countChanges', { since }));
    await time('Saving a version', async () => (since = await save()));
  }
  const after = await closedMegabytes();
  console.log(
    `${VERSIONS} versions grow the file from ${before.toFixed(1)} to ${after.toFixed(1)} MB, by ${judged(`Growth of the file over ${VERSIONS} versions`, [100 * (after / before - 1)], { atMost: 50, unit: '%', digits: 0 })}%`,
  );

  for (let round = 1; round <= ROUNDS; round++) {
    await time('Listing the versions', () => call('listVersions'));
    await time("A cell's history", () => call('cellHistory', { table: 1, row: 50_001, column: 4 }));
    await call('addVariant', { name: `side ${round}` });
    await edit(round, 5);
    await call('switchVariant', { name: 'main' });
    await edit(round, 7);
    await time('Merging a variant', () => call('merge', { theirs: { version: `side ${round}` } }));
    rows[round * 1000] = rowOf(round * 1000 + 1).with(3, 99);
    writeTable(table, rows);
    await time('Pulling the file', () => call('pullFiles', {}));
  }

  const adjust = (/** @type {string} */ formula) =>
    call('adjustCells', { table: 1, areas: [{ rows: { start: 0 }, columns: [4] }], formula });
  await call('addVariant', { name: 'rival' });
  await adjust('+1');
  await call('switchVariant', { name: 'main' });
  await adjust('+2');
  for (let round = 0; round < ROUNDS; round++)
    await time('Finding a conflict in every row', () => call('merge', { theirs: { version: 'rival' } }));
  await stop();
  for (const [name, milliseconds] of times) console.log(`${name}: ${spread(milliseconds, 1)} ms`);
}
