// The example's hero against one monster, worked out exactly from docs/reference/models/battle.md.
// It shares no code with the model.
const HERO = { hp: 64, min: 1, max: 4, cooldown: 2400, crit: 0.026, dodge: 0.05 };
export const BOSSES = {
  10001: { hp: 20, shield: 15, min: 4, max: 6, cooldown: 2300 },
  10002: { hp: 33, shield: 23, min: 6, max: 8, cooldown: 1900 },
};

/** The chance that `health` is still standing after 0, 1, 2… blows. A blow is a list of [damage, chance]. */
function survival(health, blow) {
  const standing = [1];
  for (let left = new Map([[health, 1]]); standing.at(-1) > 1e-15;) {
    const next = new Map();
    for (const [hp, share] of left)
      for (const [damage, chance] of blow)
        if (hp > damage) next.set(hp - damage, (next.get(hp - damage) ?? 0) + share * chance);
    standing.push([...(left = next).values()].reduce((sum, share) => sum + share, 0));
  }
  return standing;
}

const blowOf = ({ min, max }, factors) =>
  Array.from({ length: max - min + 1 }, (_, at) =>
    factors.map(([factor, chance]) => [(min + at) * factor, chance / (max - min + 1)]),
  ).flat();

/** Neither side's blows depend on the other's, so the two are worked out apart. The hero wins ties. */
export function exactDuel(monster, guard) {
  const lands = 1 - HERO.dodge;
  const dealt = blowOf(HERO, [
    [1, 1 - HERO.crit],
    [1.5, HERO.crit],
  ]);
  const taken = blowOf(monster, [
    [0, HERO.dodge],
    [0.5, lands * guard],
    [1, lands * (1 - guard)],
  ]);
  const [enemy, hero] = [survival(monster.hp + monster.shield, dealt), survival(HERO.hp, taken)];
  let [win, seconds] = [0, 0];
  for (let blows = 1; blows < enemy.length; blows++) {
    const time = blows * HERO.cooldown;
    const chance = (enemy[blows - 1] - enemy[blows]) * (hero[Math.ceil(time / monster.cooldown) - 1] ?? 0);
    win += chance;
    seconds += (chance * time) / 1000;
  }
  return { win, clearSeconds: seconds / win };
}
