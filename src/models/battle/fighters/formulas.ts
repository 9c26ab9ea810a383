// Applies a scenario's formulas: damage after armour, the chance to hit, and stats by level.
import { say, type BoundFormula } from 'steelyard/model';
import { inputs as declared, type BattleSetup, type FighterRow } from '../declaration';
import { formulas } from '../declaration/formulas';

type Rule = 'damage' | 'hitChance' | 'statAtLevel';

const everyone = ({ inputs }: BattleSetup): FighterRow[] => [...inputs.hero, ...inputs.monster];
const isDefault = ({ params }: BattleSetup, rule: Rule) => params[rule].text === formulas[rule].default;
const compile = ({ params }: BattleSetup, rule: Rule) =>
  params[rule].over(Object.keys(formulas[rule].variables));

/** False if the formula is the default and no fighter has a stat that it would act on. */
export function formulaMatters(setup: BattleSetup, rule: Rule): boolean {
  const matters = {
    damage: (row: FighterRow) => row.defence !== 0,
    hitChance: () => false,
    statAtLevel: (row: FighterRow) => Boolean(row.hpPerLevel || row.attackPerLevel || row.defencePerLevel),
  };
  return !isDefault(setup, rule) || everyone(setup).some(matters[rule]);
}

export class DamageRule {
  private readonly formula: BoundFormula;
  private readonly values = new Float64Array(6);

  constructor(setup: BattleSetup) {
    this.formula = compile(setup, 'damage');
  }

  /** The damage after armour. It is never below 0, so a blow cannot heal. */
  after(attack: number, attacker: FighterRow, target: FighterRow): number {
    const { values } = this;
    values[0] = attack;
    values[1] = target.defence;
    values[2] = attacker.penetration;
    values[3] = target.hp;
    values[4] = attacker.level;
    values[5] = target.level;
    return Math.max(0, this.formula.evaluate(values));
  }
}

export class HitRule {
  private readonly formula: BoundFormula;
  private readonly values = new Float64Array(5);

  constructor(setup: BattleSetup) {
    this.formula = compile(setup, 'hitChance');
  }

  missChance(dodge: number, attacker: FighterRow, target: FighterRow): number {
    const { values } = this;
    values[0] = dodge;
    values[1] = attacker.accuracy;
    values[2] = target.evasionRating;
    values[3] = attacker.level;
    values[4] = target.level;
    return 1 - Math.max(0, Math.min(1, this.formula.evaluate(values)));
  }
}

/** A formula that would change nothing is null, so that it is not evaluated for every blow. */
export const blowRulesOf = (setup: BattleSetup) => ({
  damage: formulaMatters(setup, 'damage') ? new DamageRule(setup) : null,
  hit: formulaMatters(setup, 'hitChance') ? new HitRule(setup) : null,
});

const READ_BY = [
  ['defence', 'damage', 'def'],
  ['penetration', 'damage', 'pen'],
  ['accuracy', 'hitChance', 'acc'],
  ['evasionRating', 'hitChance', 'eva'],
  ['dodgeMelee', 'hitChance', 'dodge'],
] as const;

export function warnOfUnreadStats(setup: BattleSetup): void {
  for (const [field, rule, variable] of READ_BY) {
    if (everyone(setup).every((row) => row[field] === 0) || compile(setup, rule).uses.has(variable)) continue;
    const [stat, formula] = [declared.hero.fields[field].label, formulas[rule].label];
    setup.warn(
      { param: rule },
      say(
        `${stat.en} has no effect: the formula “${formula.en}” does not name ${variable}.`,
        `${stat.ko}: “${formula.ko}” 수식에 ${variable}이(가) 없어 결과에 반영되지 않습니다.`,
      ),
    );
  }
}

/** The same setup, with every fighter's stats as they are at its level. */
export function atLevels(setup: BattleSetup): BattleSetup {
  const { inputs, params } = setup;
  const grows = formulaMatters(setup, 'statAtLevel');
  const raise = <Row extends FighterRow>(input: string, row: Row, given: number): Row => {
    const level = given || row.level;
    if (!grows) return { ...row, level };
    const at = (base: number, growth: number) => params.statAtLevel({ base, growth, level });
    const raised = {
      ...row,
      level,
      hp: at(row.hp, row.hpPerLevel),
      attackMin: at(row.attackMin, row.attackPerLevel),
      attackMax: at(row.attackMax, row.attackPerLevel),
      defence: at(row.defence, row.defencePerLevel),
    };
    if (raised.hp <= 0 || raised.attackMin < 0 || raised.attackMax < raised.attackMin)
      setup.refuse(
        { input, key: row.key, field: raised.hp <= 0 ? 'hpPerLevel' : 'attackPerLevel' },
        say(
          `At level ${level} this has ${raised.hp} HP and an attack of ${raised.attackMin} to ${raised.attackMax}, which cannot be simulated.`,
          `레벨 ${level}에서 체력 ${raised.hp}, 공격력 ${raised.attackMin}~${raised.attackMax}이(가) 되어 시뮬레이션할 수 없습니다.`,
        ),
      );
    return raised;
  };
  return {
    ...setup,
    inputs: {
      ...inputs,
      hero: inputs.hero.map((row) => raise('hero', row, params.partyLevel)),
      monster: inputs.monster.map((row) => raise('monster', row, params.monsterLevel)),
    },
  };
}
