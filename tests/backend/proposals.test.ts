import { expect, test } from 'vitest';
import { openFirstFights } from '../support/first-fights';
import { cellsOf } from '../support/workspace';

const [FIRST, SECOND] = ['MonsterList[10001].n_HP', 'MonsterList[10002].n_HP'];
const LINES = [
  { address: FIRST, before: '20', after: '25', reason: 'Too easy' },
  { address: SECOND, before: '33', after: '12' },
  { address: '@guard', segment: 'average', before: '0.5', after: '0.60' },
  { address: '@guard', scenario: 'fight', before: '0.5', after: '1' },
];
const STUDY = {
  name: 'Bosses',
  knobs: [
    { address: FIRST, name: 'a' },
    { address: 'MonsterList[where n_HP > 30].n_Shield' },
    { address: 'no address' },
  ],
  constraints: ['a <= MonsterList[10002].n_HP'],
  targets: ['Fight within 30 s'],
  scenario: 'fight',
  sides: { before: { segment: 'novice' }, after: { segment: 'average' } },
};

async function game() {
  const { space, api, session } = await openFirstFights();
  const all = (kind) => session.project.working.all(kind);
  return {
    space,
    api,
    all,
    set: (...assignments) => api.assign({ assignments }),
    decide: (status, lines?) => api.decideLines({ proposal: 1, status, lines }),
    statuses: () => all('proposals')[0].lines.map(({ status }) => status),
    values: async () => [
      ...(await cellsOf(api, 'MonsterList')).slice(0, 2).map((cells) => cells[2]),
      all('segments')[1].params.guard,
      all('scenarios')[0].params.guard,
    ],
    async saveBoth() {
      await api.saveProposal({ proposal: { name: 'Rework', rationale: 'Why', lines: LINES } });
      await api.saveStudy({ study: STUDY });
    },
  };
}

test('the working changes become a proposal, and a rejected line is taken back', async () => {
  const { api, set, decide, values } = await game();
  await api.saveVersion({ message: 'Start' });
  await expect(api.proposeChanges({ name: 'Nothing' })).rejects.toThrow('nothingToPropose');
  await api.assign({
    values: LINES.map(({ address, after, scenario, segment }) => ({
      address,
      scenario,
      segment,
      value: after,
    })),
  });
  expect((await api.proposeChanges({ name: 'Rework' })).warnings).toEqual([]);
  await api.addColumn({ table: 2, name: 'Remark' });
  await set('MonsterList[11001].f_Cooldown=1.60');
  const { lines, warnings } = await api.proposeChanges({ name: 'With a column' });
  expect(lines.map(({ after }) => after)).toEqual(['25', '12', '1', '0.6']);
  expect(warnings).toMatchObject([{ code: 'notProposed', details: { changes: 1 } }]);
  await decide('rejected', [1, 2]);
  await decide('accepted');
  expect(await values()).toEqual(['25', '33', 0.6, 0.5]);
});

test('lines that are decided alike count as one change beside their values', async () => {
  const { api, saveBoth, decide } = await game();
  await saveBoth();
  const { snapshot } = await api.describeProject();
  await decide('accepted');
  expect(await api.countChanges({ since: snapshot })).toMatchObject({ count: LINES.length + 1 });
});

test('lines are accepted, rejected and reopened one by one, each time as one step', async () => {
  const { api, saveBoth, decide, statuses, values } = await game();
  await saveBoth();
  await decide('accepted', [0, 2]);
  await decide('rejected', [1]);
  expect([await values(), statuses()]).toEqual([
    ['25', '33', 0.6, 0.5],
    ['accepted', 'rejected', 'accepted', undefined],
  ]);
  await decide('open', [0, 2]);
  expect(await values()).toEqual(['20', '33', 0.5, 0.5]);
  await decide('accepted');
  expect(await values()).toEqual(['25', '33', 0.6, 1]);
  await api.undo();
  expect([await values(), statuses()]).toEqual([
    ['20', '33', 0.5, 0.5],
    ['open', 'rejected', 'open', undefined],
  ]);
});

test('a line that was overtaken needs a decision of its own, and one that is gone can only be rejected', async () => {
  const { api, set, saveBoth, decide, statuses, values } = await game();
  await saveBoth();
  await set(`${FIRST}=99`);
  await expect(decide('accepted')).rejects.toThrow('lineOvertaken');
  await decide('rejected', [0]);
  expect(await values()).toEqual(['99', '33', 0.5, 0.5]);
  await decide('accepted', [0]);
  expect((await values())[0]).toBe('25');

  await api.deleteRows({ table: 2, rows: [2], force: true });
  await expect(decide('accepted', [1])).rejects.toThrow('lineIsGone');
  await decide('rejected', [1]);
  await decide('accepted');
  expect(statuses()).toEqual(['accepted', 'rejected', 'accepted', 'accepted']);
});

test('renames reach the formulas of targets, studies and proposals', async () => {
  const { api, all, set, saveBoth, decide, statuses } = await game();
  await saveBoth();
  await api.saveTarget({
    target: {
      name: 'Pace',
      formula: 'fight.clearSeconds.p90 / MonsterList[10001].n_HP',
      segment: 'average',
      max: 9,
    },
  });
  await api.editTable({ table: 2, name: 'Foes' });
  await api.editColumn({ table: 2, column: 2, name: 'hit points' });
  await set('Foes[10001].n_ID=7');
  const rename = (kind, at, name) => {
    const { id, ...item } = all(`${kind}s`)[at];
    return { id, [kind]: { ...item, name } };
  };
  await api.saveScenario(rename('scenario', 0, 'first fight'));
  await api.saveSegment(rename('segment', 1, 'usual'));
  await api.saveTarget(rename('target', 0, 'Quick'));

  expect(all('targets')[2]).toMatchObject({
    formula: '[first fight].clearSeconds.p90 / Foes[7].[hit points]',
    segment: 'usual',
  });
  expect(all('studies')[0]).toMatchObject({
    knobs: [
      { address: 'Foes[7].hit points' },
      { address: 'Foes[where [hit points] > 30].n_Shield' },
      { address: 'no address' },
    ],
    constraints: ['a <= Foes[10002].[hit points]'],
    targets: ['Quick'],
    scenario: 'first fight',
    sides: { after: { segment: 'usual' } },
  });
  expect((await api.checkTargets({ budget: 500 })).targets.flatMap(({ problems }) => problems)).toEqual([]);
  await decide('accepted');
  expect(statuses()).toEqual(LINES.map(() => 'accepted'));
});

test("a column's new name reaches an address inside its cells", async () => {
  const { api, all, space } = await game();
  await api.importFiles({
    paths: [space.write('Cards.json', '[{"id": 1, "cost": [5, 7]}]')],
    choices: { nested: 'cells' },
  });
  await api.saveProposal({
    proposal: { name: 'Dearer', lines: [{ address: 'Cards[1].cost.1', before: '7', after: '8' }] },
  });
  await api.editColumn({ table: 3, column: 1, name: 'price' });
  expect(all('proposals')[0].lines[0].address).toBe('Cards[1].price.1');
});

test('studies and proposals are in diffs, and survive a merge and a bundle', async () => {
  const { api, all, set, space, saveBoth, decide } = await game();
  await api.addVariant({ name: 'side' });
  await saveBoth();
  await decide('accepted', [0]);
  const both = () => [all('studies'), all('proposals')];
  const saved = both();
  expect((await api.diff({ sides: {} })).settings.map(({ subject }) => subject)).toEqual([
    'studies',
    'proposals',
  ]);
  await api.switchVariant({ name: 'main' });
  await set('MonsterList[11001].n_HP=7');
  expect(both()).toEqual([[], []]);
  await api.merge({ theirs: { version: 'side' } });
  expect(both()).toEqual(saved);
  await api.writeBundle({ folder: space.at('bundle') });
  await api.openProject({ target: space.at('bundle') });
  expect(both()).toEqual(saved);
});
