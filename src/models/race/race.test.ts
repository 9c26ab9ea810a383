import { describe, expect, test } from 'vitest';
import { measureModel } from '../../../tests/support/models';
import { raceInput, watchRace } from '../../../tests/support/race';
import { race } from '.';

/** One racer's state at the end of each tick. A tick is 0.05 s, in which a plain racer goes 0.125. */
const follow = (options, entry = 0) => watchRace(raceInput(options)).ticks.map((tick) => tick[entry]);
const measure = (options, trials) => measureModel(race, raceInput(options), trials);
const countOf = (states, isIt) => states.filter(isIt).length;

describe('motion', () => {
  test('a racer starts at half its speed, and eases toward the rest', () => {
    const states = follow({ settings: { raceSpeedLerp: 3 } });
    for (const tick of [1, 2, 20]) expect(states[tick - 1].speed).toBeCloseTo(2.5 - 1.25 * 0.85 ** tick, 12);
  });

  test('the speed stat is evened out toward a common cruising speed', () => {
    const [state] = follow({ racers: [{ speed: 10 }], settings: { hpSpeedCompress: 0.8 } });
    expect(state.speed).toBeCloseTo(2.5 * (0.2 * 0.9 + 0.8 * 0.905), 12);
  });

  test('the early bonus fades over its share of the race', () => {
    const states = follow({ types: [{ earlyBonus: 0.2 }] });
    expect(states[0].speed).toBeCloseTo(3, 12);
    expect(states[10].speed).toBeCloseTo(2.5 * (1 + 0.2 * (1 - states[9].x / 5)), 12);
    expect(states[50].speed).toBe(2.5);
  });

  test('the opening holds back a racer who is ahead of its type’s place', () => {
    const settings = { formationCorrectionStrength: 0.1 };
    const [state] = follow({ types: [{ formationTarget: 0.8 }], racers: [{}, {}], settings });
    expect(state.speed).toBeCloseTo(2.5 * 0.92, 12);
  });

  test('of two who finish in one tick, the one who crossed the line first wins', () => {
    const { mean } = measure({ racers: [{ speed: 20.1 }, { speed: 20.2 }] }, 20);
    expect([mean('racer.r2.win'), mean('winSeconds')]).toEqual([1, expect.closeTo(8)]);
  });

  test('a race that reaches the time limit is placed by position, and counted', () => {
    const { mean } = measure({ racers: [{ speed: 5 }, { speed: 6 }], settings: { maxSeconds: 1 } }, 5);
    expect([mean('timeout'), mean('racer.r2.win')]).toEqual([1, 1]);
  });

  // At 2.5 a second, 20 take 8 s and 20.1 take 161 ticks. The slower racer needs 9.5 s.
  test('a race has a winning time only if someone finished', () => {
    const winSeconds = (settings) => measure({ racers: [{}, { speed: 5 }], settings }).mean('winSeconds');
    expect([{ maxSeconds: 7 }, { maxSeconds: 9 }, { lapLength: 10.05 }].map(winSeconds)).toEqual([
      null,
      8,
      8.05,
    ]);
  });
});

describe('HP and boost', () => {
  const flat = { boostHPDrainCoeff: 0, powerAccelCoeff: 0 };
  const burning = { inZoneRate: 20, peakBoost: 0.2, accelExp: 2, decelExp: 0.5, exhaustionFloor: -0.1 };

  test('the drain is the effort times the root of the relative speed, and never under the least rate', () => {
    const [first, second] = follow({ types: [{ inZoneRate: 4 }] });
    expect(100 - first.hp).toBeCloseTo(4 * Math.SQRT1_2 * 0.05, 12);
    expect(first.hp - second.hp).toBeCloseTo(4 * 0.05, 12);
    const idle = follow({ types: [{ inZoneRate: 0 }] });
    expect(idle[0].hp - idle[1].hp).toBeCloseTo(0.5 * 0.05, 12);
  });

  test('boost adds to the drain', () => {
    const [before, after] = follow({ types: [burning] }).slice(20);
    const pace = Math.sqrt(before.speed / 2.5);
    expect(before.hp - after.hp).toBeCloseTo(20 * (1 + 1.5 * before.boost) * pace * 0.05, 12);
  });

  test('boost rises until 40% is spent, then falls, and ends on the floor', () => {
    const states = follow({ types: [burning], settings: flat });
    for (const { hp, boost } of states) {
      const spent = 1 - hp / 100;
      const expected = spent <= 0.4 ? 0.2 * (spent / 0.4) ** 2 : 0.2 * Math.sqrt((1 - spent) / 0.6);
      expect(boost).toBeCloseTo(hp === 0 ? -0.1 : expected, 4);
    }
    expect(states.at(-1).speed).toBeCloseTo(2.25, 12);
  });

  test('power makes the boost rise sooner', () => {
    const { hp, boost } = follow({ types: [burning], settings: { powerAccelCoeff: 1 } })[15];
    expect(boost).toBeCloseTo((0.2 * (100 - hp)) / 40, 9);
  });

  test('a long race has more HP, and a higher peak for types that grow', () => {
    const types = [{ peakBoost: 0.2 }, { peakBoost: 0.2, growsInLongRaces: true }];
    const [start] = watchRace(raceInput({ types, racers: [{}, { type: 'B' }], laps: 6 })).ticks;
    expect(start.map(({ fullHp, peakBoost }) => [fullHp, peakBoost])).toEqual([
      [200, 0.2],
      [200, expect.closeTo(0.23, 12)],
    ]);
  });

  test('the leading places pay a tax, which buys no boost', () => {
    const racers = [{ speed: 20 }, { speed: 19 }, { speed: 18 }];
    const [before, after] = watchRace(raceInput({ racers, settings: { leadPaceTaxRate: 3 } })).ticks.slice(5);
    const lost = (read) => before.map((state, at) => Math.abs(read(state) - read(after[at])));
    expect(lost(({ hp }) => hp)).toEqual([0.2, 0.2, 0.05].map((value) => expect.closeTo(value, 12)));
    expect(lost(({ spent }) => spent)).toEqual([0.05, 0.05, 0.05].map((value) => expect.closeTo(value, 12)));
  });

  test('a racer whom the tax empties before its peak keeps its boost', () => {
    const types = [{ ...burning, inZoneRate: 5 }];
    const last = follow({ types, settings: { ...flat, leadPaceTaxRate: 20 } }).at(-1);
    expect([last.hp, last.boost]).toEqual([0, expect.closeTo(0.2 * (20 / 40) ** 2, 2)]);
  });
});

describe('slipstream and calm', () => {
  const racers = [{ speed: 20 }, { speed: 18 }];

  test('a slipstream builds up at a limited pace, to what the gap allows', () => {
    const { ticks } = watchRace(raceInput({ racers }));
    expect(ticks[10].map(({ draft }) => draft)).toEqual([0, expect.closeTo(10 * 0.025, 12)]);
    // After 100 ticks the gap is 100 × 0.0025, of a range of 8% of 20.
    expect(ticks[100][1].draft).toBeCloseTo(1 - 0.25 / 1.6, 12);
  });

  test('it costs calm, and gives a racer with none left only a part of its bonus', () => {
    const settings = { universalSlipstreamBonus: 0.01, cpMultiplier: 0.1 };
    const states = follow({ racers, types: [{ slipstreamMult: 2 }], settings }, 1);
    expect(states[4].calm - states[5].calm).toBeCloseTo((0.5 + 2.5 * states[5].draft) * 0.05, 12);
    expect(states[5].speed).toBeCloseTo(2.45 * (1 + 0.02 * states[5].draft), 12);
    expect(states[60].calm).toBe(0);
    expect(states[60].speed).toBeCloseTo(2.45 * (1 + 0.01 * states[60].draft), 12);
  });
});

describe('chance', () => {
  test('noise holds for 0.5 to 1.5 s, and reaches further as calm and HP run out', () => {
    const reachOf = (settings) => {
      const states = follow({ laps: 60, settings: { noiseFactor: 0.8, maxSeconds: 999, ...settings } });
      const changes = states.flatMap(({ noise }, at) => (noise === states[at - 1]?.noise ? [] : [at]));
      const holds = changes.slice(1).map((at, index) => at - changes[index]);
      expect([Math.min(...holds), Math.max(...holds)]).toEqual([11, 30]);
      return Math.max(...states.map(({ noise }) => Math.abs(noise)));
    };
    expect(reachOf({ cpBasicDrain: 0 })).toBeCloseTo(0.1, 2);
    expect(reachOf({ cpBasicDrain: 1e6 })).toBeCloseTo(0.2, 2);
    expect(reachOf({ cpBasicDrain: 1e6, basicConsumptionRate: 1e6 })).toBeCloseTo(0.5, 1);
  });

  // 0.12 s are 2.4 ticks, so the rolls fall in ticks 1, 4, 6, 9, 11, 13, 16…
  test('luck is rolled 50 times in 6 s at an interval of 0.12 s', () => {
    const settings = { luckCritChance: 0.05, luckCheckInterval: 0.12, luckCritDuration: 0 };
    expect(countOf(follow({ settings }).slice(0, 120), ({ speed }) => speed === 3.25)).toBe(50);
  });

  test('a burst lasts its time, and the next roll waits until it is over', () => {
    const speeds = follow({ settings: { luckCritChance: 0.05 } }).map(({ speed }) => speed);
    expect(speeds.slice(0, 91)).toEqual([...Array(31).fill(3.25), ...Array(59).fill(2.5), 3.25]);
  });
});

describe('collisions', () => {
  const certain = { collisionChance: 1, collisionCooldown: 99 };
  const pair = (settings, racers = [{}, { speed: 19.9 }]) => ({
    racers,
    collisions: true,
    settings: { ...certain, ...settings },
  });

  test('none happens before the field has settled. Then both slow down, and the one behind gets a slingshot', () => {
    const options = pair({}, [{ power: 1e9 }, { speed: 19.9, power: 1e-9, brave: 10 }]);
    const factors = (entry, usual) => follow(options, entry).map(({ speed }) => +(speed / usual).toFixed(6));
    const run = (...parts) => parts.flatMap(([count, factor]) => Array(count).fill(factor));
    expect(factors(0, 2.5).slice(0, 80)).toEqual(run([40, 1], [6, 0.85], [34, 1]));
    expect(factors(1, 2.4975).slice(0, 80)).toEqual(run([40, 1], [10, 0.7], [20, 1.2], [10, 1]));
  });

  test('a slingshot has a limit', () => {
    const states = follow(pair({}, [{}, { speed: 19.9, brave: 50 }]), 1);
    expect(countOf(states, ({ speed }) => Math.abs(speed - 2.4975 * 1.4) < 1e-9)).toBe(20);
  });

  test('a pair meets again only after its cooldown, and only within range', () => {
    const harmless = { collisionBasePenalty: 0, slingshotFactor: 0, collisionCooldown: 2.5 };
    expect(measure(pair(harmless)).mean('collisions')).toBe(3);
    // The gap grows by 0.0025 a tick, so it is 0.1 as the field settles and 0.225 when the cooldown ends.
    const apart = pair({ ...harmless, collisionRange: 0.2 }, [{}, { speed: 18 }]);
    expect(measure(apart).mean('collisions')).toBe(1);
  });

  test('the stronger wins by more than its share of the power', () => {
    const input = raceInput(pair({ maxSeconds: 2.05 }, [{ power: 15 }, { power: 5 }]));
    const slowDowns = Array.from(
      { length: 1000 },
      (_, trial) => watchRace(input, trial).race.entrants[0].slowDown,
    );
    expect(countOf(slowDowns, (slowDown) => slowDown === 0.15) / 1000).toBeCloseTo(26.25 / 31.25, 1);
  });

  test('luck dodges a collision for both', () => {
    expect(measure(pair({ luckDodgeChance: 0.02 }), 4000).mean('collisions')).toBeCloseTo(0.6, 1);
  });

  test('a crowd dampens the chance', () => {
    const three = (crowdThreshold) => pair({ crowdThreshold, crowdDampen: 0 }, [{}, {}, {}]);
    expect(measure(three(3), 10).mean('collisions')).toBe(0);
    expect(measure(three(4), 10).mean('collisions')).toBeGreaterThanOrEqual(2);
  });
});

describe('the field', () => {
  const types = [{}, {}, {}, {}, {}];
  const racers = [...'ABCDE'].map((type, at) => ({ type, speed: 20 - at }));

  test('a smaller field is drawn evenly, from any number of types', () => {
    const { mean } = measure({ types, racers, field: 2 }, 4000);
    // The fastest of the two wins: A is in 4 of the 10 pairs, B beats 3 others, and so on.
    [0.4, 0.3, 0.2, 0.1, 0].forEach((share, at) =>
      expect(Math.abs(mean(`win.${'ABCDE'[at]}`) - share)).toBeLessThan(0.025),
    );
    expect(mean('racer.r1.win')).toBe(1);
  });

  test('in a larger field every racer starts as often as it can', () => {
    const { finish } = watchRace(raceInput({ types, racers, field: 12 }));
    const starts = racers.map((_, row) => countOf(finish, (racer) => racer.row === row));
    expect(starts.toSorted()).toEqual([2, 2, 2, 3, 3]);
  });

  test('places along the race are means over a type’s racers', () => {
    const { mean, series } = measure({ types, racers: [...racers, { type: 'A', speed: 1 }] }, 3);
    expect([mean('place10.A'), mean('place70.B'), mean('place.E')]).toEqual([3.5, 2, 5]);
    expect(series.arc.bands.lines[0].p50.at(-1)).toBe(3.5);
  });
});
