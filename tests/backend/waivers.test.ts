import { expect, test } from 'vitest';
import { explain } from '../../src/core/i18n/explain';
import { translator } from '../../src/core/i18n/translator';
import { Draft } from '../../src/core/project/draft';
import { commitUnchecked } from '../support/commit';
import { workspace } from '../support/workspace';

const POOLS = 'id,pool,weight,cap\n1,north,7001,9\n2,north,3000,9\n3,south,10000,9\n';
const SUM = { name: 'Total', kind: 'sum', table: 'Pools', value: 'weight', per: 'pool', amount: '10000' };

async function waived(rule) {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('Pools.csv', POOLS)] });
  await api.saveRule({ rule });
  const [{ table, findings }] = await api.checkRules({});
  await api.waive({ rule: 1, table, row: findings[0].row, column: findings[0].column, reason: 'Agreed' });
  const open = async () =>
    (await api.checkRules({}))
      .filter(({ waived }) => !waived)
      .flatMap(({ findings }) => findings.map(({ problem }) => explain(problem, translator('en'))));
  return { space, api, session, open, set: (...assignments) => api.assign({ assignments }) };
}

test('a waived sum is found again when another row changes it, and names its group', async () => {
  const { api, space, open, set } = await waived(SUM);
  await set('Pools[2].cap=5');
  expect(await open()).toEqual([]);
  await set('Pools[2].weight=90000');
  const back = ['The group where pool is "north" adds up to 97,001, not 10,000. Rows: 2.'];
  expect(await open()).toEqual(back);
  await api.writeBundle({ folder: space.at('bundle') });
  await set('Pools[2].weight=3000');
  await api.editColumn({ table: 1, column: 1, name: 'banner' });
  expect(await open()).toEqual([]);
  await api.openProject({ target: space.at('bundle') });
  expect(await open()).toEqual(back);
});

test.each([
  [{ kind: 'formula', value: 'weight <= cap * 500' }, 'Pools[1].cap=1'],
  [{ kind: 'range', value: 'weight * cap', max: '50000' }, 'Pools[1].cap=90'],
])('a waiver of %o lapses when a cell other than the marked one makes it worse', async (rule, edit) => {
  const { api, open, set } = await waived({ name: 'Cap', table: 'Pools', where: 'id = 1', ...rule });
  await api.editColumn({ table: 1, column: 2, name: 'odds' });
  expect(await open()).toEqual([]);
  await set(edit);
  expect(await open()).toHaveLength(1);
});

test('a waiver that was stored without its offending values still holds, until they change', async () => {
  const { session, open, set } = await waived(SUM);
  const draft = new Draft(session.project.working);
  const { found, ...stored } = draft.snapshot.all('waivers')[0];
  draft.put('waivers', stored.id, stored);
  commitUnchecked(session.project, draft.operations);
  expect(await open()).toEqual([]);
  await set('Pools[2].weight=90000');
  expect(await open()).toHaveLength(1);
  await set('Pools[2].weight=3000');
  expect(await open()).toEqual([]);
});

test('a range rule whose lowest value is above its highest is refused', async () => {
  const { api } = await waived(SUM);
  const rule = { name: 'Cap', kind: 'range', table: 'Pools', value: 'cap', min: '10', max: '5' };
  await expect(api.saveRule({ rule })).rejects.toThrow('boundsReversed');
});
