import type { Key } from '../../core/i18n/translator';
import type { en } from '../../locales/en';
import { t } from '../state/words.svelte';

/** Returns the options of a `Select` that chooses one of these items by its name. */
export const optionsByName = (items: readonly { name: string }[]) =>
  items.map(({ name }) => [name, name] as const);

/** Returns the options of a `Select` or a `Toggle`, labelled from one section of the catalogue. */
export const translatedOptions = <
  Section extends keyof typeof en,
  Name extends keyof (typeof en)[Section] & string,
>(
  section: Section,
  names: readonly Name[],
) => names.map((name) => [name, t(`${section}.${name}` as Key)] as const);

/** Returns the list with `item` added or removed, as when its checkbox has changed. */
export const toggled = <Item>(items: readonly Item[], item: Item, isOn: boolean): Item[] =>
  isOn ? [...items, item] : items.filter((other) => other !== item);
