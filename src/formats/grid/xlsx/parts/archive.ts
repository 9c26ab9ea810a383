import path from 'node:path';
// The Node build declares its own `require`, which clashes with the one that electron-vite adds to a bundle.
import { unzipSync, zipSync } from 'fflate/browser';
import { UserError, refuse } from '../../../../core/base/problems';
import { LIMITS, MEGABYTE } from '../../../common/limits';
import { elements } from './xml';

/** The first bytes of both an .xls file and a password-protected workbook. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');

/** A workbook's zip file. Parts that are not written keep their content. */
export class Archive {
  readonly #parts: Map<string, Uint8Array>;

  constructor(parts: Iterable<[string, Uint8Array]>) {
    this.#parts = new Map(parts);
  }

  static unpack(bytes: Buffer): Archive {
    if (bytes.subarray(0, 4).equals(COMPOUND_FILE)) refuse('lockedWorkbook');
    try {
      // Sizes are added up before anything is unpacked, and no part is unpacked past the size that it states.
      let total = 0;
      unzipSync(bytes, { filter: ({ originalSize }) => ((total += originalSize), false) });
      if (total > LIMITS.unpackedBytes)
        refuse('workbookTooLarge', { limit: LIMITS.unpackedBytes / MEGABYTE });
      return new Archive(Object.entries(unzipSync(bytes)));
    } catch (error) {
      if (error instanceof UserError) throw error;
      return refuse('damagedWorkbook');
    }
  }

  get names(): string[] {
    return [...this.#parts.keys()];
  }

  /** Returns no bytes if there is no such part. */
  bytes(name: string): Uint8Array {
    return this.#parts.get(name) ?? new Uint8Array();
  }

  read(name: string): string {
    const bytes = this.bytes(name);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  }

  write(name: string, text: string): void {
    this.#parts.set(name, Buffer.from(text));
  }

  change(name: string, change: (text: string) => string): void {
    const before = this.read(name);
    const after = this.#parts.has(name) ? change(before) : before;
    if (after !== before) this.write(name, after);
  }

  remove(name: string): void {
    this.#parts.delete(name);
  }

  /** The parts that a part points to. `kind` is the last word of the relationship's type. A link out of the file has an `address`. */
  related(name: string): { id: string; kind: string; name: string; address?: string }[] {
    return elements(this.read(relationshipsOf(name)), 'Relationship').map((link) => {
      const target = link.attributes.Target ?? '';
      const full = (
        target.startsWith('/') ? target.slice(1) : path.posix.join(path.posix.dirname(name), target)
      ).toLowerCase();
      return {
        id: link.attributes.Id ?? '',
        kind: path.posix.basename(link.attributes.Type ?? ''),
        name: this.names.find((part) => part.toLowerCase() === full) ?? full,
        address: link.attributes.TargetMode === 'External' ? target : undefined,
      };
    });
  }

  /** The names of the parts of one kind that a part points to. */
  relatedNames(name: string, kind: string): string[] {
    return this.related(name).flatMap((link) => (link.kind === kind ? link.name : []));
  }

  /** The text of the first such part, or an empty text if there is none. */
  readRelated(name: string, kind: string): string {
    return this.read(this.relatedNames(name, kind)[0] ?? '');
  }

  pack(): Buffer {
    // A fixed date, so that the same edits give the same bytes.
    return Buffer.from(zipSync(Object.fromEntries(this.#parts), { mtime: new Date(1980, 0, 2) }));
  }
}

export const relationshipsOf = (name: string): string =>
  path.posix.join(path.posix.dirname(name), '_rels', `${path.posix.basename(name)}.rels`);
