import type { Stream } from 'steelyard/model';
import { TRIGGER, type Card } from '../cards/card';
import type { Ending } from '../combat/fight';
import type { Formation } from '../combat/formation';
import type { Tally } from '../combat/tally';
import type { BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import { toSeconds } from '../fighters/time';
import { PlayerState } from './player-state';
import { Levels } from './levels';
import type { NodeType, Stage, SubMap } from './stage';

/** Each node uses its own part of the random streams. No run has more nodes than this. */
const PARTS_PER_RUN = 2 ** 15;

/** Receives the progress of a run. */
export interface RunObserver {
  /** Called before a node is played. `type` is null for a boss. */
  enter?(subMap: SubMap, type: NodeType | null, formation: Formation | null): void;
  leave?(): void;
  /** Called after the last node of a sub-map is won. */
  finish?(subMap: number): void;
}

/** Plays a stage's sub-maps in order, carrying HP, EXP and cards along. Its fields describe the latest run. */
export class Run {
  readonly player: PlayerState;
  readonly levels: Levels;
  readonly tally: Tally;
  ending: Ending = 'won';
  /** Where the run is, or where it ended. Sub-maps count from 0, and nodes from 1 across the whole run. */
  subMap = 0;
  node = 0;
  isAtBoss = false;
  /** The number of fights won, not counting bosses. */
  fights = 0;
  fightSeconds = NaN;
  slowestFight = NaN;
  bossSeconds = NaN;
  cardsAtBoss = 0;
  /** The share of maximum HP left at the end of the last fight. */
  hpLeft = NaN;

  private playedSeconds = NaN;
  private firstPart = 0;
  private readonly route: Stream;

  constructor(setup: BattleSetup) {
    this.player = new PlayerState(setup);
    this.levels = this.player.encounter.levels = new Levels(setup, this.player);
    this.tally = this.player.encounter.tally;
    this.route = setup.stream('route');
  }

  /** The length of the run, including the time spent picking cards. */
  get seconds(): number {
    return this.playedSeconds + this.levels.picks * this.player.hero.rules.pickSeconds;
  }

  /** Runs with the same `number` in one trial get the same nodes and offers. `extra` is a card held from the start. */
  play(
    stage: Stage,
    number: number,
    observer: RunObserver | null = null,
    extra: Card | null = null,
  ): boolean {
    const { hero } = this.player;
    this.firstPart = number * PARTS_PER_RUN;
    this.route.jumpTo(number);
    this.player.start(stage.loadout.total, number);
    if (extra !== null) hero.take(extra);
    this.levels.start();
    this.ending = 'won';
    this.tally.clear();
    this.node = this.fights = this.cardsAtBoss = 0;
    this.playedSeconds = this.fightSeconds = this.slowestFight = 0;
    this.bossSeconds = NaN;
    this.hpLeft = 1;
    for (let at = 0; at < stage.subMaps.length && this.ending === 'won'; at++) {
      this.subMap = at;
      hero.potions = hero.rules.potions;
      this.playSubMap(stage.subMaps[at]!, observer);
      if (this.ending === 'won') observer?.finish?.(at);
    }
    hero.gold *= stage.goldFactor;
    return this.ending === 'won';
  }

  private playSubMap(subMap: SubMap, observer: RunObserver | null): void {
    const { route } = this;
    const { row, nodes, boss } = subMap;
    // A boss is one of the nodes, and one of the fights.
    let fights = boss === null ? 0 : 1;
    let left = row.nodesMin + route.below(row.nodesMax - row.nodesMin + 1) - fights;
    for (; left > 0 && this.ending === 'won'; left--) {
      const allowed =
        fights + left <= row.fightsMin ? nodes.fights : fights >= row.fightsMax ? nodes.others : nodes.any;
      const { type } = (allowed.items.length > 0 ? allowed : nodes.any).pick(route.next());
      const roll = route.next();
      if (type.kind === 'fight') fights++;
      this.playNode(
        subMap,
        type,
        type.kind === 'fight' ? subMap.patterns.pick(roll).formation : null,
        observer,
      );
    }
    if (boss !== null && this.ending === 'won') this.playNode(subMap, null, boss.formation, observer);
  }

  private playNode(
    subMap: SubMap,
    type: NodeType | null,
    formation: Formation | null,
    observer: RunObserver | null,
  ): void {
    const { hero, encounter } = this.player;
    this.node++;
    this.isAtBoss = type === null;
    encounter.now = 0;
    observer?.enter?.(subMap, type, formation);
    if (formation !== null) this.fight(formation);
    if (this.ending === 'won') {
      hero.gold += type === null ? subMap.boss!.gold : type.gold;
      hero.heal((type === null ? 0 : type.heal) + (formation === null ? 0 : hero.rules.restHeal));
      if (type?.kind === 'camp') encounter.effects.raise(TRIGGER.camp, null, 0);
      if (!isLess(hero.exp, this.levels.nextAt)) this.levels.applyLevelUps();
      this.playedSeconds += type === null ? 0 : type.seconds;
    }
    this.playedSeconds += toSeconds(encounter.now);
    observer?.leave?.();
  }

  private fight(formation: Formation): void {
    const { encounter, hero } = this.player;
    if (this.isAtBoss === true) this.cardsAtBoss = hero.deck.size;
    this.ending = encounter.play(formation, this.firstPart + this.node);
    this.hpLeft = hero.hp / hero.maxHp;
    if (this.ending !== 'won') return;
    if (hero.rules.shieldRefills === true) hero.refillShield();
    const seconds = toSeconds(encounter.now);
    if (this.isAtBoss === true) this.bossSeconds = seconds;
    else {
      this.fights++;
      this.fightSeconds += seconds;
      this.slowestFight = Math.max(this.slowestFight, seconds);
    }
  }
}
