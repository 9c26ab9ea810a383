import { describe, expect, test } from 'vitest';
import { raceInput } from '../../../tests/support/race';
import { chooseEfforts } from './effort';
import { Race } from './race';

const [SAVING, CHASING, SPRINTING] = [1, 2, 5];
const FIELD = 12;

/**
 * The effort of one racer of twelve, in a race of 4 laps of 10. The others are of a rear type, but for one of a
 * front type who is `frontAhead` laps ahead of it, if that is given.
 */
function effort(type, { lap, rank = 1, hp = 100, frontAhead, ...options }) {
  const { inputs, params } = raceInput({
    types: [type, { group: 'front' }, { group: 'rear', inZoneRate: 0.7 }],
    racers: [{ type: 'A' }, { type: 'B' }],
    laps: 4,
    field: FIELD,
    settings: { hpLapReference: 4 },
    ...options,
  });
  const { entrants, rules } = new Race(inputs, params, () => null);
  const [racer, front] = entrants;
  Object.assign(racer, { x: lap * 10, rank, hp });
  Object.assign(front, { x: (lap + frontAhead) * 10 });
  const order = frontAhead === undefined ? [racer] : [racer, front].sort((a, b) => b.x - a.x);
  chooseEfforts(order, order.length, rules);
  return racer.effort;
}

describe('positioning', () => {
  test.each(['front', 'rear'])('a %s type sprints until it is within its share of the field', (group) => {
    const type = { group, posTarget: 0.25 };
    expect(effort(type, { lap: 0.49, rank: 3 })).toBe(SAVING);
    expect(effort(type, { lap: 0.49, rank: 4 })).toBe(SPRINTING);
  });

  test('a share of the field is rounded up, and is at least the first place', () => {
    expect([4, 5].map((rank) => effort({ posTarget: 0.3 }, { lap: 0, rank }))).toEqual([SAVING, SPRINTING]);
    expect([1, 2].map((rank) => effort({ posTarget: 0 }, { lap: 0, rank }))).toEqual([SAVING, SPRINTING]);
  });

  test('a type that ignores its place saves', () => {
    expect(effort({ ignoresRank: true, posTarget: 0.25 }, { lap: 0, rank: 12 })).toBe(SAVING);
  });

  test('a type that always sprints does not yet', () => {
    expect(effort({ alwaysSprints: true }, { lap: 0 })).toBe(SAVING);
  });
});

describe('formation', () => {
  const rear = { group: 'rear', posTarget: 0.75 };
  const lap = 0.5;

  test('the front group goes on positioning', () => {
    const rates = [6, 7].map((rank) => effort({ posTarget: 0.5 }, { lap: 0.99, rank }));
    expect(rates).toEqual([SAVING, SPRINTING]);
  });

  test('a rear racer in the front half is held back, however wide the gap', () => {
    expect(effort({ ...rear, heldBackLike: 'C' }, { lap, rank: 6, frontAhead: 1 })).toBe(0.7);
    expect(effort(rear, { lap, rank: 6, frontAhead: 1 })).toBe(SAVING);
  });

  test('further back, it sprints to close a gap that is too wide, even if it ignores its place', () => {
    expect(effort(rear, { lap, rank: 7, frontAhead: 0.31 })).toBe(SPRINTING);
    expect(effort({ ...rear, ignoresRank: true }, { lap, rank: 7, frontAhead: 0.31 })).toBe(SPRINTING);
  });

  test('it saves when the gap is narrow, when it has passed a front racer, and when there is none', () => {
    for (const frontAhead of [0.04, -0.2, undefined])
      expect(effort(rear, { lap, rank: 12, frontAhead })).toBe(SAVING);
  });

  test('at a fair gap it chases only from behind its share of the field', () => {
    expect(effort(rear, { lap, rank: 9, frontAhead: 0.29 })).toBe(SAVING);
    expect(effort(rear, { lap, rank: 10, frontAhead: 0.06 })).toBe(CHASING);
    expect(effort({ ...rear, ignoresRank: true }, { lap, rank: 10, frontAhead: 0.06 })).toBe(SAVING);
  });

  test('positioning comes first where the two phases are out of order', () => {
    const settings = { positioningLapEnd: 1, formationHoldLapEnd: 0.5 };
    expect(effort(rear, { lap: 0.8, rank: 10, settings })).toBe(SPRINTING);
  });
});

describe('strategy', () => {
  const type = { targetZone: 0.7, spurtStart: 0.3 };

  test('a type that always sprints does so from the end of formation', () => {
    expect(effort({ alwaysSprints: true }, { lap: 1 })).toBe(SPRINTING);
  });

  test('others save within their zone, and chase outside it', () => {
    expect([9, 10].map((rank) => effort(type, { lap: 1, rank }))).toEqual([SAVING, CHASING]);
    expect(effort({ ...type, ignoresRank: true }, { lap: 1, rank: 12 })).toBe(SAVING);
  });

  test('the spurt is the last share of the whole race, and ramps from the saving rate', () => {
    expect(effort(type, { lap: 2.79, rank: 12 })).toBe(CHASING);
    expect(effort(type, { lap: 2.8, rank: 12 })).toBeCloseTo(SAVING);
    expect(effort(type, { lap: 3.7, rank: 12 })).toBeCloseTo(1 + 4 * 0.75);
  });

  test('the spurt needs no HP', () => {
    expect(effort({ ...type, spurtNeedsHP: true }, { lap: 3.4, hp: 1 })).toBeCloseTo(3);
  });
});

describe.each([
  ['at one lap', { laps: 1 }, 1],
  ['without strategy', { strategy: false }, 4],
])('the one-lap logic, %s', (_, options, laps) => {
  const type = { targetZone: 0.25, posTarget: 0, spurtStart: 0.2, alwaysSprints: true };
  const at = (share, state) => ({ ...options, lap: share * laps, ...state });

  test('has no phases, and only the zone counts', () => {
    for (const share of [0, 0.2, 0.79]) {
      expect(effort(type, at(share, { rank: 3 }))).toBe(SAVING);
      expect(effort(type, at(share, { rank: 4 }))).toBe(CHASING);
    }
  });

  test('ramps the spurt from the zone’s rate', () => {
    expect(effort(type, at(0.9, { rank: 1 }))).toBeCloseTo(3);
    expect(effort(type, at(0.9, { rank: 12 }))).toBeCloseTo(3.5);
    expect(effort({ ...type, spurtStart: 0 }, at(0.999))).toBe(SAVING);
  });

  test('withholds the spurt from a tired racer whose type needs HP', () => {
    expect(effort({ ...type, spurtNeedsHP: true }, at(0.9, { hp: 29 }))).toBe(SAVING);
    expect(effort({ ...type, spurtNeedsHP: true }, at(0.9, { hp: 31 }))).toBeCloseTo(3);
    expect(effort(type, at(0.9, { hp: 1 }))).toBeCloseTo(3);
  });
});
