// How values and rows are written into code.
import { describe, expect, test } from 'vitest';
import { mergeBytes } from '../../src/main/git/merge-bytes';
import { duplicate, lines, move } from './code-edits';
import { open, refusalOf } from './unit-edits';

describe('spelling', () => {
  test.each([
    ['lua', '2.5', '3', '3.0'],
    ['lua', '2', '3', '3'],
    ['lua', '0x00FF', '4095', '0x0FFF'],
    ['lua', '1ULL', '9007199254740993', '9007199254740993ULL'],
    ['lua', '[[old]]', 'a]]b]', '[=[a]]b]]=]'],
    ['lua', "'old'", `it's "x"\\`, `'it\\'s "x"\\\\'`],
    ['ts', '1_000', '2500000', '2_500_000'],
    ['ts', '5n', '-7', '-7n'],
    ['ts', '5 as Level', '6', '6 as Level'],
    ['js', 'new Decimal("1e10")', '25', 'new Decimal("25")'],
    ['js', '`old`', '${x} `y`', '`\\${x} \\`y\\``'],
    ['js', '"old"', 'process.exit()', '"process.exit()"'],
  ])('%s: %s set to %s', (extension, old, typed, written) => {
    const around = (value) =>
      extension === 'lua'
        ? `return { id = 7310482956120384513, z = -0, v = --[[ was 1 ]] ${value}, e = 5.9604645e-8 } -- v = 1`
        : `export default { id: 7310482956120384513, z: -0, v: /* was 1 */ ${value}, e: 5.9604645e-8 }; // v: 1`;
    expect(open(`a.${extension}`, around(old)).setAt(2, 1, typed).text()).toBe(around(written));
  });

  test('a whole number’s field refuses a fraction', () => {
    expect(refusalOf(() => open('a.js', 'const A = 5n;').setAt(0, 1, '1.5').text()).code).toBe(
      'valueNotHeld',
    );
  });

  test('a key is a name from the code only if the file declares it', () => {
    const text = 'enum Kind { Orc, Bat, Elf }\nconst A = { [Kind.Orc]: { hp: 1 }, [Kind.Bat]: { hp: 2 } };';
    const added = (key) => open('a.ts', text).addRow([key, '3'], 1).text();
    expect(added('Kind.Elf')).toContain(', [Kind.Elf]: { hp: 3 } }');
    expect(added('run()')).toContain(', "run()": { hp: 3 } }');
    expect(refusalOf(() => added('Kind.Imp')).code).toBe('keyNotDeclared');
  });
});

describe('rows', () => {
  const STATEMENTS = lines(
    '-- Items',
    'local Items = {}',
    '',
    '-- Sharp',
    'Items["axe"] = { damage = 3, use = function(foe) foe:hit() end } -- slow',
    'Items["bow"] = { damage = 2 * SCALE }',
    '',
    'return Items',
  );

  test('a statement moves and is copied with its code', () => {
    const [, , , note, axe, bow] = STATEMENTS.split('\n');
    expect(move(open('a.lua', STATEMENTS), 0, 2).text()).toBe(
      lines('-- Items', 'local Items = {}', '', bow, note, axe, '', 'return Items'),
    );
    const copied = duplicate(open('a.lua', STATEMENTS), 0).setAt(1, 0, '도끼').text();
    expect(copied).toBe(
      STATEMENTS.replace(bow, `Items["도끼"] = { damage = 3, use = function(foe) foe:hit() end }\n${bow}`),
    );
    expect(open('a.lua', copied).deleteRow(1).text()).toBe(STATEMENTS);
    expect(refusalOf(() => open('a.lua', STATEMENTS).set('T[bow].damage=5').text()).code).toBe(
      'valueIsFixed',
    );
  });

  test('copies keep methods and expressions, wherever they are put', () => {
    const text = `const A = [\n  { id: 1, fx: [Fx.Burn], async hit() { return 1; } },\n  { id: 2, fx: [Fx.Ice, 3], hit: () => 2 },\n];`;
    const file = open('a.js', text);
    move(duplicate(file, 0), 1, 3);
    expect(file.text()).toBe(
      text.replace('\n]', '\n  { id: 3, fx: [Fx.Burn], async hit() { return 1; } },\n]'),
    );
  });

  test('a new row has an empty text where all the others have one', () => {
    const text = 'return { { id = 1, note = "" }, { id = 2, note = "" } }';
    expect(duplicate(open('a.lua', text), 1).text()).toBe(text.replace(/ }$/, ', { id = 3, note = "" } }'));
  });

  test('a call’s arguments are set, added and cleared in their places', () => {
    const text = 'function w(id, damage, range, tag) {}\nconst A = [w("axe", 3), w("bow", 2, 9, "far")];';
    expect(open('a.js', text).set('T[axe].tag=near').addRow(['club', '1'], 1).text()).toContain(
      '[w("axe", 3, null, "near"), w("bow", 2, 9, "far"), w("club", 1)]',
    );
  });

  test('a Lua table with both items and fields keeps its items in place', () => {
    const file = open('a.lua', 'return { {"axe", 3, rare = true}; {"bow", 2} }');
    expect(file.setAt(1, 2, 'false').addRow(['club', '1', 'true'], 0).text()).toBe(
      'return { {"axe", 3, rare = true}; {"club", 1, rare = true}; {"bow", 2, rare = false} }',
    );
  });

  test.each([
    [
      'codeNeedsName',
      'const A = { hp: 1 };\nconst B = { hp: 2 };\nconst pick = () => A;',
      (file) => file.deleteRow(0),
    ],
    ['codeNeedsName', 'const A = { hp: 1 };\nconst B = { hp: A.hp * 2 };', (file) => move(file, 1, 0)],
    ['notAVariable', 'const A = { hp: 1 };\nconst B = { hp: 2 };', (file) => file.addRow(['x; y', '3'], 1)],
    ['codeCannotHold', 'const A = { hp: 1 }, B = { hp: 2 };', (file) => file.deleteRow(1)],
    ['codeCannotHold', 'X.a = { hp: 1 };\nX.b = { hp: 2 };\nX.a.mp = 3;', (file) => file.deleteRow(0)],
  ])('%s: %s', (code, text, edit) => {
    expect(refusalOf(() => edit(open('a.js', text)).text())).toMatchObject({ code });
  });
});

test.each([
  ['a.lua', 'return {\n  { id = 1, hp = 5, mp = 6, f = g(1) }, -- one\n  { id = 2, hp = 7, mp = 8 },\n}\n'],
  [
    'a.ts',
    'export const A = [\n  { id: 1, hp: 5, mp: 6, f: g(1) }, // one\n  { id: 2, hp: 7, mp: 8 },\n];\n',
  ],
])('%s merges by cell', (name, text) => {
  const [base, mine, theirs] = [text, text.replace('5', '50'), text.replace('6', '60')].map((own) =>
    Buffer.from(own),
  );
  const { bytes } = mergeBytes({ base, mine, theirs }, { name, choices: {} });
  expect(String(bytes)).toBe(text.replace('6', '60').replace('5', '50'));
});
