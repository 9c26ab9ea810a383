// Checks a game's waves against the starts and totals in `reference/waves.json`, which were worked out from the game's
// own source, and that a dragged wave changes only numbers in the file that holds the waves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadSource } from '../load-source.js';
import { MATERIAL } from '../measure.js';
import { TIMELINES } from './timeline-bindings.js';

const REFERENCE = path.join(MATERIAL, 'reference', 'waves.json');
const NUMBERS = /\d+(?:\.\d+)?/g;

/**
 * A stage's figures as the reference has them. `waves` may leave out some waves, and any figure.
 * @typedef {Partial<Record<'start' | 'count' | 'hp' | 'exp' | 'gold', number>>} Figures
 * @typedef {{ params?: object, totals?: Figures, waves?: (Figures & { number: number })[], minutes?: Figures[] }} Expected
 */

/** @param {Record<string, number> | undefined} spawned */
const countOf = (spawned) => spawned && Object.values(spawned).reduce((a, b) => a + b, 0);

/** @param {any} wave */
const waveFigures = ({ wave, start, spawned, totalHp, xp, drops, reward }) => ({
  number: wave,
  start,
  count: countOf(spawned),
  hp: totalHp,
  exp: xp,
  gold: drops ?? reward,
});

/** @type {Record<keyof typeof TIMELINES, (reference: any) => Expected[]>} */
const EXPECTED = {
  slimemaster: (reference) =>
    ['1', '5'].map((stage) => {
      const { waves, totals } = reference[`stage${stage}`];
      // The reference's own total of EXP adds up figures that it has already rounded.
      const exp = waves.reduce(
        (/** @type {number} */ sum, /** @type {any} */ wave) =>
          sum + wave.xpPerKill * wave.bursts * wave.perBurst,
        0,
      );
      return {
        params: { stage },
        waves: waves.map(waveFigures),
        totals: { count: totals.enemies, hp: totals.hp, exp: Number(exp.toFixed(2)) },
      };
    }),
  vsclone: ({ totals, bosses, minutes }) => {
    /** @param {string} name */
    const ofBosses = (name) =>
      bosses.reduce((/** @type {number} */ sum, /** @type {any} */ boss) => sum + boss[name], 0);
    return [
      {
        totals: {
          count: totals.count + bosses.length,
          hp: totals.hp + ofBosses('hp'),
          exp: totals.xp + ofBosses('xp'),
          gold: totals.coins + ofBosses('coins'),
        },
        minutes: minutes.map((/** @type {any} */ { count, totalHp, xp, coins }) => ({
          count,
          hp: totalHp,
          exp: xp,
          gold: coins,
        })),
      },
    ];
  },
  bpa2: ({ waves, later, totals }) => [
    {
      waves: [...waves, ...later].map(waveFigures),
      totals: { count: totals.enemies, hp: totals.hp, gold: totals.drops },
    },
  ],
  challenge2025: ({ waves }) => {
    const { count, expectedHp, expectedReward } = waves.at(-1).beforeMatchEnd;
    const cut = { ...waveFigures(waves.at(-1)), count, hp: expectedHp, gold: expectedReward };
    return [
      { waves: [...waves.slice(0, -1).map(waveFigures), cut] },
      { params: { lengthSec: 0 }, waves: waves.map(waveFigures) },
    ];
  },
};

/**
 * The reference gives its figures to one decimal or more, so each must agree to the digits that it has.
 * @param {string} what
 * @param {Record<string, number>} found
 * @param {Figures} expected
 */
function agree(what, found, expected) {
  const given = Object.entries(expected).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    const decimals = Math.max(1, String(value).split('.')[1]?.length ?? 0);
    const isClose = Math.abs((found[name] ?? NaN) - value) <= 0.5001 * 10 ** -decimals;
    assert(isClose, `${what} has ${name} ${found[name]}, and the reference has ${value}`);
  }
  return given.length;
}

/** @type {Promise<any> | undefined} */
let loaded;

/**
 * @param {import('./open-game.js').OpenGame} game
 * @param {any} code
 * @param {string} scenario
 */
async function checkDrag(game, code, scenario) {
  const timeline = await game.call('readTimeline', { scenario });
  const item = code
    .itemsOf(timeline)
    .filter((/** @type {any} */ { kind, part }) => kind === 'wave' || part === 'rates')[2];
  const canMove = !code.whyFixed(timeline, item, 'move');
  const edit = canMove ? code.moveItems(timeline, [item], 6) : code.resizeWave(timeline, item, item.end + 6);
  await game.call('editTimeline', { scenario, ...edit });
  const [changed, ...others] = await game.writeBack();
  assert(changed?.bytes && others.length === 0, 'a drag must change one file');
  const [before, after] = [String(game.original.get(changed.name)), String(changed.bytes)];
  assert(before.replace(NUMBERS, '#') === after.replace(NUMBERS, '#'), 'a drag changed more than numbers');
  const old = before.match(NUMBERS) ?? [];
  const count = (after.match(NUMBERS) ?? []).filter((number, at) => number !== old[at]).length;
  assert.equal(count, code.cellEditsOf(timeline, edit).length, 'a drag changed other numbers than its own');
  return count;
}

/**
 * Returns what was checked, or nothing for a game that has no waves.
 * @param {import('./open-game.js').OpenGame} game
 * @param {string} gameName
 */
export async function checkTimeline(game, gameName) {
  if (!Object.hasOwn(TIMELINES, gameName) || !fs.existsSync(REFERENCE)) return undefined;
  const name = /** @type {keyof typeof TIMELINES} */ (gameName);
  const { binding, params } = TIMELINES[name];
  const checkout = fileURLToPath(new URL('../..', import.meta.url));
  const code = await (loaded ??= loadSource(checkout, [
    'sdk/index',
    'core/timelines/view/items',
    'core/timelines/gestures/index',
  ]));
  let figures = 0;
  for (const [at, expected] of EXPECTED[name](
    JSON.parse(fs.readFileSync(REFERENCE, 'utf8')).timelines[name],
  ).entries()) {
    const scenario = {
      name: `waves ${at}`,
      model: 'spawns',
      binding,
      params: { ...params, ...expected.params },
    };
    await game.call('saveScenario', { scenario });
    const timeline = await game.call('readTimeline', { scenario: scenario.name });
    assert.deepEqual(timeline.problems, []);
    const schedule = code.scheduleFor(timeline);
    figures += agree('the stage', code.totalsOf(schedule), expected.totals ?? {});
    for (const { number, ...wanted } of expected.waves ?? []) {
      const { start, groups } = schedule.waves[number - 1];
      figures += agree(`wave ${number}`, { start, ...code.totalsOf(schedule, groups) }, wanted);
    }
    for (const [minute, wanted] of (expected.minutes ?? []).entries()) {
      const amounts = code.amountsBetween({ ...schedule, groups: [] }, [60 * minute, 60 * minute + 60]);
      const found = Object.fromEntries(Object.entries(amounts).map(([key, [value]]) => [key, value]));
      figures += agree(`minute ${minute + 1}`, found, wanted);
    }
  }
  const dragged = await checkDrag(game, code, 'waves 0');
  await game.startAfresh();
  return `${figures} figures of its waves, a drag that wrote ${dragged} numbers`;
}
