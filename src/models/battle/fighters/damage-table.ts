import type { Fighter } from './fighter';

/** Rolls are looked up in this many equal parts. */
export const PARTS = 1024;

/**
 * What each roll of an attacker deals to the target that it aims at, formulas included. A part in which rolls differ is
 * NaN, and is worked out as it comes up, so the table changes no result.
 */
export function damageTable(attacker: Fighter): Float64Array {
  return Float64Array.from({ length: PARTS }, (_, part) => {
    const [first, last] = [part / PARTS, (part + 1) / PARTS - 2 ** -32];
    return attacker.dealsAlike(first, last) ? attacker.damageOf(first) : NaN;
  });
}
