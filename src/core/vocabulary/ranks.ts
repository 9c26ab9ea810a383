// The order of grades that are written as words.
import { simplify } from '../tables/names';

/** From the lowest up. Words that games rank differently, such as Unique, are left out so that they are asked about. */
const LADDERS = [
  'common/normal uncommon rare epic legendary/legend mythic/mythical/myth',
  'n r sr ssr ur',
  'f e d c b a s ss sss',
  'bronze silver gold platinum diamond',
  '일반/노멀/노말/커먼 고급/언커먼 희귀/레어 영웅/에픽 전설/레전드/레전더리 신화',
  'ノーマル/コモン アンコモン レア エピック レジェンド',
  '普通 优秀/精良 稀有 史诗 传说 神话',
].map((ladder) => ladder.split(' ').map((step) => step.split('/')));

/** `★★★`, `3성` and `Tier 3` count their own rank. */
function counted(word: string): number {
  if (/^[★☆*]+$/.test(word)) return word.length;
  return Number(/^(?:[★☆]|t|tier|star)? ?(\d+) ?(?:[★☆성星]|stars?)?$/i.exec(word)?.[1] ?? -1);
}

/** Where the words are on no known ladder, the order is the one that they came in. */
export function guessOrder(words: readonly string[]): { order: string[]; isKnown: boolean } {
  const rankers = LADDERS.map(
    (ladder) => (word: string) => ladder.findIndex((step) => step.includes(simplify(word))),
  );
  const rank = [...rankers, counted].find((ranker) => {
    const ranks = new Set(words.map(ranker));
    return !ranks.has(-1) && ranks.size === words.length;
  });
  return { order: rank ? words.toSorted((a, b) => rank(a) - rank(b)) : [...words], isKnown: Boolean(rank) };
}
