import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const DROPS = `id,table,item,weight
1,Chest,Gem,50
2,Chest,Ring,250
3,Chest,Coin,700
4,Barrel,Gem,100
5,Barrel,Ring,300
6,Barrel,Coin,600
`;
const RULE = { name: 'Total', kind: 'sum', table: 'Drops', value: 'weight', per: '[table]', amount: '1000' };
const weight = (id, min, max, step?) => ({ address: `Drops[${id}].weight`, min, max, step });
const chance = (item, min, max) => ({ name: item, scenario: 'chest', metric: `chance.${item}`, min, max });

async function game(rule = {}, drops = DROPS) {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Drops.csv', drops)] });
  const fields = { table: 'table', item: 'item', weight: 'weight' };
  await api.saveScenario({
    scenario: {
      name: 'chest',
      model: 'loot',
      binding: { drop: { table: 'Drops', fields } },
      params: { table: 'Chest', set: 'Coin' },
      trials: 4000,
    },
  });
  await api.saveRule({ rule: { ...RULE, ...rule } });
  const start = drops
    .split('\n')
    .slice(1, -1)
    .map((line) => line.split(',')[3]);
  return async (knobs, targets) => {
    const tuning = await api.tune({ knobs, targets });
    const texts = start.map(
      (text, at) =>
        tuning.changes.find(({ address }) => address === `Drops[${at + 1}].weight`)?.after ?? text,
    );
    return { ...tuning, texts, weights: texts.map(parseFloat) };
  };
}

const sum = (values) => values.reduce((a, b) => a + b);

test.each(['error', 'warning'])(
  'the rest of its group makes up for one weight, where the rule counts as %s',
  async (severity) => {
    const tune = await game({ severity });
    const { met, weights, warnings } = await tune([weight(1, 10, 400, 10)], [chance('Gem', 0.12, 0.2)]);
    // The other 880 are shared as 250 to 700.
    expect([met, weights]).toEqual([true, [120, 232, 648, 100, 300, 600]]);
    expect(warnings).toMatchObject([{ code: 'sumKept', details: { rule: 'Total' } }]);
  },
);

test('several weights make up for each other on their steps, and no other changes', async () => {
  const tune = await game();
  const two = await tune([weight(1, 0, 400, 25), weight(3, 100, 900, 25)], [chance('Gem', 0.19, 0.26)]);
  expect([two.met, two.weights, two.warnings]).toEqual([true, [200, 250, 550, 100, 300, 600], []]);

  const knobs = [weight(1, 0, 400, 10), weight(2, 100, 600, 10), weight(3, 100, 900, 10)];
  const { met, weights } = await tune(knobs, [chance('Gem', 0.12, 0.2), chance('Ring', 0.35, 0.45)]);
  expect([met, sum(weights.slice(0, 3)), weights.map((value) => value % 10)]).toEqual([
    true,
    1000,
    [0, 0, 0, 0, 0, 0],
  ]);
});

test('the bound of the weight that makes up is kept, and named', async () => {
  const tune = await game();
  expect(await tune([weight(1, 0, 400), weight(3, 620, 900)], [chance('Gem', 0.3, 0.4)])).toMatchObject({
    met: false,
    weights: [130, 250, 620, 100, 300, 600],
    limits: [{ address: 'Drops[3].weight', side: 'min', bound: 620 }],
  });
});

test('a factor on rows of several groups keeps the sum of each', async () => {
  const tune = await game();
  const gems = { address: 'Drops[where item = "Gem"].weight', min: 1, max: 5 };
  const { met, weights } = await tune([gems], [chance('Gem', 0.12, 0.2)]);
  expect([met, sum(weights.slice(0, 3)), sum(weights.slice(3))]).toEqual([true, 1000, 1000]);
  // 2.39 is the least factor that rounds 50 up to 120.
  expect([weights[0], weights[3]]).toEqual([120, 239]);
});

test('percentages keep their style, and a sum that is already off gets no further off', async () => {
  const drops = 'id,table,item,weight\n1,Chest,Gem,1.5%\n2,Chest,Ring,28.5%\n3,Chest,Coin,70.5%\n';
  const tune = await game({ amount: '1' }, drops);
  const { met, texts, weights } = await tune([weight(1, 0.01, 0.2, 0.005)], [chance('Gem', 0.05, 0.1)]);
  expect([met, sum(weights.map((value) => Math.round(value * 10)))]).toEqual([true, 1005]);
  expect(texts.join(' ')).toMatch(/^(?:\d+(?:\.\d)?% ?){3}$/);
});

test('a sum that cannot be made up for holds the tuning back, and is named', async () => {
  const tune = await game({ value: 'weight * 2', amount: '2000', severity: 'warning' });
  expect(await tune([weight(1, 10, 400)], [chance('Gem', 0.12, 0.2)])).toMatchObject({
    met: false,
    changes: [],
    limits: [{ rule: 'Total' }],
  });
});
