// Gives a trial the stage's enemies in order of time. It works out each as it is asked for, and keeps no list of them.
import type { Stream } from '../model/model.js';
import { Weighted } from '../model/weighted.js';
import { SAME_TIME, type SpawnGroup } from './groups.js';
import type { Keyframe } from './keyframes.js';
import type { HpFactors, MixEntry, SpawnedEnemy, SpawnRole } from './plan.js';
import type { Schedule, Wave } from './schedule.js';
import { spawnSourcesOf, type SpawnSource } from './sources.js';

export interface Spawn<Enemy = SpawnedEnemy> {
  time: number;
  /** Its row, with every formula worked out for its group, wave and stage. */
  enemy: Enemy;
  /** Its HP, times the keyframes of HP and its phase's difficulty. */
  hp: number;
  /** The same without the difficulty, for a model in which an enemy may enter later than it is due. */
  hpBeforePhase: number;
  role: SpawnRole;
  /** Null for an enemy that comes from a keyframed rate. */
  group: SpawnGroup | null;
  wave: Wave | null;
  /** How many such enemies were taken. It is 1 unless `take` was asked for more. */
  count: number;
}

export interface SpawnCursor<Enemy = SpawnedEnemy> {
  /** When the next enemy comes. It is Infinity once the stage has no more. */
  readonly nextTime: number;
  /** Goes back to the start of the stage. Call it at the start of each trial. */
  reset(): void;
  /**
   * Takes the next enemy, or up to `most` where several of one kind come at once. Every call fills the same object, so
   * copy what you need to keep.
   */
  take(most?: number): Readonly<Spawn<Enemy>>;
}

/** Follows keyframes through a time that only rises, so that a spawn needs no search. */
class KeyframeReader<Value> {
  before: Value;
  after: Value;
  /** How far the value has gone from `before` toward `after`. */
  progress = 0;
  passed = 0;
  private readonly keyframes: readonly Keyframe<Value>[];

  constructor(keyframes: readonly Keyframe<Value>[], otherwise: Value) {
    this.keyframes = keyframes;
    this.before = this.after = keyframes[0]?.value ?? otherwise;
  }

  /** It takes an object, because V8 allocates for a fractional number that is passed to a call. */
  moveTo({ time }: { time: number }): void {
    const { keyframes } = this;
    if (keyframes.length === 0) return;
    while (this.passed < keyframes.length && keyframes[this.passed]!.time <= time + SAME_TIME) this.passed++;
    const before = keyframes[Math.max(0, this.passed - 1)]!;
    const after = before.holds ? before : keyframes[Math.min(this.passed, keyframes.length - 1)]!;
    this.before = before.value;
    this.after = after.value;
    this.progress = after === before ? 0 : Math.max(0, time - before.time) / (after.time - before.time);
  }
}

type DrawnMix = Weighted<MixEntry>;
const drawnMixOf = (mix: readonly MixEntry[]): DrawnMix => new Weighted(mix, ({ share }) => share);

const isSameEnemy = ({ items }: DrawnMix, { items: others }: DrawnMix) =>
  items.length === 1 && others.length === 1 && items[0]!.enemy.key === others[0]!.enemy.key;

const hpFactorOf = (factors: HpFactors, key: string) =>
  typeof factors === 'number' ? factors : Object.hasOwn(factors, key) ? factors[key]! : 1;

const comesBefore = (a: SpawnSource, b: SpawnSource) =>
  a.time < b.time || (a.time === b.time && a.listed < b.listed);

class MergedSpawns implements SpawnCursor {
  nextTime = Infinity;
  private readonly schedule: Schedule;
  private readonly rolls: Stream;
  private readonly sources: SpawnSource[];
  /** The sources that have opened and not run out, as a binary heap with the earliest on top. */
  private readonly heap: SpawnSource[];
  private opened = 0;
  private size = 0;
  /** For each group, and then for each stream. */
  private readonly mixes: KeyframeReader<DrawnMix>[];
  private readonly phases: KeyframeReader<number>;
  private readonly hpKeys: KeyframeReader<HpFactors>;
  private readonly spawn: Spawn;

  constructor(schedule: Schedule, rolls: Stream) {
    const { groups, streams, phases, hpKeys } = schedule;
    const nobody = drawnMixOf([]);
    this.schedule = schedule;
    this.rolls = rolls;
    this.sources = spawnSourcesOf(schedule, rolls);
    this.heap = [...this.sources];
    this.mixes = [
      ...groups.map(({ mix }) => new KeyframeReader([], drawnMixOf(mix))),
      ...streams.map(
        ({ mixes }) =>
          new KeyframeReader(
            mixes.map((key) => ({ ...key, value: drawnMixOf(key.value) })),
            nobody,
          ),
      ),
    ];
    this.phases = new KeyframeReader(phases, 1);
    this.hpKeys = new KeyframeReader(hpKeys, 1);
    const enemy = { key: '', id: '', hp: '', speed: '', exp: '', gold: '' } as const;
    this.spawn = {
      time: NaN,
      enemy,
      hp: NaN,
      hpBeforePhase: NaN,
      role: 'normal',
      group: null,
      wave: null,
      count: 0,
    };
  }

  reset(): void {
    for (let at = this.schedule.groups.length; at < this.mixes.length; at++) this.mixes[at]!.passed = 0;
    this.opened = this.size = this.phases.passed = this.hpKeys.passed = 0;
    this.findNext();
  }

  take(most = 1): Readonly<Spawn> {
    if (this.nextTime === Infinity)
      throw new Error('No spawn is left. Call reset, and check nextTime before take.');
    const { spawn, phases, hpKeys, schedule } = this;
    const source = this.heap[0]!;
    const { before, after, progress } = this.mixes[source.listed]!;
    const isChanging = progress > 0 && after.items.length > 0 && !isSameEnemy(before, after);
    const mix = before.items.length === 0 || (isChanging && this.rolls.next() < progress) ? after : before;
    const isDrawn = mix.items.length > 1;
    const { enemy } = isDrawn ? mix.pick(this.rolls.next()) : mix.items[0]!;
    const group = source.listed < schedule.groups.length ? schedule.groups[source.listed]! : null;
    spawn.time = source.time;
    spawn.enemy = enemy;
    spawn.group = group;
    spawn.role = group === null ? 'normal' : group.role;
    spawn.wave = group === null || group.wave < 0 ? null : schedule.waves[group.wave]!;
    spawn.count = isDrawn ? 1 : Math.min(most, source.left);

    phases.moveTo(spawn);
    hpKeys.moveTo(spawn);
    const keyed =
      spawn.role === 'normal'
        ? hpFactorOf(hpKeys.before, enemy.key) * (1 - hpKeys.progress) +
          hpFactorOf(hpKeys.after, enemy.key) * hpKeys.progress
        : 1;
    spawn.hpBeforePhase = Number(enemy.hp) * keyed;
    spawn.hp = spawn.hpBeforePhase * (phases.passed > 0 ? phases.before : 1);

    if ((source.left -= spawn.count) > 0) return spawn;
    this.advanceTop();
    this.findNext();
    return spawn;
  }

  /** Opens the sources whose time has come, and passes over batches that name no enemy. */
  private findNext(): void {
    const { sources, heap } = this;
    const end = this.schedule.lengthSec + SAME_TIME;
    for (; ; this.advanceTop()) {
      while (this.opened < sources.length) {
        const source = sources[this.opened]!;
        if (source.opens > end || (this.size > 0 && source.opens > heap[0]!.time)) break;
        this.opened++;
        source.start();
        this.push(source);
      }
      this.nextTime = this.size > 0 && heap[0]!.time <= end ? heap[0]!.time : Infinity;
      if (this.nextTime === Infinity) return;
      const mixes = this.mixes[heap[0]!.listed]!;
      mixes.moveTo(heap[0]!);
      if (mixes.before.items.length + mixes.after.items.length > 0) return;
    }
  }

  private push(source: SpawnSource): void {
    const { heap } = this;
    let at = this.size++;
    for (; at > 0 && comesBefore(source, heap[(at - 1) >> 1]!); at = (at - 1) >> 1)
      heap[at] = heap[(at - 1) >> 1]!;
    heap[at] = source;
  }

  private advanceTop(): void {
    const { heap } = this;
    heap[0]!.advance();
    const source = heap[0]!.time === Infinity ? heap[--this.size]! : heap[0]!;
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && comesBefore(heap[child + 1]!, heap[child]!)) child++;
      if (!comesBefore(heap[child]!, source)) break;
      heap[at] = heap[child]!;
      at = child;
    }
    heap[at] = source;
  }
}

/**
 * Makes a cursor over the stage's spawns. Call it in `compile`, with that function's argument. Mixes and shuffles are
 * drawn from `rolls`, and nothing is drawn where there is no choice. Spawns of one time come in the listed order.
 */
export const spawnsOf = <Enemy>(
  { timeline }: { timeline: Schedule; inputs: { enemies: readonly Enemy[] } },
  rolls: Stream,
): SpawnCursor<Enemy> => new MergedSpawns(timeline, rolls) as SpawnCursor as SpawnCursor<Enemy>;
