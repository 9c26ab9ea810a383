import { Checker } from '../../core/rules/checker';

/** What this worker found last, which spares it the rows that have not changed since. */
let checking: { opening: string; checker: Checker } | undefined;

export const checkerFor = (opening: string): Checker =>
  (checking = checking?.opening === opening ? checking : { opening, checker: new Checker() }).checker;
