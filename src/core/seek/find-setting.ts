// Finds the value of one input that brings one exact figure to its aim. The figure may have steps, flat stretches
// and errors, and no bounds are needed. The search yields each value to try, so that many can share one recalculation.
import { sortedBy } from '../base/lists';
import { tidy } from '../tables/numbers';
import { roundNumbersNear } from '../tuning/axis';
import { clamp } from '../tuning/vectors';

/** What one value of the input gives. A value that gives no number has no probe. */
export interface Probe {
  /** The figure minus its aim. */
  off: number;
  isMet: boolean;
  /** Whether it is so near the aim that looking on would gain nothing. */
  isClose: boolean;
  /** Set for a goal with no tolerance, which is to be come close to, and not merely met. */
  isExact?: boolean;
}

export interface Room {
  start: number;
  min: number;
  max: number;
  /** If it is given, any other value than the start is `origin` plus a whole number of steps. */
  step?: number;
  origin: number;
}

export type Search<Result = void> = Generator<number, Result, Probe | null>;
type Gap = readonly [number, number];

const MOST_PROBES = 250;
/** The start is multiplied and divided by two to these powers, until the figure passes its aim. */
const DOUBLINGS = [1, 2, 3, 4, 6, 8, 12, 16, 22, 30];
/** A stepped input may pick a row of a look-up, so this many steps are tried one by one on each side. */
const NEAR_STEPS = 16;
/** A gap is split down to this share of its values if the aim lies in it, and to the other share if it only may. */
const [FINEST, FINEST_UNSURE] = [1e-13, 1e-5];
/** Two misses that differ by less than this share are equally good. */
const SAME_MISS = 1e-7;

const missOf = (probe?: Probe | null) => (probe ? Math.abs(probe.off) : Infinity);

/** Whether no other value could do noticeably better. */
export const isSettled = (probe: Probe | null): boolean =>
  Boolean(probe?.isMet && (probe.isClose || !probe.isExact));

export class SettingSearch {
  readonly #room: Room;
  readonly #tried = new Map<number, Probe | null>();
  #best: number;

  constructor(room: Room, atStart: Probe | null) {
    this.#room = room;
    this.#best = room.start;
    if (room.start >= room.min && room.start <= room.max) this.#tried.set(room.start, atStart);
  }

  /** Without `isThorough`, the search ends at the first step that jumps over the aim. */
  *run(isThorough: boolean): Search<{ setting: number; probe: Probe | null }> {
    if (!isSettled(this.#probe)) {
      yield* this.#approach(isThorough);
      yield* this.#round();
    }
    return { setting: this.#best, probe: this.#probe };
  }

  get #probe(): Probe | null {
    return this.#tried.get(this.#best) ?? null;
  }

  #snap(value: number): number {
    const { min, max, step, origin } = this.#room;
    if (!step) return clamp(Number(value.toPrecision(14)), min, max);
    const count = (of: number) => tidy((of - origin) / step);
    return tidy(
      origin + step * clamp(Math.round(count(value)), Math.ceil(count(min)), Math.floor(count(max))),
    );
  }

  /** Of two values that do equally well, the one nearer the start is better. */
  #isBetter(value: number): boolean {
    const [probe, best, { start }] = [this.#tried.get(value), this.#probe, this.#room];
    if (!probe || !best) return Boolean(probe);
    if (probe.isMet !== best.isMet) return probe.isMet;
    const gain = missOf(best) - missOf(probe);
    return Math.abs(gain) > missOf(best) * SAME_MISS
      ? gain > 0
      : Math.abs(value - start) < Math.abs(this.#best - start);
  }

  *#approach(isThorough: boolean): Search {
    const { start, step = 0 } = this.#room;
    const nudge = Math.max(step, Math.abs(start) / 10) || 1;
    const ladder = [start + nudge, start - nudge, ...this.#farValues()].map((value) => this.#snap(value));
    let isGaining = true;
    while (this.#tried.size < MOST_PROBES && !(this.#probe?.isClose && this.#probe.isMet)) {
      const crossings = this.#gaps().filter(
        ([from, to]) => (this.#tried.get(from)?.off ?? 0) * (this.#tried.get(to)?.off ?? 0) < 0,
      );
      const open = crossings.find((gap) => this.#middleOf(gap, FINEST) !== undefined);
      const isAtJump = crossings.some((gap) => gap.includes(this.#best));
      const guess: number | undefined = isGaining ? this.#guess(open) : undefined;
      const isDone = this.#probe?.isMet
        ? isSettled(this.#probe) || (guess === undefined && this.#tried.size > 1)
        : isAtJump && !isThorough;
      if (!open && isDone) return;
      const next: number | undefined =
        guess ??
        (open && this.#middleOf(open, FINEST)) ??
        ladder.find((value) => !this.#tried.has(value)) ??
        this.#besideBest();
      if (next === undefined) return;
      const before = missOf(this.#probe);
      this.#tried.set(next, yield next);
      if (this.#isBetter(next)) this.#best = next;
      // A straight line's guess that gains little is followed by a safe step.
      isGaining = guess === undefined || missOf(this.#probe) < before / 2;
    }
  }

  #farValues(): number[] {
    const { start, step } = this.#room;
    const size = Math.abs(start) || 1;
    const scaled = DOUBLINGS.flatMap((power) => [size * 2 ** power, size / 2 ** power]);
    const [own, opposite] = start < 0 ? [-1, 1] : [1, -1];
    const near = step ? Array.from({ length: NEAR_STEPS }, (_, at) => (at + 1) * step) : [];
    return [
      ...scaled.map((value) => own * value),
      0,
      ...[size, ...scaled].map((value) => opposite * value),
      ...near.flatMap((by) => [start + by, start - by]),
    ];
  }

  /** The gaps between the values that were tried, those nearest the start first. */
  #gaps(): Gap[] {
    const values = [...this.#tried.keys()].sort((a, b) => a - b);
    const gaps = values.slice(1).map((value, at): Gap => [values[at]!, value]);
    return sortedBy(gaps, (gap) => Math.min(...gap.map((end) => Math.abs(end - this.#room.start))));
  }

  #middleOf([from, to]: Gap, finest: number): number | undefined {
    const size = Math.max(Math.abs(from), Math.abs(to), Math.abs(this.#room.start) * FINEST_UNSURE);
    if (!this.#room.step && to - from <= size * finest) return undefined;
    const middle = this.#snap(from > 0 && to > 8 * from ? Math.sqrt(from * to) : (from + to) / 2);
    return middle > from && middle < to ? middle : undefined;
  }

  /** Where a straight line through the two best values reaches the aim, if that is new and lies in the gap. */
  #guess([from, to]: Gap = [-Infinity, Infinity]): number | undefined {
    const [first, second] = sortedBy(
      [...this.#tried].filter(([, probe]) => probe),
      ([, probe]) => missOf(probe),
    );
    if (!first || !second || first[1]!.off === second[1]!.off) return undefined;
    const move = (first[1]!.off * (second[0] - first[0])) / (first[1]!.off - second[1]!.off);
    const guess = this.#snap(first[0] + Math.sign(move) * Math.max(Math.abs(move), this.#room.step ?? 0));
    return guess > from && guess < to && !this.#tried.has(guess) ? guess : undefined;
  }

  /** A peak, the edge of a flat stretch or the last value before errors may lie next to the best value. */
  #besideBest(): number | undefined {
    const beside = this.#gaps().filter((gap) => gap.includes(this.#best));
    return sortedBy(beside, ([from, to]) => from - to)
      .map((gap) => this.#middleOf(gap, FINEST_UNSURE))
      .find((middle) => middle !== undefined);
  }

  /** Moves to the roundest value nearby that does as well. Such values are taken to lie together around the best. */
  *#round(): Search {
    const [found, probe, { start, step }] = [this.#best, this.#probe, this.#room];
    if (!probe) return;
    const doesAsWell = (other: Probe | null) =>
      isSettled(probe) ? isSettled(other) : missOf(other) <= missOf(probe) * (1 + SAME_MISS);
    let rounder = roundNumbersNear(found, start, step ?? Math.abs(found) * FINEST).filter(
      (value) => this.#snap(value) === value,
    );
    for (const sign of [-1, 1]) {
      const distance = (value: number) => (value - found) * sign;
      const failed = [...this.#tried].flatMap(([value, other]) =>
        distance(value) > 0 && !doesAsWell(other) ? distance(value) : [],
      );
      const side = sortedBy(
        rounder.filter((value) => distance(value) > 0 && distance(value) < Math.min(...failed)),
        distance,
      );
      for (let [good, bad] = [-1, side.length]; bad - good > 1;) {
        const at = (good + bad) >> 1;
        const value = side[at]!;
        if (!this.#tried.has(value)) this.#tried.set(value, yield value);
        if (!doesAsWell(this.#tried.get(value)!)) bad = at;
        else [good, this.#best, rounder] = [at, value, rounder.slice(0, rounder.indexOf(value))];
      }
    }
  }
}
