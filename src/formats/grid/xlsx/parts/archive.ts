import path from 'node:path';
// The Node build declares its own `require`, which clashes with the one that electron-vite adds to a bundle.
import { unzipSync, zipSync, type UnzipOptions } from 'fflate/browser';
import { refuse } from '../../../../core/base/problems';
import { LIMITS, MEGABYTE } from '../../../common/limits';
import { elements, replaceElements } from './xml';

function unzip(bytes: Buffer, options?: UnzipOptions) {
  try {
    return unzipSync(bytes, options);
  } catch {
    return refuse('damagedWorkbook');
  }
}

/** A workbook's zip file. Parts that are not written keep their content. */
export class Archive {
  readonly #parts: Map<string, Uint8Array>;

  constructor(parts: Iterable<[string, Uint8Array]>) {
    this.#parts = new Map(parts);
  }

  /** Lists the parts without unpacking any, and refuses a file whose parts would be too large. */
  static namesIn(bytes: Buffer): string[] {
    const names: string[] = [];
    let total = 0;
    unzip(bytes, { filter: ({ name, originalSize }) => (names.push(name), (total += originalSize), false) });
    if (total > LIMITS.unpackedBytes) refuse('workbookTooLarge', { limit: LIMITS.unpackedBytes / MEGABYTE });
    return names;
  }

  static unpack(bytes: Buffer): Archive {
    // Sizes are added up before anything is unpacked, and no part is unpacked past the size that it states.
    Archive.namesIn(bytes);
    return new Archive(Object.entries(unzip(bytes)));
  }

  copy(): Archive {
    return new Archive(this.#parts);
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

  /** Removes a part, with its owner's link to it and its entry in the list of content types. */
  removeRelated(owner: string, name: string): void {
    const id = this.related(owner).find((link) => link.name === name)?.id;
    const drop = (part: string, tag: string, attribute: string, value: string | undefined) =>
      this.change(part, (xml) =>
        replaceElements(xml, tag, ({ attributes }) => (attributes[attribute] === value ? '' : null)),
      );
    drop(relationshipsOf(owner), 'Relationship', 'Id', id);
    drop('[Content_Types].xml', 'Override', 'PartName', `/${name}`);
    this.#parts.delete(name);
    this.#parts.delete(relationshipsOf(name));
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
