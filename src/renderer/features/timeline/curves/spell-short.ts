import { words } from '../../../state/words.svelte';

const formats = new Map<string, Intl.NumberFormat>();

/** A number in a few characters, such as `2.7M`. */
export function spellShort(value: number, digits = 3): string {
  const { language } = words;
  const notation =
    Math.abs(value) >= 1e15 ? 'scientific' : Math.abs(value) >= 10 ** digits ? 'compact' : 'standard';
  const key = `${language} ${notation} ${digits}`;
  if (!formats.has(key))
    formats.set(key, new Intl.NumberFormat(language, { notation, maximumSignificantDigits: digits }));
  return formats.get(key)!.format(value);
}
