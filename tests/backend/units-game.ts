// A game whose units are alike files with a record each, which are imported as one table.
import fs from 'node:fs';
import path from 'node:path';
import { cellsOf, workspace } from '../support/workspace';

export const unit = (slug, hp, count = 1) =>
  `{\n\t"slug": "${slug}",\n\t"hp": ${hp},\n\t"speed": 1.0,\n\t"drops": [\n\t\t{ "item": "${slug} gem", "count": ${count} }\n\t]\n}\n`;
export const UNITS = { 'elf.json': unit('elf', 5), 'imp.json': unit('imp', 7), 'orc.json': unit('orc', 9) };
export const without = (name, files = UNITS) =>
  Object.fromEntries(Object.entries(files).filter(([own]) => own !== name));

/** A project that has imported `game`, whose folder `units` holds these files. */
export async function unitsGame(contents = UNITS, request = () => ({})) {
  const space = workspace();
  const put = (name, text) => space.write(`game/units/${name}`, text);
  for (const [name, text] of Object.entries(contents)) put(name, text);
  const { api } = await space.project();
  const importGame = (more) => api.importFiles({ paths: [space.at('game')], ...more });
  await importGame(request(space));
  const head = async () => (await api.describeProject()).tables.find(({ name }) => name === 'units');
  const rowOf = async (key) => (await api.findRows({ table: (await head()).id, names: [key] }))[0].id;
  return {
    api,
    space,
    put,
    importGame,
    remove: (name) => fs.unlinkSync(space.at('game/units', name)),
    rename: (from, to) => fs.renameSync(space.at('game/units', from), space.at('game/units', to)),
    set: (...assignments) => api.assign({ assignments }),
    change: async (name, key) => api[name]({ table: (await head()).id, rows: [await rowOf(key)] }),
    /** Each row's first three cells. */
    rows: async () => (await cellsOf(api, 'units')).map((cells) => cells.slice(0, 3).join(' ')).sort(),
    write: async (more) =>
      api.writeFiles({ sources: (await api.previewSync({})).files.map(({ source }) => source), ...more }),
    files: (folder = 'game/units') =>
      Object.fromEntries(
        fs
          .readdirSync(space.at(folder), { recursive: true })
          .filter((name) => path.extname(name))
          .map((name) => [name.replaceAll('\\', '/'), String(space.read(folder, name))]),
      ),
  };
}
