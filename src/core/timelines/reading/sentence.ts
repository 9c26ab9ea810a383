// A sentence says one thing about how a timeline's tables are read. Each way to change it gives a new draft.
import type { en } from '../../../locales/en';
import type { UnitChoice } from '../../binding/ask-numbers';
import type { Translator } from '../../i18n/translator';
import type { TableShape } from '../../tables/table';
import type { ReadingDraft } from './draft';

export const SECTIONS = ['waves', 'spawns', 'keyframes', 'enemies', 'stages'] as const;
export type Section = (typeof SECTIONS)[number];

/** The name of a whole sentence in the catalogue. Each language puts the slots where its grammar wants them. */
export type Wording = keyof typeof en.sentence;

export interface ReadingContext {
  tables: readonly TableShape[];
  draft: ReadingDraft;
  words: Translator;
  /** What a review of the columns' numbers says about their units. */
  units?: readonly UnitChoice[];
}

export interface Option {
  id: string;
  label: string;
  choose(): ReadingDraft;
}

/** A part of a sentence that is chosen from a list, or typed, or chosen and then typed. */
export interface Slot {
  label: string;
  /** How it reads in the sentence. */
  text: string;
  /** Whether it has yet to be filled. */
  isOpen?: boolean;
  list?: { value: string; options(): Option[] };
  typed?: {
    kind: 'number' | 'seconds' | 'text' | 'formula';
    text: string;
    /** The input whose rows a formula is worked out for. */
    input?: string;
    enter(text: string): ReadingDraft;
  };
}

export interface Sentence {
  id: string;
  wording: Wording;
  slots: Record<string, Slot>;
  /** The other things that it could say. */
  others(): Option[];
  /** The paths that it settles, by which questions and problems find it. */
  about: string[];
  /** Whether it only says that something uncommon is absent. */
  isRare?: boolean;
  /** Whether it states something that lives in the game's code, which no table can confirm. */
  isAssumed?: boolean;
  /** Whether it goes on from the sentence before. */
  isStep?: boolean;
  /** The last sentence about one of the enemies' figures names it, and offers the steps that could follow. */
  ending?: { figure: string; steps(): Option[] };
}

export const GAP = '…';

export function wordSentence(
  { t }: Translator,
  wording: Wording,
  textOf: (slot: string) => string | undefined,
): string {
  return partsOf(t, wording)
    .map((part, at) => (at % 2 === 0 ? part : (textOf(part) ?? GAP)))
    .join('')
    .replace(`${GAP}.`, GAP);
}

/** A sentence's own words, with the names of its slots between them at the odd positions. */
export const partsOf = (t: Translator['t'], wording: Wording): string[] =>
  t(`sentence.${wording}`).split(/{{(\w+)}}/);

export const textOfSentence = (words: Translator, { wording, slots }: Sentence): string =>
  wordSentence(words, wording, (name) => slots[name]?.text);

export const isOpen = ({ slots }: Sentence): boolean => Object.values(slots).some((slot) => slot.isOpen);

export const tableOf = ({ tables, draft }: ReadingContext, input: string): TableShape | undefined =>
  tables.find(({ name }) => name === draft.binding[input]?.table);

/** The tables nested in this one, to any depth, each with the names that lead to it in a formula. */
export function tablesUnder(
  tables: readonly TableShape[],
  table: TableShape | undefined,
): { table: TableShape; path: string }[] {
  return tables
    .filter(({ parent }) => table && parent?.table === table.id)
    .flatMap((child) => [
      { table: child, path: child.parent!.field },
      ...tablesUnder(tables, child).map((below) => ({
        ...below,
        path: `${child.parent!.field}.${below.path}`,
      })),
    ]);
}

export const isUnder = (context: ReadingContext, input: string, above: string): boolean =>
  tablesUnder(context.tables, tableOf(context, above)).some(({ table }) => table === tableOf(context, input));
