// Lays the history out as lines side by side, the newest at the top.

interface Node {
  id: string;
  parents: string[];
}

export interface GraphRow {
  lane: number;
  /** Lanes whose lines pass this row, end at its dot from above, and leave its dot downwards. */
  passing: number[];
  arriving: number[];
  leaving: number[];
}

export function layOutGraph(nodes: readonly Node[]): GraphRow[] {
  const known = new Set(nodes.map(({ id }) => id));
  /** The version that each lane is heading for. */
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
