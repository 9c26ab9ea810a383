// Takes real games from their folder to a write-back, and prints a line for each. `npm run games -- NAME` takes one.
// The games lie in `games/NAME/` under the material folder, beside a `manifest.json` that lists them.
// Designers' workbooks lie in `workbooks/`, with a manifest of their own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startApp } from '../app.js';
import { MATERIAL } from '../measure.js';
import { checkGroup, checkProbe, checkRowComesAndGoes, checkUnchangedWrite } from './checks.js';
import { checkEveryNumber } from './every-number.js';
import { OpenGame } from './open-game.js';
import { checkTimeline } from './timelines.js';
import { tryWorkbook } from './workbooks.js';

/**
 * @typedef {import('./checks.js').Group} Group
 * @typedef {import('./checks.js').Probe} Probe
 * @typedef {{ name: string, groups: Group[], probes: Probe[] }} Listed
 */

const [GAMES, WORKBOOKS] = [path.join(MATERIAL, 'games'), path.join(MATERIAL, 'workbooks')];

/**
 * @param {OpenGame} game
 * @param {Listed} listed
 */
async function tryGame(game, { name: gameName, groups, probes }) {
  /** @type {string[]} */
  const faults = [];
  /**
   * @template T
   * @param {string} what
   * @param {() => Promise<T>} check
   */
  const attempt = (what, check) =>
    check().catch(async (/** @type {Error} */ error) => {
      faults.push(`${what}: ${error.message}`);
      await game.startAfresh();
    });

  await game.startAfresh();
  const tableCount = (await game.tables()).length;
  await attempt('an unchanged write-back', () => checkUnchangedWrite(game));
  const timeline = await attempt('its timeline', () => checkTimeline(game, gameName));
  for (const probe of probes)
    await attempt(`${probe.file}:${probe.line}, ${probe.field}`, () => checkProbe(game, probe));
  let rowCount = 0;
  for (const group of groups)
    for (const name of (await attempt(group.what, () => checkGroup(game, group))) ?? []) {
      rowCount++;
      await attempt(`a row of ${name}`, () => checkRowComesAndGoes(game, name));
    }
  const { raised = 0, followed = 0 } = (await attempt('every number', () => checkEveryNumber(game))) ?? {};
  const account = [
    `${tableCount} tables`,
    `${groups.length} groups`,
    `${probes.length} probes`,
    `${probes.filter(({ set }) => set !== undefined).length} edits`,
    `a row added and deleted in ${rowCount} tables`,
    `${raised} numbers raised${followed > 0 ? ` and ${followed} inherited` : ''}`,
    ...(timeline ? [timeline] : []),
  ].join(', ');
  return { verdict: faults.length > 0 ? 'FAILED' : 'ok', account, faults };
}

/**
 * @param {string} folder
 * @returns {any[]}
 */
function listedIn(folder) {
  const manifest = path.join(folder, 'manifest.json');
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')) : [];
}

/** @typedef {(call: import('./open-game.js').Call, scratch: string) => ReturnType<typeof tryGame>} Trial */
/** @type {{ name: string, place: string, run: Trial }[]} */
const all = [
  ...listedIn(GAMES).map((listed) => {
    const place = path.join(GAMES, listed.name);
    /** @type {Trial} */
    const run = (call, scratch) => tryGame(new OpenGame(call, place, scratch), listed);
    return { name: listed.name, place, run };
  }),
  ...listedIn(WORKBOOKS).map((listed) => {
    const place = path.join(WORKBOOKS, listed.file);
    /** @type {Trial} */
    const run = (call, scratch) => tryWorkbook(call, place, scratch, listed);
    return { name: listed.file, place, run };
  }),
];
const names = process.argv.slice(2);
const found = all.filter(
  ({ name, place }) => fs.existsSync(place) && (names.length === 0 || names.includes(name)),
);
if (found.length === 0) {
  console.error(`No game found in ${GAMES}. STEELYARD_BENCH_MATERIAL names the folder that holds games/.`);
  process.exit(1);
}

const width = Math.max(...found.map(({ name }) => name.length));
for (const { name, run } of found) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-games-')));
  const app = await startApp(scratch);
  const { verdict, account, faults } = await run(app.call, scratch).catch((/** @type {Error} */ error) => ({
    verdict: 'FAILED',
    account: error.message,
    faults: [],
  }));
  await app.stop();
  await fs.promises.rm(scratch, { recursive: true, force: true });
  console.log([`${name.padEnd(width)}  ${verdict.padEnd(6)}  ${account}`, ...faults].join('\n    '));
  if (verdict === 'FAILED') process.exitCode = 1;
}
