/** Returns the options of a `Select` that chooses one of these items by its name. */
export const optionsByName = (items: readonly { name: string }[]) =>
  items.map(({ name }) => [name, name] as const);

/** Returns the list with `item` added or removed, as when its checkbox has changed. */
export const toggled = <Item>(items: readonly Item[], item: Item, isOn: boolean): Item[] =>
  isOn ? [...items, item] : items.filter((other) => other !== item);
