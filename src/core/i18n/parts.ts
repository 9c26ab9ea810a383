// The parts of a setting or a request, such as `['knobs', 0, 'step']`, in a user's words.
import { en } from '../../locales/en';
import type { Key, Translator } from './translator';

/** The parts whose own parts have names that a user or a model gave, which stay as they are. */
const NAMED_FREELY = ['params', 'binding', 'fields', 'units', 'answers', 'perFile', 'lines', 'knobs'];

export const isFreelyNamed = (path: readonly PropertyKey[], at: number): boolean =>
  at > 0 && NAMED_FREELY.includes(String(path[at - 1])) && !isFreelyNamed(path, at - 1);

export function namePart(path: readonly PropertyKey[], at: number, { t }: Translator): string {
  const part = String(path[at]);
  const isOurs = Object.hasOwn(en.part, part) && (part.startsWith('@') || !isFreelyNamed(path, at));
  return isOurs ? t(`part.${part}` as Key) : part;
}
