// The formatting of a text file is its text, cut into pieces that have the same names in any file with the same tables.
import type { Choices } from '../../core/sources/choices';
import type { Format } from '../common/format';
import { lineEndOf, type TextFile } from './encoding';

/** The pieces, joined in order, are the whole text. */
export type Pieces = [place: string, text: string][];

type Cut = (bytes: Buffer, extension: string, choices: Choices) => { file: TextFile; pieces: Pieces };

const WHOLE_FILE = 'The file';
const LINE_ENDS: Record<string, string> = { '\r\n': 'CRLF', '\n': 'LF', '\r': 'CR' };
/** Stands for a file's usual line end, so that a change to all of them is one change. No text file holds it. */
const USUAL_END = '\0';

/** A line break inside a cell is the cell's own, so one between quotes is left as it is. */
const withUsualEnds = (text: string, lineEnd: string) =>
  text.replace(/"[^"]*"|\r\n|[\r\n]/g, (found) => (found === lineEnd ? USUAL_END : found));

export function textForm(cut: Cut): Pick<Format, 'form' | 'takeForm'> {
  const open = (bytes: Buffer, extension: string, choices: Choices) => {
    const { file, pieces } = cut(bytes, extension, choices);
    const lineEnd = lineEndOf(file.text);
    return {
      file,
      lineEnd,
      pieces: pieces.map(([place, text]) => [place, withUsualEnds(text, lineEnd)] as const),
    };
  };
  return {
    form(bytes, extension, choices) {
      const { file, lineEnd, pieces } = open(bytes, extension, choices);
      const whole = { 'line ends': LINE_ENDS[lineEnd]!, 'byte order mark': file.hasMark ? 'yes' : 'no' };
      return new Map<string, Record<string, string>>([
        [WHOLE_FILE, whole],
        ...pieces.map(([place, text]) => [place, { text }] as const),
      ]);
    },

    takeForm(bytes, donorBytes, places, extension, choices) {
      const [own, donor] = [open(bytes, extension, choices), open(donorBytes, extension, choices)];
      const given = new Map(donor.pieces);
      const texts = own.pieces.map(([place, text]) =>
        places.has(place) ? (given.get(place) ?? text) : text,
      );
      const { lineEnd } = places.has(WHOLE_FILE) ? donor : own;
      return own.file.encode(texts.join('').replaceAll(USUAL_END, lineEnd));
    },
  };
}
