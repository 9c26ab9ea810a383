// What an import of a game's folder takes, what it leaves out, and where it stops.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../src/formats/common/limits';
import { scanGames } from '../../src/main/sources/game-files';
import { cliBoundByModes, workspace } from '../support/workspace';

const TABLE = '[{"id": 1, "hp": 10}, {"id": 2, "hp": 20}]';

/** A folder called `game`. Each name in a list gets a small table as its content. */
function gameWith(names, contents = {}) {
  const space = workspace();
  for (const name of names) space.write(`game/${name}`, name.endsWith('.csv') ? 'id,hp\n1,10\n' : TABLE);
  for (const [name, content] of Object.entries(contents)) space.write(`game/${name}`, content);
  const short = (file) => path.relative(space.at('game'), file).replaceAll('\\', '/');
  function scan({ include = [], exclude = [] } = {}) {
    const inGame = (list) => list.map((name) => space.at('game', name));
    const choices = { include: inGame(include), exclude: inGame(exclude) };
    const { engine, found, leftOut } = scanGames({ paths: [space.at('game')], ...choices });
    const reasons = Object.fromEntries(leftOut.map(({ path: file, reason }) => [short(file), reason]));
    return { engine, found: found.map(short), leftOut: reasons };
  }
  async function importAll() {
    const { api } = await space.project();
    const files = await api.importFiles({ paths: [space.at('game')] });
    const codes = (list) =>
      Object.fromEntries(
        files.flatMap((file) =>
          file[list].length > 0 ? [[short(file.file), file[list].map(({ code }) => code)]] : [],
        ),
      );
    const tables = (await api.describeProject()).tables.map(({ name, rows }) => `${name} ${rows}`);
    return { files, tables, problems: codes('problems'), remarks: codes('remarks') };
  }
  return { space, scan, importAll };
}

describe('engines', () => {
  test.each([
    [
      'Unity',
      ['Assets/Data/a.json', 'Assets/Data/Library/b.json'],
      ['Assets/Plugins/c.json', 'Library/d.json', 'Packages/manifest.json', 'ProjectSettings/e.json'],
      { 'Assets/Plugins': 'package', Library: 'cache', Packages: 'package', ProjectSettings: 'settings' },
    ],
    [
      'Godot',
      ['data/a.csv'],
      ['project.godot', '.godot/b.json', 'addons/tool/c.json'],
      { addons: 'package' },
    ],
    [
      'RPG Maker',
      ['data/Enemies.json', 'data/Mapping.json'],
      ['game.rmmzproject', 'data/Map012.json', 'data/Tilesets.json', 'js/a.json', 'package.json'],
      { 'data/Map012.json': 'map', 'data/Tilesets.json': 'art', js: 'package', 'package.json': 'settings' },
    ],
    ['Unreal', ['Content/a.csv'], ['Duel.uproject', 'Saved/b.csv'], { Saved: 'cache' }],
    [undefined, ['Library/a.json', 'addons/b.json'], ['node_modules/c.json'], { node_modules: 'package' }],
  ])('%s is known by its folder', (engine, taken, others, leftOut) => {
    const scanned = gameWith([...taken, ...others]).scan();
    expect({ ...scanned, found: scanned.found.sort() }).toEqual({ engine, found: taken.sort(), leftOut });
  });

  test('an engine’s rules hold only below its own folder', () => {
    const { scan } = gameWith(['client/project.godot', 'client/addons/a.json', 'server/addons/b.json']);
    expect(scan()).toMatchObject({ engine: 'Godot', found: ['server/addons/b.json'] });
  });

  test('sprite sheets, tile maps and prose are told by their content', () => {
    const frames = JSON.stringify(Array(400).fill({ x: 1 }));
    const { scan } = gameWith([], {
      'hero.json': `{"frames": ${frames}, "meta": {"app": "https://www.aseprite.org/"}}`,
      'cave.json': '{"tiledversion": "1.10", "layers": []}',
      'story.txt': 'Once upon a time, far away\nthere was a king.\nHe had, it is said, no sons.\nThe end.\n',
      'costs.txt': 'Costs\nid;gold\n1;"2;5"\n2;7\n',
      'drops.txt': 'id\tchance\n1\t0.5\n',
    });
    expect(scan()).toEqual({
      found: ['costs.txt', 'drops.txt'],
      leftOut: { 'cave.json': 'map', 'hero.json': 'art', 'story.txt': 'prose' },
    });
  });

  test.each([
    [
      'Spring : the snow melts in the hills, the river rises\nSummer : the fields are dry all day, wells fail',
      false,
    ],
    ['Ideas\n\tmake the boss slower\n\tadd a second shop\n', false],
    ['id,text\nhello,Good day to you and to all your house\n', true],
    ['The first of the two old swords,12\nThe other of the two old swords,15\n', true],
    ['id\tnote\tcost\nimp\norc\nelf\n', true],
  ])('%j is a table: %s', (text, isTable) => {
    expect(gameWith([], { 'a.txt': text }).scan().found).toEqual(isTable ? ['a.txt'] : []);
  });

  test('formats with no reader are counted', () => {
    const { space } = gameWith(['a.json', 'b.numbers', 'c.numbers', 'd.png']);
    expect(scanGames({ paths: [space.at('game')] }).leftOut).toEqual([
      { path: space.at('game/b.numbers'), reason: 'unsupported', count: 2 },
    ]);
  });
});

describe('a RimWorld mod', () => {
  const defs = (body) => `<Defs>${body}</Defs>`;
  const gun = (parent) =>
    defs(`<ThingDef ParentName="${parent}"><defName>A</defName><mass>2</mass></ThingDef>`);
  const modWith = (folders, others = {}) =>
    gameWith(['About/Preview.png'], {
      ...Object.fromEntries(folders.map((folder) => [`${folder}/Guns.xml`, gun('Base')])),
      ...others,
    });

  test('gives only its newest version, unless another is asked for', () => {
    const { scan } = modWith(['1.9', '1.10', 'v1.2', 'Common'], { '1.9/Fix.xml': '<Patch/>' });
    expect(scan()).toEqual({
      engine: 'RimWorld',
      found: ['1.10/Guns.xml', 'Common/Guns.xml'],
      leftOut: { 1.9: 'older', 'v1.2': 'older' },
    });
    expect(scan({ include: ['1.9'] }).leftOut).toEqual({ '1.9/Fix.xml': 'settings', 'v1.2': 'older' });
  });

  test('keeps what its newest version loads', () => {
    const { scan } = modWith(['1.3', '1.4', '1.5', 'Extra/New', 'Extra/Old'], {
      'LoadFolders.xml': `<loadFolders>
        <v1.5><li>/</li><li>1.4</li><li IfModActive="a.b">Extra\\New</li><!-- <li>1.3</li> --></v1.5>
        <v1.3><li>/</li><li>1.3</li><li>Extra/Old/</li></v1.3>
      </loadFolders>`,
    });
    expect(scan().leftOut).toEqual({ 1.3: 'older', 'Extra/Old': 'older', 'LoadFolders.xml': 'settings' });
  });

  test('folders that are numbered so mean nothing elsewhere', () => {
    expect(gameWith(['1.1/a.csv', '1.2/a.csv']).scan().leftOut).toEqual({});
  });

  test('its sounds and its defs with no numbers are left out', () => {
    const { scan } = modWith(['Defs'], {
      'Defs/Bangs.xml': defs('<SoundDef><defName>B</defName><volume>3</volume></SoundDef>'),
      'Defs/Empty.xml': defs('<!-- <ThingDef><mass>1</mass></ThingDef> -->'),
      'Defs/Heirs.xml': defs('<ThingDef ParentName="Gun"><defName>C</defName></ThingDef>'),
      'Defs/Jobs.xml': defs('<JobDef><defName>D</defName></JobDef>'),
    });
    expect(scan().leftOut).toEqual({
      'Defs/Bangs.xml': 'art',
      'Defs/Empty.xml': 'noData',
      'Defs/Jobs.xml': 'noData',
    });
  });

  test('one warning names the absent parents of all its files', () => {
    const { space } = modWith(['Defs'], { 'Defs/Hats.xml': gun('Hat'), 'Defs/Pikes.xml': gun('Base') });
    space.json('new', 'game.steelyard');
    const { stderr } = space.cli('import', 'game.steelyard', 'game');
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(/^warning: Some .*\(Base, Hat\)/)]);
  });
});

describe('a Godot scene whose numbers are all defaults', () => {
  const scene = (target, ...nodes) =>
    `[gd_scene format=3]\n[ext_resource type="Resource" path="res://${target}" id="1"]\n${nodes.join('\n')}\n`;
  const root = (type) => `[node name="A" type="${type}"]`;
  const [child, script] = [
    (type) => `[node name="B" type="${type}" parent="."]`,
    'script = ExtResource("1")',
  ];
  const heir = '[node name="A" instance=ExtResource("1")]';

  test('is taken, unless it is an interface or an effect', () => {
    const { scan } = gameWith(['project.godot', 'kit/Aseprite/batch.json'], {
      'life.gd': 'class_name Life\nextends Node\n@export var most := 40\n',
      'tough.gd': 'extends Life\n',
      'door.gd':
        'extends Node\nenum Side { IN, OUT }\n@export var side := Side.OUT\n@export var turns: int\n',
      'hero.tscn': scene('tough.gd', root('CharacterBody2D'), child('Node'), script),
      'twin.tscn': scene('hero.tscn', heir),
      'loop.tscn': scene('loop.tscn', heir),
      'door.tscn': scene('door.gd', root('Area2D'), script),
      'menu.tscn': scene('life.gd', root('VBoxContainer'), child('Node'), script),
      'view.tscn': scene('life.gd', root('Node2D'), child('Camera2D'), script),
    });
    expect(scan()).toMatchObject({ found: ['hero.tscn', 'twin.tscn'], leftOut: { 'kit/Aseprite': 'art' } });
  });
});

describe('.gitignore', () => {
  test('is read as git reads it: from its own folder, and with a deeper one having the last word', () => {
    const { scan } = gameWith(
      ['a.csv', 'a.gen.csv', 'out/b.csv', 'db/out/c.csv', 'db/d.gen.csv', 'db/e.gen.csv'],
      {
        '.gitignore': '# Generated\r\n/out/\r\n*.gen.csv\r\n',
        'db/.gitignore': '!d.gen.csv\n',
      },
    );
    expect(scan()).toEqual({
      found: ['a.csv', 'db/d.gen.csv', 'db/out/c.csv'],
      leftOut: { 'a.gen.csv': 'ignored', 'db/e.gen.csv': 'ignored', out: 'ignored' },
    });
  });

  test('stops nothing if it cannot be read', () => {
    expect(gameWith(['a.csv', '.gitignore/b.csv']).scan().found).toEqual(['a.csv']);
  });
});

describe('the user’s own choices', () => {
  const FILES = ['a.csv', 'db/b.csv', 'db/c.csv', 'art/d.csv', 'art/deep/e.csv', 'art/deep/f.csv'];

  test.each([
    [{ exclude: ['db'] }, ['a.csv'], { art: 'art', db: 'excluded' }],
    [{ exclude: ['db/b.csv'] }, ['a.csv', 'db/c.csv'], { art: 'art', 'db/b.csv': 'excluded' }],
    [{ include: ['art'], exclude: ['db'] }, ['a.csv', ...FILES.slice(3)], { db: 'excluded' }],
    [
      { include: ['art/deep/e.csv', 'db/c.csv'], exclude: ['db'] },
      ['a.csv', 'art/deep/e.csv', 'db/c.csv'],
      { art: 'art', db: 'excluded' },
    ],
  ])('%j', (choices, found, leftOut) => {
    expect(gameWith(FILES).scan(choices)).toEqual({ found, leftOut });
  });

  test('a folder that was not left out brings the files that were', () => {
    const prose = 'Once upon a time.';
    const { scan } = gameWith([], { 'a.txt': prose, 'db/b.txt': prose, 'db/deep/c.txt': prose });
    expect(scan({ include: ['db'] })).toEqual({
      found: ['db/b.txt', 'db/deep/c.txt'],
      leftOut: { 'a.txt': 'prose' },
    });
    expect(scan({ include: ['.'], exclude: ['db'] }).found).toEqual(['a.txt']);
    expect(() => scan({ include: ['bd'] })).toThrow();
  });

  test('a file that is named is taken, whatever the rules say', () => {
    const { space } = gameWith(['package.json']);
    expect(scanGames({ paths: [space.at('game/package.json')] }).named).toEqual([
      space.at('game/package.json'),
    ]);
  });
});

describe('what cannot be read stops nothing else', () => {
  test('a broken file, by itself or among a set’s', async () => {
    const { importAll } = gameWith(['good.json'], {
      'binary.csv': Buffer.from([0, 1, 2, 0, 0, 0, 7]),
      'units/elf.json': '{"hp": 5, "atk": 2}',
      'units/imp.json': '{"hp": 5, "atk": ',
      'units/orc.json': '{"hp": 9, "atk": 3}',
    });
    const { tables, problems } = await importAll();
    expect([tables, Object.keys(problems)]).toEqual([
      ['good 2', 'units 2'],
      ['binary.csv', 'units/imp.json'],
    ]);
  });

  test.skipIf(process.platform === 'win32')('a file or a folder that may not be opened', () => {
    const { space } = gameWith(['a.csv', 'b.csv', 'shut/c.csv']);
    for (const name of ['b.csv', 'shut']) fs.chmodSync(space.at('game', name), 0);
    onTestFinished(() => fs.chmodSync(space.at('game/shut'), 0o700));
    space.json('new', 'game.steelyard');
    const { stdout, stderr } = cliBoundByModes(space)('import', 'game.steelyard', 'game');
    expect(space.json('tables', 'game.steelyard').map(({ name }) => name)).toEqual(['a']);
    expect(stdout + stderr).toMatch(/b\.csv[^]*shut|shut[^]*b\.csv/);
  });
});

describe('the same data twice', () => {
  const rows = Array.from({ length: 12 }, (_, at) => ({ id: 100 + at, hp: 30 + at * 7, speed: 2.5 + at }));
  const csv = ['id,hp,speed', ...rows.map((row) => Object.values(row).join())].join('\n');
  const twins = async (json) => {
    const { files } = await gameWith([], {
      'Units.csv': csv,
      'made/army.json': JSON.stringify(json),
    }).importAll();
    return files.flatMap(({ remarks }) => remarks.filter(({ code }) => code === 'sameDataTwice'));
  };

  test('is pointed out, even if the copy is a little out of date', async () => {
    expect(await twins({ units: rows.with(3, { ...rows[3], hp: 999 }) })).toMatchObject([
      { details: { name: 'army', other: 'Units', file: 'Units.csv' } },
    ]);
  });

  test('is not seen in a table that only has the same ids', async () => {
    expect(await twins(rows.map(({ id }) => ({ id, hp: id * 9, speed: id / 8 })))).toEqual([]);
  });
});

describe('limits', () => {
  test('a file that is too large or too deep is refused, and the rest comes in', async () => {
    const { space, importAll } = gameWith(['good.json', 'huge.json'], {
      'deep.json': '['.repeat(100_000) + ']'.repeat(100_000),
    });
    fs.truncateSync(space.at('game/huge.json'), LIMITS.fileBytes + 1);
    expect(await importAll()).toMatchObject({
      tables: ['good 2'],
      problems: { 'deep.json': ['nestedTooDeep'], 'huge.json': ['fileTooLarge'] },
    });
  });

  test('too many files are refused, and what is left out does not count', () => {
    const { scan } = gameWith(['a.csv', 'b.csv', 'more/c.csv', 'more/d.csv']);
    const limit = LIMITS.files;
    onTestFinished(() => void (LIMITS.files = limit));
    LIMITS.files = 3;
    expect(scan).toThrow('tooManyFiles');
    expect(scan({ exclude: ['more/d.csv'] }).found).toHaveLength(3);
  });
});
