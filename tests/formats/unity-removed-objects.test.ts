// An object that a prefab variant removes takes with it the scripts on everything below it.
import { expect, test } from 'vitest';
import { instance, pointer, prefab, script, standIn, unityFile } from '../support/unity';
import { openUnity } from './unity-game';

/** Its transform has the next id. */
const object = (id, father) =>
  `--- !u!1 &${id}\nGameObject:\n  m_Name: Part\n--- !u!4 &${id + 1}\nTransform:\n  m_GameObject: {fileID: ${id}}\n  m_Father: {fileID: ${father}}\n`;
const on = (owner, id, type) => script(id, type, 'n: 1', { object: owner });
const inside = (father, id, source, ...changes) =>
  instance(id, source, ...changes).replace('Parent: {fileID: 0}', `Parent: {fileID: ${father}}`);
const standInAs = (header, ...rest) => standIn(...rest).replace('!u!114', header);
const removing = (base, id) =>
  unityFile(
    instance('4096', base).replace(
      '    m_RemovedC',
      `    m_RemovedGameObjects:\n    - ${pointer(base, id, 3)}\n    m_RemovedC`,
    ),
  );

const TYPES = ['Hull', 'Turret', 'Gun', 'Track', 'Radio', 'Flag', 'Lamp'];
const GAME = {
  ...Object.fromEntries(
    TYPES.map((type) => [`${type}.cs`, `class ${type} : MonoBehaviour { public int n; }`]),
  ),
  'Radio.prefab': prefab('Radio', on(1, 3, 'Radio')),
  'Mast.prefab': prefab('Mast', object(10, 2), object(20, 11)),
  // The turret (10) holds a mount (20) with no script. That holds the gun (30), a radio, and a mast with a flag.
  'Tank.prefab': prefab(
    'Tank',
    on(1, 3, 'Hull'),
    ...[object(10, 2), on(10, 12, 'Turret'), object(20, 11), object(30, 21), on(30, 32, 'Gun')],
    ...[object(40, 2), on(40, 42, 'Track')],
    inside(21, '128', 'Radio.prefab', ['3', 'n', '2']),
    ...[inside(21, '256', 'Mast.prefab'), standInAs('!u!1', '50', '20', 'Mast.prefab', '256')],
    on(50, 52, 'Flag'),
  ),
  // It adds a lamp below the gun.
  'Scout.prefab': unityFile(
    instance('1024', 'Tank.prefab'),
    standInAs('!u!4', '60', '31', 'Tank.prefab', '1024'),
    ...[object(70, 60), on(70, 72, 'Lamp')],
  ),
};

// An object of an inner prefab has its id XOR the instance's, which is their sum here.
test.each([
  ['the turret', 'Tank', 10, 'Track'],
  ['an object with no script', 'Tank', 20, 'Turret Track'],
  ['an object with no children', 'Tank', 40, 'Turret Gun Flag Radio'],
  ['a prefab inside', 'Tank', 128 + 1, 'Turret Gun Track Flag'],
  ['a part of a prefab inside', 'Tank', 256 + 10, 'Turret Gun Track Radio'],
  ['an object that its base inherits', 'Scout', 1024 + 20, 'Turret Track'],
  ['an object beside what its base adds', 'Scout', 1024 + 40, 'Turret Gun Flag Radio Lamp'],
])('a variant that removes %s', (_, base, id, kept) => {
  const files = {
    ...GAME,
    'Wreck.prefab': removing(`${base}.prefab`, id),
    'Heir.prefab': unityFile(instance('8192', 'Wreck.prefab')),
  };
  for (const name of ['Wreck.prefab', 'Heir.prefab']) {
    const file = openUnity([name], files);
    expect(file.names()).toEqual(['file', 'script', 'n', ...kept.split(' ').map((type) => `${type}.n`)]);
    expect(file.files()[name]).toBe(files[name]);
  }
});

test('objects that hold each other are removed together', () => {
  const looped = prefab('Tank', on(1, 3, 'Hull'), object(10, 21), object(20, 11), on(20, 22, 'Gun'));
  const files = { ...GAME, 'Tank.prefab': looped, 'Wreck.prefab': removing('Tank.prefab', 10) };
  expect(openUnity(['Wreck.prefab'], files).names()).toEqual(['file', 'script', 'n']);
});
