// Boss 10001 with every hit guarded, on one core, against the same fight in plain Python and in C.
import fs from 'node:fs';
import path from 'node:path';
import { judged, MATERIAL, onOneCore, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
const TRIALS = 20_000_000;
const BASELINE_TRIALS = { Python: 200_000, C: 20_000_000 };

/** @param {string} scratch */
function findBaselines(scratch) {
  const [python, c] = [
    path.join(MATERIAL, 'baselines', 'duel.py'),
    path.join(MATERIAL, 'baselines', 'duel.c'),
  ];
  const compiled = path.join(scratch, 'duel');
  /** @type {[string, string[]][]} */
  const found = [];
  if (fs.existsSync(python) && timed(['python3', '--version']))
    found.push(['Python', ['python3', python, `${BASELINE_TRIALS.Python}`]]);
  if (fs.existsSync(c) && timed(['cc', '-O2', c, '-o', compiled]))
    found.push(['C', [compiled, `${BASELINE_TRIALS.C}`]]);
  return found;
}

/** @param {string} scratch */
export function fight(scratch) {
  const oneCore = onOneCore();
  const run = [
    process.execPath,
    PROGRAM,
    'run',
    'example:deckbuilder',
    'boss-10001',
    '--jobs',
    '1',
    '--trials',
    `${TRIALS}`,
    '--json',
  ];
  const baselines = findBaselines(scratch).map(([name, command]) => ({
    name,
    command,
    rates: /** @type {number[]} */ ([]),
  }));
  /** @type {number[]} */
  const rates = [];
  // In turn, so that each ratio is between neighbours in time: a shared machine's speed drifts.
  for (let round = 0; round < ROUNDS; round++) {
    rates.push(TRIALS / (timed([...oneCore, ...run])?.seconds ?? NaN));
    for (const { command, rates } of baselines)
      rates.push(JSON.parse(timed([...oneCore, ...command])?.stdout ?? '').trialsPerSecond);
  }
  console.log(`Steelyard, start-up included: ${spread(rates)} fights a second`);
  for (const baseline of baselines) {
    const ratios = rates.map((rate, round) => rate / (baseline.rates[round] ?? NaN));
    const ratio =
      baseline.name === 'Python'
        ? judged('A fight, against the Python loop', ratios, { atLeast: 50, digits: 0 })
        : spread(ratios, 2);
    console.log(
      `${baseline.name}: ${spread(baseline.rates)} fights a second; Steelyard is ${ratio} times that`,
    );
  }
  if (baselines.length === 0) console.log(`No baselines in ${MATERIAL}.`);
}
