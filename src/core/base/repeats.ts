// Finds equal items in a long list. A Map of 100,000 keys is slow because it keeps growing; this table never grows.

export type Identity = string | number | boolean;

/** The seed differs from run to run, so that no file's keys collide every time. */
const SEED = (Math.random() * 2 ** 30) | 0;

function hashOf(identity: Identity): number {
  if (typeof identity !== 'string') return Number(identity) ^ SEED;
  let hash = SEED;
  for (let at = 0; at < identity.length; at++) hash = Math.imul(hash ^ identity.charCodeAt(at), 0x01000193);
  return hash;
}

/** For each item, the position of the first equal item, which may be its own. It is -1 for an undefined item. */
export function firstPositions(items: readonly (Identity | undefined)[]): Int32Array {
  const bits = 33 - Math.clz32(items.length);
  const slots = new Int32Array(1 << bits).fill(-1);
  const firsts = new Int32Array(items.length).fill(-1);
  // Comparing hashes first avoids comparing strings that merely fell into the same slot.
  const hashes = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (item === undefined) continue;
    const hash = (hashes[at] = hashOf(item));
    let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
    while (slots[slot]! >= 0 && (hashes[slots[slot]!] !== hash || items[slots[slot]!] !== item))
      slot = (slot + 1) & (slots.length - 1);
    if (slots[slot]! < 0) slots[slot] = at;
    firsts[at] = slots[slot]!;
  }
  return firsts;
}
