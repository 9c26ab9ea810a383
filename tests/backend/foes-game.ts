// A game with a record whose text holds more than its cells show, and ways to lose that record.
import fs from 'node:fs';
import { expect } from 'vitest';
import { workspace } from '../support/workspace';

const ELF = '{ "id": "elf", "hp": 5, "tier": 1, "size": 1, "loot": [{ "n": 1 }] }';
const ORC = '{ "id": "orc", "hp": 9, "tier": 3, "size": 2, "loot": [{ "n": 4 }] }';
/** It has its own order of fields, comments, and a list and a field that no other record has. */
const IMP = `{
    "tier": 2, /* small */ "size": 1.0, "id": "imp", "code": "007",
    "hp": 7, // was 6
    "loot": [
      { "n": 2 },
      // The rare one.
      { /* once */ "odds": 1e-2, "n": 3 }, // Keep it low.
      { "n": 5 }
    ],
    "moves": [{ "power": 8 /* burns */ }]
  }`;
export const LAYOUTS = {
  'a list': {
    'foes.json': `[\n  ${ELF}, // First.\n\n  // A pest.\n  ${IMP}, // Too weak?\n  // A brute.\n  ${ORC}\n]\n`,
  },
  'a map': { 'foes.json': `{\n  "elf": ${ELF},\n  // A pest.\n  "imp" : ${IMP},\n  "orc": ${ORC}\n}\n` },
  'a file each': { 'elf.json': ELF, 'imp.json': `// A pest.\r\n${IMP}\n`, 'orc.json': ORC },
};

export async function game(contents) {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  for (const [name, text] of Object.entries(contents)) space.write(`foes/${name}`, text);
  await api.importFiles({ paths: [space.at('foes', 'foes.lua' in contents ? 'foes.lua' : '')] });
  const files = () =>
    Object.fromEntries(
      fs.readdirSync(space.at('foes')).map((name) => [name, String(space.read('foes', name))]),
    );
  const edited = (from, to, all = contents) =>
    Object.fromEntries(Object.entries(all).map(([name, text]) => [name, text.replace(from, to)]));
  const outside = (from, to) => {
    for (const [name, text] of Object.entries(edited(from, to, files()))) space.write(`foes/${name}`, text);
  };
  const write = async () => {
    await api.writeFiles({ sources: [1], deletes: ['imp.json', 'Imp.asset'] });
    return files();
  };
  /** Deletes the row that has this cell, writes that, and pulls somebody's edit to another record. */
  async function lose(address) {
    const { table, row } = await api.findCell({ address });
    await api.deleteRows({ table, rows: [row] });
    await write();
    outside('"hp": 5', '"hp": 6');
    await api.pullFiles({});
  }
  async function undoBoth() {
    await api.undo();
    await api.undo();
    await api.pullFiles({});
  }
  /** The fields that only the imp has are cells, also after one more pull. */
  async function expectWhole() {
    outside('"hp": 9', '"hp": 10');
    const before = files();
    await api.pullFiles({});
    await api.assign({
      assignments: ['foes[imp].moves.0.power=9', 'foes[imp].code=008', 'foes[imp].loot.1.odds=2'],
    });
    expect(await write()).toEqual(
      edited('1e-2', '2', edited('007', '008', edited('"power": 8', '"power": 9', before))),
    );
  }
  return { api, expectWhole, space, edited, outside, write, lose, undoBoth };
}
