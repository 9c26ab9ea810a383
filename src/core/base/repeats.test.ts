import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstPositions } from './repeats';

test('each item is given the position of the first that equals it', () => {
  const item = fc.oneof(fc.string({ maxLength: 2 }), fc.nat(20), fc.boolean(), fc.constant(undefined));
  fc.assert(
    fc.property(fc.array(item, { maxLength: 300, size: 'max' }), (items) => {
      expect([...firstPositions(items)]).toEqual(
        items.map((one) => (one === undefined ? -1 : items.indexOf(one))),
      );
    }),
  );
});
