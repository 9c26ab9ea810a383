// Lays out the lanes. They share the available height, but none goes below its smallest readable height.
import type { Timeline } from '../../../../core/timelines/view/timeline';

const CURVES = ['diffMult', 'spawnIntervalMult', 'maxEnemyCount'] as const;
const CUES = ['music', 'comms', 'shake'] as const;
const OUTPUTS = ['enemies', 'backlog', 'tension', 'playerLevel', 'hp', 'alive'] as const;

type LaneKind =
  | { kind: 'phases'; name: 'phases' }
  | { kind: 'curve'; name: (typeof CURVES)[number] }
  | { kind: 'enemy'; name: string }
  | { kind: 'cue'; name: (typeof CUES)[number] }
  | { kind: 'output'; name: (typeof OUTPUTS)[number] };

export type Lane<Kind = LaneKind['kind']> = Extract<LaneKind, { kind: Kind }> & {
  top: number;
  height: number;
  startsGroup: boolean;
};

const MAX_GROWTH = 2.4;

function minHeight({ kind, name }: LaneKind): number {
  if (kind === 'output') return name === 'enemies' || name === 'alive' ? 48 : 29;
  return { phases: 24, curve: 30, enemy: 21, cue: 17 }[kind];
}

export function layOut({ enemyTypes }: Timeline, overlaid: Timeline | undefined, room: number): Lane[] {
  const kinds: LaneKind[] = [
    { kind: 'phases', name: 'phases' },
    ...CURVES.map((name) => ({ kind: 'curve' as const, name })),
    ...[...new Set([...enemyTypes, ...(overlaid?.enemyTypes ?? [])])].map((name) => ({
      kind: 'enemy' as const,
      name,
    })),
    ...CUES.map((name) => ({ kind: 'cue' as const, name })),
    ...OUTPUTS.map((name) => ({ kind: 'output' as const, name })),
  ];
  const growth = Math.min(
    MAX_GROWTH,
    Math.max(1, room / kinds.reduce((sum, lane) => sum + minHeight(lane), 0)),
  );
  let top = 0;
  return kinds.map((lane, at) => {
    const height = Math.floor(minHeight(lane) * growth);
    top += height;
    return {
      ...lane,
      top: top - height,
      height,
      startsGroup: lane.kind !== kinds[at - 1]?.kind && lane.kind !== 'curve',
    };
  });
}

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
