// What nested data becomes, and how formulas, addresses and the game's own rules work on it.
import { describe, expect, test } from 'vitest';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';

const open = (data, choices = {}) =>
  openFile('game.json', typeof data === 'string' ? data : JSON.stringify(data), {
    nested: 'tables',

    ...choices,
  });
const written = (file) => JSON.parse(file.text());
const lines = (file, name) => [file.names(name), ...file.rows(name)].map((cells) => cells.join(' '));
const codeOf = (work) => refusalOf(work)[0].code;

const UNITS = [
  {
    id: 'orc',
    stats: { hp: 30, atk: 4 },
    params: [1, 2],
    loot: [
      { item: 'ash', weight: 3 },
      { item: 'gem', weight: 1 },
    ],
  },
  { id: 'elf', stats: { hp: 20 }, params: [5, 6], loot: [] },
];

describe('reading', () => {
  test('objects and short lists are columns, and lists of records are a child table', () => {
    const file = open(UNITS);
    expect(lines(file, 'T')).toEqual([
      'id stats.hp stats.atk params.0 params.1',
      'orc 30 4 1 2',
      'elf 20  5 6',
    ]);
    expect(lines(file, 'T2')).toEqual(['game position item weight', 'orc 1 ash 3', 'orc 2 gem 1']);
  });

  test('a map of records has its key as a column, to any depth', () => {
    const file = open([
      { foes: { orc: { count: 2, hits: [{ at: 1 }] }, elf: { count: 3, hits: [{ at: 4 }] } } },
      { foes: {} },
    ]);
    expect(lines(file, 'T2')).toEqual(['game key count', '1 orc 2', '1 elf 3']);
    expect(lines(file, 'T3')).toEqual(['game foes position at', '1 orc 1 1', '1 elf 1 4']);
  });

  test('settings beside records are names and values', () => {
    const file = open({ scale: 2, orc: { hp: 1 }, elf: { hp: 2 }, imp: { hp: 3 } });
    expect([lines(file, 'T'), lines(file, 'T2')]).toEqual([
      ['key hp', 'orc 1', 'elf 2', 'imp 3'],
      ['key value', 'scale 2'],
    ]);
    file.set('T2[scale].value=2.5', 'T[elf].hp=9').deleteRow(0);
    expect(file.text()).toBe('{"scale":2.5,"elf":{"hp":9},"imp":{"hp":3}}');
  });

  test('a lone record is names and values', () => {
    const file = open({ lives: 3, player: { speed: 1.5, name: 'Ann' }, hard: false });
    expect(file.rows().map((row) => row.join('='))).toEqual([
      'lives=3',
      'player.speed=1.5',
      'player.name=Ann',
      'hard=false',
    ]);
    expect(
      written(file.set('T[player.speed].value=2', 'T[hard].value=true').addRow(['player.jump', '4'])),
    ).toEqual({
      lives: 3,
      player: { speed: 2, name: 'Ann', jump: 4 },
      hard: true,
    });
  });

  test('a setting of another kind among numbers is no mistake', () => {
    const file = open({ a: 1.5, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9, isOn: true });
    expect([file.types(), file.remarks]).toEqual([['text', 'text'], []]);
  });

  test('a new row’s empty cells give no nulls', () => {
    const file = open([{ id: 'a', note: 'x', hp: 1, tags: ['y'] }]).addRow(['b']);
    expect(written(file)[1]).toEqual({ id: 'b', note: '' });
  });

  test('a field can be kept in one cell', () => {
    const file = open(UNITS, { shapes: { loot: 'cell', params: 'cell' } });
    expect([file.parts, file.names()]).toEqual([[''], ['id', 'stats.hp', 'stats.atk', 'params', 'loot']]);
  });

  test('a field that a record lacks is not written until it is set', () => {
    expect(written(open(UNITS).set('T[elf].stats.hp=21'))[1].stats).toEqual({ hp: 21 });
    expect(written(open(UNITS).set('T[elf].stats.atk=2'))[1].stats).toEqual({ hp: 20, atk: 2 });
  });

  test('new columns are written only where they are filled, as objects or lists by their names', () => {
    const file = open([{ id: 'a' }, { id: 'b' }]);
    for (const name of ['empty', 'at.0', 'at.1', 'boss.hp']) file.addColumn(name, 'integer');
    file.set('T[a].at.0=1', 'T[a].at.1=2', 'T[a].boss.hp=3');
    expect(written(file)).toEqual([{ id: 'a', at: [1, 2], boss: { hp: 3 } }, { id: 'b' }]);
  });

  test('a number that the game keeps as a string stays one', () => {
    const file = open('{"red":{"cost":"4.5e5","rate":1.0},"blue":{"cost":"15","rate":2.0}}');
    expect(file.values()[0]).toEqual(['red', 450000, 1]);
    expect(file.set('T[blue].cost=18').text()).toContain('"cost":"18"');
  });

  test('so does one in a list', () => {
    const file = open('[{"id":"red","costs":["1e5","2e6"]},{"id":"blue","costs":["3","4"]}]');
    expect(file.values()[0]).toEqual(['red', 100_000, 2_000_000]);
    expect(file.set('T[blue].costs.1=5').text()).toContain('["3","5"]');
  });

  test('nesting past the limit is refused', () => {
    expect(codeOf(() => open('['.repeat(100_000) + ']'.repeat(100_000)))).toBe('nestedTooDeep');
  });
});

describe.each(['cells', 'tables'])('with nested values as %s', (nested) => {
  test('an address names the same value', () => {
    const file = open(UNITS, { nested }).set(
      'T[orc].loot.1.weight=7',
      'T[orc].stats.hp=31',
      'T[elf].params.1=8',
    );
    expect(written(file)).toMatchObject([
      { stats: { hp: 31 }, loot: [{ weight: 3 }, { weight: 7 }] },
      { params: [5, 8] },
    ]);
  });

  test.each([
    ['sum(loot.weight)', ['4', '0']],
    ['count(loot)', ['2', '0']],
    ['stats.hp * 2', ['60', '40']],
    ['params[1]', ['2', '6']],
    ['sum(params)', ['3', '11']],
    ['loot[0].weight', ['3', '']],
    ['T["orc"].loot[1].weight', ['1', '1']],
  ])('%s', (formula, expected) => {
    const file = open(UNITS, { nested }).change('addColumn', { name: 'x', formula, helper: true });
    expect(file.rows().map((row) => row.at(-1))).toEqual(expected);
  });
});

describe('parents and children', () => {
  const lastColumn = (file, name) => file.rows(name).map((row) => row.at(-1));

  test('formulas read both ways, and follow edits on the other side', () => {
    const file = open(UNITS)
      .change('addColumn', { name: 'total', formula: 'sum(loot.weight)', helper: true })
      .change('addColumn', {
        table: 2,
        name: 'share',
        formula: 'weight / parent.total * stats.hp',
        helper: true,
      });
    expect(lastColumn(file, 'T2')).toEqual(['22.5', '7.5']);
    file.set('T2[#2].weight=2', 'T[orc].stats.hp=10');
    expect([lastColumn(file, 'T'), lastColumn(file, 'T2')]).toEqual([
      ['5', '0'],
      ['6', '4'],
    ]);
  });

  test('children follow a new key, and move to the parent that they are given', () => {
    const file = open(UNITS).set('T[orc].id=ogre').set('T2[#1].game=elf');
    expect(written(file).map(({ id, loot }) => [id, loot.map(({ item }) => item)])).toEqual([
      ['ogre', ['gem']],
      ['elf', ['ash']],
    ]);
    expect(codeOf(() => file.set('T2[#1].game=troll'))).toBe('noSuchParent');
  });
});

describe('RPG Maker', () => {
  const foe = (id, name, hp) => `{"id":${id},"name":"${name}","params":[${hp},0,0,0,0,0,0,0],"traits":[]}`;
  const fileOf = (...foes) => `[\nnull,\n${foes.join(',\n')}\n]`;
  const [bat, rat] = [foe(1, 'Bat', 9), foe(2, 'Rat', 5)];

  test('params have the engine’s labels', () => {
    const { columns } = open(fileOf(bat, rat)).table();
    expect(columns.slice(2, 5).map(({ name, description }) => `${name} ${description}`)).toEqual([
      'params.0 Max HP',
      'params.1 Max MP',
      'params.2 Attack',
    ]);
  });

  test('a copy goes to the end, a deleted row is blanked in place, and each record keeps to one line', () => {
    const file = open(fileOf(bat, rat))
      .change('duplicateRows', { rows: [1] })
      .deleteRow(0);
    expect(file.text()).toBe(fileOf(foe(1, '', 0), rat, foe(3, 'Bat', 9)));
  });

  test('a damage formula is text, even where most are only a number', () => {
    const formulas = [0, 0, 0, 0, 0, 0, 0, 0, 0, 'a.atk * 4'];
    const file = open([null, ...formulas.map((formula, at) => ({ id: at + 1, damage: { formula } }))]);
    expect([file.types(), file.remarks]).toEqual([['integer', 'text'], []]);
    expect(written(file.set('T[1].damage.formula=b.def'))[1].damage.formula).toBe('b.def');
  });

  test('rows cannot change their places or their ids', () => {
    const file = open(fileOf(bat, rat));
    expect(codeOf(() => file.change('moveRows', { rows: [2], to: 0 }))).toBe('positionIsId');
    expect(codeOf(() => file.set('T[1].id=7'))).toBe('positionIsId');
  });
});
