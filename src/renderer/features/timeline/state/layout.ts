// Chooses the lanes for what a timeline has. They share the available height, but none goes below its smallest
// readable height.
import type { Part, Timeline } from '../../../../core/timelines/view/timeline';
import type { ModelInfo, Text } from '../../../../sdk';
import { contentsOf, itemsIn } from './contents';
import { keyLinesOf, type KeyPart } from './key-lines';
import { rowsOf } from './placing';

type LaneKind =
  | { kind: 'phases'; name: 'phases' }
  | { kind: 'curve'; name: string; label: Text; isFactor: boolean }
  | { kind: 'waves'; name: 'waves' }
  | { kind: 'keys'; name: KeyPart }
  | { kind: 'enemy'; name: string }
  | { kind: 'cue'; name: 'music' | 'comms' | 'shake' | 'events' }
  | { kind: 'fold'; name: FoldName; isOpen: boolean }
  | { kind: 'amount'; name: AmountName }
  | { kind: 'output'; name: string; label: Text };

/** The exact curves, and the groups of lanes that can be folded away. */
export type AmountName = 'enemiesPerSec' | 'hpPerSec' | 'damageNeeded' | 'exp' | 'gold';
export type FoldName = 'amounts' | 'outputs';

export type Lane<Kind = LaneKind['kind']> = Extract<LaneKind, { kind: Kind }> & {
  top: number;
  height: number;
  startsGroup: boolean;
};

export interface LaneSources {
  timeline: Timeline;
  overlaid?: Timeline;
  model?: ModelInfo;
  /** Enemies that have a lane even while nothing is in it. */
  addedEnemies: readonly string[];
  /** The series over time that the model returns. */
  outputs: readonly { name: string; label: Text }[];
  /** The exact curves that the timeline can show. */
  amounts?: readonly AmountName[];
  folded?: readonly FoldName[];
}

const MAX_GROWTH = 2.4;
/** With no more enemies than this in their table, each has a lane, whether or not the stage uses it. */
const FEW_ENEMIES = 8;
const [STACKED_ROW, MAX_STACKED_ROWS] = [15, 8];
/** The height of a lane's title, and of each name in the legend under it. */
export const [LEGEND_TOP, LEGEND_ROW] = [22, 15];

export const canAddEnemies = ({ tables }: Timeline): boolean => Boolean(tables.triggers ?? tables.bosses);

function enemyLanes({ timeline, overlaid, addedEnemies }: LaneSources): string[] {
  const both = overlaid ? [timeline, overlaid] : [timeline];
  const filled = both
    .flatMap((any) => [...contentsOf(any).keys()])
    .flatMap((id) => /^enemy (.*)$/s.exec(id)?.[1] ?? []);
  const known = timeline.enemies.map(({ name }) => name);
  const offered = timeline.tables.triggers && known.length <= FEW_ENEMIES ? known : [];
  const wanted = new Set([...filled, ...offered, ...addedEnemies]);
  return [...new Set([...known.filter((name) => wanted.has(name)), ...wanted])];
}

function kindsOf(sources: LaneSources): LaneKind[] {
  const { timeline, overlaid, model, outputs, amounts = [], folded = [] } = sources;
  const both = overlaid ? [timeline, overlaid] : [timeline];
  const has = (part: Part) => both.some(({ tables }) => tables[part]);
  const isBound = (part: Part, field: string) =>
    both.some(({ tables }) => tables[part]?.columns[field] ?? tables[part]?.fixed[field]);
  const isFilled = (name: string) => itemsIn(timeline, { kind: 'cue', name }).length > 0;
  const when = (isWanted: unknown, lane: LaneKind) => (isWanted ? [lane] : []);
  const foldable = (name: FoldName, lanes: LaneKind[]): LaneKind[] => {
    const isOpen = !folded.includes(name);
    return lanes.length === 0 ? [] : [{ kind: 'fold', name, isOpen }, ...(isOpen ? lanes : [])];
  };
  return [
    ...when(has('phases'), { kind: 'phases', name: 'phases' }),
    ...Object.entries(model?.inputs.phases?.fields ?? {}).flatMap(([name, field]): LaneKind[] =>
      field.kind === 'number' && name !== 'startSec' && isBound('phases', name)
        ? [{ kind: 'curve', name, label: field.label, isFactor: field.unit === 'multiplier' }]
        : [],
    ),
    ...when(has('waves'), { kind: 'waves', name: 'waves' }),
    ...(['rates', 'mixKeys', 'hpKeys'] as const).flatMap((name) =>
      when(has(name) || keyLinesOf(timeline, name).length > 0, { kind: 'keys', name }),
    ),
    ...enemyLanes(sources).map((name) => ({ kind: 'enemy' as const, name })),
    ...when(isBound('phases', 'bgmCue'), { kind: 'cue', name: 'music' }),
    ...(['comms', 'shake', 'events'] as const).flatMap((name) =>
      when(isBound('triggers', name) || isFilled(name), { kind: 'cue', name }),
    ),
    ...foldable(
      'amounts',
      amounts.map((name) => ({ kind: 'amount', name })),
    ),
    ...foldable(
      'outputs',
      outputs.map(({ name, label }) => ({ kind: 'output', name, label })),
    ),
  ];
}

/** The least height of a lane, and how many times that it may grow to. */
function sizeOf(timeline: Timeline, lane: LaneKind): [least: number, growth: number] {
  if (lane.kind === 'output') return [lane.name === 'enemies' || lane.name === 'alive' ? 48 : 29, MAX_GROWTH];
  if (lane.kind === 'fold') return [17, 1];
  if (lane.kind === 'amount')
    return [{ damageNeeded: 44, enemiesPerSec: 28, hpPerSec: 28, exp: 22, gold: 22 }[lane.name], 2];
  if (lane.kind === 'keys') {
    const { length } = keyLinesOf(timeline, lane.name);
    return [Math.max(64, length > 1 ? LEGEND_TOP + length * LEGEND_ROW + 4 : 0), 1.6];
  }
  const least = { phases: 24, curve: 30, waves: 28, enemy: 21, cue: 17 }[lane.kind];
  const rows = lane.kind === 'enemy' || lane.kind === 'waves' ? rowsOf(itemsIn(timeline, lane)) : 1;
  const growth = timeline.tables.waves ? 1.5 : MAX_GROWTH;
  return [Math.max(least, Math.min(rows, MAX_STACKED_ROWS) * STACKED_ROW + 2), growth];
}

export function layOut(sources: LaneSources, room: number): Lane[] {
  const kinds = kindsOf(sources);
  const sizes = kinds.map((lane) => sizeOf(sources.timeline, lane));
  const spare = Math.max(1, room / sizes.reduce((sum, [least]) => sum + least, 0));
  let top = 0;
  return kinds.map((lane, at) => {
    const [least, growth] = sizes[at]!;
    const height = Math.floor(least * Math.min(spare, growth));
    top += height;
    return {
      ...lane,
      top: top - height,
      height,
      startsGroup:
        ['keys', 'fold'].includes(lane.kind) ||
        (lane.kind !== kinds[at - 1]?.kind && !['curve', 'amount', 'output'].includes(lane.kind)),
    };
  });
}

export const heightOf = (lanes: readonly Lane[]): number =>
  lanes.reduce((sum, { height }) => sum + height, 0);

/** Whether a lane only shows results. Such lanes come last. */
export const isReadOnly = (lane?: Lane): boolean => ['output', 'amount', 'fold'].includes(lane?.kind ?? '');

export const laneAt = (lanes: Lane[], y: number): Lane | undefined =>
  lanes.find(({ top, height }) => y >= top && y < top + height);

/** Returns the SVG path of a step line, which holds each value until the next point. A null value leaves a gap. */
export function stepPath(
  xs: readonly number[],
  ys: readonly (number | null)[],
  endX = xs.at(-1) ?? 0,
): string {
  return ys
    .map((y, at) => {
      if (y === null) return '';
      const start =
        at > 0 && ys[at - 1] !== null ? `V${y.toFixed(1)}` : `M${xs[at]!.toFixed(1)} ${y.toFixed(1)}`;
      return `${start}H${(xs[at + 1] ?? endX).toFixed(1)}`;
    })
    .join('');
}

/** Returns the SVG path of the area between two step lines, up to the first gap. */
export function bandPath(
  xs: readonly number[],
  lows: readonly (number | null)[],
  highs: readonly (number | null)[],
): string {
  const count = lows.includes(null) ? lows.indexOf(null) : lows.length;
  if (count === 0) return '';
  const back = lows.slice(0, count).map((y, at) => `V${y!.toFixed(1)}H${xs[at]!.toFixed(1)}`);
  return `${stepPath(xs, highs.slice(0, count))}${back.reverse().join('')}Z`;
}
