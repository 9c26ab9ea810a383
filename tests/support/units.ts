import fs from 'node:fs';
import { cellsOf, workspace } from './workspace';

export const UNITS = 'id,name,hp\n1,orc,10\n2,elf,20\n3,imp,30\n';

/** Short ways to read and edit the table `Units`. */
export const handsOn = ({ api, session }) => ({
  api,
  session,
  set: (...edits) => api.assign({ assignments: edits.map((edit) => `Units${edit}`) }),
  save: (name) => api.saveVersion({ message: `Why ${name}`, name }),
  add: (...cells) => api.addRows({ table: 1, cells }),
  rows: async (table = 'Units') => (await cellsOf(api, table)).map((cells) => cells.join()),
  hp: async () => (await cellsOf(api, 'Units')).map((cells) => cells[2]).join(),
  tables: async () => (await api.describeProject()).tables,
  hash: () => session.project.working.hash,
});

/** A project that has imported `files`, from beside it. */
export async function unitsProject(
  files = { 'Units.csv': UNITS },
  { name = 'game.steelyard', ...choices } = {},
) {
  const space = workspace();
  const opened = await space.project({ origin: 'app', jobs: 1, name });
  await opened.api.importFiles({ paths: Object.entries(files).map((file) => space.write(...file)), choices });
  return { space, ...handsOn(opened) };
}

/** The HP of `Units` in a project file, as another process reads it. */
export const hpIn = (space, file) =>
  space
    .json('show', file, 'Units')
    .rows.map((cells) => cells[2])
    .join();

export const projectFiles = (space) =>
  fs.readdirSync(space.at()).filter((name) => name.includes('steelyard'));
