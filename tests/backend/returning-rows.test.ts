// A row that the file has lost, and that comes back, is written with the text that it had.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asset, meta } from '../support/unity';
import { game, LAYOUTS } from './foes-game';

describe.each(Object.entries(LAYOUTS))('%s', (_, contents) => {
  test.each(['foes[imp].hp', 'foes[imp].loot.1.n'])(
    '%s, whose deletion is undone after a pull',
    async (cell) => {
      const { api, edited, outside, write, lose, undoBoth } = await game(contents);
      await lose(cell);
      await undoBoth();
      outside('"hp": 9', '"hp": 10');
      await api.pullFiles({});
      const pulled = edited('"hp": 9', '"hp": 10', edited('"hp": 5', '"hp": 6'));
      expect(await write()).toEqual(pulled);

      outside('"hp": 10', '"hp": 11');
      await api.pullFiles({});
      await api.assign({ assignments: ['foes[imp].moves.0.power=9'] });
      expect(await write()).toEqual(
        edited('"hp": 10', '"hp": 11', edited('"power": 8', '"power": 9', pulled)),
      );
    },
  );

  test('a row that is restored from a version, and then edited', async () => {
    const { api, edited, write, lose, expectWhole } = await game(contents);
    await api.saveVersion({ message: 'Before', name: 'before' });
    await lose('foes[imp].hp');
    await api.restoreVersion({ version: 'before', table: 'foes', row: 'imp' });
    await api.assign({ assignments: ['foes[imp].loot.1.n=30'] });
    expect(await write()).toEqual(edited('"n": 3', '"n": 30', edited('"hp": 5', '"hp": 6')));
    await expectWhole();
  });

  test('a row that is kept, though it was deleted outside', async () => {
    const { api, space, edited, outside, write, expectWhole } = await game(contents);
    await api.assign({ assignments: ['foes[imp].hp=70'] });
    outside(/ {2}\/\/ A pest[^]*?\n {2}\},.*\n/, '');
    fs.rmSync(space.at('foes/imp.json'), { force: true });
    await api.pullFiles({ prefer: 'mine' });
    expect(await write()).toEqual(edited('"hp": 7', '"hp": 70'));
    await expectWhole();
  });
});

test('a setting keeps its kind', async () => {
  const { edited, write, lose, undoBoth } = await game({ 'foes.json': '{"hp": 5, "seed": "12", "rate": 2}' });
  await lose('foes[seed].value');
  await undoBoth();
  expect(await write()).toEqual(edited('"hp": 5', '"hp": 6'));
});

test.each([
  ['foes.yaml', '- id: elf\n  "hp": 5\n# A pest.\n- {hp: 0x7, id: \'imp\'} # Weak.\n- id: orc\n  hp: 9\n'],
  ['foes.yaml', 'elf:\n  "hp": 5\n\n# A pest.\nimp:\n  # Low.\n  hp: 7.0\n\norc:\n  hp: 9\n'],
  ['foes.toml', '[elf]\nhp = 5\n\n# A pest.\n[imp]\n# Low.\nhp  = 7.0\n\n[orc]\nhp = 9\n'],
  [
    'foes.xml',
    '<foes>\n <foe id="elf" hp="5"/>\n <!-- A pest. -->\n <foe hp=\'7\'  id="imp"><!-- Low. --></foe>\n <foe id="orc" hp="9"/>\n</foes>\n',
  ],
  [
    'foes.lua',
    'return {\n  { id = "elf", hp = 5 },\n  -- A pest.\n  { hp = 3 + 4, id = [[imp]] }; -- Weak.\n  { id = "orc", hp = 9 },\n}\n',
  ],
  [
    'foes.cdb',
    `{"sheets": [{"name": "foes", "columns": [{"typeStr": "0", "name": "id"}, {"typeStr": "3", "name": "hp"}],
    "lines": [{"id": "elf", "hp": 5}, { "hp":7, "id":"imp" }, {"id": "orc", "hp": 9}]}]}`,
  ],
])('a row of %s', async (name, text) => {
  const { api, edited, outside, write, undoBoth } = await game({ [name]: text });
  await api.deleteRows({ table: 1, rows: [2] });
  await write();
  outside('9', '10');
  await api.pullFiles({});
  await undoBoth();
  expect(await write()).toEqual(edited('9', '10'));
});

test.each([true, false])(
  'a Unity asset keeps its hidden parts and its guid (deleted here: %s)',
  async (isMine) => {
    const foe = (name, hp) => asset(name, 'Foe', `hp: ${hp}\n  speed: 1\n  armor: 2`);
    const contents = Object.entries({
      'Elf.asset': foe('Elf', 51),
      'Imp.asset': foe('Imp', 71).replace('m_ObjectHideFlags: 0', 'm_ObjectHideFlags: 8'),
      'Orc.asset': foe('Orc', 91),
      'Foe.cs': 'class Foe : ScriptableObject { public int hp, speed, armor; }',
    }).flatMap(([name, text]) => [
      [name, text],
      [`${name}.meta`, meta(name)],
    ]);
    const { api, space, edited, outside, write, undoBoth } = await game(Object.fromEntries(contents));
    await api.assign({ assignments: ['Foe[Imp].hp=72'] });
    if (isMine) {
      await api.deleteRows({ table: 1, rows: [2] });
      expect(Object.keys(await write())).not.toContain('Imp.asset.meta');
    } else fs.rmSync(space.at('foes/Imp.asset'));
    outside('hp: 51', 'hp: 52');
    await api.pullFiles({ prefer: 'mine' });
    if (isMine) await undoBoth();
    expect(await write()).toEqual(edited('hp: 71', 'hp: 72', edited('hp: 51', 'hp: 52')));
  },
);
