import type { SpawnCursor, SpawnGroup } from 'steelyard/model';
import type { Enemy, Params } from './declaration';
import { frameOf, NEVER } from './frames';
import type { Arrival, Horde } from './horde';
import type { Kinds } from './kinds';
import type { Observer } from './observer';
import type { Phase } from './phases';
import type { Script } from './script';
import { isSwarm } from './triggers';

/** More than can ever spawn, yet small enough to count exactly. */
const MAX_UNITS = 1e12;

/** Enemies of one kind that wait together. */
interface Order extends Arrival {
  left: number;
  isSwarm: boolean;
  /** False if the next order belongs to the same batch of a mix. */
  endsBatch: boolean;
}

/** Scripted spawns, first in and first out, under the hard cap. A swarm at the front leaves in batches. */
export class SpawnQueue {
  /** The next frame in which the timeline brings enemies, and the next in which the queue may spawn. */
  dueFrame = NEVER;
  nextFrame = NEVER;
  /** The number of enemies that are due and have not spawned yet. */
  units = 0;
  /** How many have spawned in this run, and how many found no room under the cap when they were due. */
  spawned = 0;
  overCap = 0;

  private readonly spawns: SpawnCursor<Enemy>;
  private readonly kinds: Kinds;
  private readonly swarms: Set<SpawnGroup | null>;
  private readonly horde: Horde;
  private readonly fps: number;
  private readonly hardCap: number;
  private readonly batch: number;
  private readonly gapFrames: number;
  private readonly drops: boolean;
  /** The queue is those from `front` up to `back`. The objects are used again by later spawns and trials. */
  private readonly orders: Order[] = [];
  private front = 0;
  private back = 0;
  private nextBatchFrame = 0;
  private isSwarming = false;

  constructor(
    spawns: SpawnCursor<Enemy>,
    { director, kinds, triggers }: Script,
    horde: Horde,
    overflow: Params['overflow'],
  ) {
    this.spawns = spawns;
    this.kinds = kinds;
    this.swarms = new Set(triggers.map(({ group }) => group).filter(isSwarm));
    this.horde = horde;
    this.fps = director.fps;
    this.hardCap = Math.min(NEVER, director.hardCap) | 0;
    this.batch = director.swarmBatch;
    this.gapFrames = Math.min(NEVER, director.swarmGapFrames) | 0;
    this.drops = overflow === 'drop';
  }

  /** The number of enemies that wait for room under the cap, and not just for their batch. */
  get backlog(): number {
    return this.drops ? 0 : Math.max(0, this.units + this.horde.count - this.hardCap);
  }

  reset(): void {
    this.units = this.spawned = this.overCap = this.front = this.back = this.nextBatchFrame = 0;
    this.nextFrame = NEVER;
    this.isSwarming = false;
    this.spawns.reset();
    this.dueFrame = frameOf(this.spawns.nextTime * this.fps);
  }

  /** Queues the enemies that are due in this frame. */
  fill(frame: number): void {
    const { spawns, orders } = this;
    const before = this.backlog;
    if (this.units === 0) this.front = this.back = 0;
    let lastGroup: SpawnGroup | null = null;
    while (this.dueFrame === frame) {
      const { enemy, role, group, count, hpBeforePhase } = spawns.take(Infinity);
      if (group !== null && group === lastGroup) orders[this.back - 1]!.endsBatch = false;
      lastGroup = group;
      if (this.back === orders.length)
        orders.push({ kind: 0, hp: NaN, left: NaN, isSwarm: false, endsBatch: true });
      const order = orders[this.back++]!;
      order.kind = this.kinds.of(enemy, role);
      order.hp = hpBeforePhase;
      order.left = Math.min(MAX_UNITS, count);
      order.isSwarm = this.swarms.has(group);
      order.endsBatch = true;
      this.units += order.left;
      this.dueFrame = frameOf(spawns.nextTime * this.fps);
    }
    this.overCap += this.backlog - before;
    this.wake(frame);
  }

  /** Has the queue try again at this frame, if it holds anything. */
  wake(frame: number): void {
    if (this.units > 0) this.nextFrame = frame;
  }

  release(frame: number, phase: Phase, observer: Observer | null): void {
    const { horde } = this;
    this.nextFrame = NEVER;
    let leftOfBatch = 0;
    while (this.units > 0) {
      const order = this.orders[this.front]!;
      const room = this.hardCap - horde.count;
      if (room === 0 && !this.drops) return;
      if (order.isSwarm && leftOfBatch === 0) {
        if (frame < this.nextBatchFrame) {
          this.nextFrame = this.nextBatchFrame;
          return;
        }
        leftOfBatch = this.batch;
        this.nextBatchFrame = frame + this.gapFrames;
        if (!this.isSwarming) observer?.swarm(true);
        this.isSwarming = true;
      }
      const due = order.isSwarm ? Math.min(order.left, leftOfBatch) : order.left;
      const spawned = Math.min(due, room);
      for (let unit = 0; unit < spawned; unit++) horde.spawn(order, frame, phase);

      const done = this.drops ? due : spawned;
      this.spawned += spawned;
      this.overCap += done - spawned;
      this.units -= done;
      if (order.isSwarm) leftOfBatch -= done;
      if ((order.left -= done) > 0) continue;
      this.front++;
      if (!order.isSwarm || !order.endsBatch) continue;
      observer?.swarm(false);
      this.isSwarming = false;
      leftOfBatch = 0;
    }
  }
}
