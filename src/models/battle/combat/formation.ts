import type { Stream } from 'steelyard/model';
import type { BattleParams, BattleSetup, FighterRow } from '../declaration';
import { Fighter } from '../fighters/fighter';
import { targeting, type Targeting } from '../fighters/targeting';
import { NEVER } from '../fighters/time';

export const [FRONT, MIDDLE, WAITING] = [0, 1, 2];

type Rows = readonly [
  front: readonly FighterRow[],
  middle: readonly FighterRow[],
  waiting: readonly FighterRow[],
];

/** Splits the listed monsters into rows of the sizes that the parameters give. */
export function rowsOf(monsters: readonly FighterRow[], { frontRow, middleRow }: BattleParams): Rows {
  const front = frontRow || monsters.length;
  return [
    monsters.slice(0, front),
    monsters.slice(front, front + middleRow),
    monsters.slice(front + middleRow),
  ];
}

const reaches = (rule: BattleParams['reach'], { ranged }: Fighter) =>
  rule === 'all' || (rule === 'ranged' && ranged);

/** The monsters of one node, in their rows. Those that wait neither attack nor can be hurt. */
export class Formation {
  /** From the front to the back. */
  readonly monsters: readonly Fighter[];
  readonly nextTarget: Targeting;
  alive = 0;
  private readonly front: number;
  private readonly middle: number;
  private readonly movesByRow: boolean;
  private readonly attacksFromMiddle: readonly boolean[];
  private readonly heroReach: BattleParams['reach'];
  private deepestInReach = FRONT;
  private firstHit: BattleParams['firstHit'] = 'cooldown';
  private readonly openingRolls: Stream;

  constructor(rows: Rows, setup: BattleSetup) {
    const { inputs, params, stream } = setup;
    const toughness = inputs.difficulty[0]?.monsterHp ?? 1;
    const scaled = rows
      .flat()
      .map((row) => ({ ...row, hp: row.hp * toughness, shield: row.shield * toughness }));
    this.monsters = scaled.map((row, at) => new Fighter(row, 'monster', at + 1, setup));
    this.nextTarget = targeting(this.monsters, params.targeting, () => stream('targeting'));
    this.front = rows[0].length;
    this.middle = rows[1].length;
    this.movesByRow = params.advance === 'row';
    this.attacksFromMiddle = this.monsters.map((monster) => reaches(params.reach, monster));
    this.heroReach = params.heroReach;
    this.openingRolls = stream('first hit');
  }

  start(hero: Fighter, firstHit: BattleParams['firstHit']): void {
    const { monsters } = this;
    this.firstHit = firstHit;
    this.deepestInReach = reaches(this.heroReach, hero) ? MIDDLE : FRONT;
    this.alive = monsters.length;
    for (let at = 0; at < monsters.length; at++) {
      const monster = monsters[at]!;
      monster.health = monster.fullHealth;
      monster.timer = NEVER;
      monster.stunnedUntil = 0;
      this.place(monster, this.rowAt(at), 0);
    }
  }

  /** The delay between joining the fight and the first attack. */
  firstWait({ cooldown }: Fighter): number {
    const { firstHit } = this;
    return firstHit === 'cooldown'
      ? cooldown
      : firstHit === 'immediate'
        ? 0
        : this.openingRolls.next() * cooldown;
  }

  /** Takes a dead monster out, and moves the others up. */
  remove(dead: Fighter, now: number): void {
    const { monsters } = this;
    dead.timer = NEVER;
    this.alive--;
    let steps = -1;
    for (let at = 0, rank = 0; at < monsters.length; at++) {
      const monster = monsters[at]!;
      if (monster.health === 0) continue;
      if (steps < 0) steps = monster.formationRow;
      const row = this.movesByRow === true ? monster.formationRow - steps : this.rowAt(rank++);
      if (row !== monster.formationRow) this.place(monster, row, now);
    }
  }

  private rowAt(rank: number): number {
    return rank < this.front ? FRONT : rank < this.front + this.middle ? MIDDLE : WAITING;
  }

  private place(monster: Fighter, row: number, now: number): void {
    monster.formationRow = row;
    monster.isInReach = row <= this.deepestInReach;
    const attacks = row === FRONT || (row === MIDDLE && this.attacksFromMiddle[monster.index - 1] === true);
    if (attacks && monster.timer === NEVER)
      monster.timer = Math.max(now, monster.stunnedUntil) + this.firstWait(monster);
  }
}
