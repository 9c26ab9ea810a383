import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { workspace } from '../support/workspace';

const dice = (trial, top = '') => `import { defineModel } from 'steelyard/model';
${top}
export default defineModel({
  name: 'dice',
  label: 'Dice',
  inputs: {},
  params: { sides: { kind: 'number', label: 'Sides', default: 6 } },
  compile({ params, outputs, stream }) {
    const [rolls, pips] = [stream('rolls'), outputs.distribution('pips', { label: 'Pips' })];
    return { trial() {
      ${trial}
    } };
  },
});`;
const FAIR = 'pips.record(1 + rolls.below(params.sides));';
const problemsOf = (promise) =>
  promise.then(
    () => [],
    ({ problems }) => problems,
  );

async function withDice(code = dice(FAIR), options = {}) {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1, ...options });
  await api.addModel({ file: space.write('models/dice.ts', code), trust: true });
  await api.saveScenario({ scenario: { name: 'roll', model: 'dice', binding: {}, trials: 2000 } });
  const pips = async (request) =>
    (await api.runScenario({ scenario: 'roll', ...request })).metrics[0].mean.value;
  const save = async (text, trust = true) => {
    space.write('models/dice.ts', text);
    await api.reloadModels({ trust });
  };
  return { space, api, session, pips, save };
}

test('imports the game’s own code, whose Math.random is seeded', async () => {
  const { space, pips, save } = await withDice();
  space.write('game/rules.json', '{ "bonus": 10 }');
  space.write(
    'game/combat/index.ts',
    `import rules from '../rules.json';
     export enum Die { Coin = 2 }
     export class Hand { constructor(private readonly die: Die) {} roll(): number { return rules.bonus + Math.floor(Math.random() * this.die); } }`,
  );
  await save(dice('pips.record(new Hand(Die.Coin).roll());', `import { Die, Hand } from '../game/combat';`));
  expect(await pips()).toBeCloseTo(10.5, 1);
  expect(await pips({ whatIf: 'a', seed: 2 })).toBe(await pips({ whatIf: 'b', seed: 2 }));

  space.write('game/rules.json', '{ "bonus": 20 }');
  await save(space.read('models/dice.ts'));
  expect(await pips()).toBeCloseTo(20.5, 1);
});

test('versions keep the code, so a change to it can be compared, undone and restored', async () => {
  const { api, pips, save } = await withDice();
  const { id } = await api.saveVersion({ message: 'Fair' });
  await save(dice('pips.record(2 + rolls.below(params.sides));'));
  const { differences } = await api.compare({ scenario: 'roll', before: { version: id } });
  expect(differences[0].delta.value).toBeCloseTo(1, 9);
  await api.undo();
  await api.reloadModels({ trust: true });
  expect(await pips()).toBeLessThan(3.7);
});

describe('a fault', () => {
  test.each([
    ['in a trial', dice('pips.record(params.nothing.at);'), 'modelFails', 'dice.ts:11'],
    ['of syntax', dice('pips.record(1 +);'), 'modelFails', 'dice.ts:11'],
    ['at the top', dice(FAIR, 'throw new Error("no");'), 'modelFails', 'dice.ts:2'],
    ['that the engine finds', dice('pips.record(NaN);'), 'modelFails', 'dice.ts:11'],
    ['of a late stream', dice('stream("late");'), 'modelFails', 'dice.ts:11'],
    ['of a missing import', dice('lost();', 'import { lost } from "./lost";'), 'modelFails', 'dice.ts:2'],
    ['in the declarations', dice(FAIR).replace("'number'", "'numbr'"), 'invalid', 'dice.ts'],
    ['of exporting nothing', 'export const a = 1;', 'noModelExported', 'dice.ts'],
  ])('%s names its place, and is gone with the next save', async (_, code, problem, place) => {
    const { pips, save } = await withDice();
    await save(code);
    expect((await problemsOf(pips()))[0]).toMatchObject({ code: problem, place });
    await save(dice(FAIR));
    expect(await pips()).toBeCloseTo(3.5, 0);
  });

  test.each([
    ['an endless loop', 'while (params.sides === 0);', 'modelNeverEnds'],
    ['a crash', 'if (params.sides === 0) process.exit(1);', 'workerDied'],
  ])('such as %s costs one run', async (_, fault, code) => {
    vi.stubEnv('STEELYARD_MODEL_SECONDS', '2');
    const { pips } = await withDice(dice(fault + FAIR));
    expect((await problemsOf(pips({ params: { sides: 0 } })))[0].code).toBe(code);
    expect(await pips()).toBeCloseTo(3.5, 0);
  });
});

test('code from somebody else never runs until it is trusted, and then only in a worker', async () => {
  const marking = (name) =>
    `import fs from 'node:fs'; fs.appendFileSync(process.env.STEELYARD_HOME + '.${name}', process.pid + ' ');`;
  const { space, api, session } = await withDice(dice(FAIR, marking('first')));
  await api.writeBundle({ folder: space.at('bundle') });
  await session.end();

  vi.stubEnv('STEELYARD_HOME', space.at('colleague'));
  const hasRun = (name) => fs.existsSync(space.at(`colleague.${name}`));
  const { api: theirs } = space.session({ jobs: 1 });
  await theirs.openProject({ target: space.at('bundle') });
  await theirs.createProject({ file: space.at('copy.steelyard'), copyOpen: true });
  await theirs.reloadModels({ trust: false });
  for (const args of [
    ['diff', 'game.steelyard'],
    ['merge', 'copy.steelyard', 'game.steelyard'],
    ['scenarios', 'bundle'],
    ['check', 'bundle'],
  ])
    space.cli(...args);
  const [refusal] = await problemsOf(theirs.runScenario({ scenario: 'roll' }));
  expect([refusal.code, hasRun('first')]).toEqual(['untrustedModel', false]);

  await theirs.trustModel(refusal.details);
  await theirs.runScenario({ scenario: 'roll' });
  expect(String(space.read('colleague.first')).split(' ')).not.toContain(String(process.pid));

  space.write('bundle/models/dice/dice.ts', dice(FAIR, marking('second')));
  expect(space.cli('run', 'bundle', 'roll')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--trust'),
  });
  expect(hasRun('second')).toBe(false);
  expect(space.json('run', 'bundle', 'roll', '--trust').trials).toBe(2000);
});

test('the app takes in a saved file, and trusts it only while the user says that they are editing it', async () => {
  const { space, api, pips } = await withDice(dice(FAIR), { origin: 'app' });
  const attempt = () => pips().catch(({ problems }) => problems[0].code);
  space.write('models/dice.ts', dice('pips.record(7);'));
  await expect.poll(attempt).toBe('untrustedModel');
  await api.trustModel({
    name: 'dice',
    hash: (await api.readModel({ name: 'dice' })).hash,
    isBeingEdited: true,
  });
  space.write('models/dice.ts', dice('pips.record(80);'));
  await expect.poll(attempt).toBe(80);
});

test('the template runs as it is, on a table that is made for it', async () => {
  const { cli, json } = workspace();
  json('new', 'game.steelyard');
  expect(json('new-model', 'game.steelyard', 'chests.ts').name).toBe('chests');
  expect(cli('new-model', 'game.steelyard', 'chests.ts').status).toBe(2);
  json('scenario', 'game.steelyard', 'open', '--model', 'chests', '--create-tables');
  // Ten finds at one in two.
  expect(json('run', 'game.steelyard', 'open').metrics.opened.mean).toBeCloseTo(20, 1);
});
