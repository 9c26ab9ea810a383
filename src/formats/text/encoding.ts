// Turns a file's bytes into text, and edited text back into bytes of the same encoding.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { detect } from 'chardetng-wasm/dist/chardetng_wasm.js';
import iconv from 'iconv-lite';
import { nearest, problem, UserError, refuse } from '../../core/base/problems';
import { ENCODINGS } from '../../core/sources/encodings';
import { formatAddress, nameRow } from '../../core/tables/address';
import { textOf, type Table } from '../../core/tables/table';
import type { Remark } from '../common/format';

/** Other names for the encodings that Steelyard offers, without their punctuation. */
const ALIASES = new Map(
  Object.entries({
    euckr: 'cp949',
    uhc: 'cp949',
    shiftjis: 'cp932',
    sjis: 'cp932',
    gb2312: 'gbk',
    cp936: 'gbk',
    utf8bom: 'utf-8',
    utf8sig: 'utf-8',
    utf16: 'utf-16le',
    utf16lebom: 'utf-16le',
  }),
);
/** Projects store Windows' names for these two, and the Encoding Standard has others. */
const STANDARD_NAMES: Record<string, string> = { cp949: 'euc-kr', cp932: 'shift_jis' };

export interface TextFile {
  text: string;
  encoding: string;
  /** Whether it starts with a byte order mark. */
  hasMark: boolean;
  /** Whether some of its bytes mean nothing in this encoding. */
  isBroken: boolean;
  remarks: Remark[];
  /** Other text as a file in the same encoding, with the same mark. Refuses if that would damage the file. */
  encode(text: string): Buffer;
}

export const lineAt = (text: string, offset: number): number =>
  text.slice(0, offset).split(/\r\n|\r|\n/).length;

export const lineEndOf = (text: string): string => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';

/** The name under which a project stores an encoding. */
function storedName(name: string): string {
  if (name === 'utf-8') return name;
  const bare = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^a-z\d]/g, '')
      .replace(/^cp(?=125)/, 'windows');
  const offered = ENCODINGS.find((encoding) => bare(encoding) === bare(name)) ?? ALIASES.get(bare(name));
  if (offered) return offered;
  const isTextEncoding =
    iconv.encodingExists(name) && !/^(?:hex|base64|utf7|utf32|ucs|cesu|constructor)/.test(bare(name));
  return isTextEncoding
    ? name.toLowerCase()
    : refuse('unknownEncoding', { name }, { suggestion: nearest(name, ENCODINGS) });
}

/** A user may also name an encoding that the Encoding Standard lacks, such as DOS's `cp437`. */
function decodeAs(bytes: Buffer, encoding: string): string {
  const name = STANDARD_NAMES[encoding] ?? encoding;
  return normalizeEncoding(name) === name ? legacyHookDecode(bytes, name) : iconv.decode(bytes, name);
}

export const encodeAs = (text: string, encoding: string): Buffer =>
  iconv.encode(text, encoding, { addBOM: false });

/** Shift-JIS has two spellings for some characters. This returns an encoder that uses the same ones as `bytes`. */
function encoderLike(bytes: Buffer, text: string, encoding: string): (text: string) => Buffer {
  const spellings = new Map<string, Buffer>();
  let offset = 0;
  for (const char of text) {
    const usual = char < '\x80' ? null : encodeAs(char, encoding);
    const found = bytes.subarray(offset, (offset += usual?.length ?? 1));
    if (usual && !usual.equals(found) && decodeAs(found, encoding) === char) spellings.set(char, found);
  }
  spellings.delete('\ufffd');
  const special = new RegExp(`([${[...spellings.keys()].join('')}])`, 'u');
  return (edited) =>
    Buffer.concat(edited.split(special).map((piece) => spellings.get(piece) ?? encodeAs(piece, encoding)));
}

/** The detector gives the same answer for valid UTF-8, but slowly. Only an escape could make it ISO-2022-JP. */
const detected = (bytes: Buffer) =>
  isUtf8(bytes) && !bytes.includes(0x1b) ? 'utf-8' : storedName(detect(bytes));

export function decodeText(bytes: Buffer, chosen?: string): TextFile {
  const marked = getBOMEncoding(bytes);
  const named = chosen && storedName(chosen);
  const encoding = marked ?? (named || detected(bytes));
  const text = decodeAs(bytes, encoding);
  if (text.includes('\0')) refuse('notText');

  const mark = marked ? '\ufeff' : '';
  const brokenText = (at: number) => problem('brokenText', { encoding, line: lineAt(text, at) });
  const isExact = () => encodeAs(mark + text, encoding).equals(bytes);
  const encode = (edited: string) => {
    if (isExact()) return encodeAs(mark + edited, encoding);
    const write = encoderLike(bytes, mark + text, encoding);
    const again = write(mark + text);
    if (again.equals(bytes)) return write(mark + edited);
    const same = bytes.findIndex((byte, at) => byte !== again[at]);
    throw new UserError([brokenText(decodeAs(bytes.subarray(0, same), encoding).length)]);
  };

  const remarks: Remark[] = [];
  if (!named && !encoding.startsWith('utf')) {
    const example = /[^\0-\x7f][^\r\n,;\t"]{0,20}/.exec(text)?.[0] ?? '';
    remarks.push({ ...problem('guessedEncoding', { encoding, example }), choice: 'encoding' });
  }
  const isBroken = text.includes('\ufffd') && !isExact();
  if (isBroken) remarks.push({ ...brokenText(text.indexOf('\ufffd')), choice: 'encoding' });
  return { text, encoding, hasMark: marked !== null, isBroken, remarks, encode };
}

/** Refuses every text that the encoding cannot hold, for which iconv-lite would silently write `?`. */
export function checkEncodable(table: Table, { encoding, isBroken }: TextFile): void {
  // `encode` refuses a broken file, and names the better cause.
  if (encoding.startsWith('utf') || isBroken) return;
  const survives = (text: string) =>
    Buffer.byteLength(text) === text.length || decodeAs(encodeAs(text, encoding), encoding) === text;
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
