/** Keeps one of something for each place, for longer than the screen that first asked for it. */
export function createStateCache<Kept>(): (place: string, make: () => Kept) => Kept {
  const kept: Record<string, Kept> = {};
  return (place, make) => {
    // In a root of its own: what is derived inside a component stops when that is gone.
    if (!(place in kept)) $effect.root(() => void (kept[place] = make()));
    return kept[place]!;
  };
}
