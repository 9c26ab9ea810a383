// Keeps the addresses in studies and proposals in step when a table or a column is renamed.
import { Refusal } from '../problems';
import type { Draft } from '../project/draft';
import { formatColumnAddress, parseKnobAddress } from '../studies/knob-address';
import { formatAddress, formatRowName } from '../tables/address';

type Names = { table: string; column: string };

export function readdress(draft: Draft, rename: (names: Names) => Names): void {
  const follow = <T extends { address: string }>(item: T): T => {
    try {
      const old = parseKnobAddress(item.address);
      if ('parameter' in old) return item;
      const { table, column } = rename(old);
      if (table === old.table && column === old.column) return item;
      const address =
        'row' in old
          ? formatAddress(table, formatRowName(old.row), column)
          : formatColumnAddress({ ...old, table, column });
      return { ...item, address };
    } catch (error) {
      if (error instanceof Refusal) return item;
      throw error;
    }
  };
  for (const study of draft.snapshot.all('studies'))
    draft.put('studies', study.id, { ...study, knobs: study.knobs.map(follow) });
  for (const proposal of draft.snapshot.all('proposals'))
    draft.put('proposals', proposal.id, { ...proposal, lines: proposal.lines.map(follow) });
}
