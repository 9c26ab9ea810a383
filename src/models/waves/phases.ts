import type { Director, Inputs, Params } from './declaration';
import { frameAt, inFrames, NEVER } from './frames';

export interface Phase {
  frame: number;
  /** Null for the neutral values that hold before the first phase. */
  row: Inputs['phases'][number] | null;
  diffMult: number;
  /** The fractional frames between fillers. It is at least 1, so a frame has at most one filler. */
  fillerFrames: number;
  /** Fillers come only while fewer enemies than this are alive. */
  fillerCap: number;
}

/** The phases that are ever active, in order. The first starts at frame 0. */
export function phasesOf(rows: Inputs['phases'], director: Director, filler: Params['filler']): Phase[] {
  const { fps, hardCap, fillerSec } = director;
  const neutral = { startSec: 0, diffMult: 1, spawnIntervalMult: 1, maxEnemyCount: hardCap };
  return [null, ...rows.toSorted((a, b) => Number(a.startSec) - Number(b.startSec))]
    .map((row) => ({ row, frame: frameAt(Number(row?.startSec ?? 0), fps) }))
    .filter(({ frame }, at, all) => frame !== all[at + 1]?.frame)
    .map(({ row, frame }) => {
      const { diffMult, spawnIntervalMult, maxEnemyCount } = row ?? neutral;
      const seconds = filler({ fillerSec, spawnIntervalMult, diffMult, maxEnemyCount });
      const fillerCap = Math.min(maxEnemyCount, hardCap, NEVER);
      return { frame, row, diffMult, fillerFrames: Math.max(1, inFrames(seconds, fps)), fillerCap };
    });
}
