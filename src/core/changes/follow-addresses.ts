// Keeps the addresses in studies and proposals in step when a table, a column or a row is renamed.
import type { Draft } from '../project/draft';
import { formatKnobAddress, tableAddressIn, type TableAddress } from '../studies/knob-address';

/** `rename` gets each address into `table`, and returns the very same object where nothing changes. */
export function readdress(
  draft: Draft,
  table: string,
  rename: (address: TableAddress) => TableAddress,
): void {
  const follow = <T extends { address: string }>(item: T): T => {
    const old = tableAddressIn(item.address);
    const now = old?.table === table ? rename(old) : old;
    return now && now !== old ? { ...item, address: formatKnobAddress(now) } : item;
  };
  for (const study of draft.snapshot.all('studies'))
    draft.put('studies', study.id, { ...study, knobs: study.knobs.map(follow) });
  for (const proposal of draft.snapshot.all('proposals'))
    draft.put('proposals', proposal.id, { ...proposal, lines: proposal.lines.map(follow) });
}
