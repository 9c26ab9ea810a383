import { unlessRefused } from '../base/problems';
import { parseFormula } from '../syntax/parse';
import { comparedValues } from './comparisons';
import { compileFormula } from './compile';
import type { Mention, Scope } from './compiler';

/** The tables, columns and rows that a formula names. A faulty formula gives those before its fault. */
export function mentionsOf(text: string, scope: Scope): Mention[] {
  const mentions: Mention[] = [];
  unlessRefused(() => {
    const node = parseFormula(text);
    compileFormula(node, { ...scope, onMention: (mention) => mentions.push(mention) });
    mentions.push(...comparedValues(scope.book, node, mentions));
  });
  return mentions;
}
