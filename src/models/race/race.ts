import type { Stream } from 'steelyard/model';
import { Chance } from './chance';
import { Collisions } from './collisions';
import type { Inputs, Params } from './declaration';
import { chooseEfforts } from './effort';
import { move } from './motion';
import type { Observer } from './observer';
import { powerCurves } from './power-curve';
import { Racer } from './racer';
import { Rules } from './rules';
import { rankAndDraft } from './slipstream';
import { spendHp } from './stamina';

/** The course has a mark at each of this many equal steps, and the last is the finish. */
export const MARKS = 20;

const timePast = ({ x, speed }: Racer, { length }: Rules) => (x - length) / speed;

export class Race {
  readonly rules: Rules;
  /** All possible starters: the table's racers, repeated as often as it takes to fill the field. */
  readonly entrants: Racer[];
  /** The starters of this race, in turn order. */
  readonly racers: Racer[];
  readonly collisions: Collisions;
  /** For each mark, the racers in the order that they passed it. */
  readonly passing: Racer[][];
  tick = 0;
  winningTick = 0;
  isCutOff = false;
  /** Whether anyone crossed the line before the time limit. */
  hasFinisher = false;
  private readonly passed = new Int32Array(MARKS + 1);
  /** The starters sorted from the front. Only the first `racing` are still on the course. */
  private readonly order: Racer[];
  /** The racers still on the course, in turn order. */
  private readonly inTurn: Racer[];
  private racing = 0;
  private readonly pool: Racer[];
  private readonly tableLength: number;
  private readonly collides: boolean;
  private readonly draws: Stream;
  private readonly chance: Chance;

  constructor(inputs: Inputs, params: Params, stream: (name: string) => Stream) {
    const [{ length }, curveOf] = [inputs.racers, powerCurves()];
    this.rules = new Rules(inputs.settings[0]!, params);
    this.entrants = Array.from(
      { length: Math.ceil(params.field / length) * length },
      (_, entry) => new Racer(entry, inputs, this.rules, curveOf),
    );
    const field = () => this.entrants.slice(0, params.field);
    [this.racers, this.order, this.inTurn, this.pool] = [field(), field(), field(), [...this.entrants]];
    this.passing = Array.from({ length: MARKS + 1 }, field);
    this.collides = params.collisions;
    this.collisions = new Collisions(this.rules, stream('collisions'));
    this.chance = new Chance(this.rules, stream('noise'), stream('luck'));
    this.draws = stream('field');
    this.tableLength = length;
  }

  /** Every racer of the table starts equally often. Any places left over are filled at random. */
  private lineUp(): void {
    const { pool, entrants, racers } = this;
    for (let at = 0; at < pool.length; at++) pool[at] = entrants[at]!;
    for (let at = pool.length - this.tableLength; at < racers.length; at++) this.drawInto(at, pool.length);
    for (let turn = 0; turn < racers.length; turn++) {
      this.drawInto(turn, racers.length);
      const racer = (this.order[turn] = this.inTurn[turn] = racers[turn] = pool[turn]!);
      racer.lineUp(turn);
      racer.nextMark = this.rules.length / MARKS;
    }
    this.racing = racers.length;
    this.tick = this.winningTick = 0;
    this.passed.fill(0);
    this.collisions.reset();
  }

  /** Swaps a random element of the pool, from `at` up to `end`, into `at`. */
  private drawInto(at: number, end: number): void {
    const { pool } = this;
    const other = at + this.draws.below(end - at);
    const drawn = pool[other]!;
    pool[other] = pool[at]!;
    pool[at] = drawn;
  }

  play(observer: Observer | null): void {
    this.lineUp();
    while (this.racing > 0 && this.tick < this.rules.lastTick) this.playTick(observer);
    this.isCutOff = this.racing > 0;
    this.hasFinisher = this.racing < this.racers.length;
    for (let at = 0; at < this.racing; at++)
      while (this.order[at]!.place === 0) this.pass(this.order[at]!, observer);
  }

  private playTick(observer: Observer | null): void {
    const { order, inTurn, racing, rules } = this;
    const tick = ++this.tick;
    rankAndDraft(order, racing, rules);
    this.chance.draw(tick, inTurn, racing, observer);
    chooseEfforts(order, racing, rules);
    spendHp(inTurn, racing, rules);
    move(tick, inTurn, racing, rules);
    this.reorder(observer);
    if (this.collides) this.collisions.resolve(tick, this.racers, order, this.racing);
    observer?.ticked();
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

  /** Finishes the racer who crossed the line earliest, among those now past it. */
  private finishNext(observer: Observer | null): void {
    const { order, inTurn, rules } = this;
    let first = 0;
    for (let at = 1; at < this.racing && order[at]!.x >= rules.length; at++)
      if (timePast(order[at]!, rules) > timePast(order[first]!, rules)) first = at;
    this.pass(order[first]!, observer);
    this.racing--;
    for (let at = inTurn.indexOf(order[first]!); at < this.racing; at++) inTurn[at] = inTurn[at + 1]!;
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
