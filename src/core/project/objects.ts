import type { Choices } from '../sources/choices';
import type { WorkbookFile } from '../sources/workbook-file';

export type Hash = string;

export interface WorkbookSource {
  bytes: Hash;
  fileName: string;
  reading: Choices;
}

/** Immutable JSON values, found by their hash. Nobody may change a value that went in or came out. */
export interface Objects {
  get<T>(hash: Hash): T;
  put(value: unknown): Hash;
  /** Reads a stored workbook that has formulas. The same source gives the same object, as long as it is in use. */
  openWorkbook(source: WorkbookSource): WorkbookFile;
}
