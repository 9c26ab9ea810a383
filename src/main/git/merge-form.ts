// Merges the form of a file: a workbook's formatting, or a text file's spacing and quoting. It compares three files that
// hold the same merged tables, written into the base and into each side, so whatever tells them apart is form.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../core/base/problems';
import type { Side } from '../../core/merge/conflicts';
import type { Choices } from '../../core/sources/choices';
import { formatFor } from '../../formats';
import type { Form, Format, RowsByPart } from '../../formats/common/format';

export type Branch = Exclude<Side, 'base'>;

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

export class FormMerge {
  readonly #format: Format;
  readonly #extension: string;
  readonly #choices: Choices;
  readonly #files: Record<Branch, Buffer>;
  readonly #forms: Record<Branch, Form>;
  readonly #base: Form;

  /** There is no base where both sides added the file, or where it cannot hold the merged tables. */
  constructor(extension: string, choices: Choices, files: Record<Branch, Buffer>, base: Buffer | undefined) {
    [this.#format, this.#extension, this.#choices, this.#files] = [
      formatFor(extension),
      extension,
      choices,
      files,
    ];
    this.#forms = { mine: this.#formOf(files.mine), theirs: this.#formOf(files.theirs) };
    this.#base = base ? this.#formOf(base) : new Map();
  }

  /** Rows that a side's file has just been given only copy their neighbours' look, so the other side's look wins there. */
  yieldRows(side: Branch, rows: RowsByPart): void {
    if (![...rows.values()].some((positions) => positions.length > 0)) return;
    for (const place of this.#format.placesOf?.(this.#files[side], this.#choices, rows) ?? [])
      this.#base.set(place, this.#forms[side].get(place) ?? {});
  }

  /** What a side changed that the other side's file lacks, a line for each thing. */
  onlyIn(side: Branch): string[] {
    return this.#missingFrom(otherThan(side)).map(describe);
  }

  /** One side's file with the other's changes of form in it too, or null where some would be lost. */
  into(side: Branch): Buffer | null {
    const [own, wanted] = [this.#files[side], this.#missingFrom(side)];
    if (wanted.length === 0) return own;
    const isContested = ({ place, aspect }: Change) =>
      !this.#isAlike(this.#forms[side].get(place)?.[aspect], this.#base.get(place)?.[aspect]);
    if (wanted.some(isContested)) return null;
    const places = new Map(
      [...Map.groupBy(wanted, ({ place }) => place)].map(([place, changes]) => [
        place,
        changes.map(({ aspect }) => aspect),
      ]),
    );
    try {
      const taken = this.#format.takeForm(
        own,
        this.#files[otherThan(side)],
        places,
        this.#extension,
        this.#choices,
      );
      const gained = this.#changes(this.#forms[side], this.#formOf(taken));
      const asWanted = new Map(wanted.map(({ place, aspect, value }) => [`${place}\0${aspect}`, value]));
      const isWanted = ({ place, aspect, value }: Change) =>
        asWanted.has(`${place}\0${aspect}`) && this.#isAlike(value, asWanted.get(`${place}\0${aspect}`));
      const isWhole = gained.length === wanted.length && gained.every(isWanted);
      return isWhole && isDeepStrictEqual(this.#contentOf(taken), this.#contentOf(own)) ? taken : null;
    } catch (error) {
      // Pieces of two texts need not make a file that can be read.
      if (error instanceof UserError) return null;
      throw error;
    }
  }

  #formOf(bytes: Buffer): Form {
    return this.#format.form(bytes, this.#extension, this.#choices);
  }

  #contentOf(bytes: Buffer) {
    const { tables } = this.#format.read(bytes, this.#extension, this.#choices);
    return [
      tables.map(({ rows }) => rows),
      this.#format.outside(bytes, this.#extension, this.#choices).sort(),
    ];
  }

  #isAlike(one: string | undefined, other: string | undefined): boolean {
    return (
      one === other ||
      (one !== undefined && other !== undefined && Boolean(this.#format.isAlike?.(one, other)))
    );
  }

  #changes(before: Form, after: Form): Change[] {
    const changes: Change[] = [];
    const compare = (place: string, old: Record<string, string> = {}, now: Record<string, string> = {}) => {
      for (const aspect of Object.keys({ ...old, ...now }))
        if (!this.#isAlike(old[aspect], now[aspect])) changes.push({ place, aspect, value: now[aspect] });
    };
    for (const [place, now] of after) compare(place, before.get(place), now);
    for (const [place, old] of before) if (!after.has(place)) compare(place, old);
    return changes;
  }

  /** The other side's changes that this side's file does not have. */
  #missingFrom(side: Branch): Change[] {
    return this.#changes(this.#forms[side], this.#forms[otherThan(side)]).filter(
      ({ place, aspect, value }) => !this.#isAlike(value, this.#base.get(place)?.[aspect]),
    );
  }
}

export const otherThan = (side: Branch): Branch => (side === 'mine' ? 'theirs' : 'mine');
