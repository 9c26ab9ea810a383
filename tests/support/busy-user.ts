// A program that saves, imports and merges until it is killed or refused. Before each call it says what that will leave.
import fs from 'node:fs';
import { toOutcome } from '../../src/core/base/problems';
import { localApi } from '../../src/main/api';
import { Session } from '../../src/main/session/session';
import { tasks } from '../../src/main/worker/tasks';
import { bigTable, stateOf } from './project-state';

const [file, table] = process.argv.slice(2);
const say = (message) => fs.writeSync(1, `${JSON.stringify(message)}\n`);

/** Jobs run in this process, so that a kill hits their writes too. */
const spawnWorker = ({ onMessage, onExit }) => ({
  send: async ({ task, input }) =>
    onMessage({ outcome: await toOutcome(() => tasks[task](input, () => {})) }),
  kill: onExit,
});
const session = new Session({ origin: 'cli', jobs: 1, spawnWorker });
const api = localApi(session);
let state;

async function act(name, input, changes = {}) {
  const after = { ...state, ...changes };
  say({ name, before: state, after });
  await api[name](input);
  state = after;
}

// Started ahead of time, it waits for the word.
await new Promise((resolve) => process.stdin.once('data', resolve).once('end', () => process.exit()));
try {
  await api.openProject({ target: file });
  state = stateOf(session.project);
  for (;;) {
    await act('switchVariant', { name: 'side' }, { variant: 'side' });
    await act('assign', { assignments: [`Units[1].hp=${state.side + 1}`] }, { side: state.side + 1 });
    await act('switchVariant', { name: 'main' }, { variant: 'main' });
    await act('saveVersion', { message: 'Saved' }, { saves: state.saves + 1 });
    const round = state.imported + 1;
    fs.writeFileSync(table, bigTable(round));
    await act('importFiles', { paths: [table] }, { imported: round, synced: round });
    await act('merge', { theirs: { version: 'side' } }, { merged: state.side, merges: state.merges + 1 });
    await act('closeProject');
    await act('openProject', { target: file });
  }
} catch (error) {
  say({ refused: error.problems?.map(({ code }) => code) ?? String(error) });
  await session.end();
  process.exit();
}
