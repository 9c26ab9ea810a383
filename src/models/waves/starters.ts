// The tables that a first stage needs. Their values are illustrative: they only give the designer something to change.
import type { Starter } from 'steelyard/model';

/** The hard cap of a new director, and of one that names none and has only single triggers to play. */
export const USUAL_HARD_CAP = 30;

const enemy = { hp: 10, damage: 2, attackSec: 1.5, approachSec: 4, exp: 2 };

export const starters = {
  stage: { name: 'StageModes', key: 'mode', rows: [{ mode: 'STANDARD', durationSec: 300 }] },
  phases: { name: 'Phases', key: 'name', rows: [{ name: 'OPENING', startSec: 0, maxEnemyCount: 15 }] },
  triggers: { name: 'Triggers', rows: [] },
  enemies: {
    name: 'Enemies',
    key: 'enemyType',
    rows: [
      { ...enemy, enemyType: 'NORMAL', fillerWeight: 1 },
      { ...enemy, enemyType: 'ELITE', hp: 60, damage: 8, exp: 5 },
      { ...enemy, enemyType: 'BOSS', hp: 600, damage: 15, approachSec: 5, exp: 30, isBoss: true, reward: 10 },
    ],
    added: enemy,
  },
  player: {
    name: 'Players',
    key: 'player',
    rows: [
      {
        player: 'Default',
        hp: 100,
        damage: 10,
        recovery: 0.5,
        buildSpread: 0.2,
        evolutionLevel: 6,
        evolutionDamageMult: 1.5,
        evolutionTargets: 1,
      },
    ],
  },
  levels: {
    name: 'Levels',
    key: 'level',
    rows: Array.from({ length: 20 }, (_, at) => ({
      level: at + 1,
      expToNext: 15 + 5 * at,
      damageMult: (10 + at) / 10,
    })),
  },
  director: { name: 'Director', key: 'name', rows: [{ hardCap: USUAL_HARD_CAP }] },
} satisfies Record<string, Starter>;
