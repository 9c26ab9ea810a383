import { Ref } from './book';
import type { Code } from './reader';
import { type Named, readReference } from './references';
import { type ExcelFunction, reading } from './signature';
import { REF, Unsupported } from './values';

/** INDIRECT allows spaces around an address, and zeros before a row's number. */
const plainAddress = (text: string) =>
  text.trim().replace(/(?<=(?:^|[!:])\$?[A-Z]{0,3}\$?)0+(?=\d+(?::|$))/gi, '');

export const indirect = (
  formOfName: (named: Named) => { code: Code; readsMore: boolean } | undefined,
): ExcelFunction =>
  reading('t?b', (reader, text: string, isA1: boolean = true) => {
    const target = readReference(reader.book, plainAddress(text), reader.here, isA1);
    if (target instanceof Unsupported) throw target;
    const form = typeof target === 'object' ? formOfName(target) : undefined;
    // Excel follows a name that stands for a plain reference, but only some of those that work one out.
    if (form?.readsMore) throw new Unsupported();
    const found = typeof target === 'function' ? target(reader.here) : form?.code(reader);
    return found instanceof Ref ? found : REF;
  });
