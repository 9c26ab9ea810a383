import { expect, test } from 'vitest';
import { mergeCell } from './cells';
import { ConflictResolver } from './conflicts';

const column = { id: 0, name: 'total', description: '', type: 'integer' };
const computed = (text, isWritten) => ({ text: '20', isDerived: true, formula: { text, isWritten }, column });

test.each([
  ['mine', 'theirs'],
  ['theirs', 'mine'],
])(
  'an Excel formula rewritten in %s to the same result conflicts with a value typed in %s',
  (rewrote, typed) => {
    const resolver = new ConflictResolver({});
    const cells = {
      base: computed('B2*2', false),
      [rewrote]: computed('B2+10', true),
      [typed]: { text: '7', isDerived: false, column },
    };
    mergeCell(cells, { column, file: rewrote, name: () => 'Units[1].total' }, resolver);
    expect(resolver.conflicts).toMatchObject([{ kind: 'bothChanged', [rewrote]: ['20'], [typed]: ['7'] }]);
  },
);
