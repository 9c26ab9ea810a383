import type { Stream } from 'steelyard/model';
import { drawNoise, rollLuck } from './chance';
import { Collisions } from './collisions';
import type { Inputs, Params } from './declaration';
import { move } from './motion';
import { powerCurves } from './power-curve';
import { Racer } from './racer';
import { Rules } from './rules';
import { rankAndDraft } from './slipstream';
import { drain, updateBoost } from './stamina';

/** The course has a mark at each of this many equal steps, and the last is the finish. */
export const MARKS = 20;

export interface Observer {
  burst(racer: Racer): void;
  /** With its place among those that have passed that mark, which counts from 1. */
  passed(racer: Racer, mark: number, place: number): void;
  ticked(): void;
}

export class Race {
  readonly rules: Rules;
  /** Whoever may start: each racer of the table, as many times over as it takes to fill the field. */
  readonly entrants: Racer[];
  /** Those who start, in turn. */
  readonly racers: Racer[];
  readonly collisions: Collisions;
  /** For each mark, the racers in the order that they passed it. */
  readonly passing: Racer[][];
  tick = 0;
  winningTick = 0;
  isCutOff = false;
  private readonly passed = new Int32Array(MARKS + 1);
  /** From the front. Only the first `racing` are still on the course. */
  private readonly order: Racer[];
  private racing = 0;
  private readonly pool: Racer[];
  private readonly tableLength: number;
  private readonly collides: boolean;
  private readonly draws: Stream;
  private readonly noise: Stream;
  private readonly luck: Stream;

  constructor(inputs: Inputs, params: Params, stream: (name: string) => Stream) {
    const [{ length }, curveOf] = [inputs.racers, powerCurves()];
    this.rules = new Rules(inputs.settings[0]!, params);
    this.entrants = Array.from(
      { length: Math.ceil(params.field / length) * length },
      (_, entry) => new Racer(entry, inputs, this.rules, curveOf),
    );
    const field = () => this.entrants.slice(0, params.field);
    [this.racers, this.order, this.pool] = [field(), field(), [...this.entrants]];
    this.passing = Array.from({ length: MARKS + 1 }, field);
    this.collides = params.collisions;
    this.collisions = new Collisions(this.rules, stream('collisions'));
    [this.draws, this.noise, this.luck] = [stream('field'), stream('noise'), stream('luck')];
    this.tableLength = length;
  }

  /** Every racer of the table starts equally often. Those who are left over for the last places are drawn. */
  private lineUp(): void {
    const { pool, entrants, racers, draws } = this;
    const swap = (at: number, end: number) => {
      const other = at + draws.below(end - at);
      [pool[at], pool[other]] = [pool[other]!, pool[at]!];
    };
    for (let at = 0; at < pool.length; at++) pool[at] = entrants[at]!;
    for (let at = pool.length - this.tableLength; at < racers.length; at++) swap(at, pool.length);
    for (let turn = 0; turn < racers.length; turn++) {
      swap(turn, racers.length);
      const racer = (this.order[turn] = racers[turn] = pool[turn]!);
      racer.lineUp(turn);
      racer.nextMark = this.rules.length / MARKS;
    }
    this.racing = racers.length;
    this.tick = this.winningTick = 0;
    this.passed.fill(0);
    this.collisions.reset();
  }

  play(observer: Observer | null): void {
    this.lineUp();
    while (this.racing > 0 && this.tick < this.rules.lastTick) {
      this.tick++;
      rankAndDraft(this.order, this.racing, this.rules);
      this.moveAll(observer);
      this.reorder(observer);
      if (this.collides) this.collisions.resolve(this.tick, this.racers, this.order, this.racing);
      observer?.ticked();
    }
    this.isCutOff = this.racing > 0;
    for (let at = 0; at < this.racing; at++)
      while (this.order[at]!.place === 0) this.pass(this.order[at]!, observer);
  }

  private lastOfFront(): number {
    for (let at = this.racing - 1; at >= 0; at--) if (this.order[at]!.isFront) return this.order[at]!.x;
    return -1;
  }

  private moveAll(observer: Observer | null): void {
    const { racers, rules } = this;
    const lastFront = this.order[this.racing - 1]!.x < rules.formationEnd ? this.lastOfFront() : -1;
    for (let turn = 0; turn < racers.length; turn++) {
      const racer = racers[turn]!;
      if (racer.place > 0) continue;
      if ((racer.noiseSeconds -= rules.settings.dt) <= 0) drawNoise(racer, rules, this.noise);
      // Once HP is gone nothing more is spent, so the boost stays as it is.
      if (racer.hp > 0) {
        drain(racer, rules, lastFront);
        updateBoost(racer, rules.settings);
      }
      let isBursting = racer.burstTicks > 0;
      if (isBursting) racer.burstTicks--;
      else if (--racer.luckTicks <= 0 && (isBursting = rollLuck(racer, rules, this.luck)))
        observer?.burst(racer);
      move(racer, rules, isBursting);
    }
  }

  /** The order hardly changes in a tick, so sorting by insertion is one pass. */
  private reorder(observer: Observer | null): void {
    const { order, rules } = this;
    for (let next = 1; next < this.racing; next++) {
      const racer = order[next]!;
      let at = next;
      for (; at > 0 && order[at - 1]!.x < racer.x; at--) order[at] = order[at - 1]!;
      if (at !== next) order[at] = racer;
    }
    for (let at = 0; at < this.racing; at++) {
      const racer = order[at]!;
      while (racer.x >= racer.nextMark && racer.marks < MARKS - 1) this.pass(racer, observer);
    }
    while (this.racing > 0 && order[0]!.x >= rules.length) this.finishNext(observer);
  }

  /** Of those past the line, the one who has been past it for longest. */
  private finishNext(observer: Observer | null): void {
    const { order, rules } = this;
    const timePast = ({ x, speed }: Racer) => (x - rules.length) / speed;
    let first = 0;
    for (let at = 1; at < this.racing && order[at]!.x >= rules.length; at++)
      if (timePast(order[at]!) > timePast(order[first]!)) first = at;
    this.pass(order[first]!, observer);
    this.racing--;
    for (let at = first; at < this.racing; at++) order[at] = order[at + 1]!;
  }

  private pass(racer: Racer, observer: Observer | null): void {
    const mark = ++racer.marks;
    const place = ++this.passed[mark]!;
    this.passing[mark]![place - 1] = racer;
    racer.nextMark = ((mark + 1) * this.rules.length) / MARKS;
    if (mark === MARKS) racer.place = place;
    if (racer.place === 1) this.winningTick = this.tick;
    observer?.passed(racer, mark, place);
  }
}
