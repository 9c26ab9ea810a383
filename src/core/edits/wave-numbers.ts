// Numbers a stage's waves after some were added or deleted, so that they stay in order and repeat no number.

const isWaveNumber = (text: string): boolean => /^\d{1,15}$/.test(text);

const spellNumberLike = (old: string, number: number): string =>
  String(number).padStart(old.startsWith('0') ? old.length : 0, '0');

function renumber(before: string[], after: string[], outside: string[], areNames: boolean) {
  const changed = new Map<string, string>();
  const old = before.map(Number);
  const isRising = old.every((number, at) => at === 0 || number > old[at - 1]!);
  if (!before.every(isWaveNumber) || !isRising) return changed;
  // Numbers that run on through all stages are ids. They make room for a new wave, but close no gap.
  const runOn = outside.length > 0 && !outside.some((text) => before.includes(text));
  const staysGapless = !runOn && !areNames && old.every((number, at) => number === old[0]! + at);
  const last = old.at(-1) ?? Infinity;
  const later = runOn
    ? [...new Set(outside)].filter((text) => isWaveNumber(text) && Number(text) > last)
    : [];
  const isKnown = new Set([...before, ...later]);
  let free = old[0] ?? (runOn ? Number(after[0]) : 1);
  for (const text of [...after, ...later.sort((a, b) => Number(a) - Number(b))]) {
    const number = isKnown.has(text) && !staysGapless ? Math.max(free, Number(text)) : free;
    if (number !== Number(text)) changed.set(text, spellNumberLike(before[0] ?? '', number));
    free = number + 1;
  }
  return changed;
}

/**
 * Returns the numbers that change. `before` are the stage's numbers as they were, `after` as they now stand, with
 * makeshift ones for new waves, and `outside` are those of the table's other stages.
 */
export function renumberWaves(before: string[], after: string[], outside: string[]): Map<string, string> {
  // Names such as `Wave 2` are played by their numbers too. They make room for a new wave, but close no gap.
  const [, head = '', tail = ''] = /^(\D*)\d+(\D*)$/.exec(before[0] ?? '') ?? [];
  const bare = (text: string) =>
    text.startsWith(head) && text.endsWith(tail) ? text.slice(head.length, text.length - tail.length) : text;
  const names = new Map([...outside, ...after].map((text) => [bare(text), text]));
  const changed = renumber(before.map(bare), after.map(bare), outside.map(bare), head + tail !== '');
  return new Map([...changed].map(([old, number]) => [names.get(old)!, head + number + tail]));
}
