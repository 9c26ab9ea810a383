// Matches the names that spawns give their enemies to those in the table of enemies.

/** A path counts only with an extension or a scheme, because `bat/rat` is a list of two. */
const FILE =
  /^(?:[^&|;,+\n]*[/\\])?([^&|;,+\n/\\]+)\.(?:t?scn|t?res|prefab|u?asset|json|ya?ml|xml|lua|gd|cs|png)$/;
const ADDRESS = /^\w+:\/\/(?:[^&|;,+\n]*\/)?([^&|;,+\n/]+)$/;

export const foldName = (name: string) => name.normalize().toLowerCase();

/** A name without its path, extension, case and separators. `1-2` is not `12`, and `-1` is not `1`. */
export function bareName(name: string): string {
  const folded = foldName(name);
  return ((FILE.exec(folded) ?? ADDRESS.exec(folded))?.[1] ?? folded).replace(/[ _-]+/g, (gap, at, all) =>
    at === 0 || (/\d/.test(all[at - 1]) && /\d/.test(all[at + gap.length] ?? '')) ? '-' : '',
  );
}

/** Finds the items with a name as it is spelled, or else in any case, or else the only one with the same bare name. */
export function nameFinder<Item>(items: readonly Item[], nameOf: (item: Item) => string) {
  const by = (spell: (name: string) => string) => {
    let groups: Map<string, Item[]> | undefined;
    return (name: string) => (groups ??= Map.groupBy(items, (item) => spell(nameOf(item)))).get(spell(name));
  };
  const [exact, folded, bare] = [by(String), by(foldName), by(bareName)];
  return (name: string): Item[] =>
    exact(name) ?? folded(name) ?? (bare(name)?.length === 1 ? bare(name)! : []);
}
