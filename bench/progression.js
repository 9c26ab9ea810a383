// How soon exact odds follow an edit, and how long accounts take.
import { TWO_FRAMES } from './app.js';
import { judged, PROGRAM, timed } from './measure.js';
import { firstImpact, inApp } from './studies.js';

const ROUNDS = 5;

/** @param {number} days */
const accounts = (days) =>
  timed([
    process.execPath,
    PROGRAM,
    'run',
    'example:progression',
    'account',
    '--trials',
    '10000',
    '--param',
    `days=${days}`,
  ])?.seconds ?? NaN;

/** @param {string} scratch */
export async function progression(scratch) {
  // The first impact holds the exact odds of both sides.
  await inApp(scratch, 'progression', (app) =>
    firstImpact(app, 'gacha', (round) => `SurvivalMetaGachaPool[1,109].n_Weight=${101 + round}`, TWO_FRAMES),
  );
  const rounds = Array.from({ length: ROUNDS }, () => ({ short: accounts(180), long: accounts(1800) }));
  console.log(
    `10,000 accounts over 180 days, start-up included: ${judged(
      '10,000 accounts over 180 days',
      rounds.map(({ short }) => short),
      { atMost: 3, unit: ' s' },
    )} s`,
  );
  console.log(
    `Over 1,800 days: ${judged(
      'Ten times the days',
      rounds.map(({ short, long }) => long / short),
      { atMost: 12 },
    )} times that`,
  );
}
