// Every change to a project waits its turn in one queue, and is planned on what the changes before it have left.
import { expect, test, vi } from 'vitest';
import { handsOn, unitsProject } from '../support/units';

const MANY_UNITS = `id,name,hp\n${Array.from({ length: 9000 }, (_, at) => `${at + 1},u${at},10\n`).join('')}`;

const actionsOf = async (api) => (await api.listSteps()).map(({ label }) => label.action).reverse();

async function secondProcess(space) {
  const other = space.session({ jobs: 1 });
  await other.api.openProject({ target: space.at('game.steelyard') });
  return handsOn(other);
}

test('a scenario that is saved while a worker plans a large edit sees that edit, and comes after it', async () => {
  const { api, session } = await unitsProject({ 'Units.csv': MANY_UNITS });
  const jobs = vi.spyOn(session.pool, 'run');
  const binding = { drop: { table: 'Units', fields: { item: 'name', weight: 'twice' } } };
  await Promise.all([
    api.addColumn({ table: 1, name: 'twice', formula: 'hp * 2' }),
    api.saveScenario({ scenario: { name: 'Chest', model: 'loot', binding } }),
  ]);
  expect(jobs.mock.calls[0]).toMatchObject(['planChange', { name: 'addColumn' }, {}]);
  expect(await actionsOf(api)).toEqual(['import', 'add', 'save']);
  expect(session.project.working.scenario('Chest').binding).toEqual(binding);
});

test('deleting a setting does not overtake the large edit that rewrites it', async () => {
  const { api, session } = await unitsProject({ 'Units.csv': MANY_UNITS });
  const lines = [{ address: 'Units[#9000].hp', before: '10', after: '9' }];
  const { id } = await api.saveProposal({ proposal: { name: 'Weaker', lines } });
  await Promise.all([api.deleteRows({ table: 1, rows: [1] }), api.deleteSetting({ kind: 'proposals', id })]);
  expect(session.project.working.all('proposals')).toEqual([]);
  await api.undo();
  expect(session.project.working.all('proposals')[0].lines[0].address).toBe('Units[#8999].hp');
});

test('an edit that is sent during an import waits for it', async () => {
  const { api, space, rows } = await unitsProject();
  await Promise.all([
    api.importFiles({ paths: [space.write('Items.csv', 'id,cost\n1,5\n')] }),
    api.assign({ assignments: ['Items[1].cost=6'] }),
  ]);
  expect(await rows('Items')).toEqual(['1,6']);
});

test('a step is planned again if another process changes its cells while a worker plans it', async () => {
  const { api, session, space, set, save, hp } = await unitsProject();
  await save('first');
  await set('[1].hp=11');
  const other = await secondProcess(space);
  const run = session.pool.run.bind(session.pool);
  vi.spyOn(session.pool, 'run').mockImplementationOnce(async (...job) => {
    const planned = await run(...job);
    await other.set('[1].hp=12');
    return planned;
  });
  await api.restoreVersion({ version: 'first' });
  expect(await hp()).toBe('10,20,30');
  await api.undo();
  expect(await hp()).toBe('12,20,30');
});

test('undo keeps a parameter on its row, though another process saved it after the step', async () => {
  const { api, session, space } = await unitsProject();
  await api.addTimeline({ name: 'Run', durationSec: 60 });
  const { id, ...scenario } = session.project.working.scenario('Run');
  const stages = session.project.working.table(scenario.binding.stage.table);
  await api.addRows({ table: stages.id, before: stages.rows[0].id, cells: ['OTHER'] });
  const other = await secondProcess(space);
  await other.api.saveScenario({ id, scenario: { ...scenario, params: { stage: '#2' } } });
  await api.undo();
  expect(session.project.working.scenario('Run').params.stage).toBe('#1');
});
