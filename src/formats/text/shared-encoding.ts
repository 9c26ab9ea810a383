import { isAscii, isUtf8 } from 'node:buffer';
import type { Problem } from '../../core/base/problems';
import type { Choices } from '../../core/sources/choices';
import { decodeText } from './encoding';

/**
 * The choices with which to read several versions of one file. If none is Unicode, their encoding is detected once for
 * all, because a few words could be read one way in one version and another way in the next, and so seem changed.
 */
export function withSharedEncoding(
  versions: Buffer[],
  choices: Choices,
  fileName: string,
): { choices: Choices; warnings: Problem[] } {
  const foreign = versions.filter((bytes) => !isAscii(bytes));
  // Workbooks and UTF-16 have zero bytes.
  if (choices.encoding || foreign.length < 2 || foreign.some((bytes) => isUtf8(bytes) || bytes.includes(0)))
    return { choices, warnings: [] };
  const { encoding, remarks } = decodeText(Buffer.concat(foreign));
  const guesses = remarks.filter(({ code }) => code === 'guessedEncoding');
  return {
    choices: { ...choices, encoding },
    warnings: guesses.map((guess) => ({ ...guess, place: fileName })),
  };
}
