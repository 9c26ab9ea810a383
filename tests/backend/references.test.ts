// Which columns an import proposes as references. A wrong proposal is worse than a missing one.
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace';

/** Imports a folder of these files. Anything but text is written as JSON. */
async function imported(files) {
  const space = workspace();
  for (const [name, content] of Object.entries(files))
    space.write(`game/${name}`, typeof content === 'string' ? content : JSON.stringify(content));
  const { api } = await space.project();
  await api.importFiles({ paths: [space.at('game')] });
  const references = (await api.describeProject()).tables.flatMap(({ name, columns }) =>
    columns.flatMap((column) => (column.references ? `${name}.${column.name} > ${column.references}` : [])),
  );
  return { api, space, references };
}

const numbered = (count, fields) => Array.from({ length: count }, (_, at) => ({ id: at + 1, ...fields(at) }));
const named = (count) => numbered(count, (at) => ({ name: `No. ${at + 1}` }));
const SLUGS = ['fire', 'water', 'wood', 'metal'];
const ELEMENTS = SLUGS.map((slug, at) => ({ slug, power: at }));

describe('by id', () => {
  test('where whole words of the name say the table, and the values are its keys', async () => {
    const { references } = await imported({
      'Grades.json': named(9),
      'Skills.json': named(9),
      '몬스터.json': named(9),
      'Units.json': numbered(5, (at) => ({
        skillId: at + 1,
        first_skill_id: at + 2,
        bossSkillIDs: [at + 1, ...(at > 2 ? [9] : [])],
        소환몬스터아이디: at + 1,
        upgradeId: at + 1,
        skillCount: at + 1,
        gradeId: at + 50,
      })),
    });
    expect(references).toEqual([
      'Units.skillId > Skills',
      'Units.first_skill_id > Skills',
      'Units.bossSkillIDs > Skills',
      'Units.소환몬스터아이디 > 몬스터',
    ]);
  });

  test('not for amounts that only share a table’s name', async () => {
    const { references } = await imported({
      'Levels.json': numbered(30, (at) => ({ exp: at * 100 })),
      'Units.json': numbered(5, (at) => ({ levels: [5, 10, 15].slice(at % 3), unlock: { level: at + 1 } })),
    });
    expect(references).toEqual([]);
  });

  test('into the nearer of two tables with one name', async () => {
    const { references } = await imported({
      'csv/Drops.csv': 'id,itemId\n1,2\n2,3\n',
      'csv/Items.csv': 'id,price\n1,5\n2,6\n3,7\n',
      'json/Drops.json': numbered(2, (at) => ({ itemId: at + 2 })),
      'json/Items.json': numbered(3, (at) => ({ price: at + 5, nextItemId: (at + 2) % 4 })),
    });
    expect(references).toEqual(['Drops.itemId > Items', 'Drops_2.itemId > Items_2']);
  });
});

describe('by slug', () => {
  test('in text, in lists, in child tables and within one table, whatever the column is called', async () => {
    const units = ['ant', 'bee', 'cat', 'dog'].map((slug, at, all) => [
      `units/${slug}.json`,
      {
        slug,
        weakTo: SLUGS[at],
        types: SLUGS.slice(at),
        becomes: all[at + 1] ?? null,
        icon: slug,
        moves: [{ level: 1, kind: SLUGS[at] }],
      },
    ]);
    const { references } = await imported({ 'elements.json': ELEMENTS, ...Object.fromEntries(units) });
    expect(references).toEqual([
      'units.weakTo > elements',
      'units.types > elements',
      'units.becomes > units',
      'units.moves.kind > elements',
    ]);
  });

  test.each([
    ['too few values match', ['fire', 'water', 'wood', 'ice'], {}],
    ['there are too few values to tell', ['fire', 'water', 'fire', 'water'], {}],
    ['two tables fit', SLUGS, { 'sounds.json': SLUGS.map((slug) => ({ slug, volume: 3 })) }],
  ])('not where %s', async (_, values, more) => {
    const units = numbered(4, (at) => ({ theme: values[at] }));
    expect((await imported({ 'elements.json': ELEMENTS, 'units.json': units, ...more })).references).toEqual(
      [],
    );
  });
});

test('in RPG Maker, 0 means none, and a missing row is reported', async () => {
  const skillIds = [0, 0, 0, 1, 2, 3, 1, 2, 7];
  const { api, space, references } = await imported({
    'Game.rpgproject': '',
    'data/Skills.json': [null, ...named(3)],
    'data/States.json': [null, ...named(3)],
    'data/Enemies.json': [
      null,
      ...numbered(9, (at) => ({ stateId: 0, actions: [{ skillId: skillIds[at] }] })),
    ],
  });
  expect(references).toEqual(['Enemies.actions.skillId > Skills']);
  expect((await api.rowChoices({ table: 'Skills', keys: ['2'] })).choices).toMatchObject([
    { label: 'No. 2' },
  ]);
  const { status, stdout } = space.cli('check', 'game.steelyard');
  expect([status, stdout.match(/^error.*/gm)]).toEqual([
    1,
    ['error: Enemies.actions[9,1].skillId: Skills has no row 7. [reference]'],
  ]);
});
