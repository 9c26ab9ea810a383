import type { MixEntry, SpawnRole } from 'steelyard/model';
import type { Enemy } from './declaration';

export interface CastMix {
  mix: readonly MixEntry[];
  role: SpawnRole;
}

/** Numbers the different enemies of a stage. A row makes several kinds if its formulas differ by wave. */
export class Kinds {
  /** The table's rows come first, each at its own index. */
  readonly enemies: Enemy[];
  private readonly ofOthers = new Map<object, number>();
  private readonly ofBosses = new Map<object, number>();

  constructor(rows: readonly Enemy[], mixes: readonly CastMix[]) {
    this.enemies = [...rows];
    const spell = ({ key, hp, damage, attackSec, approachSec, exp, isBoss, reward }: Enemy) =>
      JSON.stringify([key, hp, damage, attackSec, approachSec, exp, isBoss, reward]);
    const known = new Map(rows.map((row, kind) => [spell(row), kind]));
    for (const { mix, role } of mixes)
      for (const { enemy } of mix) {
        const own = (role === 'boss' ? { ...enemy, isBoss: true } : enemy) as unknown as Enemy;
        const spelled = spell(own);
        if (!known.has(spelled)) known.set(spelled, this.enemies.push(own) - 1);
        (role === 'boss' ? this.ofBosses : this.ofOthers).set(enemy, known.get(spelled)!);
      }
  }

  of(enemy: object, role: SpawnRole): number {
    return (role === 'boss' ? this.ofBosses : this.ofOthers).get(enemy)!;
  }
}
