import { expect, test } from 'vitest';
import { FIRST_FIGHTS } from '../../../tests/support/first-fights';
import { loadWorkbook } from '../../../tests/support/workbooks';
import { workspace } from '../../../tests/support/workspace';

const exported = async (api, request) => Buffer.from((await api.exportDiff(request)).base64, 'base64');

test('a diff of two files is exported with every kind of change, and no text becomes a formula', async () => {
  const { write, session } = workspace();
  const { api } = session({ jobs: 1 });
  const files = [
    write('old.csv', 'id,hp,rate,say\na,10,1.0,x\nb,20,2.5,y\nc,30,3.5,z\nd,5,4.5,w\ne,6,5.5,v\n'),
    write('new.csv', 'id,hp,rate,say\nd,5,4.5,w\na,11,1,=1+1\nb,22,2.5,y\nc,33,3.5,z\nf,7,6.5,u\n'),
  ];
  const markdown = String(await exported(api, { sides: { files }, format: 'md', language: 'en' }));
  for (const part of [
    'old.csv → new.csv',
    '- hp ×1.1 on 3 rows',
    '| a | hp | 10 | 11 | +1 (+10%) |',
    '### Added rows\n\n| id | hp | rate | say |\n| --- | --: | --: | --- |\n| f | 7 | 6.5 | u |',
    '| e | 6 | 5.5 | v |',
    '| d | 4 | 1 |',
    '| a | rate | 1.0 | 1 |',
  ])
    expect(markdown).toContain(part);

  const book = await loadWorkbook(await exported(api, { sides: { files }, format: 'xlsx', language: 'en' }));
  const lines = book.worksheets[0].getSheetValues().map((cells) => cells.slice(1));
  expect(lines).toContainEqual(['new', 'a', 'hp', 'Changed', '10', '11', 1, 10]);
  expect(lines).toContainEqual(['new', 'a', 'say', 'Changed', 'x', '=1+1']);
  expect(lines.flat()).toContain('id: e, hp: 6, rate: 5.5, say: v');
});

test("a project's diff names its sides, in the reader's language", async () => {
  const { api } = await workspace().project({ from: FIRST_FIGHTS, jobs: 1 });
  await api.saveVersion({ message: 'First', name: 'v1' });
  const html = async () => String(await exported(api, { sides: {}, format: 'html', language: 'ko' }));
  expect(await html()).toMatch(/lang="ko".*v1 → 현재 상태.*차이가 없습니다/s);
  await api.assign({ assignments: ['MonsterList[10002].n_HP=66'] });
  expect(await html()).toMatch(/<h2>MonsterList<.*removed">33<.*added">66<.*\+33 \(\+100%\)/s);
});
