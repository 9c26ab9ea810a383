// The tables that are made where a project has none. Their values are illustrative.
import type { Starter } from 'steelyard/model';

const keyed = (name: string, ...rows: Starter['rows']): Starter => ({ name, key: 'id', rows });
const boost = (id: string, grade: string, stat: string, value: number) => ({
  id,
  grade,
  trigger: 'always',
  action: 'stat',
  stat,
  value,
});

export const starters = {
  hero: keyed('Heroes', { id: 'Hero', hp: 100, attackMin: 8, attackMax: 12 }),
  monster: keyed('Monsters', { id: 'Monster', hp: 90, attackMin: 7, attackMax: 15 }),
  grade: keyed('CardGrades', { id: 'Common', weight: 4 }, { id: 'Rare', weight: 1 }),
  card: keyed(
    'Cards',
    boost('Whetstone', 'Common', 'attackRatio', 0.1),
    boost('Padding', 'Common', 'hpRatio', 0.1),
    boost('Haste', 'Rare', 'speed', 0.25),
  ),
  stage: keyed('Stages', { id: 1 }),
  subMap: keyed('SubMaps', { id: 1, stage: 1, nodesMin: 3, nodesMax: 5 }),
  nodeType: keyed('NodeTypes', { id: 'Fight', kind: 'fight' }, { id: 'Camp', kind: 'camp', heal: 1 }),
  nodeOdds: keyed(
    'NodeOdds',
    { id: 1, nodeType: 'Fight', weight: 1 },
    { id: 2, nodeType: 'Camp', weight: 1 },
  ),
  pattern: keyed('MonsterPatterns', { id: 1, front: 'Monster' }),
  patternOdds: keyed('PatternOdds', { id: 1, pattern: 1, weight: 1 }),
};
