// Keeps the addresses in targets, studies and proposals in step when a table, a column or a row is renamed.
import type { Draft } from '../project/draft';
import { formatKnobAddress, tableAddressIn, type TableAddress } from '../project/knob-address';
import type { ProposalLine } from '../project/study';
import { formatRowAddress, parseRowAddress } from '../proposals/row-lines';

/** Passes each stored address into `table` through `rename`, which returns its argument itself to leave it alone. */
export function rewriteAddresses(
  draft: Draft,
  table: string,
  rename: (address: TableAddress) => TableAddress,
): void {
  const follow = <T extends { address: string }>(item: T): T => {
    const old = tableAddressIn(item.address);
    const now = old?.table === table ? rename(old) : old;
    return now && now !== old ? { ...item, address: formatKnobAddress(now) } : item;
  };
  const followRow = (line: ProposalLine): ProposalLine => {
    const old = parseRowAddress(line.address);
    if (old?.table !== table || !line.row) return line;
    const cells = line.row.cells.map((cell) => ({
      ...cell,
      column: rename({ ...old, column: cell.column }).column,
    }));
    return { ...line, address: formatRowAddress(rename(old).table, old.row), row: { ...line.row, cells } };
  };
  const followCells = <T extends { cells?: string }>(item: T): T =>
    item.cells === undefined ? item : { ...item, cells: follow({ address: item.cells }).address };
  for (const target of draft.snapshot.all('targets')) draft.put('targets', target.id, followCells(target));
  for (const study of draft.snapshot.all('studies'))
    draft.put('studies', study.id, { ...followCells(study), knobs: study.knobs.map(follow) });
  for (const proposal of draft.snapshot.all('proposals'))
    draft.put('proposals', proposal.id, {
      ...proposal,
      lines: proposal.lines.map((line) => (line.kind === 'row' ? followRow(line) : follow(line))),
    });
}
