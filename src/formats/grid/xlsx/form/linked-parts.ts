// The parts that a sheet or a workbook points to: charts, pictures, tables, controls and whatever else there is.
import { hash } from 'node:crypto';
import type { Archive } from '../parts/archive';
import { describeXml } from './describe-xml';
import { parseTree } from '../parts/tree';

/** Parts that only describe the machine that saved the file, or that Excel rebuilds from the cells. */
const DERIVED = new Set(['printerSettings', 'calcChain', 'pivotCacheRecords', 'volatileDependencies']);

export const digest = (content: string | Uint8Array): string => hash('sha256', content).slice(0, 8);

/**
 * Returns a function that describes a link from `owner`: as its address, or as a digest of its part and all that this
 * links to.
 */
export function linkDescriber(archive: Archive, owner: string, digests = new Map<string, string>()) {
  const links = new Map(archive.related(owner).map((link) => [link.id, link]));
  return (id: string): string => {
    const { kind = '', name = '', address } = links.get(id) ?? {};
    if (address !== undefined || DERIVED.has(kind)) return address ?? '';
    if (!digests.has(name)) {
      // Parts may point at each other, so a placeholder stops the recursion.
      digests.set(name, '');
      const content = name.endsWith('.xml')
        ? describeXml(parseTree(archive.read(name)), { link: linkDescriber(archive, name, digests) })
        : archive.bytes(name);
      digests.set(name, `${kind} ${digest(content)}`);
    }
    return digests.get(name)!;
  };
}

/** Describes the parts that `owner` links to, by kind, except for the kinds in `described`. */
export function otherParts(archive: Archive, owner: string, described: string[]): Record<string, string> {
  const link = linkDescriber(archive, owner);
  const others = archive.related(owner).filter(({ kind }) => !described.includes(kind) && !DERIVED.has(kind));
  const byKind = [...Map.groupBy(others, ({ kind }) => kind)];
  const describeAll = (links: typeof others) => links.map(({ id }) => link(id)).sort();
  return Object.fromEntries(byKind.map(([kind, links]) => [kind, describeAll(links).join(', ')]));
}
