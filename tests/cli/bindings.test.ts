// Tables that leave their meaning open, as the command line meets them. All values are illustrative.
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const P = 'game.steelyard';

function withTables(files) {
  const space = workspace();
  space.cli('new', P);
  space.json('import', P, ...Object.entries(files).map(([name, text]) => space.write(`${name}.csv`, text)));
  const scenario = (model, ...flags) =>
    space.cli('scenario', P, 's', '--replace', '--model', model, ...flags);
  const run = (...flags) => space.json('run', P, 's', '--trials', '200', ...flags);
  return { ...space, scenario, run };
}

const GACHA = ['progression', '--param', 'play=gacha'];
const BANNERS = `Banner,ItemId,Rate,Grade
Basic,cap,0.95,Common
Basic,axe,0.05,Epic
Pickup,cap,0.6,Common
Pickup,bow,0.25,Rare
Pickup,axe,0.15,Epic
`;

describe('a table of several groups', () => {
  test('is asked about, and the printed flag makes one scenario for any banner', () => {
    const { scenario, run, cli, json } = withTables({ Gacha: BANNERS });
    const asked = scenario(...GACHA);
    expect([asked.status, json('scenarios', P)]).toEqual([2, []]);
    expect(asked.stderr).toContain('Basic, Pickup');
    const [, filter] = /--where '([^']+)'/.exec(asked.stderr);
    expect(scenario(...GACHA, '--where', filter).status).toBe(0);

    const basic = run();
    expect(basic.metrics['rate.G3'].exact).toBeCloseTo(0.05, 12);
    expect(basic.assumptions.join()).toContain('only the rows where Banner = "Basic" (2 of 5)');
    expect(basic.assumptions.join()).toContain('Common < Rare < Epic');
    expect(run('--param', 'Banner=Pickup').metrics['rate.G3'].exact).toBeCloseTo(0.15, 12);
    expect(cli('run', P, 's', '--param', 'Banner=Pickp').stderr).toContain('are Basic, Pickup.');

    json('edit-column', P, 'Gacha', 'Banner', '--name', 'Kind of pull');
    json('set', P, '@Banner=Pickup', '--scenario', 's');
    expect(run().metrics['rate.G3'].exact).toBeCloseTo(0.15, 12);
  });

  test('may be played whole, or by the model’s own parameter', () => {
    const { scenario, run } = withTables({ Gacha: BANNERS });
    scenario(...GACHA, '--where', 'pool=true');
    expect(run().metrics['rate.G3'].exact).toBeCloseTo(0.1, 12);
    scenario(...GACHA, '--where', 'pool=Banner = @pool', '--param', 'pool=Pickup');
    expect(run().metrics['rate.G3'].exact).toBeCloseTo(0.15, 12);
  });

  test('is asked about when a second group arrives later', () => {
    const { scenario, cli, json } = withTables({ Gacha: BANNERS.split('\n').slice(0, 3).join('\n') });
    expect(scenario(...GACHA).status).toBe(0);
    json('add-row', P, 'Gacha', 'Banner=Pickup', 'ItemId=bow', 'Rate=1', 'Grade=Epic');
    expect(cli('run', P, 's')).toMatchObject({ status: 2, stdout: '' });
  });

  test('takes a word among numbered grades for a slip, and not for a rank', () => {
    const { scenario, cli } = withTables({ Gacha: 'item,weight,grade\na,9,1\nb,3,2\nc,1,S\n' });
    scenario(...GACHA);
    expect(cli('run', P, 's').stderr).toMatch(/Gacha\[c]\.grade: .*must be a number/);
  });

  test('has grades on no known ladder put in order by a person', () => {
    const { scenario, run } = withTables({ Gacha: 'item,weight,grade\na,1,Unique\nb,3,Epic\n' });
    expect(scenario(...GACHA).stderr).toContain("--param 'grades=Unique, Epic'");
    scenario(...GACHA, '--param', 'grades=Epic, Unique');
    expect(run().metrics['rate.G2'].exact).toBe(0.25);
  });
});

describe('a group that is named on its first row alone', () => {
  const DROPS = 'table,item,weight\nBoar,Tusk,1\n,Hide,3\nBee,Sting,1\n,Wax,1\n';
  const chances = ({ metrics }) => Object.values(metrics).flatMap(({ exact }) => exact ?? []);

  test('covers the rows below', () => {
    const { scenario, run } = withTables({ Drops: DROPS });
    scenario('loot');
    expect(chances(run())).toEqual(expect.arrayContaining([0.25, 0.75]));
    expect(Object.keys(run('--param', 'table=Bee').metrics).join()).toMatch(/Sting.*Wax/);
  });

  test('does so for a filter too', () => {
    const { scenario, run } = withTables({ Drops: DROPS.replace('table', 'Beast') });
    expect(scenario('loot').stderr).toContain("--where 'drop=Beast = @Beast'");
    scenario('loot', '--where', 'drop=Beast = "Boar"');
    expect(chances(run())).toEqual(expect.arrayContaining([0.25, 0.75]));
  });

  test('is refused at the empty cell where other rows repeat the name', () => {
    const { scenario, cli } = withTables({ Drops: 'table,item,weight\nBoar,Tusk,1\nBoar,Ear,1\n,Hide,3\n' });
    scenario('loot');
    expect(cli('run', P, 's').stderr).toMatch(/Drops\[#3]\.table: .*Name the group on every row/);
  });
});

describe('units', () => {
  const duel = (column, hero, rat = hero) =>
    withTables({ Units: `id,hp,attack,${column}\nhero,100,10,${hero}\nrat,50,1,${rat}\n` });
  const seconds = (run) => run().metrics.clearSeconds.mean;

  // Five blows kill the rat.
  test.each([
    ['cooldown', '2s', 10],
    ['cooldown', '2.5초', 12.5],
    ['cooldown', '0:03', 15],
    ['cooldown', '1500ms', 7.5],
    ['CooldownMs', '1500', 7.5],
    ['쿨타임(밀리초)', '40', 0.2],
  ])('a %s of %s wins in %d s', (column, value, wanted) => {
    const { scenario, run } = duel(column, value);
    expect(scenario('battle').status).toBe(0);
    expect(seconds(run)).toBeCloseTo(wanted, 9);
  });

  test('a cooldown of 1500 is asked about, and the answer stands in the assumptions and serves again', () => {
    const { scenario, run, cli } = duel('cooldown', 1500);
    expect(scenario('battle')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--unit hero.cooldown=ms'),
    });
    scenario('battle', '--unit', 'hero.cooldown=ms', '--unit', 'monster.cooldown=ms');
    expect(seconds(run)).toBeCloseTo(7.5, 9);
    expect(run().assumptions.join()).toContain('cooldown is in milliseconds (1500 is 1.5 s)');
    expect(cli('scenario', P, 'again', '--model', 'battle').status).toBe(0);
    scenario(
      'battle',
      '--unit',
      'hero.cooldown=seconds',
      '--unit',
      'monster.cooldown=seconds',
      '--param',
      'timeLimit=9000',
    );
    expect(seconds(run)).toBe(7500);
  });

  test('a value that is only tried out raises no question', () => {
    const { scenario, run } = duel('cooldown', 2);
    scenario('battle');
    expect(
      run('--set', 'Units[hero].cooldown=100', '--set', 'Units[rat].cooldown=100').metrics.win.mean,
    ).toBe(1);
  });

  test('a critical multiplier of 150 is asked about', () => {
    const { scenario, run } = duel('crit,critDamage', '100%,150');
    expect(scenario('battle').stderr).toContain('--unit hero.critMultiplier=percent');
    scenario('battle', '--unit', 'hero.critMultiplier=percent', '--unit', 'monster.critMultiplier=percent');
    // Four blows of 15.
    expect(seconds(run)).toBe(4);
  });

  test('a defence of 25% takes a quarter off, and is no armour of 0.25', () => {
    const { scenario, run } = duel('defence', '25%');
    scenario('battle');
    // Seven blows of 7.5.
    expect(seconds(run)).toBe(7);
    expect(scenario('battle', '--bind', 'monster.defence=defence').stderr).toContain(
      'takes a number without a unit',
    );
  });

  test('small chances are asked about, and the result says which unit they are read in', () => {
    const rows = '\nGem,0.2\nRing,1\n';
    const bare = withTables({ Drops: `Item,Chance${rows}` });
    expect(bare.scenario('loot')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--unit drop.chance=fraction, or --unit drop.chance=percent'),
    });
    expect(bare.scenario('loot', '--unit', 'drop.chance=fraction').stdout).toContain('in fractions of 1');
    expect(bare.run().assumptions.join()).toContain('Chance is in fractions of 1 (0.2 is 20%)');
    const marked = withTables({ Drops: `Item,Chance (%)${rows}` });
    expect(marked.scenario('loot').stderr).toContain('--unit drop.chance=percent');
    marked.scenario('loot', '--unit', 'drop.chance=percent');
    expect(Object.values(marked.run().metrics).map(({ exact }) => exact)).toContain(0.002);
    // The answer holds for the next scenario on that column.
    expect(marked.scenario('loot').status).toBe(0);
    expect(Object.values(marked.run().metrics).map(({ exact }) => exact)).toContain(0.002);
  });

  test('a column of a field’s name that holds words is refused, and not passed over', () => {
    const { scenario } = duel('cooldown', 'fast');
    expect(scenario('battle')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('column cooldown of Units'),
    });
    expect(scenario('battle', '--bind', 'hero.cooldown=2s', '--bind', 'monster.cooldown=1').status).toBe(0);
  });

  test('5m is asked about', () => {
    const { scenario, cli, json, run } = duel('cooldown', '1m');
    scenario('battle');
    expect(cli('run', P, 's').stderr).toContain('--bare-m');
    json('edit-column', P, 'Units', 'cooldown', '--bare-m', 'minutes');
    expect(seconds(run)).toBe(300);
  });

  test('a range gives a minimum and a maximum, and is an error as one number', () => {
    const { scenario, run, cli } = withTables({ Drops: 'item,chance,count\nGold,1,3~5\nGem,1,2\n' });
    scenario('loot');
    expect(Object.values(run().metrics).map(({ exact }) => exact)).toEqual(expect.arrayContaining([4, 2]));
    scenario('loot', '--bind', 'drop.weight=count', '--bind', 'drop.min=1');
    expect(cli('run', P, 's').stderr).toMatch(/Drops\[Gold]\.count: .*"3~5" is a range/);
  });
});

test('an item with the name of a loot table is asked about before any figure', () => {
  const { scenario, run, cli, json } = withTables({
    Drops: 'monster,item,weight\nKing,Slime,1\nKing,Crown,3\nSlime,Gel,1\n',
  });
  const asked = {
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--param nesting=table, or --param nesting=item'),
  };
  expect([scenario('loot'), json('scenarios', P)]).toMatchObject([asked, []]);
  expect(scenario('loot', '--param', 'table=Slime').status).toBe(0);
  expect(cli('run', P, 's', '--param', 'table=King')).toMatchObject(asked);
  scenario('loot', '--param', 'nesting=item');
  expect(run().metrics['chance.Slime'].exact).toBe(0.25);
  expect(run('--param', 'nesting=table').metrics['chance.Gel'].exact).toBe(0.25);
});

describe('a column that is named for a field', () => {
  // Five blows kill the rat.
  const UNITS = 'id,hp,attack\nhero,100,10\nrat,50,1\n';

  test('is found inside a nested cell, and asked about like any other', () => {
    const { scenario, run, json, write, cli } = withTables({ Notes: 'id,text\n1,none\n' });
    const unit = (id, max_health, damage) => ({ id, stats: { max_health, damage, cooldown: 1500 } });
    json('import', P, write('Units.json', JSON.stringify([unit('hero', 100, 10), unit('rat', 50, 1)])));
    expect(scenario('battle').stderr).toMatch(/Units\.stats\.cooldown: .*--unit hero\.cooldown=ms/s);
    scenario('battle', '--unit', 'hero.cooldown=ms', '--unit', 'monster.cooldown=ms');
    expect(run().metrics.clearSeconds.mean).toBe(7.5);
    expect(run().assumptions.join()).toContain('stats.cooldown is in milliseconds (1500 is 1.5 s)');
    expect(run('--set', 'Units[hero].stats.cooldown=400').metrics.clearSeconds.mean).toBe(2);
    expect(cli('run', P, 's', '--set', 'Units[hero].stats.cooldown=-1').stderr).toContain(
      'Units[hero].stats.cooldown',
    );
  });

  test('is asked about when it arrives later, and either answer is kept', () => {
    const { scenario, run, json, cli } = withTables({ Units: UNITS });
    scenario('battle');
    json('add-column', P, 'Units', 'Cooldown', '--formula', '3');
    expect(cli('run', P, 's')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('--bind hero.cooldown=Units.Cooldown, or --default hero.cooldown'),
    });
    scenario('battle', '--bind', 'hero.cooldown=Units.Cooldown', '--default', 'monster.cooldown');
    expect(run().metrics.clearSeconds.mean).toBe(15);
    scenario('battle', '--default', 'hero.cooldown', '--default', 'monster.cooldown');
    expect(run().metrics.clearSeconds.mean).toBe(5);
  });
});

describe('a timeline', () => {
  const SPAWNS = 'Stage,time,enemy,count\n1,0:10,bat,2\n1,7:00,bat,3\n2,0:05,bat,1\n2,10:00,bat,9\n';
  const ENEMIES = 'id,hp,damage\nbat,100000,500\n';

  test('plays the user’s own enemies, fits its triggers, and says that the rest is invented', () => {
    const { cli, json } = withTables({ Spawns: SPAWNS, enemies: ENEMIES });
    const add = ['add-timeline', P, 'cave', '--triggers', 'Spawns'];
    expect(cli(...add)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--where 'Stage = @stage'"),
    });
    const made = json(...add, '--where', 'Stage = 1');
    expect([made.durationSec, made.triggers.map(({ triggerSec }) => triggerSec)]).toEqual([450, [10, 420]]);
    expect(json('scenarios', P)[0].binding.enemies.table).toBe('enemies');
    const { metrics, illustrative } = json('run', P, 'cave', '--trials', '50');
    expect([metrics.survive.mean, illustrative]).toEqual([0, true]);
    expect(cli('run', P, 'cave', '--trials', '5').stdout).toMatch(/illustrative values in .*Players/);
    expect(cli('lint', P).status).toBe(0);
  });

  test('from the guide is long enough for every stage that its filter may pick', () => {
    const { scenario, json } = withTables({ Triggers: SPAWNS });
    scenario('waves', '--create-tables', '--where', 'triggers=Stage = @Stage');
    expect(json('timeline', P, 's').durationSec).toBe(630);
    expect(json('scenarios', P)[0].binding.director).toBeUndefined();
  });

  test('from the guide gets a length for each stage that its own parameter picks', () => {
    const { scenario, json } = withTables({ Triggers: SPAWNS });
    scenario('waves', '--create-tables', '--where', 'triggers=Stage = @stage');
    expect(json('timeline', P, 's').durationSec).toBe(450);
    json('set', P, '@stage=2', '--scenario', 's');
    expect(json('timeline', P, 's').durationSec).toBe(630);
  });
});

test('an invented value counts as the user’s once it is changed or confirmed', () => {
  const { scenario, run, json } = withTables({ Monsters: 'id,hp,attack\nrat,10,1\n' });
  scenario('battle', '--create-tables');
  const [first, ...others] = json('note', P).map(({ address }) => address);
  for (const address of others) json('note', P, address, '--mark', 'confirmed');
  expect(run().illustrative).toBe(true);
  json('set', P, `${first}=77`);
  expect(run().illustrative).toBe(false);
});

test('a table that is imported later wins over an invented one with a better name', () => {
  const { scenario, json, write } = withTables({ Notes: 'id,text\n1,none\n' });
  scenario('battle', '--create-tables');
  json('import', P, write('Creatures.csv', 'id,hp,attack\nslime,9,1\n'));
  expect(json('scenario', P, 'own', '--model', 'battle').binding.monster.table).toBe('Creatures');
});
