import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { openShape } from '../support/timeline-shapes';
import { cellsOf, workspace } from '../support/workspace';

const PHASES = 'n_Start,s_Name,f_Difficulty,n_Cap\n시작,이름,난이도,최대\n0,Calm,1,10\n60,Storm,1.5,20\n';
const TRIGGERS = 'time,enemy,count,spike,note\n30,bat,4,N,first\n70,"""Big"" `bat` */",20,Y,keep me\n';

async function imported() {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({ paths: [space.write('P.csv', PHASES), space.write('T.csv', TRIGGERS)] });
  const made = space.cli(
    'add-timeline',
    'game.steelyard',
    '동굴 1',
    '--length',
    '2:00',
    '--phases',
    'P',
    '--triggers',
    'T',
  );
  expect(made.stderr).toContain('illustrative');
  const edit = (changes) => api.editTimeline({ scenario: '동굴 1', ...changes });
  const broken = async () =>
    (await api.checkRules({})).map(({ name, kind }) => name?.replace('동굴 1: ', '') ?? kind);
  return { ...space, api, edit, broken };
}

test("a timeline made from a game's tables runs, and its edits go back into those files", async () => {
  const { json, edit, read } = await imported();
  expect(json('run', 'game.steelyard', '동굴 1', '--trials', '50').metrics).toHaveProperty([
    'spike1.evolved',
  ]);
  await edit({
    set: [
      { part: 'triggers', row: 1, field: 'triggerSec', value: 80.5 },
      { part: 'triggers', row: 1, field: 'isSpike', value: true },
      { part: 'triggers', row: 2, field: 'shake', value: 0.5 },
    ],
    add: [{ part: 'triggers', from: 2, values: { triggerSec: 10 } }],
  });
  json('export', 'game.steelyard', 'T', '--out', 'out');
  const big = '"""Big"" `bat` */",20,Y,keep me,0.5';
  expect(String(read('out/T.csv'))).toBe(
    `time,enemy,count,spike,note,shake\n10,${big}\n70,${big}\n80.5,bat,4,Y,first,\n`,
  );

  const stretched = json('stretch-timeline', 'game.steelyard', '동굴 1', '4:00');
  expect([stretched.durationSec, ...stretched.triggers.map(({ triggerSec }) => triggerSec)]).toEqual([
    240, 20, 140, 161,
  ]);
});

test('each of its rules finds its fault', async () => {
  const { api, edit, broken } = await imported();
  expect(await broken()).toEqual([]);
  const set = (part, row, field, value) => ({ set: [{ part, row, field, value }] });
  for (const [change, rule] of [
    [set('phases', 1, 'startSec', 5), 'the first phase starts at 0'],
    [set('phases', 2, 'name', 'Calm'), 'no phase name is repeated'],
    [set('phases', 2, 'startSec', 121), 'phases start within the run'],
    [set('triggers', 1, 'triggerSec', 121), 'triggers fire within the run'],
    [set('triggers', 2, 'triggerSec', 29), 'no spike before its EXP boost has time to run'],
    [{ add: [{ part: 'triggers', from: 2, values: { triggerSec: 99 } }] }, 'EXP boosts do not overlap'],
    [set('phases', 2, 'maxEnemyCount', 31), 'no phase cap above the hard cap'],
    [{ durationSec: 200, ...set('triggers', 2, 'triggerSec', 121) }, 'no long empty stretch'],
    [{ durationSec: 161 }, 'no long empty stretch at the end'],
  ]) {
    await edit(change);
    expect(await broken()).toContain(rule);
    await api.undo();
  }
  await edit({ add: [{ part: 'triggers', from: 2, values: { triggerSec: 100 } }] });
  expect(await broken()).toEqual([]);
  await api.assign({ assignments: ['Director[EXP_BOOST_SEC].value=31'] });
  expect(await broken()).toEqual(['EXP boosts do not overlap']);
});

test("the exported module passes tsc and says what the JSON says, and nobody's own code is replaced", async () => {
  const { at, cli, json, read, write } = await imported();
  json('add-timeline', 'game.steelyard', '2nd', '--length', '90');
  for (const out of ['timelines.ts', 'timelines.json'])
    json('export-timeline', 'game.steelyard', '--out', out);
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const checked = spawnSync(process.execPath, [tsc, '--strict', '--noEmit', '--lib', 'es5', 'timelines.ts'], {
    cwd: at(),
    encoding: 'utf8',
  });
  expect([checked.status, checked.stdout]).toEqual([0, '']);

  const data = JSON.parse(read('timelines.json'));
  expect(data['동굴 1'].triggers[1]).toEqual({
    triggerSec: 70,
    enemyType: '"Big" `bat` */',
    density: 20,
    isSpike: true,
    eventEffect: '',
    comms: '',
    shake: 0,
  });
  expect(data['동굴 1'].phases[1]).toEqual({
    name: 'Storm',
    startSec: 60,
    diffMult: 1.5,
    spawnIntervalMult: 1,
    maxEnemyCount: 20,
    bgmCue: '',
  });
  const { getTimeline, getActivePhase, collectDueTriggers } = await import(at('timelines.ts'));
  expect(['동굴 1', '2ND'].map(getTimeline)).toEqual([data['동굴 1'], data['2ND']]);
  expect([59.9, 60].map((second) => getActivePhase(data['동굴 1'], second).name)).toEqual(['Calm', 'Storm']);
  expect(collectDueTriggers(data['동굴 1'], 30, 70)).toEqual([data['동굴 1'].triggers[1]]);

  write('own.ts', 'export const mine = 1;\n');
  expect(cli('export-timeline', 'game.steelyard', '--out', 'own.ts').status).toBe(2);
  expect(String(read('own.ts'))).toBe('export const mine = 1;\n');
});

test('the example has every rule of a timeline, and breaks none', async () => {
  const { api } = await workspace().project({ from: 'example:waves' });
  for (const scenario of ['standard', 'blitz'])
    expect((await api.addTimelineRules({ scenario })).rules).toBe(0);
  expect(await api.checkRules({})).toEqual([]);
});

test('a timeline that is made as a plain scenario gets its rules too, in the same step', async () => {
  const { api } = await imported();
  const { scenarios, rules } = await api.describeProject();
  for (const { id } of rules) await api.deleteRule({ id });
  const { id, ...scenario } = scenarios[0];
  await api.saveScenario({ scenario: { ...scenario, name: 'again' } });
  expect((await api.describeProject()).rules).toHaveLength(12);
  await api.undo();
  expect(await api.describeProject()).toMatchObject({ rules: [], scenarios });
});

test('an edit to one stage of a table leaves the others as they are, in the column’s unit', async () => {
  const space = workspace();
  const { api } = await space.project();
  const spawns =
    'Stage,timeMs,enemy,count\n1,5000,bat,1\n,9000,bat,2\n2,1000,rat,3\n,4000,rat,4\n3,500,bat,5\n';
  await api.importFiles({ paths: [space.write('S.csv', spawns)] });
  space.json('add-timeline', 'game.steelyard', 'two', '--triggers', 'S', '--where', 'Stage = 2');
  expect(await api.checkRules({})).toEqual([]);
  // The row that names the stage goes last, and then a new one comes first.
  await api.editTimeline({
    scenario: 'two',
    set: [{ part: 'triggers', row: 3, field: 'triggerSec', value: 6.5 }],
  });
  const values = { triggerSec: 2, enemyType: 'bat', density: 9 };
  await api.editTimeline({ scenario: 'two', add: [{ part: 'triggers', values }] });
  space.json('export', 'game.steelyard', 'S', '--out', 'out');
  expect(String(space.read('out/S.csv'))).toBe(
    'Stage,timeMs,enemy,count\n1,5000,bat,1\n,9000,bat,2\n2,2000,bat,9\n,4000,rat,4\n,6500,rat,3\n3,500,bat,5\n',
  );
});

test('a time that is dragged keeps the style of its cell', async () => {
  const space = workspace();
  const { api } = await space.project();
  await api.importFiles({
    paths: [space.write('S.csv', 'time,enemy,count\n500ms,bat,1\n2 min,bat,2\n3:00,bat,3\n')],
  });
  space.json('add-timeline', 'game.steelyard', 'cave', '--triggers', 'S');
  const set = [6, 90, 200].map((value, at) => ({
    part: 'triggers',
    row: at + 1,
    field: 'triggerSec',
    value,
  }));
  await api.editTimeline({ scenario: 'cave', set });
  expect((await cellsOf(api, 'S')).map(([time]) => time)).toEqual(['6000ms', '1.5 min', '3:20']);
});

test('a stage is printed with its waves and totals, and has none while a row cannot be read', async () => {
  const { api, cli, json } = await openShape('summed');
  const printed = json('timeline', 'game.steelyard', 'game');
  // 20 × 2 bats; 12 × 4 of which nine in ten are bats, and an ogre; 15 × 5 rats, an ogre and a rat.
  expect(printed).toMatchObject({
    durationSec: 135,
    spawned: 166,
    spawnedHp: 4256,
    spawnedExp: null,
    waves: [
      { number: 1, start: 0, end: 60, spawned: 40, spawnedHp: 400 },
      { number: 2, start: 60, end: 90, spawned: 49, spawnedHp: 1076 },
      { number: 3, start: 90, end: 135, spawned: 77, spawnedHp: 2780 },
    ],
  });
  expect(printed.triggers.at(-3)).toMatchObject({ triggerSec: 90, enemyType: 'rat', density: 75, wave: 3 });
  expect(Object.values(printed.triggers[0])).not.toContain('');
  expect(cli('timeline', 'game.steelyard', 'game', '--param', 'stage=2').stdout).toContain(
    'In all: 288 enemies, 5,760 HP.',
  );
  expect(cli('export-timeline', 'game.steelyard', '--out', 'a.json').stderr).toContain(
    'Write the changes back',
  );

  await api.assign({ assignments: ['E[rat].hp=many'] });
  const { stdout, stderr } = cli('timeline', 'game.steelyard', 'game', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ spawned: null, spawnedHp: null });
  expect(stderr).toContain('E[rat].hp');
});
