// Unity's prefabs and their variants: what is shown, and what is written back.
import { describe, expect, test } from 'vitest';
import { unpackFiles } from '../../src/formats/common/file-set';
import { instance, pointer, prefab, script, unityFile } from '../support/unity';
import { afterTyping, GAME, guns, openSet, refusal } from './unity-sample';

describe('prefabs', () => {
  const modification = (target, source, path, value, reference) =>
    instance('0', source, [target, path, value, reference]).match(/ {4}- target[^]*objectReference.*\n/)[0];

  test('have their main script as columns, and variants inherit along their chain', () => {
    const file = guns();
    expect(file.names()).toEqual(['file', 'script', 'damage', 'levels', 'ammo', 'Heat.limit']);
    expect(file.rows()).toEqual([
      ['Pistol', 'Gun', '5', '[10,20]', '', '9'],
      ['Rifle', 'Gun', '8', '[10,20,30]', '', '9'],
      ['Sniper', 'Gun', '8', '[10,20,30]', '', '4'],
    ]);
  });

  test('pass an edit on to their variants, whose files stay as they are', () => {
    const file = guns();
    file.set('T[Pistol].Heat.limit=6', 'T[Rifle].damage=11');
    expect(file.rows().map((row) => `${row[2]} ${row[5]}`)).toEqual(['5 6', '11 6', '11 4']);
    expect(file.files()).toEqual({
      'Pistol.prefab': GAME['Pistol.prefab'].replace('limit: 9', 'limit: 6'),
      'Rifle.prefab': GAME['Rifle.prefab'].replace('value: 8', 'value: 11'),
      'Sniper.prefab': GAME['Sniper.prefab'],
    });
  });

  test('add and remove modifications', () => {
    const added =
      modification('77', 'Rifle.prefab', 'ammo', '', pointer('Imp.asset')) +
      modification('77', 'Rifle.prefab', 'damage', '20');
    expect(afterTyping(guns(), 'Sniper.prefab', 'T[Sniper].damage=20', 'T[Sniper].ammo=Imp')).toBe(
      GAME['Sniper.prefab'].replace('    m_Removed', `${added}    m_Removed`),
    );
    expect(afterTyping(guns(), 'Rifle.prefab', 'T[Rifle].damage=')).toBe(
      GAME['Rifle.prefab'].replace(modification('13', 'Pistol.prefab', 'damage', '8'), ''),
    );
    const changed = afterTyping(guns(), 'Sniper.prefab', 'T[Sniper].levels=[10,21]');
    expect(
      [...changed.matchAll(/propertyPath: (levels.*)\s+value: (.*)/g)].map(
        ([, path, value]) => `${path} ${value}`,
      ),
    ).toEqual(['levels.Array.size 2', 'levels.Array.data[0] 10', 'levels.Array.data[1] 21']);
  });

  test('copy a variant as a variant, whose values are its own', () => {
    const file = guns();
    file.onRow('duplicateRows', 'T', 1);
    file.set('T[Pistol].Heat.limit=6');
    const copy = file.files()['Rifle_2.prefab'];
    expect(copy).toContain(modification('1', 'Pistol.prefab', 'm_Name', 'Rifle_2'));
    expect(copy).toContain(modification('12', 'Pistol.prefab', 'limit', '9'));
  });

  test('take a new row below a variant as a variant that changes only what is typed', () => {
    const file = guns().addRow([], 1).setAt(2, 0, 'Carbine').setAt(2, 2, '6');
    const names = [
      ...String(unpackFiles(file.bytes()).get('Carbine.prefab')).matchAll(/Path: (.*)\s+value: (.*)/g),
    ];
    expect(names.map(([, path, value]) => `${path} ${value}`)).toEqual([
      'm_Name Carbine',
      'damage 6',
      'oldField 1',
    ]);
  });

  test('change, delete and add rows of a list that a variant inherits', () => {
    const shots = 'shots:\n  - speed: 1\n    spread: 2\n  - speed: 3\n    spread: 4';
    const open = (variant = unityFile(instance('64', 'Base.prefab', ['1', 'm_Name', 'Heir']))) =>
      openSet(['Base.prefab', 'Heir.prefab'], {
        'Base.prefab': prefab('Base', script('13', 'Heat', shots)),
        'Heat.cs': 'class Heat : MonoBehaviour { public Shot[] shots; }',
        'Heir.prefab': variant,
      });
    const heirOf = (file) => String(unpackFiles(file.bytes()).get('Heir.prefab'));
    const shotsOf = (file) =>
      open(heirOf(file))
        .rows('T2')
        .slice(2)
        .map((row) => row.slice(2).join());
    const edited = open().set('T2[Heir,2].speed=9');
    expect(heirOf(edited).match(/shots.*\s+value.*/g)).toEqual(['shots.Array.data[1].speed\n      value: 9']);
    expect(shotsOf(open().onRow('deleteRows', 'T2', 2))).toEqual(['3,4']);
    expect(shotsOf(open().onRow('moveRows', 'T2', 2, { to: 4 }))).toEqual(['3,4', '1,2']);
    const longer = open().onRow('duplicateRows', 'T2', 3);
    expect(shotsOf(longer)).toEqual(['1,2', '3,4', '3,4']);
    expect(heirOf(open(heirOf(longer)).onRow('deleteRows', 'T2', 4))).toBe(heirOf(open()));
  });

  test('keep the rows of a variant’s list in place if they have fields out of sight', () => {
    const shots = 'shots:\n  - speed: 1\n    muzzle: {fileID: 2}\n  - speed: 3\n    muzzle: {fileID: 1}';
    const file = openSet(['Base.prefab', 'Heir.prefab'], {
      'Base.prefab': prefab('Base', script('13', 'Heat', shots)),
      'Heat.cs': 'class Heat : MonoBehaviour { public Shot[] shots; }',
      'Heir.prefab': unityFile(instance('64', 'Base.prefab', ['1', 'm_Name', 'Heir'])),
    });
    expect(refusal(() => file.onRow('deleteRows', 'T2', 2).bytes())).toBe('unityPartsAreFixed');
  });

  test('show what they change in a prefab inside them', () => {
    const inner = instance('64', 'Pistol.prefab', ['13', 'damage', '2']).replace(
      'Parent: {fileID: 0}',
      'Parent: {fileID: 2}',
    );
    const file = openSet(['Tank.prefab'], {
      'Tank.prefab': prefab('Tank', script('12', 'Heat', 'limit: 1'), inner),
    });
    expect(file.record(0)).toEqual({
      file: 'Tank',
      script: 'Heat',
      limit: '1',
      'Gun.damage': '2',
      'Gun.levels.0': '10',
      'Gun.levels.1': '20',
      'Gun.ammo': '',
    });
  });

  test('with no base to be found, show their modifications', () => {
    const file = openSet(['Lost.prefab'], {
      'Lost.prefab': unityFile(instance('64', 'gone', ['13', 'damage', '8'])),
    });
    expect([file.record(0), file.remarks]).toEqual([
      { file: 'Lost', '#13.damage': '8' },
      ['unityBaseMissing'],
    ]);
  });

  test('stop at a base that is made from itself, and at a list of absurd length', () => {
    const loop = unityFile(instance('64', 'Loop.prefab', ['13', 'damage', '8']));
    expect(refusal(() => openSet(['Loop.prefab'], { 'Loop.prefab': loop }))).toBe('unityNoScript');
    const long = GAME['Rifle.prefab'].replace('value: 3\n', 'value: 2000000000\n');
    expect(refusal(() => guns({ 'Rifle.prefab': long }))).toBe('unityTooManyParts');
  });
});
