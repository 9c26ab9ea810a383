// Reads a file that a project has read before. Looks alone would take a row such as `#2 Fan` for a comment, or a first
// row of words for descriptions, and a merge would then delete it. So what the project knows comes first.
import iconv from 'iconv-lite';
import { UserError } from '../../core/base/problems';
import type { Snapshot } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import type { Choices } from '../../core/sources/choices';
import { withoutHelpers } from '../../core/tables/table';
import type { KnownFile, ReadChoices } from '../../formats/common/format';
import { isAscii } from '../../formats/grid/layout/row-kinds';
import { decodeText } from '../../formats/text/encoding';
import type { StoredObjects } from '../store/objects';

/** The earlier encoding, where a few edited words make the file look like another. Unicode leaves no such doubt. */
function keptEncoding(bytes: Buffer, { reading: { encoding }, tables }: KnownFile): string | undefined {
  if (!encoding || encoding.startsWith('utf')) return undefined;
  const isForeign = (text = '') => !isAscii(text);
  const word = [...tables.values()]
    .flatMap(({ columns, rows }) => [
      ...columns.flatMap(({ name, description }) => [name, description]),
      ...(rows.find(({ cells }) => cells.some(isForeign))?.cells ?? []),
    ])
    .find(isForeign);
  if (!word || !bytes.includes(iconv.encode(word, encoding))) return undefined;
  try {
    return decodeText(bytes).encoding === encoding ? undefined : decodeText(bytes, encoding).encoding;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The choices with which to read `bytes`, a later state of `source`. They are for `readFile`, and are not to be stored. */
export function choicesToReadAgain(
  snapshot: Snapshot,
  objects: Pick<StoredObjects, 'getBytes'>,
  source: Source,
  bytes: Buffer,
  choices: Choices = source.choices,
): ReadChoices {
  const heads = snapshot.all('tables').filter((head) => head.source?.source === source.id);
  const known: KnownFile = {
    bytes: () => objects.getBytes(source.bytes),
    reading: source.reading,
    tables: new Map(heads.map((head) => [head.source!.part, withoutHelpers(snapshot.table(head.name))])),
  };
  return { ...choices, encoding: choices.encoding ?? keptEncoding(bytes, known), known };
}
