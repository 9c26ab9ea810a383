import { expect, test } from 'vitest';
import { at, cellsOf, type Entry } from '../../../tests/support/excel-cells';
import { Calculation, STALE } from './calculation';
import type { ExcelValue } from './cells';

const ADDRESSES = [1, 2, 3, 4, 5, 6, 7].flatMap((row) => [...'ABCD'].map((column) => `${column}${row}`));
const VALUES: ExcelValue[] = [0, 1, 2, 3, 4, 2.5, -1, 'a', '2', true, null, { error: '#N/A' }];
/** `@` is a cell, and `~` is a range. */
const FORMULAS = [
  '@+@',
  '@*2-@',
  'IF(@>1,@,@)',
  'IFERROR(1/@,@)',
  'SUM(~)',
  'COUNT(~)+MAX(~)',
  'COUNTIF(~,@)',
  'SUMIF(A1:A3,"<"&@,B1:B3)',
  'IFERROR(VLOOKUP(@,~,1,0),7)',
  'IFNA(MATCH(@,A1:A3),@)',
  'SUMPRODUCT(--(~=@))',
  'INDIRECT("B"&@)',
  'SUM(OFFSET(A1,@,0,2,2))',
  'IF(@=2,MYSTERY(),@)',
];

function randomOf(seed: number) {
  const below = (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  return { below, pick: <T>(list: T[]) => list[below(list.length)]! };
}

function randomEntries({ below, pick }: ReturnType<typeof randomOf>, allowsCircles: boolean) {
  const entryAt = (index: number): Entry => {
    if (index < 12 || !below(5)) return pick(VALUES);
    const cell = () => pick(allowsCircles && !below(6) ? ADDRESSES : ADDRESSES.slice(0, index - (index % 4)));
    return `=${pick(FORMULAS).replace(/[@~]/g, (mark) => (mark === '@' ? cell() : `${cell()}:${cell()}`))}`;
  };
  return Object.fromEntries(ADDRESSES.map((address, index) => [address, entryAt(index)]));
}

const valuesOf = (calculation: Calculation) => ADDRESSES.map((address) => calculation.valueAt(at(address)));

/** Saves each formula with its result, but now and then with a wrong one. */
function withResults(entries: Record<string, Entry>, isWrong: () => boolean): Record<string, Entry> {
  const results = valuesOf(new Calculation(cellsOf(entries)));
  return Object.fromEntries(
    Object.entries(entries).map(([address, entry], index) => {
      const result = results[index]!;
      const isFormula = typeof entry === 'string' && entry.startsWith('=');
      return [address, isFormula ? [entry, result === STALE || isWrong() ? 3 : result] : entry];
    }),
  );
}

test.each([
  ['no saved results', false, false],
  ['some wrong saved results', true, false],
  ['circles', true, true],
])('typing step by step gives what calculating afresh gives, with %s', (_name, hasResults, allowsCircles) => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = randomOf(seed * 7919);
    const bare = randomEntries(random, allowsCircles);
    const entries = hasResults ? withResults(bare, () => !random.below(8)) : bare;
    const calculation = new Calculation(cellsOf(entries));
    const saved = valuesOf(calculation);
    const typed = new Map<string, ExcelValue>();
    for (let step = 0; step < 20; step++) {
      const before = valuesOf(calculation);
      const changes = Array.from({ length: 1 + random.below(2) }, () => {
        const undoes = typed.size > 0 && !random.below(3);
        const address = random.pick(undoes ? [...typed.keys()] : ADDRESSES);
        if (undoes) typed.delete(address);
        else typed.set(address, random.pick(VALUES));
        return { cell: at(address), value: typed.get(address) };
      });
      const changed = calculation.set(changes);
      const after = valuesOf(calculation);

      const fresh = new Calculation(cellsOf(entries));
      if (hasResults) fresh.set([...typed].map(([address, value]) => ({ cell: at(address), value })));
      const edited = cellsOf({ ...bare, ...Object.fromEntries(typed) });
      const place = `seed ${seed}, step ${step}`;
      expect(after, place).toEqual(valuesOf(hasResults ? fresh : new Calculation(edited)));
      expect(after, place).toEqual(valuesOf(calculation.rearranged(edited, (cell) => cell)));
      const differing = ADDRESSES.filter(
        (_, index) => JSON.stringify(before[index]) !== JSON.stringify(after[index]),
      );
      expect(new Set(changed), place).toEqual(new Set(differing.map(at)));
    }
    calculation.set([...typed.keys()].map((address) => ({ cell: at(address), value: undefined })));
    expect(valuesOf(calculation), `seed ${seed}`).toEqual(saved);
  }
});
