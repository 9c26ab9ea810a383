import { joined, say, type Events, type Outputs, type Text } from 'steelyard/model';
import type { Card } from '../cards/card';
import type { Blow } from '../combat/fight';
import type { FightObserver } from '../combat/observer';
import { nameOf } from '../declaration';
import { ACTIONS, STATS } from '../declaration/cards';
import type { Fighter } from '../fighters/fighter';
import { toSeconds } from '../fighters/time';
import { heroNames, namesOf, TIME } from './labels';

const killed = ({ health }: Fighter) => (health === 0 ? [say('killed', '처치')] : []);

function describe({ attacker, roll, guarded }: Blow): Text {
  if (roll < attacker.dodgedBelow) return say('dodged', '회피');
  const kind = roll < attacker.criticalBelow ? say('critical', '치명타') : say('hit', '명중');
  return joined([kind, ...(guarded ? [say('guarded', '방어')] : []), ...killed(attacker.target)], ', ');
}

/** Writes down every blow and effect of a traced trial. */
export class BlowLog implements FightObserver {
  private readonly events: Events;
  private readonly heroes: readonly Fighter[];
  private readonly onChange: (seconds: number, fighter: Fighter) => void;
  /** By a fighter's index. */
  names: Text[] = [];
  private startedAt = 0;

  constructor(outputs: Outputs, heroes: readonly Fighter[], onChange: BlowLog['onChange']) {
    this.events = outputs.events('blows', {
      label: say('Hit by hit', '타격 기록'),
      x: TIME,
      columns: [
        say('Source', '주체'),
        say('Target', '대상'),
        say('Result', '결과'),
        say('Amount', '수치'),
        say('HP left', '남은 체력'),
      ],
    });
    this.heroes = heroes;
    this.onChange = onChange;
  }

  /** Call this before each fight. `seconds` is when the fight starts within the trial. */
  startFight(monsters: readonly Fighter[], seconds = 0): void {
    this.names = [...heroNames(this.heroes), ...namesOf(monsters)];
    this.startedAt = seconds;
  }

  blow(blow: Blow): void {
    const { time, attacker, damage } = blow;
    this.write(time, this.names[attacker.index]!, attacker.target, () => describe(blow), damage);
  }

  effect(time: number, { row }: Card, target: Fighter, amount: number): void {
    const what = row.action === 'stat' ? STATS[row.stat] : ACTIONS[row.action];
    this.write(time, nameOf(row), target, () => joined([what, ...killed(target)], ', '), amount);
  }

  potion(time: number, healed: number): void {
    this.write(time, say('Potion', '물약'), this.heroes[0]!, () => ACTIONS.heal, healed);
  }

  levelUp(time: number, level: number, card: Card | null): void {
    const taken = () => (card ? `${nameOf(card.row)} (${card.row.grade})` : '');
    this.write(time, say('Level-up', '레벨업'), this.heroes[0]!, taken, level);
  }

  private write(time: number, source: Text, target: Fighter, result: () => Text, amount: number): void {
    const seconds = this.startedAt + toSeconds(time);
    this.onChange(seconds, target);
    if (this.events.isKept)
      this.events.record(seconds, [source, this.names[target.index]!, result(), amount, target.health]);
  }
}
