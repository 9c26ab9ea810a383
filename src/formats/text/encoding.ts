import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { nearest, problem, UserError, refuse } from '../../core/base/problems';
import { ENCODINGS } from '../../core/sources/encodings';
import { formatAddress, nameRow } from '../../core/tables/address';
import { textOf, type Table } from '../../core/tables/table';
import type { Remark } from '../common/format';
import { detectLegacyEncoding } from './detect-encoding';

const MARKS: Record<string, number[]> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
};
const ALIASES: Record<string, string> = {
  euckr: 'cp949',
  uhc: 'cp949',
  shiftjis: 'cp932',
  sjis: 'cp932',
  gb2312: 'gbk',
  cp936: 'gbk',
  utf8bom: 'utf-8',
  utf8sig: 'utf-8',
  utf16lebom: 'utf-16le',
};

export interface TextFile {
  text: string;
  encoding: string;
  /** Whether it starts with a byte order mark. */
  hasMark: boolean;
  remarks: Remark[];
  /** Other text as a file in the same encoding, with the same byte order mark. */
  encode(text: string): Buffer;
}

export const lineAt = (text: string, offset: number): number =>
  text.slice(0, offset).split(/\r\n|\r|\n/).length;

export const lineEndOf = (text: string): string => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';

const markedAs = (bytes: Buffer) =>
  Object.keys(MARKS).find((name) => MARKS[name]!.every((byte, at) => bytes[at] === byte));

function namedEncoding(name: string, bytes: Buffer): string {
  const bare = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^a-z\d]/g, '')
      .replace(/^cp(?=125)/, 'windows');
  if (bare(name) === 'utf16') return markedAs(bytes) === 'utf-16be' ? 'utf-16be' : 'utf-16le';
  const known = ENCODINGS.find((encoding) => bare(encoding) === bare(name));
  if (known) return known;
  if (Object.hasOwn(ALIASES, bare(name))) return ALIASES[bare(name)]!;
  const isTextEncoding =
    iconv.encodingExists(name) && !/^(?:hex|base64|utf7|utf32|ucs|cesu|constructor)/.test(bare(name));
  return isTextEncoding
    ? name
    : refuse('unknownEncoding', { name }, { suggestion: nearest(name, ENCODINGS) });
}

/** Delimiters and digits leave a zero in every other byte of UTF-16. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 4096);
  const zeros = (parity: number) => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < head.length / 20 || Math.min(even, odd) * 4 > Math.max(even, odd))
    return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** UTF-8 with a few broken bytes must not pass for some other encoding. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const foreign = bytes.toString('utf8').replace(/[ -~\s]+/g, '');
  return (foreign.split('\ufffd').length - 1) * 6 < foreign.length;
}

function detect(bytes: Buffer): { encoding: string; remarks: Remark[] } {
  const unicode =
    markedAs(bytes) ?? unmarkedUtf16(bytes) ?? (isUtf8(bytes) || isMostlyUtf8(bytes) ? 'utf-8' : undefined);
  if (unicode) return { encoding: unicode, remarks: [] };
  if (bytes.includes(0)) refuse('notText');
  const { best, rival } = detectLegacyEncoding(bytes);
  const remark = rival
    ? problem('ambiguousEncoding', { ...best, other: rival.encoding, otherExample: rival.example })
    : problem('guessedEncoding', { ...best });
  return { encoding: best.encoding, remarks: [{ ...remark, choice: 'encoding' }] };
}

const encodeAs = (text: string, encoding: string) => iconv.encode(text, encoding, { addBOM: false });

/** Shift-JIS has two spellings for some characters. This finds the ones that a file uses where we would not. */
function ownSpellings(body: Buffer, text: string, encoding: string): Map<string, Buffer> {
  const spellings = new Map<string, Buffer>();
  if (encodeAs(text, encoding).equals(body)) return spellings;
  let offset = 0;
  for (const char of text) {
    const usual = char < '\x80' ? null : encodeAs(char, encoding);
    const found = body.subarray(offset, (offset += usual?.length ?? 1));
    if (usual && !usual.equals(found) && iconv.decode(found, encoding) === char) spellings.set(char, found);
  }
  return spellings;
}

export function decodeText(bytes: Buffer, chosen?: string): TextFile {
  const { encoding, remarks } = chosen
    ? { encoding: namedEncoding(chosen, bytes), remarks: [] }
    : detect(bytes);
  const mark = bytes.subarray(0, markedAs(bytes) === encoding ? MARKS[encoding]!.length : 0);
  const body = bytes.subarray(mark.length);
  const text = iconv.decode(body, encoding, { stripBOM: false });
  if (text.includes('\0')) refuse('notText');
  const isWhole = encoding.startsWith('utf')
    ? encodeAs(text, encoding).equals(body)
    : !text.includes('\ufffd');
  if (!isWhole) {
    const broken = text.indexOf('\ufffd');
    refuse('brokenText', { encoding, line: lineAt(text, broken < 0 ? text.length : broken) });
  }
  const encode = (changed: string) => {
    const spellings = ownSpellings(body, text, encoding);
    if (spellings.size === 0) return Buffer.concat([mark, encodeAs(changed, encoding)]);
    const pieces = changed.split(new RegExp(`([${[...spellings.keys()].join('')}])`, 'u'));
    return Buffer.concat([mark, ...pieces.map((piece) => spellings.get(piece) ?? encodeAs(piece, encoding))]);
  };
  return { text, encoding, hasMark: mark.length > 0, remarks, encode };
}

/** iconv-lite writes `?` for what it cannot map, so each text is tried there and back. */
export function checkEncodable(table: Table, encoding: string): void {
  if (encoding.startsWith('utf')) return;
  const survives = (text: string) =>
    Buffer.byteLength(text) === text.length || iconv.decode(encodeAs(text, encoding), encoding) === text;
  const complain = (text: string, more: object) =>
    problem('cannotEncode', { encoding, character: [...text].find((char) => !survives(char)) ?? text }, more);
  const problems = table.columns.flatMap((column) => {
    const heading = [column.name, column.description].filter((text) => !survives(text));
    return [
      ...heading.map((text) => complain(text, { place: `${table.name}.${column.name}` })),
      ...table.rows.flatMap((row, index) => {
        if (survives(textOf(row, column))) return [];
        const place = formatAddress(table.name, nameRow(table, row, index), column.name);
        return complain(textOf(row, column), {
          place,
          cell: { table: table.id, row: row.id, column: column.id },
        });
      }),
    ];
  });
  if (problems.length > 0) throw new UserError(problems);
}
