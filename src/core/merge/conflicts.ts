// Where two sides disagree, a merge records a conflict. It is run again with the answers, so it stores no state.
import { z } from 'zod';
import type { Problem } from '../base/problems';
import type { Fact } from '../diff/changes';
import { isRecord, isStructured, spellPart } from '../diff/facts';

export const SIDES = ['base', 'mine', 'theirs'] as const;
export type Side = (typeof SIDES)[number];
/** The two sides that have edited the base. */
export type EditedSide = Exclude<Side, 'base'>;
export type Triple<T> = Partial<Record<Side, T>>;

/** `both` keeps two new rows, `text` is a value for a cell, and `row` is the position from 1 of a row in doubt. */
const answerSchema = z.union([
  z.enum(['mine', 'theirs', 'both']),
  z.strictObject({ text: z.string() }),
  z.strictObject({ row: z.int().min(1) }),
]);
export type Answer = z.infer<typeof answerSchema>;

export const answersSchema = z.object({
  /** The answers, by the id of their conflict. */
  answers: z.record(z.string(), answerSchema).optional(),
  /** The answer to every conflict that has none of its own. */
  prefer: z.enum(['mine', 'theirs']).optional(),
});
export type Answers = z.infer<typeof answersSchema>;

/** Each side has a text under each of the `headings`, or just one text. A side that lacks the thing is missing. */
export interface Conflict extends Triple<string[]> {
  id: string;
  kind: 'bothChanged' | 'deleted' | 'bothAdded' | 'unsureRow';
  subject: Fact['subject'] | 'row';
  name: string;
  field?: string[];
  headings?: string[];
  /** For a part of a setting that has parts of its own: the sides' values as data. */
  values?: Triple<unknown>;
  /** For a cell: the formulas behind the sides' texts, where Excel computes them. */
  formulas?: Triple<string>;
  /** The cells that each answer would turn from formulas into plain values. */
  frozen?: Triple<string>;
  /** For a row in doubt: the side where it was not recognised, and the rows there that it may be, likeliest first. */
  unsure?: EditedSide;
  candidates?: { row: number; texts: string[] }[];
  answer?: Answer;
  /** Why the value that was typed as its answer was not taken. */
  refusal?: Problem;
}

/** Gives `theirs` for `mine`, and the reverse. */
export const otherSide = (unsure: EditedSide): EditedSide => (unsure === 'mine' ? 'theirs' : 'mine');

/** The catalogue's name for the sentence that explains a conflict's answers, if it needs one. */
export const explanationOf = ({ subject, field = [] }: Conflict) =>
  ['table', 'column'].includes(subject)
    ? (['formulas', 'renumbered', 'whole', 'file', 'takenBack'] as const).find((name) => name === field[0])
    : undefined;

export const swapAnswer = (answer: Answer): Answer =>
  answer === 'mine' || answer === 'theirs' ? otherSide(answer) : answer;

/** The conflict as the other side sees it. */
export const swapSides = ({ mine, theirs, formulas, frozen, unsure, ...conflict }: Conflict): Conflict => ({
  ...conflict,
  mine: theirs,
  theirs: mine,
  formulas: formulas && { base: formulas.base, mine: formulas.theirs, theirs: formulas.mine },
  frozen: frozen && { mine: frozen.theirs, theirs: frozen.mine },
  unsure: unsure && otherSide(unsure),
});

export type ConflictSubject = Pick<Conflict, 'subject' | 'name'>;

export const mapSides = <T, U>(triple: Triple<T>, convert: (item: T, side: Side) => U): Triple<U> =>
  Object.fromEntries(
    SIDES.flatMap((side) => (triple[side] === undefined ? [] : [[side, convert(triple[side], side)]])),
  );

export const isSameData = (a: unknown, b: unknown): boolean =>
  a === b ||
  (isRecord(a) && isRecord(b)
    ? Object.keys({ ...a, ...b }).every((part) => isSameData(a[part], b[part]))
    : JSON.stringify(a ?? null) === JSON.stringify(b ?? null));

/** Whether this is one of the answers that the conflict can have. */
export function isValidAnswer(
  answer: Answer,
  { kind, subject, field = [], candidates = [] }: Omit<Conflict, 'id'>,
): boolean {
  if (typeof answer === 'string') return answer !== 'both' || kind === 'bothAdded';
  if ('row' in answer) return candidates.some(({ row }) => row === answer.row);
  return subject === 'cell' && field.length === 0;
}

export class ConflictResolver {
  readonly conflicts: Conflict[] = [];
  readonly #given: Answers;
  #ids = new Map<string, number>();

  constructor(given: Answers = {}) {
    this.#given = given;
  }

  get isSettled(): boolean {
    return this.conflicts.every(({ answer }) => answer !== undefined);
  }

  /** Returns a function that forgets all conflicts recorded from now on, for a merge that has to start again. */
  checkpoint(): () => void {
    const [asked, ids] = [this.conflicts.length, new Map(this.#ids)];
    return () => {
      this.conflicts.length = asked;
      this.#ids = new Map(ids);
    };
  }

  /** Records a conflict and returns its answer. Without one it returns `mine`, so that the merge can find the rest. */
  ask(question: Omit<Conflict, 'id' | 'answer'>, checkText?: (text: string) => Problem | undefined): Answer {
    const { subject, name, field = [] } = question;
    const place = [subject === 'cell' || subject === 'row' ? name : `${subject} ${name}`, ...field].join(' ');
    const nth = (this.#ids.get(place) ?? 0) + 1;
    this.#ids.set(place, nth);
    const id = nth > 1 ? `${place} (${nth})` : place;
    const { answers = {}, prefer } = this.#given;
    const given = Object.hasOwn(answers, id) ? answers[id] : prefer;
    const refusal = typeof given === 'object' && 'text' in given ? checkText?.(given.text) : undefined;
    const answer = given !== undefined && !refusal && isValidAnswer(given, question) ? given : undefined;
    this.conflicts.push({ id, ...question, answer, ...(refusal && { refusal }) });
    return answer ?? 'mine';
  }

  /** Merges plain data, part by part. */
  parts<T>(about: ConflictSubject, { base, mine, theirs }: Triple<T>, field: string[] = []): T {
    if (isSameData(mine, theirs) || isSameData(base, theirs)) return mine!;
    if (isSameData(base, mine)) return theirs!;
    if (isRecord(mine) && isRecord(theirs)) {
      const earlier: Record<string, unknown> = isRecord(base) ? base : {};
      const merged = Object.keys({ ...mine, ...theirs }).map((part) => [
        part,
        this.parts(about, { base: earlier[part], mine: mine[part], theirs: theirs[part] }, [...field, part]),
      ]);
      return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
    }
    const texts = { base: [spellPart(base)], mine: [spellPart(mine)], theirs: [spellPart(theirs)] };
    const values = isStructured(base, mine, theirs) && { values: { base, mine, theirs } };
    return (
      this.ask({ kind: 'bothChanged', ...about, field, ...texts, ...values }) === 'theirs' ? theirs : mine
    )!;
  }

  /** Whether an item stays. One that a side deleted goes, but it is a conflict if the other side has edited it. */
  keeps<T>(
    triple: Triple<T>,
    isEdited: (side: EditedSide) => boolean,
    describe: () => ConflictSubject & Pick<Conflict, Side | 'headings' | 'frozen'>,
  ): boolean {
    if (!triple.base || (triple.mine && triple.theirs)) return true;
    const keeper = triple.mine ? 'mine' : 'theirs';
    return isEdited(keeper) && this.ask({ kind: 'deleted', ...describe() }) === keeper;
  }

  /** Merges the parts of an item that stays, or takes it whole if only one side has it. */
  partsOfKept<T>(about: ConflictSubject, triple: Triple<T>): T {
    return triple.mine && triple.theirs ? this.parts(about, triple) : (triple.mine ?? triple.theirs)!;
  }
}

export const differsFromBase = <T>(triple: Triple<T>, side: Side): boolean =>
  !isSameData(triple.base, triple[side]);
