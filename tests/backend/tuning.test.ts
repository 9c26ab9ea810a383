import { expect, test } from 'vitest';
import { BOSSES, exactDuel } from '../support/exact-duel';
import { openFirstFights } from '../support/first-fights';

const HP = 'MonsterList[10002].n_HP';
const SHIELD = 'MonsterList[10002].n_Shield';
const winning = (min, max, more = {}) => ({
  name: 'wins',
  scenario: 'fight',
  metric: 'win',
  min,
  max,
  ...more,
});
const state = { params: { monsters: '10002', guard: 1 }, trials: 4000 };
const boss = { state, knobs: [{ address: HP, min: 1, max: 33, step: 1 }], targets: [winning(0.6, 0.8)] };
const valuesOf = ({ changes }) => changes.map(({ before, after, ...line }) => ({ ...line, value: after }));
const afterOf = ({ changes }, address, otherwise?) =>
  Number(changes.find((line) => line.address === address)?.after ?? otherwise);

function expectWins(monster, guard, min, max) {
  expect(exactDuel(monster, guard).win).toBeGreaterThanOrEqual(min);
  expect(exactDuel(monster, guard).win).toBeLessThanOrEqual(max);
}

test('the exact solver agrees with the Markov chain that the battle model is held to', () => {
  expect(exactDuel(BOSSES[10001], 0)).toEqual({
    win: expect.closeTo(0.339862713327, 9),
    clearSeconds: expect.closeTo(30.57751, 4),
  });
  expect(exactDuel(BOSSES[10002], 1).win).toBeCloseTo(0.00100233904906, 11);
});

test('a boss is tuned to a value that an exact calculation confirms, and applied as one step', async () => {
  const { api, session } = await openFirstFights();
  const start = session.project.working.hash;
  const tuning = await api.tune({ ...boss, state: { params: state.params } });
  expect(tuning).toMatchObject({ met: true, wasStopped: false, limits: [], warnings: [] });
  expect(tuning.targets).toMatchObject([
    { before: { verdict: 'missed' }, after: { verdict: 'met', trials: 100_000 } },
  ]);
  const tuned = { ...BOSSES[10002], hp: afterOf(tuning, HP) };
  expectWins(tuned, 1, 0.6, 0.8);
  // The smallest change.
  expect(exactDuel({ ...tuned, hp: tuned.hp + 1 }, 1).win).toBeLessThan(0.6);
  expect(tuning.others.map(({ after }) => after.name)).toEqual(['Fight within 30 s', 'Node within 30 s']);
  expect(tuning.others[0].after.value).toBeCloseTo(exactDuel(tuned, 1).clearSeconds, 0);
  expect(session.project.working.hash).toBe(start);

  await api.assign({ values: [...valuesOf(tuning), { address: '@guard', scenario: 'fight', value: '1' }] });
  const { metrics } = await api.runScenario({ scenario: 'fight', params: { monsters: '10002' } });
  expect(metrics[0].mean.value).toBe(tuning.targets[0].after.value);
  await api.undo();
  expect(session.project.working.hash).toBe(start);
});

test('what stands in the way is named: a bound, a constraint, a rule, a type or a lock', async () => {
  const { api } = await openFirstFights();
  expect(await api.tune({ ...boss, knobs: [{ address: HP, min: 20, max: 33 }] })).toMatchObject({
    met: false,
    changes: [{ after: '20' }],
    limits: [{ address: HP, side: 'min', bound: 20 }],
  });
  const knobs = [{ ...boss.knobs[0], name: 'hp' }];
  const constraint = 'hp >= MonsterList[10001].n_HP - 2';
  expect(await api.tune({ ...boss, knobs, constraints: [constraint] })).toMatchObject({
    met: false,
    changes: [{ after: '18' }],
    limits: [{ constraint }],
  });
  await expect(api.tune({ ...boss, knobs, constraints: ['hp > 40'] })).rejects.toThrow('nothingAllowed');
  await expect(api.tune({ ...boss, knobs: [{ ...knobs[0], step: 0.5 }] })).rejects.toThrow('stepNotWhole');
  const twice = [...knobs, { address: 'MonsterList[#2].n_HP', min: 1, max: 9 }];
  await expect(api.tune({ ...boss, knobs: twice })).rejects.toThrow('knobTwice');
  const unread = await api.tune({
    ...boss,
    knobs: [{ address: 'MonsterList[10002].n_Exp', min: 1, max: 30 }],
  });
  expect(unread).toMatchObject({ met: false, changes: [], warnings: [{ code: 'knobUnread' }] });

  await api.saveRule({
    rule: {
      name: 'Bosses',
      kind: 'range',
      table: 'MonsterList',
      value: 'EffectiveHP',
      min: '40',
      where: 'n_ID = 10002',
    },
  });
  expect(await api.tune(boss)).toMatchObject({ met: false, changes: [{ after: '17' }] });
  await api.lockColumns({ table: 2, columns: [2], locked: true });
  await expect(api.tune(boss)).rejects.toThrow('columnLocked');
});

test('two knobs keep to a constraint, on top of values that are only being tried', async () => {
  const { api } = await openFirstFights();
  const values = [{ address: 'MonsterList[10002].n_AtkMax', value: '6' }];
  const knobs = [
    { address: HP, min: 1, max: 33, name: 'hp' },
    { address: SHIELD, min: 0, max: 23, name: 'shield' },
  ];
  const tuning = await api.tune({
    ...boss,
    state: { ...state, values },
    knobs,
    constraints: ['hp <= shield'],
  });
  const [hp, shield] = [afterOf(tuning, HP, 33), afterOf(tuning, SHIELD, 23)];
  expect([tuning.met, hp <= shield, Number.isInteger(hp), Number.isInteger(shield)]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expectWins({ ...BOSSES[10002], hp, shield, max: 6 }, 1, 0.6, 0.8);
});

test('a factor turns a column, or the rows that a filter picks', async () => {
  const { api } = await openFirstFights();
  const factor = (rows) =>
    api.tune({ ...boss, knobs: [{ address: `MonsterList[${rows}].n_HP`, min: 0.1, max: 1 }] });
  const [all, bosses] = [await factor('*'), await factor('where n_Shield > 0 and n_ID < 11000')];
  expect(all.changes).toHaveLength(11);
  expect(bosses.changes.map(({ address }) => address)).toEqual(['MonsterList[10001].n_HP', HP]);
  for (const tuning of [all, bosses]) {
    expect(tuning.changes.map(({ after }) => after).join('')).toMatch(/^\d+$/);
    expectWins({ ...BOSSES[10002], hp: afterOf(tuning, HP) }, 1, 0.6, 0.8);
  }
});

test.each([
  [undefined, { scenario: 'boss-10001-unguarded' }],
  ['novice', { segment: 'novice' }],
])('a parameter is tuned where the segment %s gets it from', async (segment, owner) => {
  const { api } = await openFirstFights();
  const targets = [winning(0.6, 0.8, { scenario: 'boss-10001-unguarded', segment })];
  const tuning = await api.tune({
    state: { trials: 4000 },
    knobs: [{ address: '@guard', min: 0, max: 1 }],
    targets,
  });
  expect(tuning).toMatchObject({ met: true, changes: [{ address: '@guard', before: '0', ...owner }] });
  expectWins(BOSSES[10001], afterOf(tuning, '@guard'), 0.6, 0.8);
  await api.assign({ values: valuesOf(tuning) });
  const { params } = await api.runScenario({ scenario: 'boss-10001-unguarded', segment, trials: 10 });
  expect(params.guard).toBe(afterOf(tuning, '@guard'));
});

test('formula targets span scenarios, for a segment and with parameters', async () => {
  const { api } = await openFirstFights();
  const longer = {
    name: 'longer',
    formula: 'fight.clearSeconds / [boss-10001].clearSeconds - 1',
    min: -0.2,
    max: -0.1,
  };
  await api.saveTarget({ target: { ...longer, segment: 'average', params: { guardReduction: 0.5 } } });
  await api.assign({ values: [{ address: '@monsters', scenario: 'fight', value: '10002' }] });
  const tuning = await api.tune({ ...boss, state: { trials: 20_000 }, targets: ['longer'] });
  const tuned = { ...BOSSES[10002], hp: afterOf(tuning, HP) };
  const exact = exactDuel(tuned, 0.5).clearSeconds / exactDuel(BOSSES[10001], 0.5).clearSeconds - 1;
  const { low, high } = tuning.targets[0].after;
  expect([tuning.met, low < exact, exact < high]).toEqual([true, true, true]);

  const both = {
    name: 'both',
    formula: 'fight.win + node.win',
    min: 0.6,
    max: 0.75,
    params: { monsters: '10001', guard: 0 },
  };
  await api.saveTarget({ target: both });
  const checked = (await api.checkTargets({ budget: 20_000 })).targets.at(-1);
  expect(checked).toMatchObject({
    verdict: 'met',
    value: expect.closeTo(2 * exactDuel(BOSSES[10001], 0).win, 1),
  });
  await expect(api.saveTarget({ target: { ...both, name: 'typo', params: { gaurd: 0 } } })).rejects.toThrow(
    'unknownParam',
  );
});

test('a search that is stopped still verifies the best that it had', async () => {
  const { api } = await openFirstFights();
  const whole = await api.tune(boss);
  const stages = new Set();
  const onProgress = ({ stage }) => (stages.add(stage), void api.stopTuning({ lane: 'tuner' }));
  const stopped = await api.tune({ ...boss, lane: 'tuner' }, { onProgress });
  expect(stopped).toMatchObject({ wasStopped: true, targets: [{ after: { trials: 4000 } }] });
  expect(stopped.searchTrials).toBeLessThan(whole.searchTrials);
  expect([...stages]).toEqual(['searching', 'verifying']);
});
