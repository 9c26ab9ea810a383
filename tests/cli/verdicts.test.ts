// Verdicts through whole commands, on figures whose true values are known.
import { expect, test } from 'vitest';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

const GAME = 'game.steelyard';
const binds = (...pairs) => pairs.flatMap((pair) => ['--bind', pair]);

function projectOf(files) {
  const space = workspace();
  space.json('new', GAME);
  for (const [name, content] of Object.entries(files)) space.write(name, content);
  space.json('import', GAME, ...Object.keys(files));
  const inGame = (command, ...args) => space.json(command, GAME, ...args);
  return { ...space, inGame };
}

/** Gold is 75 on average, and the jackpot adds 100. */
function jackpot() {
  const space = projectOf({
    'Drops.csv': 'id,item,chance,min,max\n1,Gold,1,50,100\n2,Gold,0.0001,1000000,1000000\n',
  });
  space.inGame('scenario', 'chest', '--model', 'loot', ...binds('drop=Drops'), '--trials', '1000');
  space.inGame('add-target', 'chest.yield.Gold=150:200', '--name', 'true');
  space.inGame('add-target', 'chest.yield.Gold=70:80', '--name', 'seen');
  return space;
}

const verdictsOf = ({ targets }) => targets.map(({ name, value, verdict }) => [name, value, verdict]);

test('an exact mean gives the verdict of a run, a check and a formula', () => {
  const { inGame, cli } = jackpot();
  const wanted = [
    ['true', 175, 'met'],
    ['seen', 175, 'missed'],
  ];
  const run = inGame('run', 'chest');
  expect(verdictsOf(run)).toEqual(wanted);
  const { mean, high, doubt } = run.metrics['yield.Gold'];
  expect([mean < 80, high > 175, doubt]).toEqual([true, true, 'rareOutcomes']);

  inGame('add-target', '(2 * chest.yield.Gold)=350:350', '--name', 'twice');
  const checked = JSON.parse(cli('check', GAME, '--json').stdout);
  expect(verdictsOf(checked)).toEqual([...wanted, ['twice', 350, 'met']]);
  expect(checked.targets.map(({ exact }) => exact)).toEqual([true, true, true]);
});

test('so it does in a comparison, an impact, a tuning and a report', () => {
  const { inGame, cli, read } = jackpot();
  const doubled = ['--set', 'Drops[2].chance=0.0002'];
  const compared = inGame('compare', 'chest', ...doubled);
  expect(compared.metrics['yield.Gold']).toMatchObject({
    before: 175,
    after: 275,
    low: 100,
    high: 100,
    detectable: true,
  });
  for (const { targets } of [compared, inGame('impact', ...doubled)])
    expect(byName(targets).true).toMatchObject({ value: 275, verdict: 'missed', before: { verdict: 'met' } });

  const tuned = inGame(
    'tune',
    '--target',
    'chest.yield.Gold=370:380',
    '--vary',
    'Drops[2].chance=0:0.001:0.00001',
  );
  expect([tuned.met, tuned.targets[0].value]).toEqual([true, expect.closeTo(375, 9)]);

  cli('report', GAME, '--out', 'report.md');
  expect(String(read('report.md'))).toMatch(/150 to 200 +\| +175 \(exact\) +\| +\W*Met/);
});

/** The monster's one blow lands first, and the hero's first blow would win. */
function duel(source) {
  const space = projectOf({
    'Drops.csv': 'id,item,chance,min,max\n1,Gold,1,0,200\n',
    'Hero.csv': 'id,hp,attack,cooldown\na,1,1000,1.5\n',
    'Monster.csv': 'id,hp,attack,cooldown\nb,10,101,1\n',
    'Coin.csv': 'id,item,chance\n1,Heads,0.5\n',
  });
  space.inGame('scenario', 'chest', '--model', 'loot', ...binds('drop=Drops'), '--trials', '500');
  space.inGame('scenario', 'coin', '--model', 'loot', ...binds('drop=Coin'), '--trials', '500');
  const sides = binds('hero=Hero', 'monster=Monster', `hero.hp==${source}`);
  const link = `hero=${/chest|coin/.exec(source)[0]}`;
  space.inGame('scenario', 'duel', '--model', 'battle', ...sides, '--link', link, '--trials', '1000');
  space.inGame('add-target', 'duel.win=0.9:', '--name', 'wins');
  return space;
}

test('a hero whose HP is linked to a mean of exactly 100 never survives a blow of 101', () => {
  const { metrics, targets } = duel('chest.yield.Gold').inGame('run', 'duel');
  expect([metrics.win.mean, metrics.win.high < 0.01, targets[0].verdict]).toEqual([0, true, 'missed']);
});

test('a linked figure that is sampled brings its uncertainty along', () => {
  // It takes two tosses on average, so the HP is 100, give or take 6.
  const { inGame, cli } = duel('50 * coin.runsToSet');
  const { metrics, targets } = inGame('run', 'duel');
  expect(metrics.win).toMatchObject({ low: 0, high: 1 });
  expect(targets[0]).toMatchObject({ verdict: 'unsure', doubt: 'linkedFigures' });
  expect(cli('check', GAME).stderr).toContain('depends on a figure from another scenario');
  // A blow of 150 kills at any HP that the link allows, and one of 101 may or may not.
  const { win } = inGame('compare', 'duel', '--set', 'Monster[b].attack=150').metrics;
  expect(win).toMatchObject({ low: -1, detectable: false });
  expect(inGame('run', 'duel', '--set', 'Monster[b].attack=150').targets[0].verdict).toBe('missed');
});

function observe(plays) {
  const { inGame, cli } = projectOf({
    'Hero.csv': 'id,hp,attack\na,100,10\n',
    'Monster.csv': 'id,hp,attack\nb,30,5\n',
    'Plays.csv': `playId,Result,Seconds\n${plays}`,
  });
  inGame(
    'scenario',
    'duel',
    '--model',
    'battle',
    ...binds('hero=Hero', 'monster=Monster'),
    '--trials',
    '100',
  );
  const metrics = ['--metric', 'win=Result', '--metric', 'clearSeconds=Seconds'];
  const { stdout, stderr } = cli('observe', GAME, 'duel', 'Plays', ...metrics, '--json');
  return { ...JSON.parse(stdout).observed, stderr };
}

test('one unreadable cell of the plays is named, and the rest count', () => {
  const { win, clearSeconds, stderr } = observe('1,win,n/a\n2,lose,30\n3,win,38\n4,win,44\n');
  expect([win, clearSeconds]).toMatchObject([
    { count: 4, mean: 0.75 },
    { count: 2, mean: 41 },
  ]);
  expect(stderr).toMatch(/Plays\[1\]\.Seconds.*n\/a/);
});

test('plays may give their times as on a clock', () =>
  expect(observe('1,win,0:41\n2,lose,0:30\n3,win,1:02\n').clearSeconds).toMatchObject({
    count: 2,
    mean: 51.5,
  }));
