// Whatever is edited here and outside, a write-back gives the data that both sets of edits give, and touches nothing else.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

/** Each record has its own order of fields, and some fields and lists are in only one record. */
const FOES = [
  { id: 'a', hp: 1, rare: 5, stats: { luck: 2 }, loot: [{ n: 1, bonus: 2 }], at: [1, 2] },
  { hp: 2, speed: 3, id: 'b', loot: [{ chance: 4, n: 2 }], at: [3, 4] },
  { speed: 4, id: 'c', hp: 3, moves: [{ power: 7 }], loot: [], at: [6, 7] },
  { id: 'd', speed: 5, hp: 4, loot: [{ n: 3 }, { n: 4 }], at: [8, 9] },
];

const steps = fc.array(
  fc.tuple(
    fc.constantFrom('delete', 'move', 'set', 'dropChild', 'write', 'outside', 'deleteOutside'),
    fc.nat(11),
  ),
  { maxLength: 7, size: 'max' },
);

test('a child is not dropped in silence when the file has lost the field for it', async () => {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('foes.json', JSON.stringify(FOES))] });
  await api.deleteRows({ table: 1, rows: [3] });
  await api.writeFiles({ sources: [1] });
  space.write('foes.json', String(space.read('foes.json')).replace('"hp":1', '"hp":9'));
  await api.pullFiles({});
  await api.addRows({ table: session.project.working.head('foes.moves').id, cells: ['a', '', '8'] });
  await expect(api.writeFiles({ sources: [1] })).rejects.toThrow('fieldIsGone');
});

test('through any deletions, moves, writes and pulls', async () => {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  let count = 0;
  const property = fc.asyncProperty(steps, async (list) => {
    const name = `foes${count++}`;
    const save = (data) => space.write(`${name}.json`, JSON.stringify(data));
    const expected = structuredClone(FOES);
    await api.importFiles({ paths: [save(FOES)] });
    const table = (own = name) => session.project.working.table(own);
    const sources = [session.project.working.head(name).source.source];
    const write = async () => {
      await api.writeFiles({ sources });
      expect(String(space.read(`${name}.json`))).toBe(JSON.stringify(expected));
    };
    const outside = async (change) => {
      await write();
      change(expected);
      save(expected);
      expect((await api.pullFiles({ sources })).conflicts).toEqual([]);
    };
    for (const [nth, [kind, number]] of list.entries()) {
      const at = number % expected.length;
      const [foe, rows] = [expected[at], [table().rows[at].id]];
      if (kind === 'delete' && expected.length > 1) {
        await api.deleteRows({ table: table().id, rows });
        expected.splice(at, 1);
      } else if (kind === 'move') {
        await api.moveRows({ table: table().id, rows, to: 0 });
        expected.unshift(...expected.splice(at, 1));
      } else if (kind === 'set')
        await api.assign({ assignments: [`${name}[${foe.id}].hp=${(foe.hp = 100 + nth)}`] });
      else if (kind === 'dropChild' && foe.loot.length > 0) {
        const cell = await api.findCell({ address: `${name}[${foe.id}].loot.0.n` });
        await api.deleteRows({ table: cell.table, rows: [cell.row] });
        foe.loot.shift();
      } else if (kind === 'write') await write();
      else if (kind === 'outside') await outside(() => (foe.hp = 200 + nth));
      else if (kind === 'deleteOutside' && expected.length > 1) await outside(() => expected.splice(at, 1));
    }
    await write();
    await api.deleteTable({ table: table().id });
  });
  await fc.assert(property, { seed: 1, numRuns: 70 });
});
