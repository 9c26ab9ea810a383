import type { Fighter } from './fighter';

/** The table splits rolls from 0 to 1 into this many equal parts. */
export const PARTS = 1024;

/**
 * The damage of each roll against the attacker's current target, formulas included. A part whose rolls differ in damage
 * holds NaN and is computed when it comes up, so the table never changes a result.
 */
export function damageTable(attacker: Fighter): Float64Array {
  return Float64Array.from({ length: PARTS }, (_, part) => {
    const [first, last] = [part / PARTS, (part + 1) / PARTS - 2 ** -32];
    return attacker.dealsSameDamage(first, last) ? attacker.damageOf(first) : NaN;
  });
}
