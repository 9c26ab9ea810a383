// A project with tables and formulas, and no scenario.
import { workspace } from './workspace';

const WEAPONS = 'id,Tier,Damage,Cooldown\nsword,1,12,1.5\naxe,2,30,2.5\nbow,3,9,0.5\n';
export const levels = (count) =>
  `Level,Exp,Rate\n${Array.from({ length: count }, (_, at) => `${at + 1},${100 * (at + 1)},50`).join('\n')}\n`;

export async function game(files = {}, formulas = []) {
  const space = workspace();
  const { api } = await space.project({ jobs: 1 });
  const all = { 'Weapons.csv': WEAPONS, ...files };
  await api.importFiles({ paths: Object.entries(all).map(([name, text]) => space.write(name, text)) });
  const head = async (name) => (await api.describeProject()).tables.find((table) => table.name === name);
  for (const [table, name, formula] of [['Weapons', 'DPS', 'Damage / Cooldown'], ...formulas])
    await api.addColumn({ table: (await head(table)).id, name, formula });
  const column = async (table, name) => ({
    table: (await head(table)).id,
    column: (await head(table)).columns.find((own) => own.name === name).id,
  });
  const seek = (cells, goal, address, { tolerance, ...more }: Record<string, unknown> = {}) =>
    api.seek({ target: { cells, goal, tolerance }, input: { address }, ...more });
  const check = async (state = {}) => (await api.checkTargets({ state })).targets;
  return { ...space, api, head, column, seek, check };
}

export const afters = ({ changes }) => changes.map(({ after }) => after);
export const reasons = ({ rows }) => rows.map(({ reason }) => reason?.code);
export const refusal = (code) => ({ problems: [{ code }] });
