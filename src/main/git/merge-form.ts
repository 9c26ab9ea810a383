// Merges the form of a file: a workbook's formatting, or a text file's spacing and quoting. The merged tables are first
// written into the base and into each side, so those three files can differ only in form.
import { isDeepStrictEqual } from 'node:util';
import { unlessRefused } from '../../core/base/problems';
import { otherSide, type EditedSide } from '../../core/merge/conflicts';
import type { Choices } from '../../core/sources/choices';
import { formatFor } from '../../formats';
import type { Form, Places, RowsByPart } from '../../formats/common/format';

interface Change {
  place: string;
  aspect: string;
  /** Undefined where the place no longer has the aspect. */
  value: string | undefined;
}

const SHOWN_LENGTH = 100;

function describe({ place, aspect, value }: Change): string {
  const shown =
    aspect === 'text'
      ? JSON.stringify(value?.replaceAll('\0', '\n') ?? '')
      : `${aspect} ${value ?? 'as usual'}`;
  const line = `${place}: ${shown.replace(/±[\d.]+/g, '')}`;
  return line.length > SHOWN_LENGTH ? `${line.slice(0, SHOWN_LENGTH)}…` : line;
}

/** There is no base file where both sides added the file, or where the base cannot hold the merged tables. */
export function formMerger(
  extension: string,
  choices: Choices,
  files: Record<EditedSide, Buffer>,
  baseFile?: Buffer,
) {
  const format = formatFor(extension);
  const formOf = (bytes: Buffer) => format.form(bytes, extension, choices);
  const forms = { mine: formOf(files.mine), theirs: formOf(files.theirs) };
  const base: Form = baseFile ? formOf(baseFile) : new Map();

  const contentOf = (bytes: Buffer) => [
    format.read(bytes, extension, choices).tables.map(({ rows }) => rows),
    format.outside(bytes, extension, choices).sort(),
  ];
  const isAlike = (one: string | undefined, other: string | undefined) =>
    one === other || (one !== undefined && other !== undefined && Boolean(format.isAlike?.(one, other)));

  function changesBetween(before: Form, after: Form): Change[] {
    const changes: Change[] = [];
    const compare = (place: string, old: Record<string, string> = {}, now: Record<string, string> = {}) => {
      for (const aspect of Object.keys({ ...old, ...now }))
        if (!isAlike(old[aspect], now[aspect])) changes.push({ place, aspect, value: now[aspect] });
    };
    for (const [place, now] of after) compare(place, before.get(place), now);
    for (const [place, old] of before) if (!after.has(place)) compare(place, old);
    return changes;
  }

  /** The other side's changes that this side's file does not have. */
  const missingFrom = (side: EditedSide) =>
    changesBetween(forms[side], forms[otherSide(side)]).filter(
      ({ place, aspect, value }) => !isAlike(value, base.get(place)?.[aspect]),
    );

  return {
    /** Rows that the merge added to a side's file only copy their neighbours' form, so the other side's form wins there. */
    ignoreNewRows(side: EditedSide, rows: RowsByPart): void {
      if (![...rows.values()].some((positions) => positions.length > 0)) return;
      for (const place of format.placesOf?.(files[side], choices, rows) ?? [])
        base.set(place, forms[side].get(place) ?? {});
    },

    /** Lists the changes that only this side made, one a line. */
    onlyIn: (side: EditedSide): string[] => missingFrom(otherSide(side)).map(describe),

    /** Returns this side's file with the other side's changes of form added, or undefined if any would be lost. */
    into(side: EditedSide): Buffer | undefined {
      const [own, wanted] = [files[side], missingFrom(side)];
      if (wanted.length === 0) return own;
      const isChangedByBoth = ({ place, aspect }: Change) =>
        !isAlike(forms[side].get(place)?.[aspect], base.get(place)?.[aspect]);
      if (wanted.some(isChangedByBoth)) return undefined;
      const places: Places = new Map();
      for (const { place, aspect } of wanted) places.set(place, [...(places.get(place) ?? []), aspect]);
      const asWanted = new Map(wanted.map(({ place, aspect, value }) => [`${place}\0${aspect}`, value]));
      const isWanted = ({ place, aspect, value }: Change) =>
        asWanted.has(`${place}\0${aspect}`) && isAlike(value, asWanted.get(`${place}\0${aspect}`));
      // A file that is pieced together from two texts may turn out to be unreadable.
      return unlessRefused(() => {
        const taken = format.takeForm(own, files[otherSide(side)], places, extension, choices);
        const gained = changesBetween(forms[side], formOf(taken));
        const isComplete = gained.length === wanted.length && gained.every(isWanted);
        return isComplete && isDeepStrictEqual(contentOf(taken), contentOf(own)) ? taken : undefined;
      });
    },
  };
}
