import fs from 'node:fs';
import typescript from 'typescript';
import { expect, test } from 'vitest';
import { byName } from '../support/models';
import { workspace } from '../support/workspace';

const page = fs.readFileSync(new URL('../../docs/reference/model-api.md', import.meta.url), 'utf8');
const [, example] = /```ts\n(.*?)\n```/s.exec(page);

const binding = {
  triggers: { table: 'Raids', fields: { triggerSec: 'time', enemyType: 'enemy', density: 'count' } },
  enemies: { table: 'Foes', fields: { hp: 'hp', lives: 'lives' } },
};

async function withModel(code) {
  const space = workspace();
  space.write('data/Raids.csv', 'time,enemy,count\n0,rat,4\n20,ogre,1\n');
  space.write('data/Foes.csv', 'id,hp,lives\nrat,20,1\nogre,60,5\n');
  space.json('new', 'game.steelyard');
  space.json('import', 'game.steelyard', 'data');
  const { api } = space.session({ jobs: 1 });
  await api.openProject({ target: space.at('game.steelyard') });
  return { space, api, add: () => api.addModel({ file: space.write('models/gate.ts', code), trust: true }) };
}

test('the example fits the types that are written beside it, which offer no more than there is', () => {
  const { write } = workspace();
  const types = fs.readFileSync(new URL('../../out/model/steelyard-model.d.ts', import.meta.url));
  const files = [
    write('steelyard-model.d.ts', types),
    write('gate.ts', example),
    write('inside.ts', "// @ts-expect-error\nimport { scheduleGroups } from 'steelyard/model';"),
  ];
  const program = typescript.createProgram(files, {
    strict: true,
    noEmit: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
  });
  const faults = typescript.getPreEmitDiagnostics(program);
  expect(faults.map(({ messageText }) => typescript.flattenDiagnosticMessageText(messageText, ' '))).toEqual(
    [],
  );
});

test.each(['gate', 'spawns'])(
  'an own model called %s is listed, run, exported and compared as a timeline',
  async (model) => {
    const { space, api, add } = await withModel(example.replace("'gate'", `'${model}'`));
    await add();
    await api.saveScenario({ scenario: { name: 'raid', model, binding, trials: 10 } });
    expect((await api.describeProject()).timelines).toMatchObject([{ name: 'raid' }]);

    // Rats die at 2 and 4 s. The other two would take until 6 s, as the ogre would.
    const { metrics } = await api.runScenario({ scenario: 'raid' });
    expect(byName(metrics).livesLost.mean).toMatchObject({ value: 7, low: 7, high: 7 });

    const { file } = await api.exportTimelines({
      scenarios: [],
      format: 'json',
      folder: space.at('out'),
      name: 'all',
    });
    expect(fs.readFileSync(file, 'utf8')).toContain('ogre');

    await api.saveVersion({ message: 'Four rats' });
    await api.editTimeline({
      scenario: 'raid',
      set: [{ part: 'triggers', row: 1, field: 'density', value: 6 }],
    });
    const { timelines } = await api.diff({ sides: {} });
    expect(
      timelines.map(({ before, after }) => [before, after].map(({ plan }) => plan.groups[0].values.density)),
    ).toEqual([[4, 6]]);
    expect(space.json('models', 'game.steelyard').filter(({ name }) => name === model)).toMatchObject([
      { own: true },
    ]);
  },
);

test('a model may not take the name of a built-in one that a scenario plays', async () => {
  const { api, add } = await withModel(example.replace("'gate'", "'spawns'"));
  await api.saveScenario({
    scenario: { name: 'raid', model: 'spawns', binding: { triggers: binding.triggers } },
  });
  await expect(add()).rejects.toMatchObject({ problems: [{ code: 'nameInUse' }] });
});
