// Where two sides disagree, a merge asks. It is run again with the answers, so it keeps no half-merged state.
import { z } from 'zod';
import type { Problem } from '../base/problems';
import type { Fact } from '../diff/changes';
import { isRecord, isStructured, spellPart } from '../diff/facts';

export const SIDES = ['base', 'mine', 'theirs'] as const;
export type Side = (typeof SIDES)[number];
/** The sides that have changed something. */
export type Editor = Exclude<Side, 'base'>;
export type Triple<T> = Partial<Record<Side, T>>;

/** `both` is for two new rows, a text for a cell, and a position from 1 for a row that is in doubt. */
const answerSchema = z.union([
  z.enum(['mine', 'theirs', 'both']),
  z.strictObject({ text: z.string() }),
  z.strictObject({ row: z.int().min(1) }),
]);
export type Answer = z.infer<typeof answerSchema>;

export const answersSchema = z.object({
  /** By the id of a conflict. */
  answers: z.record(z.string(), answerSchema).optional(),
  /** For every conflict that has no answer of its own. */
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
  /** For a row in doubt: the side on which it is, and the rows there that it may be. That side shows the likeliest. */
  unsure?: Editor;
  candidates?: { row: number; texts: string[] }[];
  answer?: Answer;
  /** Why the value that was typed as its answer was not taken. */
  refusal?: Problem;
}

/** Of a row in doubt, the side whose change has no sure place. */
export const editorOf = (unsure: Editor): Editor => (unsure === 'mine' ? 'theirs' : 'mine');

/** For the conflicts whose answers need a sentence of explanation: its name in the catalogue. */
export const explanationOf = ({ subject, field = [] }: Conflict) =>
  ['table', 'column'].includes(subject)
    ? (['formulas', 'renumbered', 'whole', 'file', 'takenBack'] as const).find((name) => name === field[0])
    : undefined;

export const turnedAnswer = (answer: Answer): Answer =>
  answer === 'mine' || answer === 'theirs' ? editorOf(answer) : answer;

/** The conflict as the other side sees it. */
export const turned = ({ mine, theirs, formulas, unsure, ...conflict }: Conflict): Conflict => ({
  ...conflict,
  mine: theirs,
  theirs: mine,
  formulas: formulas && { base: formulas.base, mine: formulas.theirs, theirs: formulas.mine },
  unsure: unsure && editorOf(unsure),
});

export type About = Pick<Conflict, 'subject' | 'name'>;

export const mapSides = <T, U>(triple: Triple<T>, convert: (item: T, side: Side) => U): Triple<U> =>
  Object.fromEntries(
    SIDES.flatMap((side) => (triple[side] === undefined ? [] : [[side, convert(triple[side], side)]])),
  );

export const same = (a: unknown, b: unknown): boolean =>
  isRecord(a) && isRecord(b)
    ? Object.keys({ ...a, ...b }).every((part) => same(a[part], b[part]))
    : JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** Whether this is one of the answers that the conflict can have. */
export function fits(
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

  /** Returns a way to take back all that is asked from now on, for a merge that has to start again. */
  checkpoint(): () => void {
    const [asked, ids] = [this.conflicts.length, new Map(this.#ids)];
    return () => {
      this.conflicts.length = asked;
      this.#ids = new Map(ids);
    };
  }

  /** With no answer yet it says `mine`, so that the merge can go on to find the other conflicts. */
  ask(question: Omit<Conflict, 'id' | 'answer'>, checkText?: (text: string) => Problem | undefined): Answer {
    const { subject, name, field = [] } = question;
    const place = [subject === 'cell' || subject === 'row' ? name : `${subject} ${name}`, ...field].join(' ');
    const nth = (this.#ids.get(place) ?? 0) + 1;
    this.#ids.set(place, nth);
    const id = nth > 1 ? `${place} (${nth})` : place;
    const { answers = {}, prefer } = this.#given;
    const given = Object.hasOwn(answers, id) ? answers[id] : prefer;
    const refusal = typeof given === 'object' && 'text' in given ? checkText?.(given.text) : undefined;
    const answer = given !== undefined && !refusal && fits(given, question) ? given : undefined;
    this.conflicts.push({ id, ...question, answer, ...(refusal && { refusal }) });
    return answer ?? 'mine';
  }

  /** Merges plain data, part by part. */
  parts<T>(about: About, { base, mine, theirs }: Triple<T>, field: string[] = []): T {
    if (same(mine, theirs) || same(base, theirs)) return mine!;
    if (same(base, mine)) return theirs!;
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

  /** Whether something stays. What one side deleted goes, unless the other has edited it. */
  keeps<T>(
    triple: Triple<T>,
    isEdited: (side: Editor) => boolean,
    describe: () => About & Pick<Conflict, Side | 'headings'>,
  ): boolean {
    if (!triple.base || (triple.mine && triple.theirs)) return true;
    const keeper = triple.mine ? 'mine' : 'theirs';
    return isEdited(keeper) && this.ask({ kind: 'deleted', ...describe() }) === keeper;
  }

  /** The parts of something that stays, whichever sides have it. */
  partsOfKept<T>(about: About, triple: Triple<T>): T {
    return triple.mine && triple.theirs ? this.parts(about, triple) : (triple.mine ?? triple.theirs)!;
  }
}

export const differsFromBase = <T>(triple: Triple<T>, side: Side): boolean =>
  !same(triple.base, triple[side]);
