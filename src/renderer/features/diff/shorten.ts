const CONTEXT_WORDS = 3;
const LONG_TEXT = 80;

/** Shortens two long texts to where they differ, by dropping most of the words that both start and end with. */
export function shortenPair(before: string, after: string): string[] {
  if (Math.min(before.length, after.length) < LONG_TEXT) return [before, after];
  const [old, now] = [before.split(/(?<=\s)/), after.split(/(?<=\s)/)];
  const shared = (a: string[], b: string[]) => {
    const differs = a.findIndex((word, at) => word !== b[at]);
    return Math.max(0, (differs < 0 ? a.length : differs) - CONTEXT_WORDS);
  };
  const start = shared(old, now);
  const end = shared(old.slice(start).reverse(), now.slice(start).reverse());
  return [old, now].map(
    (words) =>
      (start > 0 ? '… ' : '') + words.slice(start, words.length - end).join('') + (end > 0 ? '…' : ''),
  );
}
