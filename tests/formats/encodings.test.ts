import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/formats/text/encoding';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';

const csvOf = (words) => `id,name\n${words.map((word, at) => `${at + 1},${word}\n`).join('')}`;

test.each([
  ['cp949', ['체력']],
  ['cp949', ['얼음 골렘', '붉은 늑대', '똠방각하']],
  ['cp949', ['HP회복', '마나 물약 (소)']],
  ['gbk', ['哥布林', '骷髅', '史莱姆']],
  ['gbk', ['法力', '力量', '防御', '护甲']],
  ['cp932', ['スライム']],
  ['cp932', ['ほのおの剣', 'こおりの盾', '攻撃力']],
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
  expect(file.remarks).toEqual(['guessedEncoding']);
  expect(file.set('T[1].id=9').bytes()).toEqual(iconv.encode(csvOf(words).replace('1,', '9,'), encoding));
});

test.each(['utf-8', 'utf-16le', 'utf-16be'])('%s keeps its byte order mark', (encoding) => {
  const encode = (word) => iconv.encode(csvOf([word]), encoding, { addBOM: true });
  const file = openFile('a.txt', encode('용'));
  expect([file.remarks, file.set('T[1].name=🐉').bytes()]).toEqual([[], encode('🐉')]);
});

test.each([
  ['cp949', 'cp949', '검'],
  ['EUC-KR', 'cp949', '똠'],
  ['shift-jis', 'cp932', 'ｺﾞﾌﾞﾘﾝ'],
  ['gb2312', 'gbk', '攻击力'],
  ['CP1250', 'windows-1250', 'Meč'],
  ['utf-16', 'utf-16le', '용'],
  ['utf-16be', 'utf-16be', '용'],
  ['big5', 'big5', '攻擊力'],
  ['latin1', 'latin1', 'é\x80'],
  ['cp437', 'cp437', 'Bär░'],
])('a file is read and written in the encoding that is chosen as %s', (chosen, encoding, word) => {
  const encode = (words) => iconv.encode(csvOf(words), encoding);
  const file = openFile('a.csv', encode([word, 'x']), { encoding: chosen });
  expect([file.remarks, file.rows()[0]]).toEqual([[], ['1', word]]);
  expect(file.set(`T[2].name=${word}`).bytes()).toEqual(encode([word, word]));
  expect(decodeText(encode([word]), chosen).encoding).toBe(encoding);
});

test('a file of plain ASCII takes Korean as UTF-8', () => {
  const file = openFile('a.csv', csvOf(['Imp']));
  expect([file.remarks, file.set('T[1].name=임프').text()]).toEqual([[], csvOf(['임프'])]);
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

test.each(['utf-8', 'cp949'])('a file with bytes that are not %s is read, but never written', (encoding) => {
  const bytes = Buffer.concat([
    iconv.encode(`${csvOf(['골렘', '늑대'])}3,`, encoding),
    Buffer.from([0xec, 0x0a]),
  ]);
  const file = openFile('a.csv', bytes, { encoding });
  expect(file.remarks).toEqual(['brokenText']);
  expect(refusalOf(file.set('T[1].id=9').bytes)).toMatchObject([
    { code: 'brokenText', details: { line: 4 } },
  ]);
});

test('a file that is not text is refused', () => {
  expect(refusalOf(() => openFile('a.csv', Buffer.from([0x89, 0x50, 0, 0, 0, 1, 0xff, 0])))[0].code).toBe(
    'notText',
  );
});
