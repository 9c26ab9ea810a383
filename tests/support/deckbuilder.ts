import { workspace } from './workspace';

/** The example with only its two targets for the time of a fight, so that a test can set its own for the bosses. */
export async function openDeckbuilder(jobs = 1) {
  const space = workspace();
  const { api, session } = await space.project({ from: 'example:deckbuilder', jobs });
  for (const { id, metric } of session.project.working.all('targets'))
    if (metric !== 'clearSeconds') await api.deleteSetting({ kind: 'targets', id });
  return { space, api, session };
}
