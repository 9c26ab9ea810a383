/** Totals over all fights since the last `clear`. */
export class Tally {
  /** `attacks` counts both sides, and includes `cardAttacks`. */
  attacks = 0;
  cardAttacks = 0;
  hitsTaken = 0;
  hitsGuarded = 0;
  potionsDrunk = 0;
  /** A share of maximum HP. */
  lowestHp = NaN;
  /** Overkill included. */
  damageDealt = NaN;

  clear(): void {
    this.attacks = this.cardAttacks = this.hitsTaken = this.hitsGuarded = this.potionsDrunk = 0;
    this.damageDealt = 0;
    this.lowestHp = 1;
  }
}
