/** Returns a cache of reactive state by key. Each entry outlives the component that first created it. */
export function createStateCache<Kept>(): (place: string, make: () => Kept) => Kept {
  const kept: Record<string, Kept> = {};
  return (place, make) => {
    // The entry gets its own effect root, because values derived in a component stop updating when it unmounts.
    if (!(place in kept)) $effect.root(() => void (kept[place] = make()));
    return kept[place]!;
  };
}
