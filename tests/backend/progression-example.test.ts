import { expect, test } from 'vitest';
import { readExampleFile } from '../support/example-tables';
import { byName } from '../support/models';
import { cellsOf, workspace } from '../support/workspace';

const EXAMPLE = 'example:progression';
const GAME = 'game.steelyard';

async function open() {
  const space = workspace();
  const { api, session } = await space.project({ from: EXAMPLE });
  const run = (scenario, more = {}) => api.runScenario({ scenario, trials: 200, omitTargets: true, ...more });
  const saved = (kind, name) => session.project.working.all(kind).find((item) => item.name === name);
  return { space, api, run, saved };
}

test('its banners and its level curve are the known ones, and its files are what its formulas give', async () => {
  const { space, api, run } = await open();
  const exact = async (scenario) => byName((await run(scenario)).metrics);
  expect((await exact('gacha')).pullsToTop.exact).toBeCloseTo(27.7865, 4);
  expect(await exact('gacha-soft-pity')).toMatchObject({
    pullsToTop: { exact: expect.closeTo(62.2973, 4) },
    topRate: { exact: expect.closeTo(0.016052, 6) },
  });
  expect((await cellsOf(api, 'SurvivalMetaHeroLevel')).at(-1).at(-1)).toBe('2006595');
  space.json('export', EXAMPLE, '--out', 'out');
  for (const { file } of JSON.parse(readExampleFile('progression', 'steelyard.json')).tables)
    expect(String(space.read('out', file.split('/')[1])), file).toBe(readExampleFile('progression', file));
});

test('its rules warn of the known problems, and each of the others finds its fault', () => {
  const { json, cli } = workspace();
  const found = (findings, severity) => [
    ...new Set(findings.filter((finding) => finding.severity === severity).map(({ rule }) => rule)),
  ];
  const known = json('lint', EXAMPLE);
  expect(found(known, 'error')).toEqual([]);
  expect(known.filter(({ rule }) => /consumer|one place/.test(rule)).map(({ key }) => key)).toEqual([
    'penetrate_ratio',
    'ele_hurt_add',
    'ele_penetrate_ratio',
    'penetrate_ratio',
  ]);
  expect(found(known, 'warning')).toEqual(
    expect.arrayContaining([
      'The draft’s weights are not basis points',
      'A base value is kept twice',
      'Sold in both shop and gacha',
    ]),
  );

  json('new', GAME, '--from', EXAMPLE);
  const faults = [
    'SurvivalMetaGachaPool[1,101].n_Weight=1999',
    'SurvivalMetaGachaOption[11].s_StatKey=dodge_rate',
    'SurvivalMetaPromotion[3].f_HpBonusRatio=0.5',
    'SurvivalMetaPromotion[11].n_LevelCap=65',
    'SurvivalMetaHeroLevel[9].l_RequireCost=1',
    'SurvivalMetaGachaPity[2].n_GuaranteedGrade=5',
  ];
  json('set', GAME, ...faults);
  expect(found(JSON.parse(cli('lint', GAME, '--json').stdout), 'error')).toEqual([
    'Each pool sums to 10000',
    'Option keys carry their prefix',
    'Option keys are not in-run keys',
    'Promotion bonuses are equal',
    'Each cap is a level',
    'Level costs rise',
    'Every pool has the guaranteed grade',
  ]);

  json(
    'set',
    GAME,
    'SurvivalMetaPromotion[11].f_PromoDefenseAddRatio=0.9',
    'SurvivalMetaHeroLevel[30].f_AttackBudget=10',
    'SurvivalMetaGachaPity[1].n_GuaranteedGrade=5',
    'SurvivalShopCatalog[1].n_GoodsId=201',
    'SurvivalMetaGachaPool[1,101].n_ItemId=999',
  );
  json('delete-row', GAME, 'SurvivalMetaEquipUpgrade', '101,5');
  expect(JSON.parse(cli('lint', GAME, '--json').stdout).map(({ rule }) => rule)).toEqual(
    expect.arrayContaining([
      'Promotion leaves room under the defence cap',
      'Each cap follows its formula',
      'A level’s gain in attack never shrinks',
      'A later pity tier gives a better grade',
      'A shop entry grants goods or an item',
      'No upgrade step is missing',
      'reference',
    ]),
  );
});

test('the draft within a run goes by weights that add up to 9,346', async () => {
  const { run } = await open();
  const metrics = byName((await run('run-draft')).metrics);
  expect(metrics['any.3'].exact).toBeCloseTo(1 - (1 - 888 / 9346) ** 20, 9);
});

test('a row of TBD imports, lints and exports unchanged, and a run that needs it names its cells', () => {
  const { json, cli, write, read } = workspace();
  const text = `${readExampleFile('progression', 'tables/SurvivalMetaPromotion.csv').split('\n').slice(0, 2).join('\n')}\n0,1,TBD,TBD,TBD,TBD,TBD\n`;
  write('in/SurvivalMetaPromotion.csv', text);
  for (const table of ['SurvivalMetaHeroLevel', 'SurvivalMetaConstant', 'SurvivalDailyIncome'])
    write(`in/${table}.csv`, readExampleFile('progression', `tables/${table}.csv`));
  json('new', GAME);
  json('import', GAME, 'in');
  expect(json('lint', GAME).map(({ rule }) => rule)).toEqual(Array(5).fill('tbd'));
  json('export', GAME, '--out', 'out');
  expect(String(read('out/SurvivalMetaPromotion.csv'))).toBe(text);

  json('scenario', GAME, 'account', '--model', 'progression');
  const { status, stderr } = cli('run', GAME, 'account');
  expect(status).toBe(2);
  for (const column of [
    'l_GoldCost',
    'n_LevelCap',
    'f_AttackBonusRatio',
    'f_HpBonusRatio',
    'f_PromoDefenseAddRatio',
  ])
    expect(stderr).toContain(`SurvivalMetaPromotion[0].${column}`);
});

test('trying another play leaves out the targets that it does not measure, and says so', async () => {
  const { targets, warnings } = await (
    await open()
  ).run('account', { params: { play: 'gacha' }, omitTargets: false });
  expect(targets).toEqual([]);
  expect(warnings.map(({ code }) => code)).toEqual(['targetSkipped', 'targetSkipped']);
});

test('the saved study brings level 30 into week 6', () => {
  const { met, changes, targets } = workspace().json('tune', EXAMPLE, 'level-cost', '--trials', '400');
  expect(met).toBe(true);
  expect(changes.map(({ address }) => address)).toEqual(['SurvivalMetaConstant[LevelCostScale].f_Value']);
  expect(Math.ceil(targets[0].value / 7)).toBe(6);
});

test('the odds are published in either language, and a save file can be named', () => {
  const { json, cli, read, write } = workspace();
  for (const language of ['ko', 'en'])
    json('publish', EXAMPLE, 'gacha', '--out', `${language}.md`, '--language', language);
  expect(String(read('ko.md'))).toMatch(/용살검.*1%.*1\.79944%/);
  expect(String(read('en.md'))).toMatch(/Grade 4.*2%.*3\.59887%/);
  write('save.json', JSON.stringify({ Version: 2, HeroLevel: 30, PromotionStar: 5 }));
  const { metrics } = json('run', EXAMPLE, 'defence', '--param-file', 'save=save.json');
  expect(metrics['saveFile.attack'].mean).toBeCloseTo((22 + 60) * 1.1, 9);
  write('save.json', '');
  expect(cli('run', EXAMPLE, 'defence', '--param-file', 'save=save.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('save.json'),
  });
});

test('odds from a pool that breaks its rule, and a cell that is no number, go out with a warning', () => {
  const { json, cli } = workspace();
  json('new', GAME, '--from', EXAMPLE);
  json('set', GAME, 'SurvivalMetaGachaPool[#1].n_Weight=2050');
  expect(cli('publish', GAME, 'gacha', '--out', 'odds.md').stderr).toMatch(/adds up to 10,?050/);
  json('set', GAME, 'SurvivalMetaGachaPool[#1].n_Weight=many');
  expect(cli('export', GAME, 'SurvivalMetaGachaPool', '--out', 'out', '--force').stderr).toMatch(
    /SurvivalMetaGachaPool\.n_Weight.*do not fit/,
  );
});

test('an account on day N is the hero of a fight, and that follows edits and renames', async () => {
  const { api, run, saved } = await open();
  const winOn = async (day, ...more) =>
    byName(
      (await run('gatekeeper', { assignments: [`SurvivalMetaConstant[PlayDay].f_Value=${day}`, ...more] }))
        .metrics,
    ).win.mean.value;
  expect([
    await winOn(5),
    await winOn(90),
    await winOn(5, 'SurvivalDailyIncome[free].l_Gold=200000'),
  ]).toEqual([0, 1, 1]);

  const [{ id, ...account }, { id: segment, ...free }] = [
    saved('scenarios', 'account'),
    saved('segments', 'free'),
  ];
  await api.saveScenario({ id, scenario: { ...account, name: 'my account' } });
  await api.saveSegment({ id: segment, segment: { ...free, name: 'f2p' } });
  await api.assign({ assignments: ['SurvivalMetaConstant[PlayDay].s_Key=Day'] });
  const { id: fightId, ...fight } = saved('scenarios', 'gatekeeper');
  expect(fight.binding.hero.from).toEqual({
    scenario: 'my account',
    segment: 'f2p',
    params: { days: 'Day' },
  });
  expect((await run('gatekeeper')).assumptions.map(({ en }) => en).join()).toContain(
    '[my account].attack.p50 = ',
  );

  const hero = {
    table: 'SurvivalFighter',
    from: { scenario: 'gatekeeper' },
    fields: {
      hp: { formula: 'gatekeeper.hpLeft' },
      attackMin: 'f_AttackMin',
      attackMax: 'f_AttackMax',
      cooldown: 'f_Cooldown',
    },
  };
  await api.saveScenario({ id: fightId, scenario: { ...fight, binding: { ...fight.binding, hero } } });
  await expect(run('gatekeeper')).rejects.toMatchObject({ problems: [{ code: 'linkCircle' }] });
});

test('any model can feed any other: a fight’s result is the HP of a wave’s player', () => {
  const { json, write } = workspace();
  json('new', GAME, '--from', 'example:waves');
  write('Hero.csv', 'id,hp,attack\na,100,10\n');
  write('Monster.csv', 'id,hp,attack\nb,30,5\n');
  json('import', GAME, 'Hero.csv', 'Monster.csv');
  json('scenario', GAME, 'duel', '--model', 'battle', '--bind', 'hero=Hero', '--bind', 'monster=Monster');
  const { binding, params } = json('scenarios', GAME).find(({ name }) => name === 'blitz');
  const same = [
    ...Object.entries(binding).map(([input, { table }]) => ['--bind', `${input}=${table}`]),
    ...Object.entries(params).map((pair) => ['--param', pair.join('=')]),
  ].flat();
  json(
    'scenario',
    GAME,
    'linked',
    '--model',
    'waves',
    ...same,
    '--bind',
    'player.hp==duel.hpLeft',
    '--link',
    'player=duel',
  );
  json('scenario', GAME, 'typed', '--model', 'waves', ...same, '--bind', 'player.hp=90');
  const [linked, typed] = ['linked', 'typed'].map(
    (name) => json('run', GAME, name, '--trials', '50').metrics,
  );
  expect(linked).toEqual(typed);
});
