import fs from 'node:fs';
import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const EXAMPLE = FIRST_FIGHTS;

test('from new tables to a result', () => {
  const { cli, json, write } = workspace();
  write('Knights.csv', 'n_Id,n_Vigour,n_Blow\n번호,체력,공격력\n1,30,4\n');
  write(
    'Beasts.json',
    '[{"id": "wolf", "hp": 10, "bite": 3, "pace": 0.5}, {"id": "bear", "hp": null, "bite": 9, "pace": 2}]',
  );
  json('new', 'game.steelyard');
  expect(json('import', 'game.steelyard', 'Knights.csv', 'Beasts.json')).toMatchObject([
    { name: 'Knights', rows: 1 },
    { name: 'Beasts', rows: 2 },
  ]);
  expect(json('tables', 'game.steelyard')[0]).toMatchObject({
    name: 'Knights',
    rows: 1,
    key: ['n_Id'],
    columns: [
      { name: 'n_Id', type: 'integer', description: '번호' },
      { name: 'n_Vigour' },
      { name: 'n_Blow' },
    ],
  });
  json('set', 'game.steelyard', 'Beasts[wolf].hp=12', 'Beasts[#2].bite=TBD');
  expect(json('show', 'game.steelyard', 'Beasts', '--version', 'working')).toEqual({
    name: 'Beasts',
    columns: ['id', 'hp', 'bite', 'pace'],
    rows: [
      ['wolf', '12', '3', '0.5'],
      ['bear', '', 'TBD', '2'],
    ],
    values: [
      ['wolf', 12, 3, 0.5],
      ['bear', null, 'TBD', 2],
    ],
  });

  const binds = [
    'hero.hp=Knights.n_Vigour',
    'hero.attackMin=n_Blow',
    'hero.shield=5',
    'monster=Beasts',
    'monster.attackMin=bite',
    'monster.cooldown=pace',
  ];
  const created = cli(
    'scenario',
    'game.steelyard',
    'duel',
    '--model',
    'battle',
    ...binds.flatMap((bind) => ['--bind', bind]),
    '--param',
    'monsters=wolf',
  );
  expect(created.stdout).toMatch(/monster\.hp +Beasts\.hp/);
  expect(json('scenarios', 'game.steelyard')).toMatchObject([
    {
      name: 'duel',
      model: 'battle',
      params: { monsters: 'wolf', guard: 0 },
      metrics: expect.arrayContaining(['win', 'clearSeconds', 'hpLeft']),
    },
  ]);

  // Three blows of 4 take 3 s, in which the wolf bites five times for 3.
  expect(json('run', 'game.steelyard', 'duel', '--trials', '50', '--seed', '9')).toMatchObject({
    scenario: 'duel',
    seed: 9,
    trials: 50,
    metrics: {
      win: { mean: 1, high: 1 },
      clearSeconds: { mean: 3, low: 3, high: 3, p10: 3, p50: 3, p90: 3, p99: 3 },
      hpLeft: { mean: 20 },
    },
    targets: [],
  });
  json('set', 'game.steelyard', '@guard=1', '--scenario', 'duel');
  json('bundle', 'game.steelyard', '--out', 'bundle');
  expect(
    json('run', 'bundle', 'duel', '--trials', '5', '--set', 'Knights[1].n_Vigour=40').metrics.hpLeft.mean,
  ).toBe(37.5);
  expect(cli('run', 'bundle', 'duel', '--param', 'monsters=bear').stderr).toMatch(
    /Beasts\[bear\]\.hp.*empty[^]*Beasts\[bear\]\.bite.*TBD/,
  );
});

test('one job and two give identical JSON, which agrees with the exact answer', () => {
  const { cli } = workspace();
  const run = (jobs) =>
    cli(
      'run',
      EXAMPLE,
      'fight',
      '--param',
      'monsters=10001',
      '--param',
      'guard=0',
      '--trials',
      '300001',
      '--jobs',
      jobs,
      '--json',
    ).stdout;
  const text = run('1');
  expect(run('2')).toBe(text);
  const { trials, metrics, targets } = JSON.parse(text);
  expect([trials, metrics.win.mean, metrics.win.estimate]).toEqual([300_001, expect.closeTo(0.3399, 2), 0]);
  expect(targets).toEqual([
    {
      name: 'Fight within 30 s',
      value: expect.closeTo(30.58, 1),
      low: metrics.clearSeconds.low,
      high: metrics.clearSeconds.high,
      min: null,
      max: 30,
      missable: metrics.clearSeconds.missable,
      verdict: 'missed',
    },
  ]);
});

test.each([
  [['run', EXAMPLE, 'fihgt'], 'Did you mean "fight"'],
  [['run', EXAMPLE, 'fight', '--param', 'gaurd=1'], 'Did you mean "guard"'],
  [['run', EXAMPLE, 'fight', '--param', 'guard=2'], '@guard'],
  [['run', EXAMPLE, 'fight', '--param', 'monsters=10003'], 'has no row 10003'],
  [['run', EXAMPLE, 'fight', '--set', 'PCList[6001].f_Cooldown=0'], 'PCList[6001].f_Cooldown'],
  [['run', EXAMPLE, 'fight', '--segment', 'expret'], 'Did you mean "expert"'],
  [['run', EXAMPLE, 'fight', '--trials', '0'], 'whole number'],
  [['show', EXAMPLE, 'Monsters'], 'Did you mean "MonsterList"'],
  [['show', EXAMPLE, 'PCList', '--version', 'v9'], 'no version "v9"'],
  [['scenario', EXAMPLE, 'x', '--model', 'battle', '--bind', 'hero.hp=PCList.n_Hp2'], 'Did you mean "n_HP"'],
  [['scenario', EXAMPLE, 'fight', '--model', 'battle'], 'in use'],
  [['tables', 'example:deck'], 'Did you mean "deckbuilder"'],
  [['tables', 'missing.steelyard'], 'missing.steelyard'],
  [['improt', 'a', 'b'], 'Did you mean "import"'],
  [['tables'], 'missing required argument'],
])('%j exits with 2, and says why on standard error only', (args, message) => {
  const { status, stdout, stderr } = workspace().cli(...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('set changes all or none, and new never overwrites', () => {
  const { cli, json } = workspace();
  json('new', 'game.steelyard', '--from', EXAMPLE);
  expect(cli('set', 'game.steelyard', 'PCList[6001].n_HP=1', 'PCList[6002].n_HP=1').status).toBe(2);
  expect(cli('new', 'game.steelyard').status).toBe(2);
  expect(json('show', 'game.steelyard', 'PCList').rows[0][1]).toBe('58');
});

test('an example is never changed, and the user is told', () => {
  const { cli, json, at } = workspace();
  expect(cli('set', EXAMPLE, 'PCList[6001].n_HP=1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot be changed'),
  });
  expect(json('show', EXAMPLE, 'PCList').rows[0][1]).toBe('58');
  expect(fs.readdirSync(at())).toEqual([]);
});

test('a column that a new import took away stops the run by name', () => {
  const { cli, json, write } = workspace();
  json('new', 'game.steelyard', '--from', EXAMPLE);
  json(
    'import',
    'game.steelyard',
    write(
      'MonsterList.csv',
      'n_ID,e_Type,n_Health,n_Shield,n_AtkMin,n_AtkMax,f_Cooldown\n10001,Boss,1,0,1,1,1\n',
    ),
  );
  expect(cli('run', 'game.steelyard', 'boss-10001').stderr).toContain('MonsterList has no column "n_HP"');
});

test('time-outs are counted and warned of', () => {
  const harmless = ['PCList[6001]', 'MonsterList[11001]'].flatMap((row) => [
    '--set',
    `${row}.n_AtkMin=0`,
    '--set',
    `${row}.n_AtkMax=0`,
  ]);
  const { status, stdout, stderr } = workspace().cli(
    'run',
    EXAMPLE,
    'one-monster',
    '--trials',
    '20',
    '--json',
    ...harmless,
  );
  expect([status, JSON.parse(stdout).metrics]).toMatchObject([
    0,
    { win: { mean: 0 }, timeout: { mean: 1 }, clearSeconds: { mean: null } },
  ]);
  expect(stderr).toContain('20 of 20');
});

test('every command has help with an example', () => {
  const { cli } = workspace();
  const names = cli('--help')
    .stdout.split('Commands:')[1]
    .match(/^ {2}(?!help|steelyard)[\w-]+/gm)
    .map((name) => name.trim());
  expect(names).toEqual(
    expect.arrayContaining([
      'new',
      'import',
      'tables',
      'show',
      'set',
      'bundle',
      'scenario',
      'scenarios',
      'run',
      'serve',
    ]),
  );
  for (const name of names) expect(cli(name, '--help').stdout).toContain(`Example:\n  steelyard ${name} `);
});
