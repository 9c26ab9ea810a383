// Turns a workbook of any format into the parts of an xlsx. Its content says which format it has, as names often lie.
import { refuse } from '../../../../core/base/problems';
import { Archive } from '../parts/archive';
import { readExcelBinary } from './excel-binary';
import { readOpenDocument } from './open-document';
import { archiveOf } from './plain-book';

/** The first bytes of an .xls file or a workbook with a password, and those of the oldest kinds of .xls file. */
const BINARY_START = /^(?:d0cf11e0|090[0248])/;
/** Both kinds of XML name their namespace within this many bytes. */
const HEAD_LENGTH = 8192;

function kindOf(bytes: Buffer): 'xlsx' | 'binary' | 'ods' | 'fods' | 'text' {
  if (BINARY_START.test(bytes.toString('hex', 0, 4))) return 'binary';
  const head = bytes.toString('latin1', 0, HEAD_LENGTH);
  if (head.startsWith('PK')) {
    const names = Archive.namesIn(bytes);
    if (names.includes('xl/workbook.bin')) return 'binary';
    return names.includes('META-INF/manifest.xml') ? 'ods' : 'xlsx';
  }
  if (head.includes('urn:oasis:names:tc:opendocument')) return 'fods';
  if (/<(?:\w+:)?Workbook[^>]*urn:schemas-microsoft-com:office:spreadsheet/.test(head)) return 'binary';
  return head === '' || head.includes('\0') ? 'xlsx' : 'text';
}

export const isConverted = (bytes: Buffer): boolean => kindOf(bytes) !== 'xlsx';

export function openArchive(bytes: Buffer): Archive {
  const kind = kindOf(bytes);
  if (kind === 'text') refuse('textAsWorkbook');
  if (kind === 'fods') return archiveOf(readOpenDocument(bytes.toString()));
  if (kind === 'binary') return archiveOf(readExcelBinary(bytes));
  const archive = Archive.unpack(bytes);
  if (kind === 'xlsx') return archive;
  if (archive.read('META-INF/manifest.xml').includes('encryption-data')) refuse('lockedWorkbook');
  return archiveOf(readOpenDocument(archive.read('content.xml'), archive.read('styles.xml')));
}
