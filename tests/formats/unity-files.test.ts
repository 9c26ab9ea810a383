// What holds for Unity's assets and prefabs alike: scans, merges, random text and damage.
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { UserError } from '../../src/core/base/problems';
import { formatFor } from '../../src/formats';
import { unpackFiles } from '../../src/formats/common/file-set';
import { asset, pointer, prefab, script, unityFile } from '../support/unity';
import { merged } from './unit-edits';
import { gameOf } from './unity-game';
import { foes, GAME, openSet } from './unity-sample';

test("a scan leaves out what has no numbers of the game's own", () => {
  const reason = (path, text = GAME[path]) => formatFor('asset').reasonToSkip(text, path, () => gameOf(GAME));
  expect(['Imp.asset', 'Pistol.prefab', 'Sniper.prefab'].map((path) => reason(path))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(reason('a.asset', asset('A', 'Pipeline', 'shadows: 1'))).toBe('settings');
  expect(reason('a.asset', unityFile('--- !u!43 &4300000\nMesh:\n  m_Name: A\n'))).toBe('art');
  expect(reason('a.asset', '\0\0\0x')).toBe('binary');
  expect(
    reason(
      'a.prefab',
      prefab('A', script('3', 'Text', 'size: 9'), script('4', 'Gun', 'muzzle: {fileID: 2}')),
    ),
  ).toBe('noData');
});

test.each([
  ['Orc.asset', ['1400000032000000', '1500000032000000'], ['32000000', '33000000']],
  ['Orc.asset', ['hp: 40', 'hp: 41'], ['leader: {fileID: 0}', `leader: ${pointer('Imp.asset')}`]],
  ['Pistol.prefab', ['damage: 5', 'damage: 6'], ['0a000000', '0b000000']],
  ['Rifle.prefab', ['value: 8', 'value: 9'], ['value: 30', 'value: 31']],
])('%s merges by cell, with no game to look at', (name, mine, theirs) => {
  expect(merged(name, GAME[name], mine, theirs)).toBe(GAME[name].replace(...mine).replace(...theirs));
});

describe('at random', () => {
  let seed = 7;
  const next = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const PIECES = [
    'no',
    '010',
    '1e3',
    'null',
    '"',
    "'",
    '#',
    ': ',
    '\n',
    '한글',
    ' ',
    '  ',
    ']]>',
    '${x}',
    '- ',
    '--- !u!1 &1',
    '\\',
    'é😀',
    '{a}',
    'some long words '.repeat(6),
  ];

  test('a typed text is what another parser reads', () => {
    for (let round = 0; round < 80; round++) {
      const text = Array.from({ length: 1 + next(6) }, () => PIECES[next(PIECES.length)]).join('');
      const file = foes().setAt(1, 12, text);
      const written = String(unpackFiles(file.bytes()).get('Orc.asset'));
      const [document] = parseAllDocuments(written, { schema: 'failsafe', logLevel: 'silent' });
      expect(document.errors).toEqual([]);
      expect(document.toJS().MonoBehaviour).toMatchObject({
        '<Motto>k__BackingField': file.rows()[1][12],
        hp: '40',
      });
    }
  });

  test('a damaged file is refused, or else comes back unchanged', () => {
    for (let round = 0; round < 250; round++) {
      const name = ['Imp.asset', 'Pistol.prefab', 'Rifle.prefab'][next(3)];
      const [text, cut, from] = [GAME[name], next(GAME[name].length), next(GAME[name].length)];
      const damaged = text.slice(0, cut) + text.slice(from, from + next(40)) + text.slice(cut + next(40));
      try {
        const file = openSet([name], { [name]: damaged });
        expect(file.files()[name]).toBe(damaged);
        file.onRow('duplicateRows', 'T', 0).bytes();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }
  });
});
