// Which data in code becomes a table, and which files are refused or left out.
import { describe, expect, test } from 'vitest';
import { formatFor } from '../../src/formats';
import { lines, move } from './code-edits';
import { open, refusalOf } from './unit-edits';

describe('what becomes a table', () => {
  const ROWS = [
    ['orc', '12', '1.5'],
    ['bat', '-3', '4'],
  ];
  const [ORC, BAT] = ['{ hp: 12, speed: 1.5 }', '{ hp: -3, speed: 4 }'];
  const asLua = (text) => text.replaceAll(':', ' =');
  test.each([
    [
      'a.ts',
      `export const FOES: Record<string, Foe> = { orc: ${ORC}, bat: ${BAT} } as const satisfies Foes;`,
    ],
    ['a.mts', `export default Object.freeze({ 'orc': Object.freeze(${ORC}), ["bat"]: define(${BAT}) });`],
    ['a.js', `let foes = { orc: ${ORC}, bat: ${BAT} };\nfoes = sorted(foes);\nexports.foes = foes;`],
    [
      'a.lua',
      asLua(
        `local exports: {}\nlocal foes: { orc: ${ORC}, bat: ${BAT} }\nexports.foes: foes\nreturn exports`,
      ),
    ],
    ['a.cjs', `module.exports = { orc: ${ORC}, bat: ${BAT} };`],
    ['a.mjs', `const foes = new Map([['orc', ${ORC}], ['bat', ${BAT}]]); export { foes };`],
    [
      'a.js',
      `(function () { window.Foes = window.Foes || {}; Foes.orc = ${ORC}; Foes['bat'] = ${BAT}; })();`,
    ],
    [
      'a.js',
      `const orc = ${ORC}, bat = ${BAT};\nfunction all() { return [orc, bat]; }\nexport default { orc, bat };`,
    ],
    [
      'a.js',
      `class Foe { constructor(hp, speed) {} }\nconst foes = { orc: new Foe(0xC, 1.5), bat: new Foe(-3, +4) };`,
    ],
    ['a.js', `register('orc', ${ORC});\nregister('bat', ${BAT});`],
    ['a.lua', asLua(`return { orc: ${ORC}, ["bat"]: ${BAT} }`)],
    [
      'a.lua',
      asLua(
        `local M <const> = {}\nM.orc: ${ORC}\nfunction M.get(id) return M[id] // 1 end\nM["bat"]: ${BAT}\nreturn M`,
      ),
    ],
    [
      'a.lua',
      lines(
        'Foes = Foes or {}',
        'Foes.orc = {}',
        'Foes.orc.hp = 12',
        'Foes.orc.speed = 1.5',
        'Foes.bat = {hp = -3; speed = 4LL}',
      ),
    ],
  ])('%s: %s', (name, text) => {
    const file = open(name, text);
    expect([file.parts.length, file.names(), file.rows()]).toEqual([1, ['key', 'hp', 'speed'], ROWS]);
    expect(file.text()).toBe(text);
    expect(file.set('T[orc].speed=2.25').text()).toBe(text.replace('1.5', '2.25'));
  });

  test('lists that are handed to a function are one table, and a row can move between them', () => {
    const text = lines(
      'data:extend({',
      '  {name = "gear", time = 1},',
      '  {name = "belt", time = 2},',
      '})',
      'log("more")',
      'data:extend{ {name = "pipe", time = 3} }',
    );
    const file = open('recipes.lua', text);
    expect(file.rows().map(([name]) => name)).toEqual(['gear', 'belt', 'pipe']);
    expect(move(file, 2, 0).text()).toBe(
      lines(
        'data:extend({',
        '  {name = "pipe", time = 3},',
        '  {name = "gear", time = 1},',
        '  {name = "belt", time = 2},',
        '})',
        'log("more")',
        'data:extend{}',
      ),
    );
  });

  test('several tables among functions, with constants as settings', () => {
    const file = open(
      'game.lua',
      lines(
        'local util = require("util")',
        'local GRAVITY, DRAG = 9.8, .5',
        'local FALL = GRAVITY * 2',
        'local levels = {}',
        'table.insert(levels, { xp = 10 })',
        'levels[#levels + 1] = { xp = 30 }',
        'function Game:init()',
        '  local offset = { x = 1, y = 2 }',
        '  self.CARDS = { a = { cost = 1 }, b = { cost = 2 }, c = { cost = 3 } }',
        'end',
      ),
    );
    expect([file.parts, file.rows()]).toEqual([
      ['levels', 'CARDS', ''],
      [['10'], ['30']],
    ]);
    expect(file.rows('T3')).toEqual([
      ['GRAVITY', '9.8'],
      ['DRAG', '0.5'],
      ['FALL', 'GRAVITY * 2'],
    ]);
  });

  test('Luau’s types and short forms are passed over, and a cast moves with its row', () => {
    const [axe, bow] = [
      '  axe = { cost = 1_000, tip = `a {b}` } :: Item,',
      '  bow = { cost = 2, tip = "x: y" },',
    ];
    const around = (...rows) =>
      lines(
        '--!strict',
        'export type Item<T = any> = { cost: number, use: ((T) -> ())? } | nil',
        'local Items: { [string]: Types.Item<number> } = {',
        ...rows,
        '}',
        'local function total<T>(list: { Item }, n: number?): (number, string)',
        '  for _, item: Item in list do if item:skip() then continue end n += item.cost end',
        'end',
        'return table.freeze(Items)',
      );
    const file = open('a.luau', around(axe, bow));
    expect(file.rows()).toEqual([
      ['axe', '1000', '`a {b}`'],
      ['bow', '2', 'x: y'],
    ]);
    expect(move(file.setAt(0, 1, '2500'), 1, 0).text()).toBe(around(bow, axe.replace('1_000', '2_500')));
  });

  test('Lua’s strings are read as UTF-8, and what follows them is still found', () => {
    const text = `-- 몬스터 😀\nreturn { a = "고블린", b = '\\236\\152\\164\\z\n  \\u{D06C}\\x21', c = [==[\n]]\n]==], d = "\\255", hp = 5 }`;
    const file = open('a.lua', text);
    expect(file.rows().map(([, value]) => value)).toEqual(['고블린', '오크!', ']]\n', '"\\255"', '5']);
    expect(file.set('T[hp].value=6').text()).toBe(text.replace('hp = 5', 'hp = 6'));
  });
});

describe('bad files', () => {
  test.each([
    ['a.lua', 'return {\n  a = "한글"\n  b = 2\n}', 3],
    ['a.lua', 'return {\n  a = 1,\n  b: 2\n}', 3],
    ['a.ts', 'export default {\n  a: 1,\n  b: "x\n}', 3],
  ])('%s names its line', (name, text, line) => {
    expect(refusalOf(() => open(name, text))).toMatchObject({ code: 'badSyntax', details: { line } });
  });

  test('a file with no data has no table', () => {
    for (const text of ['', 'local M = {}\nfunction M.f() end\nM.g = function() end\nreturn M'])
      expect(refusalOf(() => open('a.lua', text)).code).toBe('noTable');
  });

  test('depth and expansion are bounded', () => {
    for (const depth of [100, 100_000]) {
      expect(refusalOf(() => open('a.lua', `return ${'{'.repeat(depth)}${'}'.repeat(depth)}`)).code).toBe(
        'nestedTooDeep',
      );
      expect(refusalOf(() => open('a.js', `x = ${'['.repeat(depth)}${']'.repeat(depth)}`)).code).toBe(
        'nestedTooDeep',
      );
    }
    const doubling = Array.from({ length: 40 }, (_, at) => `const a${at + 1} = [...a${at}, ...a${at}];`);
    expect(refusalOf(() => open('a.js', lines('const a0 = [1];', ...doubling))).code).toBe('parentsTooLarge');
  });
});

test('the scan takes only files that are mostly data', () => {
  const data = 'export default [{ hp: 1, mp: 2 }, { hp: 3, mp: 4 }];';
  const logic = `const A = 1, B = 2, C = 3;\n${'if (a) { for (const b of c) d(b); }\n'.repeat(9)}`;
  const reasonFor = (path, text = data) => formatFor(path.split('.').at(-1)).reasonToSkip(text, path);
  expect(['src/foes.ts', 'src/game.config.ts'].map((path) => reasonFor(path))).toEqual([
    undefined,
    undefined,
  ]);
  expect(
    ['foes.test.ts', 'tests/foes.js', 'foes.d.ts', 'lib/x.min.js'].map((path) => reasonFor(path)),
  ).toEqual(Array(4).fill('code'));
  expect([reasonFor('vite.config.ts'), reasonFor('locales/ko.js'), reasonFor('main.js', logic)]).toEqual([
    'settings',
    'prose',
    'code',
  ]);
  expect(reasonFor('duel.ts', `import { defineModel } from 'steelyard/model';\n${data}`)).toBe('code');
  expect(reasonFor('words.lua', 'return { yes = "예", no = "아니요" }')).toBe('code');
});
