// Guesses the order of grades that are written as words, such as Common, Rare and Epic.
import { simplify } from '../tables/names';

/**
 * Each scale starts at its lowest grade. Words that games rank differently, such as Unique, are left out so that the
 * user is asked.
 */
const GRADE_SCALES = [
  'common/normal uncommon rare epic legendary/legend mythic/mythical/myth',
  'n r sr ssr ur',
  'f e d c b a s ss sss',
  'bronze silver gold platinum diamond',
  '일반/노멀/노말/커먼 고급/언커먼 희귀/레어 영웅/에픽 전설/레전드/레전더리 신화',
  'ノーマル/コモン アンコモン レア エピック レジェンド',
  '普通 优秀/精良 稀有 史诗 传说 神话',
].map((scale) => scale.split(' ').map((step) => step.split('/')));

/** Reads the rank from a grade such as `★★★`, `3성` or `Tier 3`. Returns -1 for any other word. */
function numberedRank(word: string): number {
  if (/^[★☆*]+$/.test(word)) return word.length;
  return Number(/^(?:[★☆]|t|tier|star)? ?(\d+) ?(?:[★☆성星]|stars?)?$/i.exec(word)?.[1] ?? -1);
}

/** Sorts grades from lowest to highest. If they fit no known scale, their order is kept and `isKnown` is false. */
export function guessOrder(words: readonly string[]): { order: string[]; isKnown: boolean } {
  const rankers = GRADE_SCALES.map(
    (scale) => (word: string) => scale.findIndex((step) => step.includes(simplify(word))),
  );
  const rank = [...rankers, numberedRank].find((ranker) => {
    const ranks = new Set(words.map(ranker));
    return !ranks.has(-1) && ranks.size === words.length;
  });
  return { order: rank ? words.toSorted((a, b) => rank(a) - rank(b)) : [...words], isKnown: Boolean(rank) };
}
