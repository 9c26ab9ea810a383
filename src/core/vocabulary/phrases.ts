import type { Described } from '../../sdk';
import { simplify } from '../tables/names';
import { meaningsOf } from './vocabulary';

export interface Phrase {
  spelling: string;
  meanings: string[];
}

export const phraseOf = (text: string): Phrase => ({ spelling: simplify(text), meanings: meaningsOf(text) });

/** The name, aliases and labels of a field or an input, the likeliest first. */
export const phrasesOf = (name: string, { aliases = [], label }: Described): Phrase[] =>
  [name, ...aliases, ...(typeof label === 'string' ? [label] : Object.values(label))].map(phraseOf);

export const containsPhrase = (meanings: readonly string[], phrase: Phrase): boolean =>
  phrase.meanings.length > 0 && phrase.meanings.every((meaning) => meanings.includes(meaning));

export const withoutMeanings = (phrase: Phrase, left: readonly string[]): Phrase => ({
  ...phrase,
  meanings: phrase.meanings.filter((meaning) => !left.includes(meaning)),
});

/** Scores a name from 0, for no match, to 1. An earlier phrase scores higher, and so does an exact spelling. */
export function similarity(name: Phrase, phrases: readonly Phrase[]): number {
  const isSpelled = ({ spelling }: Phrase) => spelling !== '' && spelling === name.spelling;
  const rank = phrases.findIndex(
    (phrase) =>
      isSpelled(phrase) ||
      (phrase.meanings.length === name.meanings.length && containsPhrase(name.meanings, phrase)),
  );
  return rank < 0 ? 0 : 1 / (1 + rank + (phrases.some(isSpelled) ? 0 : 0.5));
}

/** The items that share the highest score, if that is above 0. More than one means a tie. */
export function topScorers<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const top = Math.max(0, ...scores);
  return items.filter((_, at) => top > 0 && scores[at] === top);
}
