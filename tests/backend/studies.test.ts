import { describe, expect, test, vi } from 'vitest';
import { hasFlipped } from '../../src/core/studies/results';
import { BOSSES, exactDuel } from '../support/exact-duel';
import { openFirstFights } from '../support/first-fights';
import { workspace } from '../support/workspace';

const HP = 'MonsterList[10001].n_HP';
const scenario = 'boss-10001-unguarded';
const winOf = (changes = {}, guard = 0) => exactDuel({ ...BOSSES[10001], ...changes }, guard).win;
const named = (list, name) => list.find((item) => item.name === name);

/** Twice the interval's reach is four standard errors. */
const expectNear = ({ value, low, high }, exact) =>
  expect(Math.abs(value - exact)).toBeLessThanOrEqual(high - low);

async function firstFights(jobs = 1) {
  const { api, session } = await openFirstFights(jobs);
  const tasks = vi.spyOn(session.pool, 'run');
  const saved = (kind, name) => named(session.project.working.all(kind), name);
  return {
    api,
    set: (...assignments) => api.assign({ assignments }),
    async editScenario(name, changes) {
      const { id, ...old } = saved('scenarios', name);
      await api.saveScenario({ id, scenario: { ...old, ...changes } });
    },
    saved,
    /** Of what `edit` does. `played` are the scenarios whose trials were asked for, in order. */
    async impactOf(edit, more = {}) {
      const before = { snapshot: session.project.working.hash };
      await edit();
      tasks.mockClear();
      const impact = await api.measureImpact({ before, after: { trials: 2000 }, ...more });
      const played = tasks.mock.calls.flatMap(([task, job]) =>
        task === 'playPaired' ? job.after.request.scenario : [],
      );
      return { ...impact, played: [...new Set(played)], listed: impact.cases.map((each) => each.scenario) };
    },
  };
}

describe('impact', () => {
  test('plays what reads the change, the visible scenario first, and tells of flips', async () => {
    const { api, set, impactOf } = await firstFights();
    await api.saveTarget({ target: { name: 'Fair', scenario, metric: 'win', min: 0.25 } });
    await api.saveTarget({
      target: { name: 'Apart', formula: '[node-guarded].win - node.win', min: '1 / 2' },
    });
    const impact = await impactOf(() => set(`${HP}=25`), { first: scenario });
    expect(impact.played).toEqual([scenario, 'boss-10001']);
    expect(impact).toMatchObject({ listed: impact.played, share: 1 });
    expect(impact.untouched).toBe((await api.describeProject()).scenarios.length - 2);
    expectNear(named(impact.cases[0].differences, 'win').delta, winOf({ hp: 25 }) - winOf());
    expect(impact.targets).toMatchObject([
      { before: { name: 'Fair', verdict: 'met' }, after: { verdict: 'missed' } },
    ]);
    expect(hasFlipped(impact.targets[0])).toBe(true);

    expect(await impactOf(() => set('MonsterList[10001].n_Exp=1'))).toMatchObject({
      played: [],
      cases: [],
      targets: [],
    });
    const segments = await impactOf(() => set(`${HP}=21`), {
      first: scenario,
      everySegment: true,
      everyTarget: true,
    });
    expect(segments.cases.slice(0, 4).map(({ segment }) => segment)).toEqual([
      undefined,
      'novice',
      'average',
      'expert',
    ]);
    expect(segments.targets.map(({ isTouched }) => isTouched)).toEqual([false, false, true, false]);
  });

  test('follows formula columns, bound formulas and constants, as sensitivity does', async () => {
    const { api, set, saved, editScenario, impactOf } = await firstFights();
    const rows = [
      ['hard', '1'],
      ['armour', '1'],
      ['limit', '40'],
    ];
    await api.addTable({
      name: 'Constants',
      columns: [{ name: 'name' }, { name: 'f_Value' }],
      rows,
      constants: true,
    });
    await api.addColumn({ table: 2, name: 'Scaled', formula: 'n_HP * hard' });
    const binding = structuredClone(saved('scenarios', scenario).binding);
    Object.assign(binding.monster.fields, { hp: 'Scaled', shield: { formula: 'n_Shield * armour' } });
    await editScenario(scenario, { binding });
    await api.saveTarget({
      target: { name: 'Quick', scenario: 'boss-10001', metric: 'clearSeconds', max: 'limit' },
    });

    const { knobs } = await api.describeKnobs({ scenario });
    expect(knobs.map(({ address }) => address)).toEqual(
      expect.arrayContaining([
        HP,
        'Constants[hard].f_Value',
        'Constants[armour].f_Value',
        'MonsterList[10001].n_Shield',
      ]),
    );
    for (const constant of ['hard', 'armour'])
      expect((await impactOf(() => set(`Constants[${constant}].f_Value=1.2`))).played).toEqual([scenario]);
    expect(await impactOf(() => set('Constants[limit].f_Value=20'))).toMatchObject({
      cases: [],
      targets: [{ before: { verdict: 'met' }, after: { verdict: 'missed', max: 20 } }],
    });
  });

  test('tells what broke, what was mended and what is new', async () => {
    const { api, set, saved, impactOf } = await firstFights();
    await api.saveTarget({ target: { name: 'Fair', scenario, metric: 'win', min: 0.25 } });
    const broken = await impactOf(() => set(`${HP}=TBD`), { first: scenario });
    expect(broken.cases[0].failure).toMatchObject({ side: 'after', problems: [{ place: HP }] });
    expect(broken.targets[0].after).toMatchObject({ verdict: 'unsure', problems: [{ place: HP }] });
    expect((await impactOf(() => set('MonsterList[10001].n_Exp=1'))).cases).toEqual([]);
    const mended = await impactOf(() => set(`${HP}=20`), { first: scenario });
    expect([mended.cases[0].failure.side, mended.targets[0].after.verdict]).toEqual(['before', 'met']);

    const { id, ...copy } = saved('scenarios', 'node');
    expect(
      (await impactOf(() => api.saveScenario({ scenario: { ...copy, name: 'new' } }))).cases,
    ).toMatchObject([
      {
        scenario: 'new',
        plannedTrials: 0,
        failure: { side: 'before', problems: [{ code: 'unknownScenario' }] },
      },
    ]);
    await api.saveTarget({ target: { name: 'Orphan', formula: 'new.win', min: 0 } });
    const gone = await impactOf(
      () => api.deleteSetting({ kind: 'scenarios', id: saved('scenarios', 'new').id }),
      { everyTarget: true },
    );
    expect(gone.targets.at(-1).after).toMatchObject({
      name: 'Orphan',
      problems: [{ code: 'targetUnknownName', details: { name: 'new' } }],
    });
  });

  test('sees through a rename, and sees another usual segment or parameter', async () => {
    const { api, set, editScenario, impactOf } = await firstFights();
    const deltaOf = ({ cases }) => named(cases[0].differences, 'win').delta;
    const tried = await api.measureImpact({
      first: scenario,
      after: { params: { guard: 0.5 }, trials: 2000 },
    });
    expectNear(deltaOf(tried), winOf({}, 0.5) - winOf());
    await editScenario(scenario, { segment: 'novice' });
    const skilled = await impactOf(() => editScenario(scenario, { segment: 'average' }));
    expectNear(deltaOf(skilled), winOf({}, 0.5) - winOf());
    expect((await impactOf(() => editScenario(scenario, { name: 'boss' }))).cases).toEqual([]);
    const both = await impactOf(
      async () => (await editScenario('boss', { name: 'chief' }), set(`${HP}=25`)),
      { first: 'chief' },
    );
    expectNear(deltaOf(both), winOf({ hp: 25 }, 0.5) - winOf({}, 0.5));
  });
});

test('versions, segments and parameters are compared on the same seeds', async () => {
  const { api, set, editScenario } = await firstFights();
  await api.saveTarget({
    target: { name: 'Experts win', scenario, segment: 'expert', metric: 'win', min: 0.9 },
  });
  await api.saveTarget({ target: { name: 'Fair', scenario, metric: 'win', min: 0.3 } });
  await api.saveVersion({ message: 'First', name: 'first' });
  const compare = (before, after, more = {}) =>
    api.compare({ scenario, before, after, trials: 10_000, ...more });

  const segments = await compare({ segment: 'novice' }, { segment: 'expert' });
  expectNear(named(segments.differences, 'win').delta, winOf({}, 1) - winOf());
  expect(segments.targets.map(({ after }) => after.name)).toEqual(['Fair']);
  const idle = await compare({}, { params: { timeLimit: 1000 } });
  expect([idle.isSame, idle.differences.some(({ isDetectable }) => isDetectable)]).toEqual([false, false]);
  expect((await compare({}, {})).isSame).toBe(true);

  await set(`${HP}=21`);
  await editScenario(scenario, { name: 'boss' });
  const versions = await compare({ version: 'first' }, {}, { scenario: 'boss' });
  const [old, now] = [20, 21].map((hp) => exactDuel({ ...BOSSES[10001], hp }, 0));
  for (const metric of ['win', 'clearSeconds']) {
    const { delta, isDetectable } = named(versions.differences, metric);
    expectNear(delta, now[metric] - old[metric]);
    expect(isDetectable).toBe(true);
  }
  expect(versions.targets).toMatchObject([{ before: { verdict: 'met' }, after: { verdict: 'missed' } }]);
});

test('a sweep follows the exact curve in one dimension and in two, and passes over what cannot be played', async () => {
  const { api } = await firstFights();
  const values = [{ address: 'MonsterList[10001].n_Shield', value: '30' }];
  const line = await api.sweep({
    scenario,
    state: { trials: 1000, values },
    knobs: [{ address: HP, min: 0, max: 6 }],
  });
  expect(line.points.map(({ at, problems }) => [at[0], problems.length])).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((hp) => [hp, Number(hp === 0)]),
  );
  for (const { at, figures } of line.points.slice(1))
    expectNear(figures.win.mean, winOf({ hp: at[0], shield: 30 }));

  const knobs = [
    { address: HP, min: 18, max: 22, step: 2 },
    { address: '@guard', min: 0, max: 0.5, step: 0.25 },
  ];
  const map = await api.sweep({ scenario, state: { trials: 1000, params: { guard: 0.25 } }, knobs });
  expect(map.knobs.map(({ settings }) => settings)).toEqual([
    [18, 20, 22],
    [0, 0.25, 0.5],
  ]);
  expect(map.points).toHaveLength(9);
  for (const { at, figures } of map.points) expectNear(figures.win.mean, winOf({ hp: at[0] }, at[1]));
  await expect(api.sweep({ scenario, knobs: [] })).rejects.toThrow('sweepKnobs');
});

test('sensitivity goes through every number that a scenario reads, locked or not', async () => {
  const { api } = await firstFights();
  await api.lockTable({ table: 2, lock: 'all' });
  const { knobs } = await api.sensitivity({ scenario, state: { trials: 2000 } });
  const at = (address) => knobs.find((knob) => knob.address === address);
  expect([at(HP).down.value, at(HP).up.value]).toEqual([18, 22]);
  for (const { value, deltas } of [at(HP).down, at(HP).up])
    expectNear(deltas.win, winOf({ hp: value }) - winOf());
  // The boss is ranged.
  expect(at('PCList[6001].f_DodgeMelee').up.deltas.win).toMatchObject({ value: 0, isDetectable: false });
  expect([at('@guard').down, at('MonsterList[10002].n_HP'), at('MonsterList[10001].n_Exp')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('so it does for a wave stage', async () => {
  const { api } = await workspace().project({ from: 'example:waves' });
  const { knobs, share } = await api.sensitivity({ scenario: 'blitz', state: { trials: 8 } });
  const tables = new Set(knobs.map(({ address }) => address.replace(/\[.*|(?<=@).*/, '')));
  expect([...tables].sort()).toEqual([
    '@',
    'BlitzPhases',
    'BlitzTriggers',
    'Director',
    'Enemies',
    'Levels',
    'Players',
    'StageModes',
  ]);
  const isMeasured = (nudge) => nudge?.deltas.survive !== undefined;
  expect(knobs.filter(({ up, down }) => !isMeasured(up) && !isMeasured(down))).toEqual([]);
  expect(share).toBe(1);
});

test('no finding depends on the number of workers', async () => {
  const findings = async (jobs) => {
    const { api } = await firstFights(jobs);
    const [state, knobs] = [{ trials: 3000 }, [{ address: HP, min: 15, max: 20 }]];
    const after = { ...state, assignments: [`${HP}=21`, 'MonsterList[11001].n_HP=7'] };
    const targets = [{ name: 'Even', scenario, metric: 'win', min: 0.5, max: 0.7 }];
    return [
      await api.checkTargets({ budget: 20_000 }),
      await api.measureImpact({ after }),
      await api.compare({ scenario, after }),
      await api.sweep({ scenario, state, knobs }),
      await api.tune({
        state,
        targets,
        knobs: [...knobs, { address: '@guard', min: 0, max: 0.2 }],
        budget: 10,
      }),
    ];
  };
  expect(await findings(3)).toEqual(await findings(1));
});

describe('the cache of played trials', () => {
  // The run and the sensitivity stop only at 3,200 trials, while the check and the impact stop at 200 and 800 too.
  const [trials, knobs] = [3200, [{ address: HP, min: 18, max: 21 }]];
  const after = { trials, assignments: [`${HP}=21`] };
  const calls = {
    run: (api) => api.runScenario({ scenario, trials, whatIf: 'not stored' }),
    check: (api) => api.checkTargets({ targets: ['On the edge'], budget: trials }),
    impact: (api) => api.measureImpact({ after }),
    compare: (api) => api.compare({ scenario, after }),
    sweep: (api) => api.sweep({ scenario, state: { trials }, knobs }),
    sensitivity: (api) => api.sensitivity({ scenario, state: { trials }, knobs }),
    tune: (api) => api.tune({ state: { trials }, targets: ['On the edge'], knobs, budget: 5 }),
  };

  async function onTheEdge() {
    const { api, session } = await openFirstFights(2);
    const min = exactDuel(BOSSES[10001], 0).clearSeconds;
    await api.saveTarget({ target: { name: 'On the edge', scenario, metric: 'clearSeconds', min } });
    return { api, session };
  }

  test('changes no digit of any result, whatever was played before', async () => {
    const { api, session } = await onTheEdge();
    const alone = {};
    for (const [name, call] of Object.entries(calls)) {
      session.trialCache.clear();
      alone[name] = await call(api);
    }
    expect(alone.check.targets[0].trials).toBe(trials);
    for (const order of [Object.keys(calls), Object.keys(calls).reverse()]) {
      session.trialCache.clear();
      for (const name of [...order, ...order]) expect(await calls[name](api), name).toEqual(alone[name]);
    }
  });

  test('is shared by runs and studies', async () => {
    const { api, session } = await onTheEdge();
    await calls.run(api);
    const tasks = vi.spyOn(session.pool, 'run');
    await api.assign({ assignments: ['MonsterList[10001].n_Exp=1'] });
    await api.checkTargets({ targets: ['On the edge'], state: { trials } });
    await api.sweep({ scenario, state: { trials }, knobs: [{ address: HP, min: 20, max: 20 }] });
    await api.runScenario({ scenario, trials });
    const names = tasks.mock.calls.map(([name]) => name);
    expect(names).toContain('prepare');
    expect(names.filter((name) => name === 'play' || name === 'bands')).toEqual([]);
  });
});
