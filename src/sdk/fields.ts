/** Words for the screens: one text for all languages, or one for each. */
export type Text = string | { en: string; ko?: string };

/** What a number measures. A share is a fraction of 1, and appears as a percentage. A plain amount has no unit. */
export type Unit = 'share' | 'seconds';

/** A multiplier of 1.5 is half as much again. */
export type FieldUnit = Unit | 'multiplier';

/** Parameters, each with the values that it must have one of. */
export type When = Readonly<Record<string, readonly string[]>>;

export interface Described {
  label: Text;
  help?: Text;
  /** Names that probably mean this, beside its own and its label, the likeliest first. Spelling, word order and the usual synonyms are allowed for. */
  aliases?: readonly string[];
  /** Whether an empty cell means the default. Otherwise a number or a choice has to be filled in. */
  mayBeEmpty?: boolean;
  /** Otherwise it is neither asked for nor read: an input has no rows, and a field has its default. */
  when?: When;
}

export interface NumberField extends Described {
  kind: 'number';
  unit?: FieldUnit;
  min?: number;
  max?: number;
  /** A bound that the value must exceed. */
  above?: number;
  whole?: boolean;
  /** With an empty text, the model gets just that where there is no value, and can tell it from 0. */
  default?: number | '';
  /** Values above this are allowed, but are likely to be in another unit: per cent, or milliseconds. */
  usualMax?: number;
  /** Names of columns that hold 1 divided by this. */
  inverseOf?: readonly string[];
  /** An earlier field of the same row, whose value this one takes when it is not bound. */
  defaultFrom?: string;
  /** An earlier field of the same row, which this one may not fall below. A cell such as `3~5` gives both. */
  notBelow?: string;
  /** A parameter of text that lists words from the lowest up. A cell may hold one of them, which counts as its place from 1. */
  rankedBy?: string;
}

export interface TextField extends Described {
  kind: 'text';
  /** An input, one of whose rows this names unless it is empty. The model gets that row's `key`. */
  rowOf?: string;
  /** Rows that have the same belong together, and one that is empty belongs to the group above. A parameter of the same name offers the groups. */
  isGroup?: boolean;
  /** For a parameter: it is the content of a text file, which the user picks. */
  isFile?: boolean;
  default?: string;
}

/** Several texts in one cell: a JSON array, or parted by commas, semicolons or bars. */
export interface ListField extends Described {
  kind: 'list';
  /** An input, a row of which each item names. */
  rowOf?: string;
  default?: '';
}

export interface BooleanField extends Described {
  kind: 'boolean';
  default?: boolean;
}

export interface ChoiceField extends Described {
  kind: 'choice';
  options: Readonly<Record<string, Text>>;
  default?: string;
}

/** One value that a model needs, from a cell or from a parameter. Without a default it is required. */
export type Field = NumberField | TextField | ListField | BooleanField | ChoiceField;

/** A parameter that names rows of an input by their keys. Only those rows are read, in that order. */
export interface RowsParam extends Described {
  kind: 'rows';
  input: string;
  /** At most this many. */
  max?: number;
  /** Reads every row all the same. The model gets the keys that are named, which may be none. */
  keepsAll?: boolean;
  /** With `keepsAll`: what naming none means. */
  whenEmpty?: Text;
  /** Empty means the table's first row, unless all are kept. */
  default?: string;
}

/** One of the model's rules, which a scenario can replace. The model gets it as a function of `variables`. */
export interface FormulaParam extends Described {
  kind: 'formula';
  variables: Readonly<Record<string, Text>>;
  /** The model adds variables that it finds in its tables, through `over`. */
  takesMore?: boolean;
  default: string;
}

export interface BoundFormula {
  /** The variables that it names. */
  uses: ReadonlySet<string>;
  evaluate(values: ArrayLike<number>): number;
}

export interface Formula<Name extends PropertyKey> {
  (values: Readonly<Record<Name, number>>): number;
  /** As the scenario writes it. */
  text: string;
  /** For values that come in a list, in the order of these names. This is the fast way. */
  over(names: readonly string[]): BoundFormula;
}

export type Param = (Exclude<Field, ListField> | RowsParam | FormulaParam) & {
  /** A heading that it stands under, with its neighbours of the same group. */
  group?: Text;
};

export type StarterRow = Readonly<Record<string, string | number | boolean>>;

/** The table that is made where a project has none. Its columns are the fields, after the key if that is not one. */
export interface Starter {
  name: string;
  key?: string;
  /** Illustrative values. A cell that is left out has its field's default. */
  rows: readonly StarterRow[];
  /** For each row that the game's own tables name and `rows` lacks. Without it, that is a copy of the first. */
  added?: StarterRow;
}

/** A table that a model reads. Its binding says which one, and which column feeds each field. */
export interface Input extends Described {
  fields: Readonly<Record<string, Field>>;
  /** The table has a row for each field, found by its key, and the model gets them all as one row. */
  settings?: boolean;
  /** It may be left unbound, and then has no rows. */
  optional?: boolean;
  starter?: Starter;
}

type ValueOf<F> = F extends { kind: 'number' }
  ? number | (F extends { default: '' } ? '' : never)
  : F extends { kind: 'boolean' }
    ? boolean
    : F extends { kind: 'choice'; options: infer Options }
      ? keyof Options & string
      : F extends { kind: 'formula'; variables: infer Variables }
        ? Formula<keyof Variables>
        : F extends { kind: 'list' } | { keepsAll: true }
          ? readonly string[]
          : string;

export type Values<Fields> = { readonly [Name in keyof Fields]: ValueOf<Fields[Name]> };

/** A checked row of an input. `key` is how an address names it. */
export type InputRow<Fields> = Values<Fields> & { readonly key: string };
