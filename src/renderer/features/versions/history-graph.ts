// Lays out the version history as a graph of parallel lanes, with the newest version at the top.

interface Node {
  id: string;
  parents: string[];
}

interface GraphRow {
  lane: number;
  /** The lanes that pass this row. `arriving` lanes end at its dot from above, and `leaving` lanes start there. */
  passing: number[];
  arriving: number[];
  leaving: number[];
}

export function layOutGraph(nodes: readonly Node[]): GraphRow[] {
  const known = new Set(nodes.map(({ id }) => id));
  /** For each lane, the id of the version at which it will end, or null if the lane is free. */
  const lanes: (string | null)[] = [];
  const free = () => (lanes.includes(null) ? lanes.indexOf(null) : lanes.length);
  const where = (holds: (id: string) => boolean) =>
    lanes.flatMap((id, at) => (id !== null && holds(id) ? at : []));
  return nodes.map(({ id, parents }) => {
    const [arriving, passing] = [where((next) => next === id), where((next) => next !== id)];
    const lane = arriving[0] ?? free();
    for (const at of [...arriving, lane]) lanes[at] = null;
    const leaving = parents
      .filter((parent) => known.has(parent))
      .map((parent, nth) => {
        const at = nth === 0 ? lane : lanes.includes(parent) ? lanes.indexOf(parent) : free();
        lanes[at] = parent;
        return at;
      });
    return { lane, passing, arriving, leaving };
  });
}
