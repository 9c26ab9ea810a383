import type { Director, Params } from './declaration';
import { NEVER } from './frames';
import type { Horde } from './horde';
import type { Observer } from './observer';
import type { Phase } from './phases';
import type { Trigger } from './triggers';

/** Scripted spawns, first in and first out, under the hard cap. A swarm at the front leaves in batches. */
export class SpawnQueue {
  /** The next frame in which the queue may spawn. */
  nextFrame = NEVER;
  /** The number of enemies that were triggered and have not spawned yet. */
  units = 0;

  /** The triggers that spawn anything. They fire in this order, so the queue is a slice of this list. */
  private readonly orders: readonly Trigger[];
  private readonly horde: Horde;
  private readonly hardCap: number;
  private readonly batch: number;
  private readonly gapFrames: number;
  private readonly drops: boolean;
  private front = 0;
  private doneOfFront = 0;
  private nextBatchFrame = 0;

  constructor(triggers: readonly Trigger[], horde: Horde, director: Director, overflow: Params['overflow']) {
    this.orders = triggers.filter(({ units }) => units > 0);
    this.horde = horde;
    this.hardCap = director.hardCap;
    this.batch = director.swarmBatch;
    this.gapFrames = Math.min(NEVER, director.swarmGapFrames) | 0;
    this.drops = overflow === 'drop';
  }

  /** The number of enemies that wait for room under the cap, and not just for their batch. */
  get backlog(): number {
    return this.drops ? 0 : Math.max(0, this.units + this.horde.count - this.hardCap);
  }

  reset(): void {
    this.units = this.front = this.doneOfFront = this.nextBatchFrame = 0;
    this.nextFrame = NEVER;
  }

  add({ units, frame }: Trigger): void {
    this.units += units;
    this.wake(frame);
  }

  /** Has the queue try again at this frame, if it holds anything. */
  wake(frame: number): void {
    if (this.units > 0) this.nextFrame = frame;
  }

  release(frame: number, phase: Phase, observer: Observer | null): void {
    const { horde } = this;
    this.nextFrame = NEVER;
    while (this.units > 0) {
      const { kind, units, isSwarm } = this.orders[this.front]!;
      const room = this.hardCap - horde.count;
      if (room === 0 && !this.drops) return;
      if (isSwarm && frame < this.nextBatchFrame) {
        this.nextFrame = this.nextBatchFrame;
        return;
      }
      const due = Math.min(units - this.doneOfFront, isSwarm ? this.batch : units);
      const spawned = Math.min(due, room);
      for (let unit = 0; unit < spawned; unit++) horde.spawn(kind, frame, phase);
      if (isSwarm) this.nextBatchFrame = frame + this.gapFrames;
      if (isSwarm && this.doneOfFront === 0) observer?.swarm(true);

      const done = this.drops ? due : spawned;
      this.units -= done;
      this.doneOfFront += done;
      if (this.doneOfFront < units) continue;
      if (isSwarm) observer?.swarm(false);
      this.front++;
      this.doneOfFront = 0;
    }
  }
}
