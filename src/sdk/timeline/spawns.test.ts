import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindStage } from '../../../tests/support/stages';
import { RandomStream } from '../../core/stats/random';
import { spawns } from '../../models/spawns';
import { totalsOf } from './amounts';
import { scheduleOf } from './schedule';
import { spawnsOf } from './spawns';

const enemies = 'key hp exp / a 10 1 / b 30 2 / c 500 9';

function stage(tables, params?, more?) {
  const timeline = scheduleOf(bindStage(spawns, { enemies, ...tables }, params, more).plan);
  const rolls = new RandomStream(1, 'spawns');
  const cursor = spawnsOf({ timeline }, rolls);
  function play(trial = 0) {
    rolls.startTrial(trial);
    cursor.reset();
    const found = [];
    while (cursor.nextTime < Infinity) found.push({ ...cursor.take() });
    return found;
  }
  const spell = (trial?) =>
    play(trial)
      .map(({ enemy, time }) => `${enemy.key}${Number(time.toFixed(6))}`)
      .join(' ');
  return { timeline, rolls, cursor, play, spell };
}

const queue = (order) => ({
  waves: `number order interval / 1 ${order} 1`,
  triggers: 'wave enemyType density / 1 a 3 / 1 b 1 / 1 c 2',
});

test('groups are merged by time, those of one time as listed, up to and including the end', () => {
  const triggers =
    'triggerSec enemyType density interval batch / 0.3 c 1 _ _ / 0 b 9 0.1 _ / 0.2 _ 5 _ _ / 0.1 a 3 0.2 2';
  const { spell, rolls } = stage({ triggers }, { lengthSec: 0.4 });
  expect(spell()).toBe('b0 b0.1 a0.1 a0.1 b0.2 c0.3 b0.3 a0.3 b0.4');
  expect(rolls.draws).toBe(0);
});

test('queues keep their exact counts, and only a shuffled one draws', () => {
  expect(stage(queue('sequential')).spell()).toBe('a0 a1 a2 b3 c4 c5');
  const turns = stage(queue('alternating'));
  expect([turns.spell(), turns.rolls.draws]).toEqual(['a0 b1 c2 a3 c4 a5', 0]);

  const { spell } = stage(queue('random'));
  const orders = Map.groupBy(
    Array.from({ length: 6000 }, (_, trial) => spell(trial)),
    String,
  );
  // 6! ÷ (3! × 2!) orders, each as likely as the others.
  expect(orders.size).toBe(60);
  for (const [order, times] of orders) {
    expect([...order.replaceAll(' ', '')].sort().join('')).toBe('012345aaabcc');
    expect(Math.abs(times.length - 100)).toBeLessThan(40);
  }
});

test.each([
  // The integral of t/2 is t²/4, and of 2 − t/2 is 2t − t²/4.
  ['startSec rate enemyType / 0 0 a / 4 2 a', 5, 'a2 a2.828427 a3.464102 a4 a4.5 a5'],
  ['startSec rate enemyType / 0 2 a / 4 0 a', 9, 'a0.535898 a1.171573 a2 a4'],
  // The integral of 1/(1 + t) is ln(1 + t).
  ['startSec interval enemyType / 0 1 a / 9 10 a', 9, 'a1.718282 a6.389056'],
  ['startSec interval enemyType / 0 2 a / 5 0 a / 20 1 a', 22, 'a2 a4 a20.5 a21.5'],
  ['startSec rate between enemyType / 1 0.5 step a / 4 1 step b', 6, 'a3 b4.5 b5.5'],
])('a rate brings an enemy each time that its integral is whole: %s', (rates, lengthSec, expected) => {
  const { spell, rolls } = stage({ rates }, { lengthSec });
  expect([spell(), rolls.draws]).toEqual([expected, 0]);
});

test('a spawn has its wave, its role, and its HP with every factor', () => {
  const { play } = stage(
    {
      waves: 'number durationSec bosses / 1 10 _ / 2 10 c',
      triggers: 'wave triggerSec enemyType density / 1 5 a 1 / 2 5 a 1',
      phases: 'startSec diffMult / 10 3',
      hpKeys: 'startSec factors / 0 1 / 20 5',
      enemies: 'key base / a 10 / c 500',
    },
    {},
    { enemies: { hp: '=base * waveNumber' } },
  );
  expect(
    play().map(({ wave, role, enemy, hpBeforePhase, hp }) => [
      wave.number,
      role,
      enemy.hp,
      hpBeforePhase,
      hp,
    ]),
  ).toEqual([
    [1, 'normal', 10, 20, 20],
    [2, 'boss', 1000, 1000, 3000],
    [2, 'normal', 20, 80, 240],
  ]);
});

test('a billion enemies are not listed, and those that come at once can be taken at once', () => {
  const { cursor } = stage({
    triggers: 'triggerSec enemyType density interval / 0 a 1000000000 _ / 0 b 1000000000 0.5',
  });
  cursor.reset();
  expect([5, Infinity, Infinity].map((most) => cursor.take(most).count)).toEqual([5, 999_999_995, 1]);
  expect(cursor.nextTime).toBe(0.5);
});

const whole = (min, max) => fc.integer({ min, max });
const who = fc.constantFrom('a', 'b', 'a|b', 'a|b|c');
const table = (header, cells, minLength = 1) =>
  fc
    .array(fc.tuple(...cells), { minLength, maxLength: 4 })
    .map((rows) => [header, ...rows.map((row) => row.join(' '))].join(' / '));
const scaling = {
  phases: table('startSec diffMult', [whole(0, 30), whole(1, 3)], 0),
  hpKeys: table(
    'startSec factors between',
    [whole(0, 30), whole(1, 3), fc.constantFrom('linear', 'step')],
    0,
  ),
};

/** Checks the mean of each total over many trials, within four standard errors and a share of `slack`. */
function expectTotals(tables, lengthSec, trials, slack) {
  const { timeline, play } = stage(tables, { lengthSec });
  const runs = Array.from({ length: trials }, (_, trial) => play(trial));
  expect(runs[0].every(({ time }, at) => at === 0 || time >= runs[0][at - 1].time)).toBe(true);
  const figures = { count: () => 1, hp: ({ hp }) => hp, exp: ({ enemy }) => enemy.exp };
  for (const [name, figure] of Object.entries(figures)) {
    const sums = runs.map((run) => run.reduce((sum, spawn) => sum + figure(spawn), 0));
    const mean = sums.reduce((a, b) => a + b) / trials;
    const error = Math.sqrt(sums.reduce((sum, own) => sum + (own - mean) ** 2, 0)) / trials;
    const exact = totalsOf(timeline)[name];
    expect(Math.abs(mean - exact)).toBeLessThanOrEqual(4 * error + slack * exact);
  }
}

test('the means of waves equal their totals', () => {
  const order = fc.constantFrom('together', 'sequential', 'alternating', 'random');
  const first = fc.constantFrom('atStart', 'afterInterval');
  const tables = fc.record({
    ...scaling,
    waves: fc
      .tuple(order, order)
      .map(([one, two]) => `number order pauseAfter elites / 1 ${one} 2 _ / 2 ${two} 0 c`),
    triggers: table('wave enemyType density batch interval firstSpawn', [
      whole(1, 2),
      who,
      whole(0, 9),
      whole(1, 3),
      whole(0, 3),
      first,
    ]),
  });
  fc.assert(
    fc.property(tables, whole(0, 30), (own, lengthSec) => expectTotals(own, lengthSec, 300, 1e-9)),
    { seed: 7, numRuns: 100 },
  );
});

test('the means of streams equal their totals, but for the last enemy’s fraction', () => {
  const between = fc.constantFrom('linear', 'step');
  const tables = fc.record({
    ...scaling,
    rates: fc.oneof(
      table('startSec rate between', [whole(0, 20), whole(40, 90), between]),
      table('startSec interval between', [whole(0, 20), fc.constantFrom(0.01, 0.03), between]),
    ),
    mixKeys: table('startSec enemyType between', [whole(0, 30), who, between]),
  });
  fc.assert(
    fc.property(tables, (own) => expectTotals(own, 40, 20, 0.005)),
    { seed: 7, numRuns: 20 },
  );
});
