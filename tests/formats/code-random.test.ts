// Random damage and random edits to data in code.
import luaparse from 'luaparse';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/core/base/problems';
import { duplicate, move, runScript } from './code-edits';
import { open } from './unit-edits';

/** The table that a Lua file returns, with its strings decoded by the parser and not by the reader under test. */
function returnedBy(text) {
  const bytes = Buffer.from(text.replace(/^\uFEFF/, '')).toString('latin1');
  const evaluate = (node) => {
    if (node.type === 'UnaryExpression') return -evaluate(node.argument);
    if (node.type === 'StringLiteral') return Buffer.from(node.value, 'latin1').toString();
    if (node.type !== 'TableConstructorExpression') return node.value;
    if (node.fields.every(({ key }) => !key)) return node.fields.map(({ value }) => evaluate(value));
    return Object.fromEntries(
      node.fields.map(({ key, value }) => [key.name ?? evaluate(key), evaluate(value)]),
    );
  };
  return evaluate(
    luaparse.parse(bytes, { luaVersion: '5.1', encodingMode: 'pseudo-latin1' }).body[0].arguments[0],
  );
}

function seeded(seed) {
  const below = (count) => (((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) / 2 ** 32) * count) | 0;
  return { below, pick: (items) => items[below(items.length)] };
}

describe('bad files', () => {
  test.each([
    [
      'a.lua',
      'local b = {x=1}\nM = {}\nM.a = setmetatable({1, k="\\65"}, {__index=b}) --[[c]]\nM["b"] = f{ x = -0x1; [2]=[[s]] }\nf{{x=b.x},{x=2}}',
    ],
    [
      'a.luau',
      'type T<K> = {a: (K) -> ()}?\nlocal M: {T} = { {x = 1_0} :: T, {x = `s`} } --[=[c]=]\nM.n += 1',
    ],
    [
      'a.ts',
      'const b = {x:1};\nexport const M = new Map([["a", {...b, k: `s`}], ["b", w(1, 2)]]);\nM.c = [...L, {b}, {x: b.x as 1}]; // c',
    ],
  ])('a damaged %s is refused or kept as it is', (name, text) => {
    const { below, pick } = seeded(7);
    for (let round = 0; round < 150; round++) {
      const [at, from] = [below(text.length), below(text.length)];
      const damaged =
        text.slice(0, at) + pick(['', text.slice(from, from + below(8))]) + text.slice(at + below(4));
      try {
        const file = open(name, damaged);
        expect(file.text()).toBe(damaged);
        if (file.rows().length > 0)
          pick([() => duplicate(file, 0), () => file.deleteRow(0), () => move(file, 0, 2)])().text();
      } catch (error) {
        if (!(error instanceof UserError)) throw new Error(damaged, { cause: error });
      }
    }
  });
});

describe('random edits', () => {
  const TEXTS = [
    'no',
    '010',
    '1e3',
    'null',
    'nil',
    `"it's"`,
    '# a: b',
    'a\nb',
    '고블린',
    '  x',
    ']]>',
    '${x}',
    '\\1',
    '--[[',
    '*/`',
    '\t1',
  ];
  const KEYS = ['end', 'a b', '용', '7up', 'class', 'x"y'];

  function fileOf(isLua, { pick }) {
    const [is, note, quote] = isLua
      ? [' = ', '--', pick(['""', "''", ['[[', ']]']])]
      : [': ', '//', pick(['""', "''", '``'])];
    const [indent, lineEnd, last] = [pick(['\t', '  ']), pick(['\n', '\r\n']), pick([',', ''])];
    const list = (items) => (isLua ? `{${items}}` : `[${items}]`);
    const rows = ['a', 'b', 'c'].map((key, at) => {
      const fields = [
        `hp${is}${at}`,
        `tip${is}${quote[0]}t${quote[1]}`,
        `drops${is}${list(`{n${is}1}, {n${is}2}`)}`,
      ];
      const [gap, end] = pick([
        [' ', ' '],
        [`\n${indent}${indent}`, `\n${indent}`],
      ]);
      const above = pick(['', `${indent}${note} about, }\n`]);
      return `${above}${indent}${key}${is}{${gap}${fields.join(`,${gap}`)}${end}}${at < 2 ? ',' : last}${pick(['', ` ${note} x, y`])}`;
    });
    const text = `${pick(['', '\uFEFF'])}${isLua ? 'return' : 'const A ='} {\n${rows.join('\n')}\n}${pick(['', '\n'])}`;
    return text.replaceAll('\n', lineEnd);
  }

  test.each(['lua', 'js'])('a %s file says what its tables say', (extension) => {
    const random = seeded(23);
    const { below, pick } = random;
    const evaluate = extension === 'lua' ? returnedBy : (text) => runScript(text, 'A');
    for (let round = 0; round < 40; round++) {
      const [name, text] = [`a.${extension}`, fileOf(extension === 'lua', random)];
      expect(
        open(
          name,
          open(name, text)
            .addRow(['new', '1', 'x'], round % 3)
            .text(),
        )
          .deleteRow((round % 3) + 1)
          .text(),
      ).toBe(text);
      const [file, rows] = [open(name, text), Object.entries(evaluate(text))];
      for (const key of KEYS.slice(below(3))) {
        const [at, to, tip] = [below(rows.length), below(rows.length), pick(TEXTS)];
        pick([
          () => file.setAt(at, 1, String((rows[at][1].hp = below(200) / 4 - 9))),
          () => file.setAt(at, 2, (rows[at][1].tip = tip)),
          () => file.setAt(at, 0, (rows[at][0] = key)),
          () => (file.addRow([key, '5', tip], at), rows.splice(at + 1, 0, [key, { hp: 5, tip, drops: [] }])),
          () => (
            duplicate(file, at).setAt(at + 1, 0, key),
            rows.splice(at + 1, 0, [key, structuredClone(rows[at][1])])
          ),
          () => rows.length > 2 && (file.deleteRow(at), rows.splice(at, 1)),
          () => (move(file, at, to), rows.splice(to > at ? to - 1 : to, 0, ...rows.splice(at, 1))),
          () => {
            const [first] = file.table('T2').rows;
            if (first) file.change('deleteRows', { table: 2, rows: [first.id] });
            rows.find(([, { drops }]) => drops.length > 0)?.[1].drops.shift();
          },
        ])();
      }
      const written = file.text();
      expect(Object.entries(evaluate(written)), written).toEqual(rows);
      if (text.includes('\r')) expect(written).not.toMatch(/[^\r]\n/);
    }
  });
});
