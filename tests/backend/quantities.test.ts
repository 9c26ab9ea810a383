// Numbers as designers type them are values everywhere, and go back into their files as they were written.
import { expect, test } from 'vitest';
import { fromIdRanges } from '../../src/core/project/source';
import { readLines } from '../../src/core/proposals/read-lines';
import { Checker } from '../../src/core/rules/checker';
import { cellsOf, workspace } from '../support/workspace';

const UNITS = [
  'id,time,hp,attack,cooldown,cast,gold,crit,reward',
  'hero,1:30,1.2K,3~5,1.5s,1분 30초,3만,x1.5,1001:10',
  'rat,0:45,900,2~4,250ms,2.5초,5000,x2,1002:25',
  'boss,10:00,3.5K,8~12,2s,2분,1억 2000만,x1.25,1003:5',
  '',
].join('\n');

async function game(text = UNITS) {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  const path = space.write('Units.csv', text);
  await api.importFiles({ paths: [path] });
  const working = () => session.project.working;
  const idOf = (name) =>
    working()
      .head(1)
      .columns.find((column) => column.name === name)!.id;
  const selection = (name) => ({ table: 1, areas: [{ rows: {}, columns: [idOf(name)] }] });
  return {
    space,
    api,
    path,
    working,
    idOf,
    selection,
    set: (...assignments) => api.assign({ assignments }),
    adjust: (name, formula, more = {}) => api.adjustCells({ ...selection(name), formula, ...more }),
    column: async (name) => (await cellsOf(api, 'Units')).map((cells) => cells[idOf(name)]).join(' | '),
    results: async (formula) =>
      (await api.tryFormula({ table: 'Units', formula })).map(({ text }) => text).join(' '),
    shown: async (view) => fromIdRanges(await api.viewRows({ table: 1, ...view })),
    findings: (checker = new Checker()) =>
      checker.check(working()).flatMap((group) => group.findings.map(({ problem }) => problem)),
  };
}

const refusalOf = (call) =>
  call.then(
    () => null,
    ({ problems }) => problems[0],
  );

test('formulas read them as numbers, and still as text where text is wanted', async () => {
  const { results } = await game();
  const wanted = {
    'time + cast': '180 47.5 720',
    'hp / cooldown': '800 3600 1750',
    'gold * crit': '45000 10000 150000000',
    '(low(attack) + high(attack)) / 2': '4 3 10',
    'time > 1:00': 'true false true',
    'time > "1:00"': 'true false true',
    'time = 90 and time = "1:30" and time = cast': 'true false false',
    'sum(Units.hp where Units.cast = time)': '1200 0 0',
    'count(Units where Units.cooldown = 0.25)': '1 1 1',
    'id & "@" & time': 'hero@1:30 rat@0:45 boss@10:00',
    'reward * 2': '#VALUE! #VALUE! #VALUE!',
  };
  for (const [formula, texts] of Object.entries(wanted)) expect(await results(formula), formula).toBe(texts);
});

test('bulk arithmetic keeps the style of each cell, and the file keeps every other byte', async () => {
  const { api, space, adjust } = await game();
  const sums = {
    time: '+10%',
    hp: '*2',
    attack: '*2',
    cooldown: '+50ms',
    cast: '*2',
    gold: '/2',
    crit: '+0.5',
    reward: '*2',
  };
  for (const [name, formula] of Object.entries(sums)) await adjust(name, formula);
  await api.exportTables({ folder: space.at('out') });
  expect(String(space.read('out', 'Units.csv')).split('\n').slice(1)).toEqual([
    'hero,1:39,2.4K,6~10,1.55s,3분,1.5만,x2,1001:10',
    'rat,0:49.5,1800,4~8,300ms,5초,2500,x2.5,1002:25',
    'boss,11:00,7K,16~24,2.05s,4분,6000만,x1.75,1003:5',
    '',
  ]);
});

test('what is typed, filled or worked out takes the style of its cell', async () => {
  const { api, set, column, idOf, adjust } = await game();
  await set('Units[hero].time=99', 'Units[rat].time=2분', 'Units[hero].hp=2400', 'Units[rat].cooldown=1s');
  await set('Units[hero].cooldown=fast', 'Units[hero].reward=99');
  expect(await column('hp')).toBe('2.4K | 900 | 3.5K');
  expect(await column('cooldown')).toBe('fast | 1s | 2s');
  expect(await column('reward')).toBe('99 | 1002:25 | 1003:5');
  const area = { rows: {}, columns: [idOf('time')] };
  await api.fillCells({ table: 1, area, direction: 'down', seeds: 2, mode: 'series' });
  expect(await column('time')).toBe('1:39 | 2:00 | 2:21');
  await adjust('attack', '*1.1', { step: 1 });
  expect(await column('attack')).toBe('3~6 | 2~4 | 9~13');
  await api.editColumn({ table: 1, column: idOf('cast'), formula: 'time * 2' });
  expect(await column('cast')).toBe('3분 18초 | 240초 | 4.7분');
});

test('a column of plain numbers takes 1.2K as its digits', async () => {
  const { set, column } = await game('id,hp\na,10\nb,20\n');
  await set('Units[a].hp=1.2K', 'Units[b].hp=3만');
  expect(await column('hp')).toBe('1200 | 30000');
});

test('sorting, filters, the status bar and rules go by the value', async () => {
  const { api, idOf, shown, selection, findings } = await game();
  const sorted = (name) => shown({ sort: [{ column: idOf(name), descending: false }] });
  expect(await sorted('cooldown')).toEqual([2, 1, 3]);
  expect(await sorted('gold')).toEqual([2, 1, 3]);
  expect(await shown({ filters: [{ column: idOf('hp'), condition: '> 1K' }] })).toEqual([1, 3]);
  expect((await api.summarise(selection('hp'))).figures).toMatchObject({ sum: 5600, min: 900, max: 3500 });
  expect(await api.summarise(selection('attack'))).toEqual({ filled: 3, unknown: 3, figures: null });
  await api.saveRule({ rule: { name: 'Short', kind: 'range', table: 'Units', value: 'time', max: '5:00' } });
  expect(findings()).toMatchObject([{ code: 'overRange', place: 'Units[boss].time' }]);
});

test('a range is an error as one number, and the error names its cell', async () => {
  const { api, adjust, idOf, shown, findings } = await game();
  const named = { code: 'rangeAsNumber', details: { address: 'Units[hero].attack', text: '3~5' } };
  expect(await refusalOf(adjust('hp', '=attack * 2'))).toMatchObject(named);
  expect(await refusalOf(adjust('attack', '', { total: 100 }))).toMatchObject(named);
  expect(await refusalOf(shown({ filters: [{ column: idOf('attack'), condition: '> 4' }] }))).toMatchObject(
    named,
  );
  await api.addColumn({ table: 1, name: 'dps', formula: 'attack / cooldown' });
  await api.saveRule({ rule: { name: 'Total', kind: 'sum', table: 'Units', value: 'attack', amount: '5' } });
  expect(findings().filter(({ details }) => details.text === '3~5')).toMatchObject([
    { ...named, place: 'Units[hero].dps' },
    { ...named, place: 'Units[hero].attack' },
  ]);
});

test('a cell that shows its column to hold ratios changes the results of the other rows too', async () => {
  const { api, set, column } = await game('id,screen\na,16:10\nb,21:10\n');
  await api.addColumn({ table: 1, name: 'twice', formula: 'screen * 2' });
  await set('Units[b].screen=16:9');
  expect(await column('twice')).toBe('#VALUE! | #VALUE!');
});

test('5m is asked about once, by a flag that the error prints', async () => {
  const { api, space, path, column, working } = await game('id,wait\na,5m\nb,30s\n');
  await api.addColumn({ table: 1, name: 'twice', formula: 'wait * 2' });
  expect(await column('twice')).toBe('#VALUE! | 60');
  const refused = space.cli('adjust', 'game.steelyard', 'Units', 'wait', '*2');
  expect(refused.status).toBe(2);
  expect(refused.stderr).toContain('edit-column PROJECT Units wait --bare-m minutes');
  space.json('edit-column', 'game.steelyard', 'Units', 'wait', '--bare-m', 'minutes');
  space.json('adjust', 'game.steelyard', 'Units', 'wait', '+1m');
  expect([await column('wait'), await column('twice')]).toEqual(['6m | 90s', '720 | 180']);

  space.write('Units.csv', 'id,wait\na,5m\nb,30s\nc,2m\n');
  await api.importFiles({ paths: [path] });
  expect(await column('twice')).toBe('720 | 180 | 240');
  space.json('bundle', 'game.steelyard', '--out', 'bundle');
  expect(String(space.read('bundle', 'steelyard.json'))).toContain('"bareM": "minutes"');
  expect(working().head(1).columns[1].bareM).toBe('minutes');
});

test('long whole numbers stay exact in formulas, bulk arithmetic and sorting', async () => {
  const { api, adjust, column, shown } = await game(
    'n_Id,l_Cost\n번호,비용\n1,9007199254740993\n2,9007199254740992\n3,7\n',
  );
  await api.addColumn({ table: 1, name: 'l_Next', formula: 'l_Cost + 1' });
  await api.addColumn({ table: 1, name: 'l_SoFar', formula: 'running(l_Cost)' });
  expect(await column('l_Next')).toBe('9007199254740994 | 9007199254740993 | 8');
  expect(await column('l_SoFar')).toBe('9007199254740993 | 18014398509481985 | 18014398509481992');
  expect(await shown({ sort: [{ column: 1, descending: false }] })).toEqual([3, 2, 1]);
  await adjust('l_Cost', '+2');
  expect(await column('l_Cost')).toBe('9007199254740995 | 9007199254740994 | 9');
  // The products end in .5 and .4, and the column is declared to be whole.
  await adjust('l_Cost', '*1.1');
  expect(await column('l_Cost')).toBe('9907919180215095 | 9907919180215093 | 10');
});

test('a power that Excel would read another way is stored with its parentheses', async () => {
  const { api, working, column } = await game('id,x\na,2\n');
  await api.addColumn({ table: 1, name: 'y', formula: '-x^2' });
  await api.saveRule({ rule: { name: 'Small', kind: 'range', table: 'Units', value: 'x', max: '2^3^2' } });
  expect([working().head(1).columns[2].formula, await column('y')]).toEqual(['-(x^2)', '-4']);
  expect(working().all('rules')[0].max).toBe('2^(3^2)');
});

test('a separator may end a list, and a hole in a list of numbers is an error', async () => {
  const { api, space, set, results, findings } = await game('id,costs\nint,int[]\n1,"5,10,20,"\n2,"7,"\n');
  expect(await results('len(costs)')).toBe('3 1');
  await api.exportTables({ folder: space.at('out'), format: 'json' });
  expect(JSON.parse(String(space.read('out', 'Units.json'))).map(({ costs }) => costs)).toEqual([
    [5, 10, 20],
    [7],
  ]);
  await set('Units[2].costs=7,,9');
  expect(findings()).toMatchObject([{ code: 'notOfType', place: 'Units[2].costs' }]);
});

test('filling a result down its formula column makes no overrides, and takes those below away', async () => {
  const { api, set, column, working } = await game('id,x,y\na,1,\nb,2,\nc,3,\n');
  await api.editColumn({ table: 1, column: 2, formula: 'x * 10' });
  await set('Units[c].y=7');
  await api.fillCells({
    table: 1,
    area: { rows: {}, columns: [2] },
    direction: 'down',
    seeds: 1,
    mode: 'copy',
  });
  expect(await column('y')).toBe('10 | 20 | 30');
  expect(
    working()
      .table('Units')
      .rows.filter(({ tags }) => tags),
  ).toEqual([]);
});

test('a proposed 99 is known again in the 1:39 that its cell now holds', async () => {
  const { set, working } = await game();
  await set('Units[hero].time=99');
  const line = { address: 'Units[hero].time', before: '1:30', after: '99' };
  expect(readLines(working(), [], [line])).toMatchObject([{ text: '99' }]);
});

test('a bare number takes the unit of the time that it replaces or is added to', async () => {
  const { set, adjust, column } = await game('id,wait\na,250ms\nb,5 min\nc,1:30\n');
  await set('Units[a].wait=300', 'Units[b].wait=6', 'Units[c].wait=99');
  expect(await column('wait')).toBe('300ms | 6 min | 1:39');
  await adjust('wait', '+2');
  expect(await column('wait')).toBe('302ms | 8 min | 1:41');
});

test('a value with a unit is converted into the unit that its column counts', async () => {
  const { set, column } = await game(
    'id,확률(%),CritRate,CooldownMs,share,hp\na,1.5,25,900,0.1,40\nb,94,5,800,0.2,60\n',
  );
  const names = ['확률(%)', 'CritRate', 'CooldownMs', 'share', 'hp'];
  await set(...['2%', '30%', '1.5s', '15%', '200%'].map((text, at) => `Units[a]."${names[at]}"=${text}`));
  expect(await Promise.all(names.map(column))).toEqual([
    '2 | 94',
    '30 | 5',
    '1500 | 800',
    '0.15 | 0.2',
    '2 | 60',
  ]);
});
