// Compiles each defined name once, and each formula once for all of its copies.
import { changeReferences, LAST_COLUMN, LAST_ROW } from './addresses';
import { type Book, type Formula, Ref } from './book';
import { Compiler, type Form, refusal } from './compile';
import { parseFormula, type Syntax } from './parse';
import type { Named } from './references';

const DEEPEST_NAME = 64;

const refused = (reason: 'unreadable' | 'circular'): Form => ({
  code: refusal(reason),
  references: new Set(),
  readsMore: true,
  usesPlaces: false,
});

/** The formula as it would read in A1, which is the same for all of its copies. */
export function relativeForm(formula: Formula): string {
  if (formula.relative) return formula.relative;
  const { area, source } = formula;
  const text = changeReferences(source.text, ({ corners }) =>
    // What lies beyond the sheet is a name that only looks like a cell.
    corners.some(({ row, column }) => (row ?? 0) > LAST_ROW || (column ?? 0) > LAST_COLUMN)
      ? corners
      : corners.map(({ row, column, rowIsFixed, columnIsFixed }) => ({
          row: row === null || rowIsFixed ? row : (row - area.top) & LAST_ROW,
          column: column === null || columnIsFixed ? column : (column - area.left) & LAST_COLUMN,
          rowIsFixed,
          columnIsFixed,
        })),
  );
  return (formula.relative = `${area.sheet.name}${source.array ? ':' : '/'}${text}`);
}

export class Forms {
  private readonly byFormula = new Map<Formula, Form>();
  private readonly shared = new Map<string, Form>();
  private readonly names = new Map<string, Form>();
  private depth = 0;

  constructor(private readonly book: Book) {}

  of(formula: Formula): Form {
    let form = this.byFormula.get(formula);
    if (form) return form;
    const key = relativeForm(formula);
    form = this.shared.get(key);
    if (!form) {
      const syntax = parseFormula(formula.source.text);
      form = this.compile(syntax, formula.area, !!formula.source.array);
      if (!syntax?.hasSmallLetters) this.shared.set(key, form);
    }
    this.byFormula.set(formula, form);
    return form;
  }

  private ofName({ name, sheet }: Named): Form | undefined {
    const text = this.book.definition(name, sheet);
    if (text === undefined) return undefined;
    const key = `${sheet.name}!${name.toLowerCase()}`;
    if (this.names.has(key)) return this.names.get(key);
    if (this.depth >= DEEPEST_NAME) return refused('unreadable');
    this.names.set(key, refused('circular'));
    this.depth++;
    const { code, ...facts } = this.compile(parseFormula(text), new Ref(sheet, 0, 0), true);
    this.depth--;
    const form: Form = {
      ...facts,
      code: (reader) => {
        // Names that each use the next one twice would otherwise take for ever.
        reader.spend(100);
        return code(reader);
      },
    };
    this.names.set(key, form);
    return form;
  }

  private compile(syntax: Syntax | undefined, anchor: Ref, isArray: boolean): Form {
    if (!syntax) return refused('unreadable');
    const compiler = new Compiler(this.book, anchor, isArray, (named) => this.ofName(named));
    try {
      const code = compiler.compile(syntax.tree, isArray, syntax.hasBareSum);
      return { ...compiler.form, code };
    } catch (thrown) {
      // The formula is nested more deeply than the stack allows.
      if (thrown instanceof RangeError) return refused('unreadable');
      throw thrown;
    }
  }
}
