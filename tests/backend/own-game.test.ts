import { describe, expect, test } from 'vitest';
import { questionOf } from '../../src/core/matching/tables';
import { fittingTargets } from '../../src/core/scenarios/observed-plays';
import { models } from '../../src/models';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

const questions = models.flatMap(({ name, questions: own }) =>
  own.map(({ label, params = {} }) => [label.en, name, params]),
);

test.each(questions)(
  '"%s" runs in an empty project, on the tables that are made',
  async (_, model, params) => {
    const { api } = await workspace().project({ jobs: 1 });
    const { binding, warnings } = await api.addStarterTables({ model, binding: {}, params });
    await api.saveScenario({ scenario: { name: 'first', model, binding, params, trials: 20 } });
    const { metrics } = await api.runScenario({ scenario: 'first' });
    expect(warnings[0].code).toBe('starterTables');
    expect(metrics.some(({ mean }) => mean.value > 0)).toBe(true);
    expect(questionOf(byName(models)[model], params).params ?? {}).toEqual(params);
  },
);

test('tables with Korean headers fight with no --bind', () => {
  const { cli, json, write } = workspace();
  const header = '이름,체력,최소공격력,최대공격력,쿨타임\n';
  write('tables/영웅.csv', `${header}기사,100,10,10,1\n궁수,7,5,6,1\n`);
  write('tables/몬스터.csv', `${header}슬라임,11,7,7,2.5\n오크,55,7,7,2\n`);
  json('new', 'game.steelyard');
  json('import', 'game.steelyard', 'tables');
  const made = cli(
    'scenario',
    'game.steelyard',
    '전투',
    '--model',
    'battle',
    '--param',
    'hero=기사',
    '--param',
    'monsters=오크',
  );
  expect(made).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/monster\.attackMax +몬스터\.최대공격력/),
  });
  // Six blows, with the orc's at 2 s and 4 s.
  expect(json('run', 'game.steelyard', '전투').metrics).toMatchObject({
    clearSeconds: { mean: 6 },
    hpLeft: { mean: 86 },
  });
  // Two blows make 11 unless both are 5.
  const { win } = json(
    'run',
    'game.steelyard',
    '전투',
    '--param',
    'hero=궁수',
    '--param',
    'monsters=슬라임',
  ).metrics;
  expect(win.mean).toBeCloseTo(0.75, 2);
});

test('scenario asks for a --bind only where two columns fit, and says what it converted', () => {
  const { cli, json, write } = workspace();
  json('new', 'game.steelyard');
  json(
    'import',
    'game.steelyard',
    write('Units.csv', 'id,HP,FireAttack,IceAttack,Crit,Mana\na,9,1,2,25,3\nb,9,1,2,5,3\n'),
  );
  const create = (...args) => cli('scenario', 'game.steelyard', 'duel', '--model', 'battle', ...args);
  expect(create()).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/FireAttack, IceAttack.*--bind/),
  });
  expect(
    create('--bind', 'hero.attackMin=FireAttack', '--bind', 'monster.attackMin=IceAttack'),
  ).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Units\.Crit, in percent.*Not used by hero: IceAttack, Mana/s),
  });
});

describe('observed plays', () => {
  // One blow lands on a hero of 3 HP, who survives it only by guarding. So the win rate is the share that is guarded.
  async function observe(plays, fields = { win: 'Result', clearSeconds: 'Time' }) {
    const space = workspace();
    const { api } = await space.project({ jobs: 1 });
    const paths = [
      space.write('Heroes.csv', 'id,HP,ATK\nh,3,1\n'),
      space.write('Monsters.csv', 'id,HP,ATK\nm,2,4\n'),
      space.write(
        'Plays.csv',
        `id,Stage,Result,Time\n${plays.map((play, at) => `${at + 1},${play}\n`).join('')}`,
      ),
    ];
    await api.importFiles({ paths });
    const { binding } = await api.proposeBinding({ model: 'battle' });
    const scenario = { name: 'duel', model: 'battle', params: { guard: 0.5 }, trials: 20_000 };
    await api.saveScenario({
      scenario: { ...scenario, binding: { ...binding, observed: { table: 'Plays', fields } } },
    });
    return { api, ...(await api.runScenario({ scenario: 'duel' })) };
  }
  const PLAYS = [...Array(80).fill('1,승리,2'), ...Array(20).fill('1,패배,1'), ...Array(50).fill('2,lose,1')];

  test('are held against the run, and the tuner fits a parameter to them', async () => {
    const { api, observed, warnings } = await observe(PLAYS, {
      win: 'Result',
      clearSeconds: 'Time',
      '@where': { formula: 'Stage = 1' },
    });
    const [win, seconds] = observed.metrics;
    expect(warnings).toEqual([]);
    // Wilson's interval for 80 of 100.
    expect([win.mean.low, win.mean.high]).toEqual([expect.closeTo(0.7112, 4), expect.closeTo(0.8666, 4)]);
    expect(win).toMatchObject({ count: 100, differs: true, gap: { value: expect.closeTo(-0.3, 1) } });
    expect(seconds).toMatchObject({ count: 80, differs: false, gap: { value: 0 } });

    const targets = fittingTargets('duel', observed);
    const { met, changes } = await api.tune({
      knobs: [{ address: '@guard', min: 0, max: 1 }],
      targets,
      aim: 'middle',
    });
    expect(met).toBe(true);
    expect(Math.abs(changes[0].after - 0.8)).toBeLessThan(0.03);
  });

  test('that cannot be read are named, and the run stands', async () => {
    const { warnings, metrics } = await observe(['1,win,2', '1,draw,2']);
    expect(warnings).toMatchObject([{ code: 'playUnread', place: 'Plays[2].Result' }]);
    expect(metrics[0].mean.value).toBeCloseTo(0.5, 1);
  });

  test('with times but no outcomes are warned of', async () => {
    expect((await observe(PLAYS, { clearSeconds: 'Time' })).warnings).toMatchObject([
      { code: 'playsUnfiltered' },
    ]);
  });
});
