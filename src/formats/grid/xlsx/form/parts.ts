// The parts that a sheet or a workbook points to: charts, pictures, tables, controls and whatever else there is.
import { hash } from 'node:crypto';
import type { Archive } from '../parts/archive';
import { spell, type Lookup } from './spell';
import { parseTree } from '../parts/tree';

/** What describes only the machine that saved the file, or is worked out again from the cells. */
const DERIVED = new Set(['printerSettings', 'calcChain', 'pivotCacheRecords', 'volatileDependencies']);

export const digest = (content: string | Uint8Array): string => hash('sha256', content).slice(0, 8);

/** Spells a link from `owner` as what it leads to: an address, or a digest of the part and all that it points to. */
export function linksOf(
  archive: Archive,
  owner: string,
  digests = new Map<string, string>(),
): Required<Pick<Lookup, 'link'>> {
  const links = new Map(archive.related(owner).map((link) => [link.id, link]));
  return {
    link(id) {
      const { kind = '', name = '', address } = links.get(id) ?? {};
      if (address !== undefined || DERIVED.has(kind)) return address ?? '';
      if (!digests.has(name)) {
        // Parts may point at each other.
        digests.set(name, '');
        const content = name.endsWith('.xml')
          ? spell(parseTree(archive.read(name)), linksOf(archive, name, digests))
          : archive.bytes(name);
        digests.set(name, `${kind} ${digest(content)}`);
      }
      return digests.get(name)!;
    },
  };
}

/** By kind, the parts that `owner` points to, but for the kinds that are described elsewhere. */
export function otherParts(archive: Archive, owner: string, described: string[]): Record<string, string> {
  const { link } = linksOf(archive, owner);
  const others = archive.related(owner).filter(({ kind }) => !described.includes(kind) && !DERIVED.has(kind));
  return Object.fromEntries(
    [...Map.groupBy(others, ({ kind }) => kind)].map(([kind, links]) => [
      kind,
      links
        .map(({ id }) => link(id))
        .sort()
        .join(', '),
    ]),
  );
}
