import { refuse, unlessRefused } from '../base/problems';
import {
  formatAddress,
  formatRowName,
  parseAssignment,
  type Address,
  type CellAddress,
} from '../tables/address';
import { readQuantity } from '../tables/quantities';
import type { KnobSpec } from './study';

/** A column's cells: all of them, or those of the rows for which a formula holds. */
export interface ColumnAddress {
  table: string;
  column: string;
  where?: string;
}

const MANY = /^(.*?)\[\s*(?:\*|where\s(.*))\s*\](\s*\..*)$/is;

export function parseKnobAddress(text: string): Address | ColumnAddress {
  const [, table, where, column] = MANY.exec(text) ?? [];
  const single = table === undefined ? text : `${table}[#1]${column}`;
  let address;
  try {
    ({ address } = parseAssignment(`${single}=`));
  } catch {
    refuse('badAddress', { text });
  }
  return table !== undefined && 'table' in address
    ? { table: address.table, column: address.column, where: where?.trim() }
    : address;
}

export type TableAddress = CellAddress | ColumnAddress;

/** Returns undefined for a `@parameter`, and for invalid text, which a study may hold because it is saved as typed. */
export function tableAddressIn(text: string): TableAddress | undefined {
  const address = unlessRefused(() => parseKnobAddress(text));
  return address && 'table' in address ? address : undefined;
}

export function formatKnobAddress(address: TableAddress): string {
  const rows = 'row' in address ? formatRowName(address.row) : address.where ? `where ${address.where}` : '*';
  return formatAddress(address.table, rows, address.column);
}

/** One number, plain or written as `1.5s` or `1.2K`. */
export function parseAmount(text: string): number | null {
  const read = readQuantity(text);
  return read && read !== 'unclear' && read.max === undefined ? read.value : null;
}

/** Parses `MIN:MAX` or `MIN:MAX:STEP`. A part that is left empty is undefined. */
export function parseRange(text: string): (number | undefined)[] | null {
  const parts = text.split(':').map((part) => (part.trim() === '' ? undefined : parseAmount(part)));
  return parts.length < 2 || parts.length > 3 || parts.includes(null)
    ? null
    : (parts as (number | undefined)[]);
}

/** Parses `[name=]ADDRESS[=MIN:MAX[:STEP]]`. The name is for use in the tuner's constraints. */
export function parseKnob(text: string): KnobSpec {
  const [, name, rest = text] = /^\s*([\p{L}_][\p{L}\p{N}_]*)\s*=(.*)$/su.exec(text) ?? [];
  const [, address = rest, range] = /^(.*)=([^\]"']*)$/s.exec(rest) ?? [];
  const [min, max, step] = range === undefined ? [] : (parseRange(range) ?? refuse('badRange', { text }));
  if (range !== undefined && (min === undefined || max === undefined)) refuse('badRange', { text });
  return { address: address.trim(), min, max, step, name };
}
