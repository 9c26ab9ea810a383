// An hour of work with no pauses: an edit every six seconds, each with its run and its impact, under an open window.
import fs from 'node:fs';
import path from 'node:path';
import { startApp } from './app.js';
import { judged, megabytesOf } from './measure.js';

const EDITS = 600;
const SCENARIO = 'fight';

/** @param {string} scratch */
export async function hour(scratch) {
  const { call, pid, inBrowser, stop } = await startApp(scratch, 'example:deckbuilder');
  const { scenarios } = await call('describeProject');
  for (const { id, name } of scenarios)
    if (name !== SCENARIO) await call('deleteSetting', { kind: 'scenarios', id });
  const sizeOf = () => fs.statSync(path.join(scratch, 'bench.steelyard')).size / 1e6;

  /** @type {Record<'backend' | 'page' | 'file', number[]>} */
  const quarters = { backend: [], page: [], file: [] };
  await inBrowser(async (page) => {
    await page
      .getByRole('navigation')
      .first()
      .getByRole('button', { name: 'MonsterList', exact: true })
      .click();
    const tools = await page.context().newCDPSession(page);
    for (let edit = 1; edit <= EDITS; edit++) {
      const { snapshot } = await call('describeProject');
      await call('assign', { assignments: [`MonsterList[11001].f_Cooldown=${1 + edit / 1000}`] });
      await call('runScenario', { scenario: SCENARIO, trials: 2000 });
      await call('measureImpact', { before: { snapshot }, first: SCENARIO, isBackground: true });
      if (edit % (EDITS / 4) !== 0) continue;
      await tools.send('HeapProfiler.collectGarbage');
      quarters.backend.push(megabytesOf(pid, 'now'));
      quarters.page.push((await tools.send('Runtime.getHeapUsage')).usedSize / 1e6);
      quarters.file.push(sizeOf());
    }
  });
  await stop();
  for (const [name, megabytes] of Object.entries(quarters))
    console.log(`The ${name} after each quarter: ${megabytes.map((size) => size.toFixed(1)).join(', ')} MB`);
  console.log(`The file, once closed: ${sizeOf().toFixed(1)} MB`);
  for (const name of /** @type {const} */ (['backend', 'page'])) {
    const [, half = NaN, , end = NaN] = quarters[name];
    judged(`The ${name}'s memory after an hour's edits, against half-way`, [end / half], {
      atMost: 1.25,
      digits: 2,
    });
  }
}
