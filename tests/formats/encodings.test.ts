import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';

const csvOf = (words) => `id,name\n${words.map((word, at) => `${at + 1},${word}\n`).join('')}`;

test.each([
  ['cp949', ['체력']],
  ['cp949', ['검', '활']],
  ['cp949', ['얼음 골렘', '붉은 늑대', '똠방각하']],
  ['cp949', ['HP회복', '마나 물약 (소)']],
  ['gbk', ['攻击力']],
  ['gbk', ['哥布林', '骷髅', '史莱姆']],
  ['gbk', ['法力', '力量', '防御', '护甲']],
  ['cp932', ['スライム']],
  ['cp932', ['攻撃力', '体力']],
  ['cp932', ['ほのおの剣', 'ｺﾞﾌﾞﾘﾝ', '表']],
  ['windows-1252', ['Épée', 'Bouclier enchanté']],
  ['windows-1252', ['Größe', 'Bär', 'Rüstung']],
  ['windows-1252', ['Poção', 'Dragão']],
  ['windows-1252', ['Knight’s oath', '5 × gold']],
  ['windows-1250', ['Łucznik', 'Miecz żelazny', 'Wąż']],
  ['windows-1250', ['Meč', 'Štít', 'Příšera']],
  ['windows-1251', ['Меч', 'Огненный шар']],
  ['windows-1253', ['Σπαθί', 'Ασπίδα', 'δράκος']],
  ['windows-1254', ['Kılıç', 'Ateş topu', 'Düşman']],
  ['windows-1255', ['חרב', 'מגן', 'דרקון אדום']],
  ['windows-1256', ['السيف', 'الدرع', 'تنين أحمر']],
  ['windows-1257', ['Šarvai', 'Ąžuolinė lazda', 'Strėlė']],
])('%s is recognised from %j, and says that it is a guess', (encoding, words) => {
  const file = openFile('a.csv', iconv.encode(csvOf(words), encoding));
  expect(file.rows().map(([, name]) => name)).toEqual(words);
  expect(file.remarks).toEqual([expect.stringMatching(/(?:guessed|ambiguous)Encoding/)]);
  expect(file.set('T[1].id=9').bytes()).toEqual(iconv.encode(csvOf(words).replace('1,', '9,'), encoding));
});

test.each([
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-16le', false],
  ['utf-16be', false],
])('%s, with a mark: %s', (encoding, addBOM) => {
  const encode = (word) => iconv.encode(csvOf([word]), encoding, { addBOM });
  const file = openFile('a.txt', encode('용'));
  expect([file.remarks, file.set('T[1].name=🐉').bytes()]).toEqual([[], encode('🐉')]);
});

test('where the bytes cannot settle it, both readings are named, and a choice settles it', () => {
  const bytes = iconv.encode(csvOf(['Meč']), 'windows-1250');
  expect(openFile('a.csv', bytes).remarks).toEqual(['ambiguousEncoding']);
  const chosen = openFile('a.csv', bytes, { encoding: 'CP1250' });
  expect([chosen.remarks, chosen.rows()]).toEqual([[], [['1', 'Meč']]]);
});

test('a character that the encoding cannot hold is an error that names its cell', () => {
  const file = openFile('a.csv', iconv.encode(csvOf(['슬라임', '고블린']), 'cp949')).set(
    'T[2].name=드래곤🐉',
  );
  expect(refusalOf(file.bytes)).toMatchObject([
    { code: 'cannotEncode', place: 'T[2].name', details: { character: '🐉' } },
  ]);
});

test("Shift-JIS's second spelling of a character is kept", () => {
  const withId = (id) =>
    Buffer.concat([iconv.encode(`id,name\n${id},およそ`, 'cp932'), Buffer.from([0x87, 0x90, 0x0a])]);
  expect(openFile('a.csv', withId(1)).set('T[1].id=2').bytes()).toEqual(withId(2));
});

test('broken UTF-8 is refused at its line, and does not pass for another encoding', () => {
  const bytes = Buffer.concat([
    Buffer.from(csvOf(['얼음 골렘', '붉은 늑대'])),
    Buffer.from([0x33, 0x2c, 0xec, 0x0a]),
  ]);
  expect(refusalOf(() => openFile('a.csv', bytes))).toMatchObject([
    { code: 'brokenText', details: { line: 4 } },
  ]);
  expect(refusalOf(() => openFile('a.csv', Buffer.from([0x89, 0x50, 0, 0, 0, 1, 0xff, 0])))[0].code).toBe(
    'notText',
  );
});
