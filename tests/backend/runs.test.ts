import { fork } from 'node:child_process';
import { expect, test } from 'vitest';
import { WORKER_ENTRY } from '../../src/main/disk/locations';
import { FIRST_FIGHTS } from '../support/first-fights';
import { workspace } from '../support/workspace';

const from = FIRST_FIGHTS;
const LONG = { scenario: 'boss-10001-unguarded', trials: 2_400_000 };
const ENDLESS = { scenario: 'fight', trials: 2_000_000_000 };
const measured = ({ metrics, series, matrices, replays }) => ({ metrics, series, matrices, replays });

async function undisturbed() {
  const { api } = await workspace().project({ from, jobs: 1 });
  return measured(await api.runScenario(LONG));
}

/** Real workers, which `shouldDie` can have killed just as they are given a task. */
function mortalWorkers(shouldDie) {
  return ({ onMessage, onExit }) => {
    const child = fork(WORKER_ENTRY, { serialization: 'advanced', execArgv: [] })
      .on('message', onMessage)
      .on('exit', onExit);
    const kill = () => child.kill('SIGKILL');
    return { kill, send: (message) => (shouldDie(message) ? kill() : child.send(message, () => {})) };
  };
}

test('killing workers in the middle of a run changes nothing', async () => {
  let tasks = 0;
  const { api } = await workspace().project({ from, spawnWorker: mortalWorkers(() => ++tasks % 12 === 0) });
  const result = await api.runScenario(LONG);
  expect(tasks).toBeGreaterThan(48);
  expect(measured(result)).toEqual(await undisturbed());
});

test('a task that kills every worker fails its run, and the next run works', async () => {
  const isPoison = ({ task, input }) => task === 'play' && input.run.request.seed === 666;
  const { api } = await workspace().project({ from, spawnWorker: mortalWorkers(isPoison) });
  await expect(api.runScenario({ scenario: 'fight', seed: 666, trials: 10 })).rejects.toThrow('workerDied');
  expect((await api.runScenario({ scenario: 'fight', trials: 10 })).trials).toBe(10);
});

test('editing a cell in the middle of a run changes nothing, even for a worker that starts afterwards', async () => {
  const space = workspace();
  let edited = false;
  const spawnWorker = mortalWorkers(({ input }) => {
    if (edited || !(input.chunk?.first > 200_000)) return false;
    edited = space.cli('set', 'game.steelyard', 'MonsterList[10001].n_HP=1').status === 0;
    return true;
  });
  const { api } = await space.project({ from, spawnWorker });
  const result = await api.runScenario(LONG);
  expect(edited).toBe(true);
  expect((await api.runScenario({ ...LONG, trials: 1000 })).metrics[0].mean.value).toBeGreaterThan(0.99);
  expect(measured(result)).toEqual(await undisturbed());
});

test('results stream in and sharpen until the run is cancelled', async () => {
  const { api } = await workspace().project({ from });
  const controller = new AbortController();
  const widths = [];
  const onProgress = ({ metrics: [{ mean }] }) =>
    widths.push(mean.high - mean.low) === 4 && controller.abort();
  await expect(api.runScenario(ENDLESS, { signal: controller.signal, onProgress })).rejects.toThrow(
    'cancelled',
  );
  expect(widths).toEqual(widths.toSorted((a, b) => b - a));
  expect(widths[3]).toBeLessThan(widths[0] / 2);
});

test('a what-if gives way to the next one, and changes nothing in the project', async () => {
  const { api } = await workspace().project({ from });
  const before = await api.describeProject();
  const first = expect(api.runScenario({ ...ENDLESS, whatIf: 'drag' })).rejects.toThrow('cancelled');
  const edits = [{ table: 1, row: 1, column: 1, text: '5000' }];
  const second = await api.runScenario({ scenario: 'boss-10002', trials: 100, whatIf: 'drag', edits });
  await first;
  expect(second.metrics[0].mean.value).toBe(1);
  expect(await api.describeProject()).toEqual(before);
});

test('a run is reused until a value that it read changes', async () => {
  let played = 0;
  const { api } = await workspace().project({
    from,
    spawnWorker: mortalWorkers(({ task }) => void (played += task === 'play')),
  });
  const run = () => api.runScenario({ scenario: 'boss-10001', trials: 100 });
  const first = await run();
  await api.assign({ assignments: ['MonsterList[10002].n_HP=1', 'MonsterList[10001].n_Exp=1'] });
  expect([measured(await run()), played]).toEqual([measured(first), 1]);
  await api.assign({ assignments: ['MonsterList[10001].n_HP=21'] });
  expect([(await run()).key === first.key, played]).toEqual([false, 2]);
});

test('a trial is replayed from the snapshot of its run', async () => {
  const { api } = await workspace().project({ from });
  const { origin, replays } = await api.runScenario({ scenario: 'boss-10001', trials: 100 });
  await api.assign({ assignments: ['MonsterList[10001].n_HP=1'] });
  const { tracks } = await api.replayTrial({ ...origin, trial: replays.median });
  expect(tracks[0].paths.map(({ y }) => y[0])).toEqual([64, 35]);
});

test('a segment overrides the scenario, a parameter overrides both, and targets follow a rename', async () => {
  const { api } = await workspace().project({ from });
  const guardOf = async (request) =>
    (await api.runScenario({ scenario: 'fight', trials: 1, ...request })).params.guard;
  expect([
    await guardOf({}),
    await guardOf({ segment: 'expert' }),
    await guardOf({ segment: 'expert', params: { guard: '20%' } }),
  ]).toEqual([0.5, 1, 0.2]);

  const target = { name: 'Experts win', scenario: 'fight', metric: 'win', segment: 'expert', min: 0.9 };
  await api.saveTarget({ target });
  await expect(api.saveTarget({ target: { ...target, name: 'Typo', metric: 'wins' } })).rejects.toThrow(
    'unknownMetric',
  );
  const { id, ...scenario } = (await api.describeProject()).scenarios[0];
  await api.saveScenario({ id, scenario: { ...scenario, name: 'renamed' } });
  const verdicts = async (segment) =>
    (await api.runScenario({ scenario: 'renamed', trials: 2000, segment })).targets.map(
      ({ verdict }) => verdict,
    );
  expect([await verdicts('expert'), await verdicts('average')]).toEqual([['met', 'met'], ['met']]);
});
