// How soon a command answers, and how soon a large project is open.
import fs from 'node:fs';
import path from 'node:path';
import { startApp } from './app.js';
import { judged, millisecondsOf, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 15;
const [TABLES, ROWS] = [76, 500_000];

const command = (/** @type {string[]} */ ...args) =>
  1000 * (timed([process.execPath, PROGRAM, ...args])?.seconds ?? NaN);

/**
 * Times two things in turn, as a shared machine's speed drifts.
 * @param {string} name
 * @param {number} atMost
 * @param {[base: () => number | Promise<number>, other: () => number | Promise<number>]} pair
 */
async function compare(name, atMost, [base, other]) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) rounds.push([await base(), await other()]);
  // The first fills the caches.
  const counted = /** @type {[number, number][]} */ (rounds.slice(1));
  const ratio = judged(
    name,
    counted.map(([first, second]) => second / first),
    { atMost },
  );
  const [bases, others] = [counted.map(([first]) => first), counted.map(([, second]) => second)];
  console.log(`${name}: ${spread(others)} ms against ${spread(bases)} ms, ${ratio} times that`);
}

/** @param {string} scratch */
export async function start(scratch) {
  const [empty, project] = [path.join(scratch, 'empty.js'), path.join(scratch, 'game.steelyard')];
  fs.writeFileSync(empty, '');
  command('new', project, '--from', 'example:deckbuilder');
  const bare = () => 1000 * (timed([process.execPath, empty])?.seconds ?? NaN);
  await compare('`--help`, against bare Node', 3, [bare, () => command('--help')]);
  await compare('`tables`, against bare Node', 3, [bare, () => command('tables', project)]);
}

/**
 * @param {string} folder
 * @param {number} tables
 * @param {number} rows
 */
function writeProject(folder, tables, rows) {
  fs.mkdirSync(folder);
  const length = Math.ceil(rows / tables);
  for (let table = 0; table < tables; table++) {
    const lines = Array.from(
      { length },
      (_, id) => `${id},unit ${table}-${id},${(id * 7919) % 5003},${(id % 400) / 100}`,
    );
    fs.writeFileSync(path.join(folder, `Table${table}.csv`), ['id,name,hp,speed', ...lines].join('\n'));
  }
  const project = `${folder}.steelyard`;
  command('new', project);
  command('import', project, folder);
  command('save', project, '-m', 'Imported');
  return project;
}

/** @param {string} scratch */
export async function open(scratch) {
  const small = writeProject(path.join(scratch, 'small'), 3, 300);
  const large = writeProject(path.join(scratch, 'large'), TABLES, ROWS);
  await compare('`tables` on 500,000 rows, against 300', 2, [
    () => command('tables', small),
    () => command('tables', large),
  ]);

  const app = await startApp(scratch);
  await app.inBrowser(async (page) => {
    const show = (/** @type {string} */ target) => async () => {
      await app.call('closeProject');
      await page.getByRole('button', { name: 'New project…' }).waitFor();
      return millisecondsOf(async () => {
        await app.call('openProject', { target });
        await page
          .getByRole('navigation')
          .first()
          .getByRole('button', { name: 'Table1', exact: true })
          .click();
        await page.getByText('unit 1-3', { exact: true }).waitFor();
      });
    };
    await compare('Opening 500,000 rows and showing a table, against 300', 2, [show(small), show(large)]);
  });
  await app.stop();
}
