// The functions that choose among their arguments, and so calculate and read only those that they need.
import type { Value } from './book';
import type { ExcelValue } from './cells';
import { Matrix } from './matrix';
import type { Code } from './reader';
import { caught, lift } from './signature';
import { compare, isError, NA, toBoolean, toNumber, VALUE } from './values';

interface Branching {
  signature: string;
  /** Gives the index of the argument that is the result, or else the result in a list. */
  choose: (test: (index: number) => ExcelValue, count: number) => number | [ExcelValue];
}

const unless = (isCaught: (value: ExcelValue) => boolean): Branching => ({
  signature: 'ex',
  choose: (test) => {
    const value = test(0);
    return isCaught(value) ? 1 : [value];
  },
});

export const BRANCHES: Record<string, Branching> = {
  IF: { signature: 'bx?x', choose: (test, count) => (toBoolean(test(0)) ? 1 : count > 2 ? 2 : [false]) },
  IFERROR: unless(isError),
  IFNA: unless((value) => isError(value) && value.error === NA.error),
  CHOOSE: {
    signature: 'ix*x',
    choose: (test, count) => {
      const index = Math.trunc(toNumber(test(0)));
      return index >= 1 && index < count ? index : [VALUE];
    },
  },
  IFS: {
    signature: 'bx*bx',
    choose: (test, count) => {
      for (let index = 0; index < count; index += 2) if (toBoolean(test(index))) return index + 1;
      return [NA];
    },
  },
  SWITCH: {
    signature: 'vvx*x',
    choose: (test, count) => {
      const value = test(0);
      for (let index = 1; index + 1 < count; index += 2)
        if (compare(value ?? 0, test(index) ?? 0) === 0) return index + 1;
      return count % 2 ? [NA] : count - 1;
    },
  },
};

const MET_ARRAY = Symbol('array');

export function compileBranches({ choose }: Branching, args: Code[], testsArrays: boolean): Code {
  return (reader) => {
    const tested: (ExcelValue | Matrix | undefined)[] = [];
    let choice: ReturnType<typeof choose>;
    try {
      choice = choose((index) => {
        const value = (tested[index] = reader.operand(args[index]!(reader), testsArrays));
        if (value instanceof Matrix) throw MET_ARRAY;
        return value;
      }, args.length);
    } catch (thrown) {
      if (thrown !== MET_ARRAY) return caught(thrown);
      const all = args.map((code, index) =>
        index in tested ? tested[index]! : reader.operand(code(reader), true),
      );
      return lift(reader, all, (values): Value => {
        const each = choose((index) => values[index]!, values.length);
        return typeof each === 'number' ? values[each]! : each[0];
      });
    }
    return typeof choice === 'number' ? args[choice]!(reader) : choice[0];
  };
}
