// NFKD splits Hangul syllables into letters, so that a half-typed syllable already matches.
const normalize = (text: string) => text.normalize('NFKD').toLowerCase();

/** Whether a label contains every word that was typed, in any order. */
export const matchesAllWords = (label: string, typed: string): boolean =>
  normalize(typed)
    .split(/\s+/)
    .every((word) => normalize(label).includes(word));

/** Returns the matching items. Whole-word matches come first, so that "1" finds row 1 before row 10. */
export function searchList<Item>(items: readonly Item[], typed: string, labelOf: (item: Item) => string) {
  const wanted = normalize(typed).trim();
  const rank = (item: Item) => {
    const label = normalize(labelOf(item));
    if (label === wanted || label.split(' · ').includes(wanted)) return 0;
    return ` ${label} `.includes(` ${wanted} `) ? 1 : 2;
  };
  const found = items.filter((item) => matchesAllWords(labelOf(item), wanted));
  return wanted ? found.sort((a, b) => rank(a) - rank(b)) : found;
}
