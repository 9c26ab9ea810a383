/** Text that users see: one string for all languages, or one for each language. */
export type Text = string | { en: string; ko?: string };

/** What a number measures. A share is a fraction of 1, shown as a percentage. A plain amount has no unit. */
export type Unit = 'share' | 'seconds';

/** The unit of an input number. A multiplier of 1.5 means 150%. */
export type FieldUnit = Unit | 'multiplier' | 'perSecond';

/** A condition on parameters. It holds when every named parameter has one of the values listed for it. */
export type When = Readonly<Record<string, readonly string[]>>;

export interface Described {
  label: Text;
  help?: Text;
  /**
   * Other names that a matching table or column may have, the likeliest first. The name and the label are always tried,
   * and matching allows for spelling, word order and common synonyms.
   */
  aliases?: readonly string[];
  /** If true, an empty cell takes the default. Otherwise an empty number or choice is an error. */
  mayBeEmpty?: boolean;
  /** Applies only while this condition holds. If it does not, an input has no rows and a field has its default. */
  when?: When;
}

export interface NumberField extends Described {
  kind: 'number';
  unit?: FieldUnit;
  min?: number;
  max?: number;
  /** An exclusive minimum: the value must be greater than this. */
  above?: number;
  whole?: boolean;
  /** With a default of `''`, the model gets `''` for a missing value, and so can tell it from 0. */
  default?: number | '';
  /** Larger values are allowed, but suggest that the column is in another unit, such as percent or milliseconds. */
  usualMax?: number;
  /** Names of columns that hold the reciprocal of this value, such as `attackSpeed` for a cooldown. */
  inverseOf?: readonly string[];
  /** Names an earlier field of the same row. This field takes that one's value when no column is bound to it. */
  defaultFrom?: string;
  /** Names an earlier field of the same row that is this one's minimum. A cell such as `3~5` fills both fields. */
  notBelow?: string;
  /**
   * Names a text parameter that lists words, lowest first. A cell may hold such a word, which is read as its position,
   * from 1.
   */
  rankedBy?: string;
}

export interface TextField extends Described {
  kind: 'text';
  /**
   * Makes this a reference to a row of the named input. The model gets that row's `key`, or `''` if the cell is empty.
   */
  rowOf?: string;
  /**
   * Groups the rows by this field. A row with an empty cell joins the group above it. A parameter with the same name
   * lets the user choose among the groups.
   */
  isGroup?: boolean;
  /** For parameters only. The user picks a text file, and the model gets its content. */
  isFile?: boolean;
  default?: string;
}

/** Several texts in one cell: a JSON array, or separated by commas, semicolons or bars. */
export interface ListField extends Described {
  kind: 'list';
  /** Makes each item a reference to a row of the named input. */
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

/** A parameter that selects rows of an input by key. The model gets only those rows, in that order. */
export interface RowsParam extends Described {
  kind: 'rows';
  input: string;
  /** The largest number of rows that can be selected. */
  max?: number;
  /** If true, the input keeps all its rows, and the parameter's value is the list of selected keys, possibly empty. */
  keepsAll?: boolean;
  /** With `keepsAll`, tells the user what an empty selection means. */
  whenEmpty?: Text;
  /** An empty selection means the table's first row, unless `keepsAll` is set. */
  default?: string;
}

/** A formula that a scenario can replace. The model gets it as a function of `variables`. */
export interface FormulaParam extends Described {
  kind: 'formula';
  variables: Readonly<Record<string, Text>>;
  /** If true, the formula may also use variables that the model finds in its tables and passes to `over`. */
  takesMore?: boolean;
  default: string;
}

export interface BoundFormula {
  /** The variables that appear in the formula. */
  uses: ReadonlySet<string>;
  evaluate(values: ArrayLike<number>): number;
}

export interface Formula<Name extends PropertyKey> {
  (values: Readonly<Record<Name, number>>): number;
  /** The formula as it is written in the scenario. */
  text: string;
  /** Compiles the formula to take a list of values in the order of `names`, which is faster than a call by name. */
  over(names: readonly string[]): BoundFormula;
}

export type Param = (Exclude<Field, ListField> | RowsParam | FormulaParam) & {
  /** The heading that the parameter is shown under. Consecutive parameters of one group share the heading. */
  group?: Text;
};

export type StarterRow = Readonly<Record<string, string | number | boolean>>;

/** A sample table for a project that has none. Its columns are the key, unless that is a field, and then the fields. */
export interface Starter {
  name: string;
  key?: string;
  /** Illustrative values. A cell that is left out has its field's default. */
  rows: readonly StarterRow[];
  /** The values for a row that the project's tables refer to and `rows` lacks. The default is a copy of the first row. */
  added?: StarterRow;
}

/** A table that a model reads. Its binding says which one, and which column feeds each field. */
export interface Input extends Described {
  fields: Readonly<Record<string, Field>>;
  /** Marks a table of settings: it has one row per field, found by its key. The model gets all of them as one row. */
  settings?: boolean;
  /** If true, the input may be left without a table, and then has no rows. */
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

/** A validated row of an input. `key` identifies the row in addresses and in a `Place`. */
export type InputRow<Fields> = Values<Fields> & { readonly key: string };
