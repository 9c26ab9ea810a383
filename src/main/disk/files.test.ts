import { expect, test } from 'vitest';
import { safeFileName } from './files';

test.each(['Units.csv', '몬스터.csv'.normalize('NFD'), '敵\u3000一覧.csv', `${'long'.repeat(40)}.csv`])(
  'the valid file name %s stays exactly as it is',
  (name) => expect(safeFileName(name)).toBe(name),
);

test.each([
  ['a/b:c.csv', 'a_b_c.csv'],
  ['..', '_'],
  ['.git', '_git'],
  ['CON.csv', 'CON_.csv'],
  ['', '_'],
])('the name %j becomes %s', (name, safe) => expect(safeFileName(name)).toBe(safe));
