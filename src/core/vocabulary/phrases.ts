import type { Described } from '../../sdk';
import { simplify } from '../tables/names';
import { meaningsOf } from './vocabulary';

export interface Phrase {
  spelling: string;
  meanings: string[];
}

export const phraseOf = (text: string): Phrase => ({ spelling: simplify(text), meanings: meaningsOf(text) });

/** All that a field or an input may be called, the likeliest first. */
export const phrasesOf = (name: string, { aliases = [], label }: Described): Phrase[] =>
  [name, ...aliases, ...(typeof label === 'string' ? [label] : Object.values(label))].map(phraseOf);

export const contains = (meanings: readonly string[], phrase: Phrase): boolean =>
  phrase.meanings.length > 0 && phrase.meanings.every((meaning) => meanings.includes(meaning));

export const without = (phrase: Phrase, left: readonly string[]): Phrase => ({
  ...phrase,
  meanings: phrase.meanings.filter((meaning) => !left.includes(meaning)),
});

/** Above 0 and at most 1 where the name is one of the phrases: more for an earlier one, and for the same spelling. */
export function likeness(name: Phrase, phrases: readonly Phrase[]): number {
  const isSpelled = ({ spelling }: Phrase) => spelling !== '' && spelling === name.spelling;
  const rank = phrases.findIndex(
    (phrase) =>
      isSpelled(phrase) ||
      (phrase.meanings.length === name.meanings.length && contains(name.meanings, phrase)),
  );
  return rank < 0 ? 0 : 1 / (1 + rank + (phrases.some(isSpelled) ? 0 : 0.5));
}

/** Those with the highest score above 0. Several are a tie that only a person can settle. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const top = Math.max(0, ...scores);
  return items.filter((_, at) => top > 0 && scores[at] === top);
}
