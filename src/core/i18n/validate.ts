// Checks values against zod schemas, and replaces zod's errors with messages from the catalogue.
import type { z } from 'zod';
import type { en } from '../../locales/en';
import { problem, UserError, type Details } from '../base/problems';
import { isFreelyNamed, namePart } from './parts';
import { inEveryLanguage, type Key, type Translator } from './translator';

type Issue = z.core.$ZodIssue;
type MessageName = keyof typeof en.validation;

/** Gives a schema's custom check its message: `refine(check, validationMessage('nameTwice'))`. */
export const validationMessage = (name: MessageName, details: Details = {}) => ({
  params: { message: name, details },
});

const TYPE_NAMES: Record<string, keyof typeof en.expected> = {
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

const isWrongType = ({ code, path }: Issue) => code === 'invalid_type' && path.length === 0;

/** For a failed union, returns the issues of the unwrap alternative: the right type, with the fewest issues. */
function unwrap(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [meant] = issue.errors.filter((form) => !form.some(isWrongType)).sort((a, b) => a.length - b.length);
  return meant?.flatMap((inner) => unwrap({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function describeExpected(issues: Issue[], { t, language }: Translator): [MessageName, Details?] {
  const kinds = issues.flatMap((issue) => ('expected' in issue && TYPE_NAMES[issue.expected]) || []);
  const names = [...new Set(kinds)].map((kind) => t(`expected.${kind}`));
  const allowed = new Intl.ListFormat(language, { type: 'disjunction' }).format(names);
  return allowed ? ['mustBe', { allowed }] : ['unusable'];
}

function messageFor(issue: Issue, given: unknown, words: Translator): [MessageName, Details?] {
  if (given === undefined && issue.code !== 'custom') return ['missing'];
  switch (issue.code) {
    case 'invalid_type':
      return describeExpected([issue], words);
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? ['oneOf', { allowed: issue.options.join(', ') }]
        : describeExpected(issue.errors.flat(), words);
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
      return [issue.params?.message ?? 'unusable', issue.params?.details];
    default:
      return ['unusable'];
  }
}

/** Names a field as `step (values to vary › Units[orc].hp)`. A list item goes by its name, if it has one. */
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

/** Names a field by its path in a file: `"scenarios[0].model"`. */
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
        const [name, details] = messageFor(issue, valueAt(value, issue.path), words);
        return words.t(`validation.${name}` as Key, {
          ...details,
          field: nameField(value, issue.path, words),
        });
      });
    // Only a field's last issue is shown: a huge number first fails zod's integer limit, then the field's own.
    const issues = Map.groupBy(result.error.issues.flatMap(unwrap), ({ path }) => JSON.stringify(path));
    throw new UserError(
      [...issues.values()].map((same) => problem('invalid', { reason: reasonFor(same.at(-1)!) })),
    );
  };

/** Checks input from a form or a command. Its errors name each field in the user's language. */
export const validate = validator(fieldInWords);

/** Checks a file that is edited by hand. Its errors name each field as the file spells it. */
export const validateFile = validator(fieldAsWritten);
