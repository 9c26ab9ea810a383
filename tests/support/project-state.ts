const ROWS = 600;

/** Every row holds the number of the round. */
export const bigTable = (round) =>
  `id,round,name\n${Array.from({ length: ROWS }, (_, at) => `${at + 1},${round},row ${at}\n`).join('')}`;

/** All that the busy user changes. Half an import would make `imported` no number. */
export function stateOf(project) {
  const { history, objects, synced } = project;
  const hpIn = (variant) => Number(project.at(variant).table('Units').rows[0].cells[2]);
  const { rows } = project.at('main').table('Big');
  return {
    variant: history.current.name,
    side: hpIn('side'),
    merged: hpIn('main'),
    imported: rows.length === ROWS && Number([...new Set(rows.map(({ cells }) => cells[1]))].join()),
    synced: Number(/\n1,(\d+)/.exec(String(objects.getBytes(synced.all['Big.csv'])))[1]),
    saves: history.all.filter(({ automatic }) => !automatic).length,
    merges: history.all.filter(({ automatic }) => automatic === 'merged').length,
  };
}
