// Hangul is taken apart into its letters, so that a syllable that is only half typed already matches.
const folded = (text: string) => text.normalize('NFKD').toLowerCase();

/** Whether a label holds every word that was typed, in any order. */
export const holdsWords = (label: string, typed: string): boolean =>
  folded(typed)
    .split(/\s+/)
    .every((word) => folded(label).includes(word));

/** The items that match. One that has what was typed as a whole word comes first, so that "1" finds row 1 before row 10. */
export function searchList<Item>(items: readonly Item[], typed: string, labelOf: (item: Item) => string) {
  const wanted = folded(typed).trim();
  const rank = (item: Item) => {
    const label = folded(labelOf(item));
    if (label === wanted || label.split(' · ').includes(wanted)) return 0;
    return ` ${label} `.includes(` ${wanted} `) ? 1 : 2;
  };
  const found = items.filter((item) => holdsWords(labelOf(item), wanted));
  return wanted ? found.sort((a, b) => rank(a) - rank(b)) : found;
}
