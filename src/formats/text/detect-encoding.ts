// A clean decode proves nothing: Korean bytes are usually valid Chinese too. So the text that results is judged.
import iconv from 'iconv-lite';
import { LANGUAGES, type Language } from './languages';

const SAMPLE_BYTES = 6000;
const ASCII_SURPRISE = 3;
/** A reading this many nats behind the best is about a thousand times less likely. */
const CLOSE = 7;

const isAsciiLetter = (char = '') => /[a-z]/i.test(char);
const isForeign = (char = '') => char > '\x7f';

/** The words that have bytes beyond ASCII, from all over the file. No encoding here cuts a character at these. */
function sample(bytes: Buffer): Buffer {
  const words = new Set<string>();
  let size = 0;
  for (const [word] of bytes.toString('latin1').matchAll(/[@-\xff]+/g)) {
    if (!/[\x80-\xff]/.test(word) || words.has(word)) continue;
    words.add(word);
    if ((size += word.length) > SAMPLE_BYTES) break;
  }
  return Buffer.from([...words].join(' '), 'latin1');
}

function contextSurprise({ script }: Language, chars: string[], at: number): number {
  const [char, before, after] = [chars[at]!, chars[at - 1], chars[at + 1]];
  if (!/\p{L}/u.test(char)) return isForeign(before) && script !== 'cjk' ? 2 : 0;
  if (script === 'cjk') return /[a-z]/.test(before ?? '') || /[a-z]/.test(after ?? '') ? 3 : 0;
  const capitalInside = /\p{Lu}/u.test(char) && /\p{Ll}/u.test(before ?? '') ? 5 : 0;
  if (script === 'alphabet') {
    const isAlone = !isForeign(before) && !isForeign(after);
    // Hebrew and Greek bytes make Cyrillic words that nobody could say.
    const isUnsayable = /^[бвгджзклмнпрстфхцчшщ]{3}$/i.test(
      chars.slice(Math.max(0, at - 2), at + 1).join(''),
    );
    return (
      capitalInside +
      (isAsciiLetter(before) || isAsciiLetter(after) ? 5 : 0) +
      (isAlone || isUnsayable ? 3 : 0)
    );
  }
  return (
    capitalInside + (isForeign(before) ? 2 : 0) + (isAsciiLetter(before) || isAsciiLetter(after) ? 0 : 2)
  );
}

function surprise(language: Language, text: string): number {
  const chars = [...text];
  const known = new Map<string, number>();
  return chars.reduce((sum, char, at) => {
    if (!isForeign(char)) return sum + ASCII_SURPRISE;
    if (char === '\ufffd') return sum + 30;
    if (!known.has(char)) {
      const code = iconv.encode(char, language.encoding).reduce((value, byte) => value * 256 + byte, 0);
      known.set(char, language.surprise(char, code));
    }
    return sum + known.get(char)! + contextSurprise(language, chars, at);
  }, language.prior);
}

export interface Candidate {
  encoding: string;
  /** A few words as this encoding reads them. */
  example: string;
}

/** The likeliest legacy encoding, and a rival where one gives other text that is nearly as believable. */
export function detectLegacyEncoding(bytes: Buffer): { best: Candidate; rival?: Candidate } {
  const words = sample(bytes);
  const readings = LANGUAGES.map((language) => {
    const text = iconv.decode(words, language.encoding);
    return { encoding: language.encoding, text, surprise: surprise(language, text) };
  }).sort((a, b) => a.surprise - b.surprise);
  const best = readings[0]!;
  const rival = readings.find(({ text, surprise }) => text !== best.text && surprise - best.surprise < CLOSE);
  const bestWords = best.text.split(' ');
  const differing = Math.max(0, rival?.text.split(' ').findIndex((word, at) => word !== bestWords[at]) ?? 0);
  const candidate = ({ encoding, text }: typeof best) => ({
    encoding,
    example: text
      .split(' ')
      .slice(differing, differing + 3)
      .join(' ')
      .slice(0, 30),
  });
  return { best: candidate(best), rival: rival && candidate(rival) };
}
