import { fileURLToPath } from 'node:url';
import { workspace } from './workspace';

/** A bundle of one hero and eleven monsters in CSV files, whose scenarios are all quick. */
export const FIRST_FIGHTS = fileURLToPath(new URL('../fixtures/first-fights', import.meta.url));

/** With only its two targets for the time of a fight, so that a test can set its own for the bosses. */
export async function openFirstFights(jobs = 1) {
  const space = workspace();
  const { api, session } = await space.project({ from: FIRST_FIGHTS, jobs });
  for (const { id, metric } of session.project.working.all('targets'))
    if (metric !== 'clearSeconds') await api.deleteSetting({ kind: 'targets', id });
  return { space, api, session };
}
