import { closest, distance } from 'fastest-levenshtein';
import type { en } from '../../locales/en';
import type { Text } from '../../sdk';
import type { CellRef } from './cell-ref';

export type ProblemCode = keyof typeof en.problem;
export type Details = Record<string, Text | number | undefined>;

/** An error or a warning as data, so that it can cross processes and be put into the reader's language. */
export interface Problem {
  code: ProblemCode;
  details: Details;
  /** The file or the cell address that the message is about. */
  place?: string;
  cell?: CellRef;
  /** The part of a formula that is at fault. */
  stretch?: { start: number; end: number };
  /** The existing name that is most like a mistyped one. */
  suggestion?: string;
}

export function problem(code: ProblemCode, details: Details = {}, more: Partial<Problem> = {}): Problem {
  return { code, details, ...more };
}

/** Bad input, as opposed to a fault in Steelyard. */
export class UserError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(({ code }) => code).join(', '));
    this.problems = problems;
  }

  is(code: ProblemCode): boolean {
    return this.problems[0]?.code === code;
  }
}

export function refuse(code: ProblemCode, details: Details = {}, more: Partial<Problem> = {}): never {
  throw new UserError([problem(code, details, more)]);
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof UserError) return error.problems;
  return [problem('unexpected', { message: error instanceof Error ? error.message : String(error) })];
}

/** Runs `work`. If it throws a `UserError`, `otherwise` gets its problems and gives the result. */
export function ifRefused<T, U>(work: () => T, otherwise: (problems: Problem[]) => U): T | U {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return otherwise(error.problems);
  }
}

/** Runs `work`, and returns undefined on a `UserError`. It suits stored settings, which may name things that are gone. */
export const unlessRefused = <T>(work: () => T): T | undefined => ifRefused(work, () => undefined);

const withProblems = <T>(work: () => T, change: (found: Problem) => Problem): T =>
  ifRefused(work, (problems) => {
    throw new UserError(problems.map(change));
  });

/** Runs `work`, and adds `place` to any problem that it throws without one. */
export const withPlace = <T>(place: string, work: () => T): T =>
  withProblems(work, (found) => ({ place, ...found }));

/** Runs `work` on a temporary copy of a file. Its problems name the user's file, and not the copy. */
export const onCopyOf = <T>(file: string, copy: string, work: () => T): T =>
  withProblems(work, (found) => (found.place === copy ? { ...found, place: file } : found));

export function nearest(wanted: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const typed = wanted.slice(0, 200).toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const best = closest(typed, lowered);
  const containing =
    distance(typed, best) > Math.min(2, typed.length / 3)
      ? lowered.findIndex((name) => name.includes(typed))
      : -1;
  return names[containing >= 0 ? containing : lowered.indexOf(best)];
}

/** Finds the item with this name, or throws a `UserError` that suggests the most similar name. */
export function findNamed<T extends { name: string }>(
  items: readonly T[],
  name: string,
  code: ProblemCode,
  details: Details = {},
): T {
  // macOS hands out Hangul file names decomposed, and keyboards type them composed.
  const found =
    items.find((item) => item.name === name) ??
    items.find((item) => item.name.normalize() === name.normalize());
  if (found) return found;
  const names = items.map((item) => item.name);
  return refuse(code, { ...details, name }, { suggestion: nearest(name, names) });
}

export type Outcome<T> = { value: T } | { problems: Problem[] };

export async function toOutcome<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

export function fromOutcome<T>(outcome: Outcome<T>): T {
  if ('problems' in outcome) throw new UserError(outcome.problems);
  return outcome.value;
}
