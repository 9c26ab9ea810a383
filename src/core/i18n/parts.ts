// Translates the steps of a path into a setting or a request, such as `['knobs', 0, 'step']`.
import { en } from '../../locales/en';
import type { Key, Translator } from './translator';

/** The keys inside these parts are names that a user or a model chose, so they are never translated. */
const NAMED_FREELY = ['params', 'binding', 'fields', 'units', 'answers', 'perFile', 'lines', 'knobs'];

export const isFreelyNamed = (path: readonly PropertyKey[], at: number): boolean =>
  at > 0 && NAMED_FREELY.includes(String(path[at - 1])) && !isFreelyNamed(path, at - 1);

export function namePart(path: readonly PropertyKey[], at: number, { t }: Translator): string {
  const part = String(path[at]);
  const isInCatalogue = Object.hasOwn(en.part, part) && (part.startsWith('@') || !isFreelyNamed(path, at));
  return isInCatalogue ? t(`part.${part}` as Key) : part;
}
