// The functions that Formula.js calculates as Excel does. It is lax about arguments, so each is checked here first.
import * as library from '@formulajs/formulajs';
import { type Functions, named, pure } from './signature';
import { fail, isNumber, NUM, Unsupported } from './values';

/** Beyond this many draws, the library is slow or loses digits. */
const MOST_DRAWS = 1000;

const borrow = (
  names: string,
  signature: string,
  run: (...args: never[]) => unknown,
  allows: (...args: number[]) => boolean,
) =>
  named(
    names,
    pure(signature, (...args: number[]) => {
      if (!allows(...args)) return NUM;
      const result = run(...(args as never[]));
      return isNumber(result) && Number.isFinite(result) ? result : fail(new Unsupported());
    }),
  );

const isChance = (chance: number) => chance >= 0 && chance <= 1;
const isInside = (chance: number) => chance > 0 && chance < 1;
/** The library inverts the normal distribution well, but not in its far tails. */
const isCentral = (chance: number) =>
  isInside(chance) && (Math.min(chance, 1 - chance) >= 1e-7 || fail(new Unsupported()));
const isCount = (count: number) => (count > MOST_DRAWS ? fail(new Unsupported()) : count >= 0);
const always = () => true;

const { BINOM, EXPON, HYPGEOM, LOGNORM, NEGBINOM, NORM, POISSON } = library;

export const LIBRARY_FUNCTIONS: Functions = {
  ...borrow('NORM.DIST NORMDIST', 'nnnb', NORM.DIST, (_x, _mean, spread) => spread > 0),
  ...borrow('NORM.INV NORMINV', 'nnn', NORM.INV, (chance, _mean, spread) => isCentral(chance) && spread > 0),
  ...borrow('NORM.S.DIST', 'nb', NORM.S.DIST, always),
  ...borrow('NORMSDIST', 'n', (x: number) => NORM.S.DIST(x, true), always),
  ...borrow('NORM.S.INV NORMSINV', 'n', NORM.S.INV, isCentral),
  ...borrow('LOGNORM.DIST', 'nnnb', LOGNORM.DIST, (x, _mean, spread) => x > 0 && spread > 0),
  ...borrow('LOGNORM.INV', 'nnn', LOGNORM.INV, (chance, _mean, spread) => isCentral(chance) && spread > 0),
  ...borrow('EXPON.DIST EXPONDIST', 'nnb', EXPON.DIST, (x, rate) => x >= 0 && rate > 0),
  ...borrow(
    'BINOM.DIST BINOMDIST',
    'iinb',
    BINOM.DIST,
    (hits, draws, chance) => isCount(draws) && hits >= 0 && hits <= draws && isChance(chance),
  ),
  ...borrow(
    'BINOM.INV CRITBINOM',
    'inn',
    BINOM.INV,
    (draws, chance, level) => isCount(draws) && isInside(chance) && isInside(level),
  ),
  ...borrow(
    'NEGBINOM.DIST',
    'iinb',
    NEGBINOM.DIST,
    (misses, hits, chance) => isCount(misses) && isCount(hits - 1) && isInside(chance),
  ),
  ...borrow(
    'POISSON.DIST POISSON',
    'nnb',
    (count: number, mean: number, isUpTo: boolean) => POISSON.DIST(Math.trunc(count), mean, isUpTo),
    (count, mean) => isCount(count) && mean >= 0,
  ),
  ...borrow(
    'HYPGEOM.DIST',
    'iiiib',
    HYPGEOM.DIST,
    (hits, draws, marked, all) =>
      isCount(all) && hits >= 0 && draws > 0 && marked > 0 && draws <= all && marked <= all,
  ),
  ...borrow('GAMMALN', 'n', library.GAMMALN, (x) => x > 0),
  ...borrow('ERF', 'd', library.ERF, always),
};
