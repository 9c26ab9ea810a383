// Makes a formula's syntax tree into closures, which serve every cell that holds a copy of the formula.
import type { AstExpression, BinaryExpression, ErrorLiteral, Literal } from '@borgar/fx/xlsx';
import type { Book, Ref, Value } from './book';
import { BRANCHES, compileBranches } from './branches';
import type { ExcelValue } from './cells';
import { FUNCTIONS } from './functions';
import { indirect } from './indirect';
import { Matrix } from './matrix';
import { combine, LAST_OPERATORS, operation, OPERATORS } from './operators';
import type { Code } from './reader';
import { type Named, readReference } from './references';
import { compileCall, lettersFor } from './signature';
import { fail, NAME, Unsupported } from './values';

/** A compiled formula, with what can be told of it without calculating it. */
export interface Form {
  code: Code;
  /** Its references, in every branch and through every name. */
  references: Set<(here: Ref) => Value>;
  /** Whether it may read more than those. */
  readsMore: boolean;
  /** Whether it may depend on where cells are, as well as on what they hold. */
  usesPlaces: boolean;
}

type Node = AstExpression | null;
type Variables = ReadonlyMap<string, Code>;

const VOLATILE = new Set(['RAND', 'RANDBETWEEN', 'RANDARRAY', 'NOW', 'TODAY', 'CELL', 'INFO']);
/** Google Sheets saves a formula that Excel lacks as the text in a DUMMYFUNCTION. */
const READ_MORE = new Set(['INDIRECT', 'OFFSET', 'EVALUATE', 'ANCHORARRAY', 'DUMMYFUNCTION', 'GETPIVOTDATA']);
const USE_PLACES = new Set(['ROW', 'COLUMN', 'CELL', 'FORMULATEXT']);

export const refusal =
  (reason: Unsupported['reason'], name?: string): Code =>
  () =>
    fail(new Unsupported(reason, name));

const constant =
  (value: Value): Code =>
  () =>
    value;

const literal = (node: Literal | ErrorLiteral): ExcelValue =>
  node.type === 'Literal' ? node.value : { error: node.value.toUpperCase() };

export class Compiler {
  readonly form: Form = { code: constant(null), references: new Set(), readsMore: false, usesPlaces: false };
  private variables: Variables = new Map();

  constructor(
    private readonly book: Book,
    private readonly anchor: Ref,
    private readonly isArrayFormula: boolean,
    private readonly formOfName: (named: Named) => Form | undefined,
  ) {}

  /** In an array, a range stands for all of its cells. `isLast` marks a formula's last step. */
  compile(node: Node, isArray: boolean, isLast = false): Code {
    switch (node?.type) {
      case undefined:
        return constant(null);
      case 'Literal':
      case 'ErrorLiteral':
        return constant(literal(node));
      case 'ArrayExpression': {
        const values = (node.elements.flat() as (Literal | ErrorLiteral)[]).map(literal);
        const [height, width] = [node.elements.length, node.elements[0]!.length];
        return values.length === height * width
          ? constant(new Matrix(height, width, values))
          : this.unreadable();
      }
      case 'ReferenceIdentifier':
        return this.variables.get(node.value.toLowerCase()) ?? this.reference(node.value);
      case 'UnaryExpression': {
        if (node.operator === '#' || node.operator === '@')
          return this.call(node.operator === '#' ? 'ANCHORARRAY' : 'SINGLE', node.arguments, isArray);
        const operand = this.compile(node.arguments[0]!, isArray);
        if (node.operator === '+') return (reader) => reader.operand(operand(reader), isArray);
        const [operator, by] = node.operator === '-' ? ['*', -1] : ['/', 100];
        return operation(OPERATORS[operator]!, operand, constant(by), isArray);
      }
      case 'BinaryExpression':
        return this.binary(node, isArray, isLast);
      case 'CallExpression':
        return node.callee.type === 'Identifier'
          ? this.call(node.callee.name, node.arguments, isArray)
          : this.lambda();
      case 'LetExpression': {
        const steps = node.declarations.map(({ id, init }) => ({ name: id.name, init }));
        return this.let(steps, node.body, isArray);
      }
      case 'LambdaExpression':
        return this.lambda();
    }
  }

  private unreadable(): Code {
    this.form.readsMore = true;
    return refusal('unreadable');
  }

  private lambda(): Code {
    this.form.readsMore = true;
    return refusal('function', 'LAMBDA');
  }

  private reference(text: string): Code {
    const target = readReference(this.book, text, this.anchor);
    if (!target) return this.unreadable();
    if (target instanceof Unsupported) return refusal(target.reason);
    if (typeof target !== 'function') return this.name(target) ?? constant(NAME);
    this.form.references.add(target);
    return (reader) => target(reader.here);
  }

  private name(named: Named): Code | undefined {
    const form = this.formOfName(named);
    for (const reference of form?.references ?? []) this.form.references.add(reference);
    this.form.readsMore ||= !!form?.readsMore;
    this.form.usesPlaces ||= !!form?.usesPlaces;
    return form?.code;
  }

  private binary({ operator, arguments: sides }: BinaryExpression, isArray: boolean, isLast: boolean): Code {
    const [a, b] = sides.map((side) => this.compile(side, isArray)) as [Code, Code];
    const apply = (isLast && LAST_OPERATORS[operator]) || OPERATORS[operator];
    if (apply) return operation(apply, a, b, isArray);
    this.form.readsMore ||= operator === ':';
    return (reader) => combine(operator, a(reader), b(reader));
  }

  private call(written: string, nodes: Node[], isArray: boolean): Code {
    const name = written.toUpperCase().replace(/^(_+XL[A-Z]+\.)+/, '');
    this.form.readsMore ||= READ_MORE.has(name);
    this.form.usesPlaces ||= USE_PLACES.has(name);
    if (name === 'LET') return this.letCall(nodes, isArray);
    const branching = BRANCHES[name];
    const declared = name === 'INDIRECT' ? indirect(this.formOfName) : FUNCTIONS[name];
    const signature = (branching ?? declared)?.signature;
    const letters = signature === undefined ? undefined : lettersFor(signature, nodes.length);
    // Even within SUMPRODUCT, Excel's IF and CHOOSE test one value unless the whole formula is an array formula.
    const testsArrays = name === 'IF' || name === 'CHOOSE' ? this.isArrayFormula && isArray : isArray;
    const args = nodes.map((node, index) =>
      this.compile(node, branching && !index ? testsArrays : isArray || /[ay]/i.test(letters?.[index] ?? '')),
    );
    if (!letters) {
      // A name that is called is a LAMBDA, which may have references of its own.
      this.name({ name, sheet: this.anchor.sheet });
      return refusal(VOLATILE.has(name) ? 'volatile' : 'function', name);
    }
    if (branching) return compileBranches(branching, args, testsArrays);
    const given = args.map((code, index) => (nodes[index] ? code : undefined));
    const code = compileCall(name, declared!, letters, given, isArray);
    return isArray || (name !== 'ROW' && name !== 'COLUMN') ? code : (reader) => reader.single(code(reader));
  }

  private letCall(nodes: Node[], isArray: boolean): Code {
    const steps = [];
    for (let index = 0; index + 1 < nodes.length; index += 2) {
      const id = nodes[index];
      if (id?.type !== 'ReferenceIdentifier') return this.unreadable();
      steps.push({ name: id.value, init: nodes[index + 1]! });
    }
    return nodes.length % 2 ? this.let(steps, nodes.at(-1)!, isArray) : this.unreadable();
  }

  /** A variable is calculated when it is first used, so one that is not needed is not read. */
  private let(steps: { name: string; init: Node }[], body: Node, isArray: boolean): Code {
    const outer = this.variables;
    const values: (Value | undefined)[] = [];
    steps.forEach(({ name, init }, index) => {
      const code = this.compile(init, true);
      const variable: Code = (reader) =>
        values[index] === undefined ? (values[index] = code(reader)) : values[index];
      this.variables = new Map(this.variables).set(name.toLowerCase(), variable);
    });
    const code = this.compile(body, isArray);
    this.variables = outer;
    return (reader) => {
      values.length = 0;
      return code(reader);
    };
  }
}
