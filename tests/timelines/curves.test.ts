import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileParam } from '../../src/core/binding/formula-params';
import {
  amountsBetween,
  curvesOf,
  scheduleOf,
  spawnsOf,
  timelineParams,
  totalsOf,
  type SpawnPlan,
} from '../../src/sdk';
import { leastMarginOf, peakDamagesOf, peakPaceOf, periodsOf } from '../../src/sdk/timeline/figures';
import { listSpawns, type Spawn } from '../support/spawn-oracle';
import { enemy, group, plan, planned, wave } from '../support/spawn-plans';

const FIGURES = ['count', 'hp', 'exp', 'gold'] as const;
const line = (text: string) => compileParam('playerDamage', timelineParams.playerDamage, text);

const whole = (min: number, max: number) => fc.integer({ min, max });
const tenths = (min: number, max: number) => whole(min * 10, max * 10).map((count) => count / 10);
const maybe = <Value>(some: fc.Arbitrary<Value>) => fc.option(some, { nil: '' as const, freq: 2 });
const between = fc.constantFrom('linear' as const, 'step' as const);
const anyMix = fc.constantFrom(
  [enemy('bat', 7, { exp: 1 })],
  [enemy('ogre', 130, { exp: 5, gold: 3 })],
  [enemy('bat', 7, { exp: 1, share: 2 / 3 }), enemy('ogre', 130, { exp: 5, gold: 3, share: 1 / 3 })],
);
const anyGroup = (hasEnd: boolean) =>
  fc.record({
    mix: anyMix,
    triggerSec: maybe(tenths(0, 8)),
    batch: maybe(whole(1, 4)),
    interval: maybe(tenths(0.1, 4)),
    firstSpawn: fc.constantFrom('atStart' as const, 'afterInterval' as const),
    amount: fc.oneof(
      fc.record({ density: whole(1, 14) }),
      fc.record({ repeats: whole(1, 5) }),
      ...(hasEnd ? [fc.constant({})] : []),
    ),
  });
const anyWave = maybe(tenths(1, 20)).chain((durationSec) =>
  fc
    .record({
      order: fc.constantFrom('together', 'sequential', 'alternating', 'random'),
      pauseBefore: maybe(tenths(0, 3)),
      pauseAfter: maybe(tenths(0, 6)),
      pauseOf: fc.constantFrom('own', 'first'),
      groups: fc.array(anyGroup(durationSec !== ''), { minLength: 1, maxLength: 3 }),
      hasBoss: fc.boolean(),
    })
    .map(({ groups, hasBoss, ...values }) =>
      wave({ ...values, durationSec }, [
        ...groups.map(({ mix, amount, ...own }) =>
          group(mix, {
            ...own,
            ...amount,
            ...(values.order === 'random' && { interval: groups[0]!.interval }),
          }),
        ),
        ...(hasBoss ? [group([enemy('king', 900, { gold: 50 })], {}, { part: 'waves', role: 'boss' })] : []),
      ]),
    ),
);
const keysOf = <Value>(value: fc.Arbitrary<Value>, minLength = 0) =>
  fc
    .uniqueArray(fc.record({ startSec: tenths(0, 40), between, value }), {
      minLength,
      maxLength: 3,
      selector: ({ startSec }) => startSec,
    })
    .map((keys) => keys.sort((a, b) => a.startSec - b.startSec));
const scaling = {
  phases: keysOf(tenths(0.5, 3)).map((keys) =>
    keys.map(({ startSec, value }) => planned('phases', { startSec, diffMult: value })),
  ),
  hpKeys: keysOf(fc.oneof(tenths(0, 4), fc.record({ bat: tenths(0, 4) }, { noNullPrototype: true }))).map(
    (keys) => keys.map(({ value, ...own }) => ({ ...planned('hpKeys', own), factors: value })),
  ),
};
const looseGroups = (hasEnd: boolean) =>
  fc.array(
    anyGroup(hasEnd).map(({ mix, amount, ...own }) => group(mix, { ...own, ...amount })),
    { maxLength: 2 },
  );
const anyBatches = fc
  .option(tenths(5, 60), { freq: 2 })
  .chain((lengthSec) =>
    fc.record({
      ...scaling,
      lengthSec: fc.constant(lengthSec),
      waves: fc.array(anyWave, { maxLength: 4 }),
      groups: looseGroups(lengthSec !== null),
    }),
  )
  .map(plan);
const anyStream = fc
  .constantFrom('rate', 'interval')
  .chain((field) =>
    fc.record({
      ...scaling,
      lengthSec: tenths(20, 50),
      groups: looseGroups(true),
      rates: keysOf(fc.tuple(tenths(1, 5), anyMix), 1).map((keys) =>
        keys.map(({ value: [pace, mix], ...own }) => ({
          ...planned('rates', { ...own, [field]: pace }),
          mix,
        })),
      ),
      mixKeys: keysOf(anyMix).map((keys) =>
        keys.map(({ value, ...own }) => ({ ...planned('mixKeys', own), mix: value })),
      ),
    }),
  )
  .map(plan);

const sum = (spawns: Spawn[], figure: (typeof FIGURES)[number], weight: (spawn: Spawn) => number | boolean) =>
  spawns.reduce((total, spawn) => total + spawn[figure] * Number(weight(spawn)), 0);

function expectNear(found: number | undefined, wanted: number, share: number, what: string): void {
  if (!(Math.abs(found! - wanted) <= share * Math.max(1, Math.abs(wanted)))) expect(found, what).toBe(wanted);
}

/** The curves as their definitions give them from a list of spawns. Times are milliseconds. */
function byDefinition(own: SpawnPlan, clearSec: number) {
  const { spawns, starts, length } = listSpawns(own);
  const flowOf = ({ spread, repeats }: Spawn) =>
    repeats && spread && spread[1] > spread[0] && spread[1] - spread[0] <= clearSec * 1000 + 1e-6
      ? spread
      : undefined;
  const neededAt = (time: number, since = time - clearSec * 1000) =>
    sum(spawns, 'hp', (spawn) => {
      const flow = flowOf(spawn);
      if (!flow) return spawn.ms <= time && spawn.ms > since;
      return Math.max(0, Math.min(flow[1], time) - Math.max(flow[0], since)) / (flow[1] - flow[0]);
    }) / clearSec;
  const needEnd = Math.max(length, ...spawns.map((spawn) => flowOf(spawn)?.[1] ?? 0));
  const paceAt = (time: number, figure: 'count' | 'hp') =>
    sum(spawns, figure, ({ spread }) => {
      if (!spread) return 0;
      const [from, to] = spread;
      if (from === to) return from <= time && from > time - 1000;
      return Math.max(0, Math.min(to, time, length) - Math.max(from, time - 1000)) / (to - from);
    });
  const tenthsOf = (from: number, to: number) =>
    Array.from({ length: Math.floor((to - from) / 100) + 1 }, (_, at) => from + at * 100);
  return { spawns, starts, length, needEnd, neededAt, paceAt, tenthsOf };
}

describe('against a list of every spawn', () => {
  test('waves and groups give the same starts, amounts, curves and peaks', async () => {
    const check = (own: SpawnPlan, clearSec: number) => {
      const { spawns, starts, length, needEnd, neededAt, paceAt, tenthsOf } = byDefinition(own, clearSec);
      const schedule = scheduleOf(own);
      const near = (found: number | undefined, wanted: number, what: string) =>
        expectNear(found, wanted, 1e-8, what);
      expect(schedule.waves.map(({ start }) => Math.round(start * 1000))).toEqual(starts);
      near(schedule.lengthSec, length / 1000, 'length');
      const edges = [0, 2500, 7000, 7100, 30_000, 31_300];
      const [totals, bins] = [
        totalsOf(schedule),
        amountsBetween(
          schedule,
          edges.map((edge) => edge / 1000),
        ),
      ];
      const curves = curvesOf(schedule, clearSec, { step: 2.5 });
      for (const figure of FIGURES) {
        near(
          totals[figure],
          sum(spawns, figure, () => 1),
          figure,
        );
        bins[figure].forEach((found, at) =>
          near(
            found,
            sum(spawns, figure, ({ ms }) => ms >= edges[at]! && ms < edges[at + 1]!),
            `${figure} in bin ${at}`,
          ),
        );
        curves.soFar[figure].forEach((found, at) =>
          near(
            found,
            sum(spawns, figure, ({ ms }) => ms < 2500 * (at + 1)),
            `${figure} by step ${at}`,
          ),
        );
      }
      const moments = tenthsOf(0, length).flatMap((time) => [time - 1e-4, time]);
      const mostPace = (figure: 'count' | 'hp') =>
        Math.max(0, ...moments.map((time) => paceAt(time, figure)));
      expectNear(peakPaceOf(schedule, 'count').value, mostPace('count'), 1e-5, 'most enemies');
      // Where HP changes gradually, the curve does so too, and the list does so batch by batch.
      if (own.hpKeys.length === 0)
        expectNear(peakPaceOf(schedule, 'hp').value, mostPace('hp'), 1e-5, 'most HP');

      if (own.waves.length > 0)
        periodsOf(schedule).forEach(({ amounts }, at) => {
          const isOwn = ({ wave: index, ms }: Spawn) =>
            index === at || (index < 0 && ms >= starts[at]! && ms < (starts[at + 1] ?? Infinity));
          near(amounts.hp, sum(spawns, 'hp', isOwn), `HP of wave ${at + 1}`);
        });
      if (own.hpKeys.length > 0) return;
      const around = (from: number, to: number) => tenthsOf(from, to).flatMap((time) => [time - 1e-4, time]);
      const highest = (times: number[]) => Math.max(0, ...times.map((time) => neededAt(time)));
      curves.damageNeeded.forEach((found, at) =>
        expectNear(
          found,
          highest(around(2500 * at, 2500 * at + 2500).slice(1, -1)),
          1e-3,
          `need in step ${at}`,
        ),
      );
      expectNear(
        peakDamagesOf(schedule, clearSec)[0]!.value,
        highest(around(0, needEnd)),
        1e-5,
        'most needed',
      );
      const margins = around(0, needEnd)
        .filter((time) => neededAt(time) > 0)
        .map((time) => (40 + time / 500) / neededAt(time) - 1);
      const margin = leastMarginOf(schedule, clearSec, line('40 + 2 * seconds'));
      if (margins.length === 0) expect(margin).toBeUndefined();
      else expectNear(margin?.value, Math.min(...margins), 1e-5, 'margin');
    };
    await fc.assert(fc.property(anyBatches, fc.constantFrom(0.5, 3, 10), check), { seed: 25, numRuns: 200 });
  });

  test('keyframed streams give what fine steps add up to', async () => {
    const check = (own: SpawnPlan) => {
      const { spawns, length, neededAt, tenthsOf } = byDefinition(own, 10);
      const schedule = scheduleOf(own);
      const { soFar } = curvesOf(schedule, 10, { step: 7 });
      for (const figure of FIGURES)
        soFar[figure].forEach((found, at) =>
          expectNear(
            found,
            sum(spawns, figure, ({ ms }) => ms < 7000 * (at + 1)),
            1e-3,
            `${figure} by step ${at}`,
          ),
        );
      const most = Math.max(...tenthsOf(0, length).flatMap((time) => [neededAt(time - 1), neededAt(time)]));
      expectNear(peakDamagesOf(schedule, 10)[0]!.value, most, 1e-3, 'most needed');
    };
    await fc.assert(fc.property(anyStream, check), { seed: 25, numRuns: 25 });
  });
});

describe('worked on paper', () => {
  const bat = [enemy('bat', 10)];

  test('a wave of 36 million enemies is added up, and a lone giant in it shows at any zoom', () => {
    const swarm = Array.from({ length: 5 }, () => group(bat, { density: 7_200_000, interval: 0.005 }));
    const giant = group([enemy('giant', 1e6)], { triggerSec: 20_011.3, density: 1 });
    const schedule = scheduleOf(plan({ waves: [wave({}, [...swarm, giant])] }));
    expect(totalsOf(schedule)).toMatchObject({ count: 36_000_001, hp: 361_000_000 });
    expect(schedule.lengthSec).toBe(35_999.995);
    // The swarm needs 10,000 a second, and the giant 100,000 more.
    expect(peakDamagesOf(schedule, 10)[0]).toEqual({ value: 110_000, time: 20_011.3 });
    const curves = curvesOf(schedule, 10, { step: 400 });
    expect(curves.damageNeeded[50]).toBeCloseTo(110_000);
    expect(curves.damageNeeded[51]).toBeCloseTo(10_000);
    expect(curves.hpPerSec[50]).toBeCloseTo(1_010_000);
  });

  test('a giant that comes every two minutes has to be killed as fast as a single one', () => {
    const giants = group([enemy('giant', 5000)], { density: 4, interval: 120 });
    const schedule = scheduleOf(plan({ groups: [giants] }));
    expect(peakDamagesOf(schedule, 10)[0]!.value).toBe(500);
    expect([...curvesOf(schedule, 10, { step: 60 }).damageNeeded]).toEqual([500, 0, 500, 0, 500, 0, 500]);
  });

  test.each(['atStart', 'afterInterval'] as const)(
    'a steady wave needs a steady damage (%s)',
    (firstSpawn) => {
      const steady = group(bat, { batch: 30, interval: 3, firstSpawn });
      const boss = group([enemy('king', 5000)], {}, { part: 'waves', role: 'boss' });
      const schedule = scheduleOf(plan({ waves: [wave({ durationSec: 60 }, [steady, boss])] }));
      for (const need of curvesOf(schedule, 10, { from: 10, to: 59, step: 0.5 }).damageNeeded)
        expect(need).toBeCloseTo(100);
      expect(peakDamagesOf(schedule, 10)[0]!.value).toBeCloseTo(600, 4);
    },
  );

  test('a stage’s last wave needs as much as the same wave did before it', () => {
    const waves = [1, 2].map(() => wave({ pauseAfter: 30 }, [group(bat, { density: 3, interval: 2 })]));
    const schedule = scheduleOf(plan({ waves }));
    expect(peakDamagesOf(schedule, 10, periodsOf(schedule)).map(({ value }) => value)).toEqual([3, 3, 3]);
  });

  test('HP that rises evenly raises the need evenly', () => {
    const hpKeys = [0, 100].map((startSec) => ({
      ...planned('hpKeys', { startSec }),
      factors: 1 + startSec,
    }));
    const schedule = scheduleOf(plan({ lengthSec: 100, hpKeys, groups: [group(bat, { interval: 1 })] }));
    // The last ten bats come from 1:30 to 1:39, with 91 to 100 times their HP.
    expect(peakDamagesOf(schedule, 10)[0]).toEqual({ value: 955, time: 100 });
  });

  test('only a single gradual rate holds its first value from the start', () => {
    const countsOf = (own: { between?: 'step'; streams?: 'perEnemy' }) => {
      const rates = [20, 60].map((startSec) => ({
        ...planned('rates', { startSec, rate: 2, ...own }),
        mix: bat,
      }));
      const timeline = scheduleOf(plan({ lengthSec: 100, rates }));
      const cursor = spawnsOf({ timeline, inputs: { enemies: [] } }, {} as never);
      cursor.reset();
      let [first, taken] = [cursor.nextTime, 0];
      for (; cursor.nextTime < Infinity; taken++) first = Math.min(first, cursor.take().time);
      return [totalsOf(timeline).count, taken, first];
    };
    expect(countsOf({})).toEqual([200, 200, 0.5]);
    expect(countsOf({ between: 'step' })).toEqual([160, 160, 20.5]);
    expect(countsOf({ streams: 'perEnemy' })).toEqual([160, 160, 20.5]);
  });

  test('a burst that is due as the wave ends counts, and a first share of 0.8 among two means 90 to 10', () => {
    const mix = [enemy('a', 100, { share: 0.9 }), enemy('b', 200, { share: 0.1 })];
    const bursts = () => group(mix, { batch: 5, interval: 3, firstSpawn: 'afterInterval' });
    const schedule = scheduleOf(
      plan({ waves: [wave({ durationSec: 60 }, [bursts()]), wave({ durationSec: 32 }, [bursts()])] }),
    );
    expect(periodsOf(schedule).map(({ from, amounts }) => [from, amounts.count, amounts.hp])).toEqual([
      [0, 100, 11_000],
      [60, 50, 5500],
    ]);
  });

  test('a queue lasts its count times its delay, and taking turns keeps one pace', () => {
    const queued = (density: number) => group(bat, { density, firstSpawn: 'afterInterval' });
    const waves = [1, 2].map(() =>
      wave({ order: 'alternating', interval: 0.5, pauseAfter: 5 }, [queued(4), queued(16)]),
    );
    const schedule = scheduleOf(plan({ waves, lengthSec: 20 }));
    expect(schedule.waves.map(({ start }) => start)).toEqual([0, 15]);
    expect(totalsOf(schedule).count).toBe(30);
    expect(peakPaceOf(schedule, 'count').value).toBe(2);
  });

  test('a lone enemy with a tiny interval is one enemy a second', () => {
    const schedule = scheduleOf(
      plan({ lengthSec: 9, groups: [group(bat, { density: 1, interval: 0.005 })] }),
    );
    expect(peakPaceOf(schedule, 'count').value).toBe(1);
  });

  const stream = (field: 'rate' | 'interval', ...keys: [startSec: number, pace: number][]) =>
    keys.map(([startSec, pace]) => ({ ...planned('rates', { startSec, [field]: pace }), mix: bat }));

  test('a stream is the integral of its rate, and its need peaks between keyframes', () => {
    const schedule = scheduleOf(plan({ lengthSec: 600, rates: stream('rate', [0, 0], [100, 10], [300, 0]) }));
    expect(totalsOf(schedule).count).toBe(1500);
    // The best ten seconds start and end at the same rate, 9⅔, and so average 9⅚.
    const [peak] = peakDamagesOf(schedule, 10);
    expect(peak!.value).toBeCloseTo(590 / 6, 6);
    expect(peak!.time).toBeCloseTo(320 / 3, 2);
  });

  test('an interval that shrinks gives a logarithm, and one of 0 switches the stream off', () => {
    const countOf = (...keys: [number, number][]) =>
      totalsOf(scheduleOf(plan({ lengthSec: 100, rates: stream('interval', ...keys) }))).count;
    expect(countOf([0, 2], [100, 0.5])).toBeCloseTo((100 / 1.5) * Math.log(4), 9);
    expect(countOf([0, 2], [50, 0], [80, 1])).toBe(25 + 20);
  });

  test('there is no margin without a line for the player, or without any need', () => {
    const schedule = (hp: number) =>
      scheduleOf(plan({ lengthSec: 100, groups: [group([enemy('a', hp)], { triggerSec: 30, density: 2 })] }));
    expect(leastMarginOf(schedule(100), 10, line('0'))).toBeUndefined();
    expect(leastMarginOf(schedule(0), 10, line('50'))).toBeUndefined();
    // The line starts at 0, when nothing is needed yet.
    expect(leastMarginOf(schedule(100), 10, line('seconds'))).toEqual({ value: 0.5, time: 30 });
    expect(leastMarginOf(schedule(100), 10, line('50 - seconds'))!.value).toBeCloseTo(-0.5, 6);
  });
});
