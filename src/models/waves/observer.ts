import type { Enemy } from './declaration';
import type { Cue } from './script';

/** Receives the events of a traced run, and must not change the run. */
export interface Observer {
  /** A frame in which something happens is about to be played. */
  frameStarts(frame: number): void;
  /** Called after a frame's spawns, and again at its end if anyone was killed or hit. */
  sample(): void;
  cue(cue: Cue): void;
  swarm(isOn: boolean): void;
  bossKilled(boss: Enemy): void;
  levelReached(level: number, evolves: boolean): void;
}
