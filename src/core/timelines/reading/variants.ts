// Makes a sentence from the ways in which it can read. The one that fits the binding is said, and the rest are offered.
import type { en } from '../../../locales/en';
import { sourceText } from '../../binding/field-sources';
import { fieldAt, sourceAt, splitPath, UNCHOSEN, withSource, withTable, type ReadingDraft } from './draft';
import { wordSentence, type ReadingContext, type Sentence, type Wording } from './sentence';
import { sourceSlot, tableSlot } from './slots';

export interface Variant {
  say: Wording;
  /** The tables and fields that it names. A slot has its field's name, or is `table`. */
  needs?: string[];
  /** The fields that it names even if they are unbound, with how each then reads. */
  may?: Record<string, keyof typeof en.unbound>;
  /** The choices that it fixes. */
  fixes?: Record<string, string>;
  /** Whether what it needs is seldom in a table, so that it starts as a number to type. */
  startsTyped?: boolean;
  isRare?: boolean;
  isAssumed?: boolean;
}

const pathsOf = ({ needs = [], may = {}, fixes = {} }: Variant) => [
  ...needs,
  ...Object.keys(may),
  ...Object.keys(fixes),
];

/** A mix is linked by an id in two tables, whose slots need different names. */
const slotName = (path: string) => (path === 'mix.mixId' ? 'mixKey' : (splitPath(path)[1] ?? 'table'));

function fits(draft: ReadingDraft, { needs = [], fixes = {} }: Variant): boolean {
  const choiceAt = (path: string) => {
    const source = sourceAt(draft, path) ?? { constant: String(fieldAt(path)!.default) };
    return typeof source === 'object' && 'constant' in source ? source.constant : undefined;
  };
  return (
    needs.every((path) => sourceAt(draft, path) !== undefined) &&
    Object.entries(fixes).every(([path, choice]) => choiceAt(path) === choice)
  );
}

function withVariant(start: ReadingDraft, variants: Variant[], chosen: Variant): ReadingDraft {
  const isTable = (path: string) => splitPath(path)[1] === undefined;
  let draft = start;
  for (const path of variants.flatMap(pathsOf).filter((other) => !pathsOf(chosen).includes(other)))
    draft = isTable(path) ? withTable(draft, path) : withSource(draft, path);
  for (const path of (chosen.needs ?? []).filter((needed) => sourceAt(start, needed) === undefined))
    draft = isTable(path)
      ? withTable(draft, path, { name: UNCHOSEN, columns: [] })
      : withSource(draft, path, chosen.startsTyped ? { constant: '' } : UNCHOSEN);
  for (const [path, constant] of Object.entries(chosen.fixes ?? {}))
    draft = withSource(draft, path, constant === fieldAt(path)!.default ? undefined : { constant });
  return draft;
}

/** Of the variants that fit, the one that needs the most is said. If none fits, the first is, with its slots open. */
export function sentenceOf(
  context: ReadingContext,
  id: string,
  offered: (Variant | false | undefined)[],
): Sentence {
  const { draft, words } = context;
  const variants = offered.filter((variant): variant is Variant => Boolean(variant));
  const [said = variants[0]!] = variants
    .filter((variant) => fits(draft, variant))
    .sort((a, b) => (b.needs?.length ?? 0) - (a.needs?.length ?? 0));
  const slotsOf = ({ needs = [], may = {} }: Variant) =>
    Object.fromEntries([
      ...needs.map((path) => [
        slotName(path),
        path.includes('.') ? sourceSlot(context, path) : tableSlot(context, path),
      ]),
      ...Object.entries(may).map(([path, word]) => [
        slotName(path),
        sourceSlot(context, path, words.t(`unbound.${word}`)),
      ]),
    ]) as Sentence['slots'];
  const isTyped = (path: string) => {
    const source = sourceAt(draft, path);
    return typeof source === 'object' && 'constant' in source && sourceText(source) !== '';
  };
  return {
    id,
    wording: said.say,
    slots: slotsOf(said),
    about: pathsOf(fits(draft, said) ? said : { ...said, fixes: {} }),
    isRare: said.isRare,
    isAssumed: said.isAssumed || said.needs?.some(isTyped),
    others: () =>
      variants
        .filter((variant) => variant !== said)
        .map((variant) => {
          const slots = slotsOf(variant);
          return {
            id: variant.say,
            label: wordSentence(words, variant.say, (name) => slots[name]?.text),
            choose: () => withVariant(draft, variants, variant),
          };
        }),
  };
}

/** A sentence about something that most games do not have. */
export const optional = (
  context: ReadingContext,
  path: string,
  absent: Wording,
  present: Wording,
): Sentence =>
  sentenceOf(context, path, [
    { say: absent, isRare: true },
    { say: present, needs: [path] },
  ]);

/** A sentence with a wording for each value of a choice, and one for a column that holds the choice. */
export function choiceOf(
  context: ReadingContext,
  path: string,
  wordings: Record<string, Wording>,
  byColumn: Wording,
  marks: Pick<Variant, 'isRare' | 'isAssumed'>,
): Sentence {
  const source = sourceAt(context.draft, path);
  const fixed = Object.entries(wordings).map(([choice, say]) => ({
    say,
    fixes: { [path]: choice },
    isAssumed: marks.isAssumed,
    isRare: marks.isRare && choice === fieldAt(path)!.default,
  }));
  if (source !== undefined && !fixed.some((variant) => fits(context.draft, variant)))
    return sentenceOf(context, path, [{ say: byColumn, needs: [path] }, ...fixed]);
  // A fixed choice is bound too, so it must not pass for the column that the last wording needs.
  const sentence = sentenceOf(context, path, fixed);
  const column = {
    id: byColumn,
    label: wordSentence(context.words, byColumn, () => undefined),
    choose: () => withSource(context.draft, path, UNCHOSEN),
  };
  return { ...sentence, others: () => [...sentence.others(), column] };
}
