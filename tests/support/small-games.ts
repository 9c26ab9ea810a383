// For each built-in model, a game that has a row in every table and is quick to play, and the ways to play it.
const upgrade = [{ stat: 'attackRatio', value: 0.1, gold: 5, goods: 1, amount: 1 }];
const card = (trigger, action, value, more = {}) => ({
  grade: 1,
  archetype: 1,
  trigger,
  action,
  value,
  ...more,
});

const battle = {
  hero: [{ hp: 100, attackMin: 8, attackMax: 12, critChance: 0.2, defence: 10, hpPerLevel: 5, level: 2 }],
  monster: [{ hp: 30, attackMin: 5, attackMax: 7, exp: 4 }],
  grade: [{ weight: 1 }],
  archetype: [{ name: 'Storm' }],
  card: [
    card('hit', 'damage', 0.5, { every: 1, stat: 'speed', threshold: 0.5 }),
    card('always', 'stat', 0.1, { stat: 'speed' }),
  ],
  rules: { potions: 1 },
  level: [{ exp: 4 }],
  stage: [{ loadout: 2, star: 1 }],
  subMap: [{ stage: 1, nodesMin: 2, nodesMax: 3 }],
  nodeType: [
    { kind: 'fight', gold: 10 },
    { kind: 'camp', heal: 0.5 },
  ],
  nodeOdds: [
    { nodeType: 1, weight: 3 },
    { nodeType: 2, weight: 1 },
  ],
  pattern: [{ front: '1', middle: '1' }],
  patternOdds: [{ pattern: 1, weight: 1 }],
  boss: [{ subMap: 1, monster: 1, gold: 10 }],
  difficulty: [{ monsterHp: 1 }],
  star: [{ measure: 'hpLeft', test: 'atLeast', bound: 0.5 }],
  loadout: [{ heroLevel: 1, awakening: 1, evolution: 1, equipment: '1', seals: '1' }, { seals: '1' }],
  heroLevel: upgrade,
  awakening: upgrade,
  evolution: upgrade,
  equipment: [{ ...upgrade[0], set: 'Iron' }],
  setBonus: [{ set: 'Iron', pieces: 1, stat: 'hp', value: 10 }],
  seal: upgrade,
  goods: [{ name: 'Dust' }],
  reward: [{ stage: 1, goods: 1, amount: 1, gold: 5 }],
  shop: [{ goods: 1, price: 3 }],
};
const SHORT_FIGHTS = { timeLimit: 20, benchSeconds: 2, picks: 2, mostRuns: 3, cards: 1 };

const waves = {
  stage: [{ durationSec: 10 }],
  phases: [{ name: 'Opening', startSec: 0 }],
  triggers: [{ triggerSec: 2, enemyType: 1, density: 8, isSpike: true, eventEffect: 'SWARM_BURST' }],
  enemies: [{ hp: 10, damage: 2, exp: 2, fillerWeight: 1, isBoss: true, reward: 1 }],
  player: [{ hp: 100, damage: 10, evolutionLevel: 2 }],
  levels: [{ expToNext: 2 }, { expToNext: 4 }],
  director: { fps: 60 },
};

const spawns = {
  stage: [{ durationSec: 30, roster: 1, finalBoss: 1 }],
  phases: [{ startSec: 5, diffMult: 2 }],
  waves: [{ durationSec: 10, elites: 1 }, { durationSec: 10 }],
  triggers: [{ wave: 1, mixId: 'a', density: 8, interval: 1 }],
  mix: [{ mixId: 'a', enemyType: 1 }],
  bosses: [{ triggerSec: 20, enemyType: 1 }],
  rates: [
    { startSec: 0, rate: 1 },
    { startSec: 10, rate: 2 },
  ],
  mixKeys: [{ startSec: 0, weights: 1 }],
  hpKeys: [{ startSec: 0, factors: 1 }],
  enemies: [{ hp: 10, exp: 2, gold: 1 }],
};

const style = { activeRate: 5, inZoneRate: 1, peakBoost: 0.2, spurtStart: 0.2 };
const race = {
  types: [{ ...style, group: 'rear', growsInLongRaces: true }, style],
  racers: [{ type: 1 }, { type: 2 }],
  settings: { lapLength: 3, maxSeconds: 5, collisionSettlingTime: 0, hpLapReference: 1 },
};

const progression = {
  rules: { baseAttack: 20, baseHp: 100 },
  heroLevel: [1, 2].map((level) => ({ level, cost: 50, attack: level, hp: level })),
  promotion: [0, 1].map((star) => ({ star, cost: 50, levelCap: star + 1, defence: 0.1 })),
  item: [
    { slot: 'Hand', attack: 5, fusesInto: 2 },
    { slot: 'Hand', grade: 2, attack: 9 },
  ],
  upgrade: [{ item: 1, level: 1, attack: 1, stat: 'haste', value: 1, cost: 10 }],
  option: [{ stat: 'haste', grade: 1, value: 1 }],
  mastery: [{ node: 'Edge', level: 1, stat: 'haste', value: 1, cost: 10 }],
  skill: [{ damage: 1, cost: 10 }],
  shop: [{ item: 1, gold: 10 }],
  income: [{ gold: 100, gems: 10 }],
  preset: [{ level: 1, equipment: '1', equipLevel: 1, masteryLevel: 1 }],
  pool: [
    { item: 1, grade: 1, weight: 3 },
    { item: 2, grade: 2, weight: 1, featured: true },
  ],
  pity: [{ pulls: 5, grade: 2 }],
  ticket: [{ gold: 100, gems: 10 }],
};

const loot = {
  drop: [
    { table: 'Boss', item: 'Gold', chance: 0.5, min: 1, max: 3 },
    { table: 'Boss', item: 'Helm', weight: 1, min: 1, max: 1 },
  ],
};

export const SMALL_GAMES = {
  battle: {
    tables: battle,
    plays: [
      { play: 'fight' },
      { play: 'growth', loadout: '1' },
      { play: 'rewards' },
      { play: 'node', deck: '1', loadout: '1' },
      { play: 'matchups' },
      { play: 'draft' },
      { play: 'run' },
      { play: 'campaign' },
      { play: 'cards' },
    ].map((params) => ({ ...params, ...SHORT_FIGHTS })),
  },
  waves: { tables: waves, plays: [{}] },
  spawns: { tables: spawns, plays: [{ playerDamage: '20 * wave' }] },
  race: { tables: race, plays: [{ laps: 2, field: 3 }] },
  progression: {
    tables: progression,
    plays: [{ play: 'account', days: 5 }, { play: 'stats' }, { play: 'gacha' }],
  },
  loot: { tables: loot, plays: [{ mostRuns: 20 }] },
};
