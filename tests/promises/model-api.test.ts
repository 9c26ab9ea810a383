import { fileURLToPath } from 'node:url';
import typescript from 'typescript';
import { expect, test } from 'vitest';
import { released, withProjectOfFormat } from './released';

test('a model written for the first release still fits the types that the package ships', () => {
  const program = typescript.createProgram([released('dice.ts')], {
    strict: true,
    noEmit: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    module: typescript.ModuleKind.ESNext,
    moduleResolution: typescript.ModuleResolutionKind.Bundler,
    paths: { 'steelyard/model': [fileURLToPath(new URL('../../out/model/index.d.ts', import.meta.url))] },
  });
  const faults = typescript.getPreEmitDiagnostics(program);
  expect(faults.map(({ messageText }) => typescript.flattenDiagnosticMessageText(messageText, ' '))).toEqual(
    [],
  );
});

test('and it still plays as its arithmetic says', async () => {
  const space = withProjectOfFormat(2);
  const roll = (...args) => space.cli('run', 'game.steelyard', 'roll', '--trust', '--json', ...args);
  const { metrics, matrices, sheets, assumptions } = JSON.parse(roll().stdout);
  // Faces of 1 to 4 pips weigh as much as they show.
  expect(metrics).toMatchObject({
    points: { mean: expect.closeTo(30, 0), p10: expect.any(Number), p90: 40, estimate: 25 },
    slipped: { mean: expect.closeTo(0.25, 1.7), exact: 0.25 },
    coin: { mean: expect.closeTo(0.5, 1.7) },
    same: { mean: 1 },
  });
  expect(matrices.seen.cells[0].map(({ mean }) => mean)).toEqual(
    [0.1, 0.2, 0.3, 0.4].map((odds) => expect.closeTo(odds, 1.7)),
  );
  expect(sheets.odds.rows[3]).toEqual(['f4', 0.4]);
  expect(assumptions).toContain('Slips: 25%');

  const banned = roll('--param', 'banned=f1,f2,f3', '--param', 'score=pips ^ 2');
  expect([JSON.parse(banned.stdout).metrics.points.mean, banned.stderr]).toEqual([
    16,
    expect.stringContaining('Faces[f1].pips: A face is banned.'),
  ]);
  expect(roll('--param', 'banned=f1,f2,f3,f4')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No face is left.'),
  });

  const { api } = space.session();
  await api.openProject({ target: space.at('game.steelyard') });
  const { origin, replays, series } = await api.runScenario({ scenario: 'roll', trials: 100 });
  expect(series).toMatchObject([{ name: 'all' }]);
  expect(await api.replayTrial({ ...origin, trial: replays.best })).toMatchObject({
    outcome: [{ label: 'Slipped' }, { label: 'Points', value: 40 }],
    tracks: [{ name: 'one' }],
    logs: [{ events: [{ x: 1, cells: ['f4'] }] }],
  });
});
