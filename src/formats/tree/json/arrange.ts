// Lays out the children of an array or an object anew, each with the spacing and the comments that belong to it.
import { createScanner } from 'jsonc-parser';
import type { Entry } from '../layer/tree';

/** What stands between two children, in order. */
interface Gap {
  beforeComma: string;
  comma: string;
  /** A comment that ends the line of the child before, and so is about it. */
  remark: string;
  /** The rest, which is about the child that follows. */
  lead: string;
}

function splitGap(gap: string): Gap {
  const scanner = createScanner(gap, true);
  scanner.scan();
  const at = scanner.getTokenOffset();
  const [beforeComma, comma, rest] =
    gap[at] === ',' ? [gap.slice(0, at), ',', gap.slice(at + 1)] : ['', '', gap];
  const remark =
    /^(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/[^\r\n]*|(?=[ \t]*[\r\n]))/s.exec(rest)?.[0] ?? '';
  return { beforeComma, comma, remark, lead: rest.slice(remark.length) };
}

const trailingSpace = (gap: string) => /(?:\r?\n)?[ \t]*$/.exec(gap.slice(-400))![0];

/**
 * Joins the children. `texts` are the gaps before, between and after the old ones. With `lineEnd`, they are separated
 * by that instead of commas.
 */
export function arrange(texts: string[], children: Entry[], lineEnd?: string): string {
  const count = texts.length - 1;
  if (children.length === count && children.every(({ origin }, at) => origin === at))
    return texts[0] + children.map((child, at) => child.text + texts[at + 1]).join('');

  const gaps = texts.map(splitGap);
  const [first, last] = [gaps[0]!, gaps[count]!];
  const usualLead = lineEnd ?? (count > 0 ? trailingSpace(gaps[Math.min(1, count - 1)]!.lead) : '');
  const newLine = usualLead.includes('\n') ? usualLead : '\n';
  /** Adds a line break after a `//` comment, which would otherwise swallow what follows. */
  const join = (before: string, after: string) =>
    /\/\/[^\r\n]*$/.test(before) && !/^[ \t]*[\r\n]/.test(after)
      ? before + newLine + after.trimStart()
      : before + after;

  // The comments of deleted children may well be about their neighbours, so they pass to the next that is left.
  const kept = new Set(children.map(({ origin }) => origin));
  let orphans = '';
  const inherited = gaps.map(({ lead }, at) => {
    const passed = orphans;
    if (at === count || kept.has(at)) orphans = '';
    else {
      const remark = gaps[at + 1]!.remark.trim();
      for (const comment of [lead.trimEnd(), remark && newLine + remark])
        if (comment) orphans = join(orphans, comment);
    }
    return passed;
  });

  const pieces = [count > 0 ? first.remark : ''];
  const follow = (text: string) => pieces.push(join(pieces.pop()!, text));
  children.forEach(({ origin, text }, at) => {
    let lead = origin === null ? usualLead : gaps[origin]!.lead;
    if (lead.trim() === '' && (at === 0) !== (origin === 0))
      lead = at === 0 ? trailingSpace(first.lead) : usualLead;
    const after = origin === null ? undefined : gaps[origin + 1]!;
    const comma = lineEnd ? '' : at < children.length - 1 ? ',' : last.comma;
    follow(join(inherited[origin ?? -1] ?? '', lead));
    pieces.push(text + (after?.beforeComma ?? '') + comma, after?.remark ?? '');
  });
  const ending = count > 0 ? join(inherited[count]!, last.lead) : texts[0]!;
  // Only a file of lines may end in a comment: elsewhere a bracket follows.
  if (lineEnd) pieces.push(ending);
  else follow(ending);
  return pieces.join('');
}
