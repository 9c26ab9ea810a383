import { ARRAY_FUNCTIONS } from './functions-arrays';
import { CRITERIA_FUNCTIONS } from './functions-criteria';
import { DATE_FUNCTIONS } from './functions-dates';
import { LIBRARY_FUNCTIONS } from './functions-library';
import { LOGIC_FUNCTIONS } from './functions-logic';
import { LOOKUP_FUNCTIONS } from './functions-lookup';
import { MATH_FUNCTIONS } from './functions-math';
import { STATISTICS_FUNCTIONS } from './functions-statistics';
import { SUBTOTAL_FUNCTIONS } from './functions-subtotals';
import { TEXT_FUNCTIONS } from './functions-text';
import { TOTAL_FUNCTIONS } from './functions-totals';
import type { Functions } from './signature';

/** Every function but those in `BRANCHES`, and LET and INDIRECT, which are part of the compiler. */
export const FUNCTIONS: Functions = {
  ...ARRAY_FUNCTIONS,
  ...CRITERIA_FUNCTIONS,
  ...DATE_FUNCTIONS,
  ...LIBRARY_FUNCTIONS,
  ...LOGIC_FUNCTIONS,
  ...LOOKUP_FUNCTIONS,
  ...MATH_FUNCTIONS,
  ...STATISTICS_FUNCTIONS,
  ...SUBTOTAL_FUNCTIONS,
  ...TEXT_FUNCTIONS,
  ...TOTAL_FUNCTIONS,
};
