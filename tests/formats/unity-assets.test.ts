// Unity's assets: what their fields become, and what is written back.
import { describe, expect, test } from 'vitest';
import { openFile } from '../support/files';
import { asset, guid, pointer, script } from '../support/unity';
import { afterTyping, foes, GAME, key, openSet, refusal } from './unity-sample';

describe('assets', () => {
  test('show their fields as the script declares them', () => {
    const file = foes();
    expect(file.record(0)).toEqual({
      file: 'Imp',
      script: 'Foe',
      hp: '7',
      flies: 'true',
      element: 'Ice',
      weakTo: '["Fire","Ice"]',
      'costs.0': '20',
      'costs.1': '50',
      seed: '9007199254740993',
      leader: 'Orc',
      allies: '[]',
      body: `${guid('gone')}:77:3`,
      gun: '',
      Motto: 'One line.\n',
      reach: '2.5',
    });
    expect(file.record(0, 'T2')).toMatchObject({ item: '금화', odds: '0.000000059604645' });
    expect(file.rows('T3')[1].slice(2)).toEqual(['1', '3', '0', '0']);
    expect(file.table().columns.find(({ name }) => name === 'flies').description).toBe('Flies over walls');
  });

  test.each([
    ['hp=12', 'hp: 40', 'hp: 12'],
    ['hp=', '  hp: 40\n', ''],
    ['flies=false', 'flies: 1', 'flies: 0'],
    ['element=Fire', 'element: 5', 'element: 1'],
    ['weakTo=["Ice"]', 'weakTo: 0105', 'weakTo: 05'],
    ['weakTo=[]', 'weakTo: 0105', 'weakTo: '],
    ['costs.1=-1', '1400000032000000', '14000000ffffffff'],
    ['seed=9007199254740995', '740993', '740995'],
    ['leader=Imp', 'leader: {fileID: 0}', `leader: ${pointer('Imp.asset')}`],
    ['allies=["Imp"]', 'allies: []', `allies:\n  - ${pointer('Imp.asset')}`],
    ['body=Pistol', pointer('gone', '77', 3), pointer('Pistol.prefab', '1', 3)],
    ['body=', pointer('gone', '77', 3), '{fileID: 0}'],
    ['gun=Rifle', 'gun: {fileID: 0}', `gun: ${pointer('Rifle.prefab', '77', 3)}`],
    ['gun=Sniper', 'gun: {fileID: 0}', `gun: ${pointer('Sniper.prefab', '500', 3)}`],
    ['Motto=Go: it’s 끝', "'One line.\n\n'", '"Go: it\\u2019s \\uB05D"'],
    ["Motto=Go: it's over", "'One line.\n\n'", "'Go: it''s over'"],
    ['reach=3.0', "\n'\n", "\n'\n  reach: 3\n"],
  ])('take %s', (assignment, before, after) => {
    expect(afterTyping(foes(), 'Orc.asset', `T[Orc].${assignment}`)).toBe(
      GAME['Orc.asset'].replace(before, after),
    );
  });

  test.each([
    ['leader=Nobody', 'unityUnknownAsset'],
    ['leader=Pistol', 'unityWrongAsset'],
    ['element=Mud', 'notAChoice'],
    ['hp=3000000000', 'valueNotHeld'],
    ['hp=TBD', 'valueNotHeld'],
  ])('refuse %s', (assignment, code) => {
    expect(refusal(() => afterTyping(foes(), 'Orc.asset', `T[Orc].${assignment}`))).toBe(code);
  });

  test('break a long text at the first space after column 80', () => {
    const written = afterTyping(foes(), 'Orc.asset', `T[Orc].Motto=${'abcdefghi '.repeat(7)}end`);
    expect(written).toContain(`k__BackingField: ${'abcdefghi '.repeat(6).trim()}\n    abcdefghi end\n`);
  });

  test.each([
    ['as they are', (text) => text],
    ['with CRLF, a BOM and no last line end', (text) => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`],
  ])('copy, move and delete child rows %s', (_, saved) => {
    const original = saved(GAME['Imp.asset']);
    const file = foes({ 'Imp.asset': original });
    file.onRow('duplicateRows', 'T3', 1);
    const longer = file.files()['Imp.asset'];
    expect(longer).toBe(saved(GAME['Imp.asset'].replace(key(1, 3), key(1, 3).repeat(2))));
    const again = foes({ 'Imp.asset': longer });
    again.onRow('deleteRows', 'T3', 2);
    expect(again.files()['Imp.asset']).toBe(original);
    again.onRow('moveRows', 'T3', 0, { to: 2 });
    expect(again.files()['Imp.asset']).toContain(saved(`x${key(1, 3)}${key(0, 1)}`).split('x')[1]);
  });

  test('give a new file its name and a guid of its own', () => {
    const file = foes();
    file.onRow('duplicateRows', 'T', 1);
    file.set('T[Orc_2].file=오크', 'T[Imp].file=Elf');
    const files = file.files();
    expect(files['오크.asset']).toBe(
      GAME['Orc.asset']
        .replace('m_Name: Orc', 'm_Name: "\\uC624\\uD06C"')
        .replace("\n'\n", "\n'\n  reach: 2.5\n"),
    );
    expect(files['오크.asset.meta']).toMatch(
      /^fileFormatVersion: 2\nguid: [\da-f]{32}\nNativeFormatImporter:/,
    );
    expect(files['Elf.asset']).toBe(GAME['Imp.asset'].replace('m_Name: Imp', 'm_Name: Elf'));
    expect(file.files()).toEqual(files);
  });

  test('show sub-assets and [SerializeReference] data', () => {
    const text =
      asset(
        'Zap',
        'Card',
        `burn: {fileID: -5}\n  effects:\n  - rid: 7941200140158369816\n  references:\n    version: 2\n    RefIds:
    - rid: 7941200140158369816\n      type: {class: Hit, ns: , asm: Game}\n      data:\n        amount: 3\n        pierces: 0`,
      ) + script('-5', 'Burn', 'turns: 2', { name: 'Slow burn', object: '0' });
    const open = () => openSet(['Zap.asset'], { 'Zap.asset': text });
    const file = open();
    expect(file.record(0).burn).toBe('Slow burn');
    expect(file.record(0, 'T2')).toMatchObject({ type: 'Hit', 'data.amount': '3', 'data.pierces': 'false' });
    expect(file.record(0, 'T3')).toMatchObject({ subAsset: 'Slow burn', script: 'Burn', turns: '2' });
    expect(afterTyping(file, 'Zap.asset', 'T2[Zap,1].data.amount=4', 'T3[Zap,1].turns=6')).toBe(
      text.replace('amount: 3', 'amount: 4').replace('turns: 2', 'turns: 6'),
    );
    const copied = open();
    copied.onRow('duplicateRows', 'T', 0);
    expect(copied.files()['Zap_2.asset']).toBe(text.replace('m_Name: Zap', 'm_Name: Zap_2'));
    for (const table of ['T2', 'T3'])
      expect(refusal(() => open().onRow('duplicateRows', table, 0).bytes())).toBe('unityPartsAreFixed');
  });

  test('with no script, are read by the look of their values', () => {
    const hash = 'b33cf4ad3225b41c9b095285edde9353';
    const fields = `laps: 0200000003000000\n  gold: 10000000\n  id: ${hash}\n  flags: 01000100\n  note: a`;
    const file = openFile('Race.asset', asset('Race', 'Race', fields));
    expect(Object.fromEntries(file.rows())).toMatchObject({
      'laps.0': '2',
      'laps.1': '3',
      gold: '10000000',
      id: hash,
      flags: '01000100',
    });
    expect(file.remarks).toEqual(['unityMayBePacked']);
    expect(file.set('T[note].value=05000000').text()).toContain("note: '05000000'");
  });

  test('are refused if they are binary or broken', () => {
    expect(refusal(() => openFile('a.asset', Buffer.from([0, 0, 0, 156, 0, 0, 17, 4])))).toBe('unityNotText');
    expect(refusal(() => openFile('a.asset', asset('A', 'A', 'hp: [1')))).toBe('badSyntax');
  });
});
