import { expect, test } from 'vitest';
import { readFile } from '../../src/formats/read-file';
import { openFile } from '../support/files';
import { partsOf, workbookOf } from '../support/workbooks';

const noisy = () =>
  workbookOf({
    S: [
      ['id', 'cost', 'rate'],
      ['a', 3960.0000000000005, 0.1 + 0.2],
      ['b', 2 ** 53 - 1, 1 / 3],
    ],
  });

test('a number has the 15 digits that Excel shows, and keeps its own in the file until it is edited', async () => {
  const file = openFile('a.xlsx', await noisy());
  expect([file.rows(), file.types()[1]]).toEqual([
    [
      ['a', '3960', '0.3'],
      ['b', '9007199254740991', '0.333333333333333'],
    ],
    'long',
  ]);
  const sheet = partsOf(file.set('T[a].rate=0.5').bytes())['xl/worksheets/sheet1.xml'];
  expect(sheet).toContain('<v>3960.0000000000005</v></c><c r="C2"><v>0.5</v>');
});

test('a project that has stored all the digits keeps reading them, from its own bytes and in a pull', async () => {
  const bytes = await noisy();
  const { shortNumbers, ...stored } = openFile('a.xlsx', bytes).reading;
  const old = openFile('a.xlsx', bytes, stored);
  const known = { bytes: () => bytes, reading: stored, tables: new Map([['S', old.table()]]) };
  const pulled = readFile(bytes, 'a.xlsx', { known });
  expect([old.rows()[0][1], pulled.tables[0].rows, pulled.reading.shortNumbers]).toEqual([
    '3960.0000000000005',
    old.rows(),
    undefined,
  ]);
});
