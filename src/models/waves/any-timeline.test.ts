import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../../tests/support/memory';
import { measureModel } from '../../../tests/support/models';
import { bindStage } from '../../../tests/support/stages';
import { waves } from '.';

/** Unless a test says otherwise, nobody is hurt and nothing is killed. */
function play(tables, params = {}, more = {}) {
  const plain = {
    enemies: 'key hp damage fillerWeight / a 1e9 0 1 / b 1e9 0 0',
    player: 'key hp damage / hero 100 1',
    levels: 'expToNext / 1',
  };
  const result = measureModel(
    waves,
    bindStage(waves, { ...plain, ...tables }, { avoid: 0, collect: 1, ...params }, more),
  );
  return {
    ...result,
    means: (...names) => names.map(result.mean),
    warnings: result.player.warnings.map(({ details }) => details.message.en),
    log: (wanted) =>
      result.player
        .replay(0)
        .logs[0].events.filter(({ cells }) => cells[0] === wanted)
        .map(({ x }) => Math.round(x * 60)),
  };
}

// Ten batches of 20, the last at the very end.
const timed = {
  waves: 'number durationSec / 1 30',
  triggers: 'wave enemyType batch interval firstSpawn / 1 a 20 3 afterInterval',
};
const unweighted = { enemies: 'key hp damage / a 1e9 0' };

describe('caps', () => {
  test('without a director every enemy comes, and no other', () => {
    const { means, metrics, warnings } = play(timed);
    expect([means('entered', 'peakEnemies'), metrics.heldBack, warnings]).toEqual([
      [200, 200],
      undefined,
      [],
    ]);
  });

  test('a director that names no cap has one of 30 only for single triggers', () => {
    const director = 'key value / fps 30';
    expect(play({ ...timed, ...unweighted, director }).mean('peakEnemies')).toBe(200);
    const single = {
      stage: 'durationSec / 9',
      triggers: 'triggerSec enemyType density / 0 a 50',
      ...unweighted,
    };
    expect(play({ ...single, director }).means('peakEnemies', 'heldBack')).toEqual([30, 20]);
    expect(play(single).mean('peakEnemies')).toBe(50);
  });

  test('what a cap holds back, drops or skips is counted', () => {
    const capped = { ...timed, director: 'key value / hardCap 50' };
    // Fillers are due every 2 s. Those at 2, 4, 6 and 8 s find room.
    expect(play(capped).means('entered', 'heldBack', 'stillWaiting', 'fillersSkipped')).toEqual([
      46, 154, 154, 11,
    ]);
    expect(play(capped, { overflow: 'drop' }).means('entered', 'dropped')).toEqual([46, 154]);
  });
});

describe('the end of the stage', () => {
  test('says how many enemies it leaves out', () => {
    const triggers = 'triggerSec enemyType density interval / 0 a 100 1 / 50 b 7 _';
    const { mean, warnings } = play({ triggers }, { lengthSec: 20 });
    expect([mean('entered'), warnings]).toEqual([21, [expect.stringContaining('in all: 86.')]]);
  });

  test('says that its last boss is not fought', () => {
    const { mean, warnings } = play({
      stage: 'durationSec finalBoss / 10 b',
      rates: 'startSec rate enemyType / 0 2 a',
    });
    expect([mean('entered'), warnings]).toEqual([21, [expect.stringContaining('fight with them: b.')]]);
  });

  test.each([
    ['0 a 43000000 0.0001', '43,000,000 enemies'],
    ['0 a 5 10000', '40,000 s'],
    ['0 a 5 _', 'no length'],
  ])('must be set for %s', (row, words) => {
    const triggers = `triggerSec enemyType density interval / ${row}`;
    expect(refusalOf(() => play({ triggers }))).toMatchObject([
      { place: '@lengthSec', details: { message: { en: expect.stringContaining(words) } } },
    ]);
    expect(play({ triggers }, { lengthSec: 1 }).mean('survive')).toBe(1);
  });
});

test('enemies have the figures of their wave, and a wave’s boss gives its reward', () => {
  const { log, means } = play(
    {
      waves: 'number durationSec bosses / 1 10 a / 2 10 a / 3 10 _',
      triggers: 'wave enemyType density / 3 a 1',
      enemies: 'key base damage / a 3 0',
      levels: `expToNext${' / 1'.repeat(9)}`,
    },
    {},
    { enemies: { hp: '=base * waveNumber', exp: '=waveNumber', reward: '=10 ^ waveNumber' } },
  );
  // Three blows from 1 s on, and six from 10 s on.
  expect(log('PERMANENT_REWARD')).toEqual([180, 900]);
  expect(means('reward', 'level')).toEqual([110, 7]);
});

test('a row with a count for each enemy is one spike', () => {
  const { metrics, log } = play(
    { triggers: 'triggerSec count.a count.b isSpike comms / 1 2 3 true Hi' },
    { lengthSec: 5 },
  );
  expect([metrics['spike2.deaths'], log('COMMS'), log('SCRIPTED_SPAWN')]).toEqual([
    undefined,
    [60],
    [60, 60],
  ]);
});

test('a swarm of a mix fills its batches with any of its enemies', () => {
  const { log } = play(
    { triggers: 'triggerSec enemyType density eventEffect / 0 a|b 20 SWARM_BURST' },
    { lengthSec: 5 },
  );
  expect(log('SPAWN_MODE')).toEqual([0, 9]);
});

test('every one of 10,000 enemies lands its hits', () => {
  // 100 come each second, and each hits once a second from 1 s on: 100 × n(n + 1)/2 by n s, and 10,000 more a second.
  const { mean } = play(
    {
      triggers: 'triggerSec enemyType density batch interval / 0 a 10000 100 1',
      enemies: 'key hp damage approachSec / a 1e9 1 1',
      player: 'key hp damage / hero 605000 1',
    },
    { lengthSec: 200 },
  );
  expect(mean('deathSeconds')).toBe(110);
});

test('enemies without a damage are asked for it', () => {
  expect(refusalOf(() => play({ ...timed, enemies: 'key hp / a 1' }))).toContainEqual(
    expect.objectContaining({ code: 'unboundField', place: 'enemies.damage' }),
  );
});
