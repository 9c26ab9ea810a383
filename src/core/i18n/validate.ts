// The one place where a value is held to its schema, and where what is wrong with it is put into words.
import type { z } from 'zod';
import type { en } from '../../locales/en';
import { problem, UserError, type Details } from '../base/problems';
import { isFreelyNamed, namePart } from './parts';
import { inEveryLanguage, type Key, type Translator } from './translator';

type Issue = z.core.$ZodIssue;
type Complaint = keyof typeof en.validation;

/** For a schema's own check: `refine(check, complaint('nameTwice'))`. */
export const complaint = (name: Complaint, details: Details = {}) => ({
  params: { complaint: name, details },
});

const KINDS: Record<string, keyof typeof en.expected> = {
  string: 'string',
  number: 'number',
  int: 'int',
  boolean: 'boolean',
  array: 'list',
  tuple: 'list',
  object: 'object',
  record: 'object',
};

const valueAt = (value: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((outer, part) => (outer as Record<PropertyKey, unknown> | undefined)?.[part], value);

const isOtherKind = ({ code, path }: Issue) => code === 'invalid_type' && path.length === 0;

/** Of the forms that a value may take, it was most likely meant as the one that it is of the right kind for, and nearest to. */
function likeliest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [meant] = issue.errors.filter((form) => !form.some(isOtherKind)).sort((a, b) => a.length - b.length);
  return meant?.flatMap((inner) => likeliest({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function mustBe(issues: Issue[], { t, language }: Translator): [Complaint, Details?] {
  const kinds = new Set(issues.flatMap((issue) => ('expected' in issue && KINDS[issue.expected]) || []));
  const names = [...kinds].map((kind) => t(`expected.${kind}`));
  const allowed = new Intl.ListFormat(language, { type: 'disjunction' }).format(names);
  return allowed ? ['mustBe', { allowed }] : ['unusable'];
}

function complaintOf(issue: Issue, given: unknown, words: Translator): [Complaint, Details?] {
  if (given === undefined && issue.code !== 'custom') return ['missing'];
  switch (issue.code) {
    case 'invalid_type':
      return mustBe([issue], words);
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? ['oneOf', { allowed: issue.options.join(', ') }]
        : mustBe(issue.errors.flat(), words);
    case 'invalid_value':
      return [issue.values.length > 1 ? 'oneOf' : 'mustBe', { allowed: issue.values.join(', ') }];
    case 'too_small': {
      const bound = Number(issue.minimum);
      if (typeof given === 'string') return bound === 1 ? ['blank'] : ['tooShort', { bound }];
      return [Array.isArray(given) ? 'tooFew' : issue.inclusive ? 'atLeast' : 'above', { bound }];
    }
    case 'too_big': {
      const bound = Number(issue.maximum);
      if (typeof given === 'string') return ['tooLong', { bound }];
      return [Array.isArray(given) ? 'tooMany' : issue.inclusive ? 'atMost' : 'below', { bound }];
    }
    case 'unrecognized_keys':
      return ['unknownParts', { names: issue.keys.join(', ') }];
    case 'custom':
      return [issue.params?.complaint ?? 'unusable', issue.params?.details];
    default:
      return ['unusable'];
  }
}

/** `step (values to vary › Units[orc].hp)`. An item of a list goes by its name, if it has one. */
function fieldInWords(value: unknown, path: readonly PropertyKey[], words: Translator): string {
  const names = path.map((part, at) => {
    if (typeof part !== 'number') return namePart(path, at, words);
    const { name, address } = Object(valueAt(value, path.slice(0, at + 1)));
    const own: unknown = [name, address].find(
      (text) => typeof text === 'string' && /^.{1,80}$/.test(text.trim()),
    );
    return String(own ?? words.t('validation.item', { number: part + 1 }));
  });
  const field = names.pop() ?? words.t('validation.whole');
  const whole = names.length > 0 ? words.t('validation.within', { field, within: names.join(' › ') }) : field;
  // The name of a parameter is the user's, and keeps its case.
  return isFreelyNamed(path, path.length - 1) ? whole : whole[0]!.toUpperCase() + whole.slice(1);
}

/** `"scenarios[0].model"` */
function fieldAsWritten(value: unknown, path: readonly PropertyKey[], words: Translator): string {
  if (path.length === 0) return fieldInWords(value, path, words);
  const steps = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`));
  return `"${steps.join('').replace(/^\./, '')}"`;
}

const validator =
  (nameField: typeof fieldInWords) =>
  <Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> => {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const reasonFor = (issue: Issue) =>
      inEveryLanguage((words) => {
        const [name, details] = complaintOf(issue, valueAt(value, issue.path), words);
        return words.t(`validation.${name}` as Key, {
          ...details,
          field: nameField(value, issue.path, words),
        });
      });
    // A huge number breaks the bound of all whole numbers and then its own, which is the one to tell.
    const issues = Map.groupBy(result.error.issues.flatMap(likeliest), ({ path }) => JSON.stringify(path));
    throw new UserError(
      [...issues.values()].map((same) => problem('invalid', { reason: reasonFor(same.at(-1)!) })),
    );
  };

/** For what comes from a form or a command. */
export const validate = validator(fieldInWords);

/** For a file that is edited by hand, where a field is found by the name that it is written under. */
export const validateFile = validator(fieldAsWritten);
