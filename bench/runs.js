// What an attack costs in a run with 19 cards, against one in a bare fight, and how long the example's check takes.
import { spawnSync } from 'node:child_process';
import { judged, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
const EXAMPLE = 'example:deckbuilder';
const COOLDOWNS = [2.4, 2.3];

/**
 * Nanoseconds for each trial, without start-up: the difference between a long run and a short one.
 * @param {string[]} what
 * @param {number} trials
 */
function measure(what, trials) {
  const [short, long] = [trials / 10, trials].map((count) =>
    timed([
      process.execPath,
      PROGRAM,
      'run',
      EXAMPLE,
      ...what,
      '--jobs',
      '1',
      '--trials',
      `${count}`,
      '--json',
    ]),
  );
  const { metrics } = JSON.parse(long?.stdout ?? '');
  const cost = (((long?.seconds ?? NaN) - (short?.seconds ?? NaN)) * 1e9) / (0.9 * trials);
  return { cost, mean: (/** @type {string} */ name) => Number(metrics[name].mean) };
}

function round() {
  const fight = measure(['boss-10001'], 10_000_000);
  const run = measure(['run', '--param', 'stage=13', '--param', 'cards=19'], 20_000);
  // The fight ends on a blow of the hero's, when the boss is on average half-way through a cooldown.
  const bare =
    fight.cost /
    COOLDOWNS.reduce((attacks, cooldown) => attacks + fight.mean('clearSeconds') / cooldown, -0.5);
  const attacks = run.mean('attacks');
  return { bare, any: run.cost / attacks, weapon: run.cost / (attacks - run.mean('cardAttacks')) };
}

export function runs() {
  const rounds = Array.from({ length: ROUNDS }, round);
  console.log(
    `An attack in a bare fight: ${spread(
      rounds.map(({ bare }) => bare),
      1,
    )} ns`,
  );
  for (const [counted, name] of /** @type {const} */ ([
    ['any', 'counting those of cards'],
    ['weapon', 'not counting them'],
  ])) {
    const [costs, ratios] = [
      rounds.map((found) => found[counted]),
      rounds.map((found) => found[counted] / found.bare),
    ];
    console.log(
      `In a run with 19 cards, ${name}: ${spread(costs)} ns, or ${judged(`An attack in a run against a bare one, ${name}`, ratios, { atMost: 5 })} times that`,
    );
  }
  const checks = rounds.map(() => {
    const started = performance.now();
    // It exits with 1, as the example misses some targets on purpose.
    spawnSync(process.execPath, [PROGRAM, 'check', EXAMPLE]);
    return (performance.now() - started) / 1000;
  });
  console.log(`check ${EXAMPLE}: ${judged(`check ${EXAMPLE}`, checks, { atMost: 30, unit: ' s' })} s`);
}
