import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const BOSS = ['--param', 'monsters=10002', '--param', 'guard=1'];
const HP = 'MonsterList[10002].n_HP';

function example() {
  const space = workspace();
  space.json('new', 'game.steelyard', '--from', FIRST_FIGHTS);
  return { ...space, bossHp: () => space.json('show', 'game.steelyard', 'MonsterList').rows[1][2] };
}

test('tune meets a target, says when it cannot, and changes the project only when told to', () => {
  const { json, bossHp } = example();
  const tune = (...more) => json('tune', 'game.steelyard', ...BOSS, '--trials', '20000', ...more);
  const impossible = tune('--vary', `${HP}=25:33:1`, '--target', 'fight.win=0.6:0.8');
  expect(impossible).toMatchObject({
    met: false,
    changes: [{ address: HP, before: '33', after: '25' }],
    limits: [{ address: HP, side: 'min' }],
  });
  expect(bossHp()).toBe('33');
  // Only 12, 13 and 14 HP give a win rate in this band.
  const tuned = tune('--vary', `${HP}=1:33:1`, '--target', 'fight.win=0.6:0.8', '--apply', '--save', 'boss');
  expect(tuned).toMatchObject({
    met: true,
    changes: [{ after: '14' }],
    targets: [{ min: 0.6, max: 0.8, verdict: 'met' }],
  });
  expect(bossHp()).toBe('14');
  expect(json('tune', 'game.steelyard', 'boss')).toMatchObject({ met: true, changes: [] });
});

test('check passes, and fails with JUnit output once a target is missed', () => {
  const { cli, json, read } = example();
  expect(json('check', 'game.steelyard')).toMatchObject({
    problems: [],
    targets: Array(3).fill({ verdict: 'met' }),
  });
  json('add-target', 'game.steelyard', '[boss-10002].win / fight.win=0.5:', '--name', 'a <b> & "c"');
  const failed = cli('check', 'game.steelyard', '--junit', 'out/check.xml', '--json');
  expect([failed.status, JSON.parse(failed.stdout).targets.at(-1).verdict]).toEqual([1, 'missed']);
  expect(String(read('out/check.xml'))).toMatch(
    /tests="4" failures="1"[^]*name="a &#60;b&#62; &#38; &#34;c&#34;"><failure/,
  );
});

test('compare, sweep and sensitivity agree on what one more HP does', () => {
  const { json } = workspace();
  const study = (name, ...more) =>
    json(name, FIRST_FIGHTS, 'boss-10001-unguarded', '--trials', '5000', ...more);
  const { before, after, delta, low, high } = study('compare', '--set', 'MonsterList[10001].n_HP=21').metrics
    .win;
  expect([low < delta, delta < high, high < 0]).toEqual([true, true, true]);
  const { points } = study('sweep', '--vary', 'MonsterList[10001].n_HP=20:21');
  expect(points.map(({ metrics }) => metrics.win.mean)).toEqual([before, after]);
  const [knob] = study('sensitivity', '--vary', 'MonsterList[10001].n_HP=19:21').knobs;
  expect(knob.up.delta).toBeCloseTo(after - before, 12);
});

test('a proposal is made of the changes, decided line by line, and reported with its text kept as text', () => {
  const { json, read, bossHp } = example();
  json('set', 'game.steelyard', `${HP}=14`, 'MonsterList[10001].n_HP=18');
  json('propose', 'game.steelyard', 'Pass', '-m', '<script>alert(1)</script>');
  const { lines } = json('proposal', 'game.steelyard', 'Pass', '--accept', 'rest', '--reject', HP);
  expect([lines.map(({ status }) => status), bossHp()]).toEqual([['accepted', 'rejected'], '33']);
  json(
    'report',
    'game.steelyard',
    '--proposal',
    'Pass',
    '--out',
    'pass.html',
    '--trials',
    '2000',
    '--seed',
    '77',
  );
  const html = String(read('pass.html'));
  expect(html).not.toMatch(/<script|(?:src|href)="(?!data:)/);
  expect(html).toMatch(
    /&#60;script&#62;[^]*boss-10001 · novice[^]*2,000 trials, seed 77[^]*<img[^]*Assumptions/,
  );
  json('report', 'game.steelyard', '--out', 'all.md', '--trials', '2000', '--language', 'ko');
  expect(String(read('all.md'))).toMatch(/목표[^]*MonsterList[^]*시나리오 fight/);
});

test.each([
  [['tune', '--vary', `${HP}=1:33`, '--target', 'fihgt.win=0:1'], 'Did you mean "fight"'],
  [['tune', '--vary', `${HP}=1`], 'needs a range'],
  [['report', '--out', 'a.pdf'], '.html or .md'],
])('%j is refused', ([name, ...args], message) => {
  const { status, stdout, stderr } = workspace().cli(name, FIRST_FIGHTS, ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});
