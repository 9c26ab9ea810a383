import { InvalidArgumentError, Option } from 'commander';
import { fileParam } from '../../core/binding/field-values';
import { parseNumber } from '../../core/tables/numbers';
import { readText } from '../../main/disk/files';

export const PROJECT = ['<project>', 'a .steelyard file, a bundle folder, or example:NAME'] as const;

export function wholeNumber(min = -Number.MAX_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  return (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      min < 0 ? 'It must be a whole number.' : `It must be a whole number from ${min} to ${max}.`,
    );
  };
}

export function positiveNumber(text: string): number {
  const value = parseNumber(text);
  if (value !== null && value > 0) return value;
  throw new InvalidArgumentError('It must be a number above 0.');
}

export type Pairs = [name: string, value: string][];

export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function collectPair(text: string, earlier: Pairs = []): Pairs {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('It needs the form NAME=VALUE.');
  return [...earlier, [text.slice(0, equals).trim(), text.slice(equals + 1)]];
}

export const paramsOf = (pairs: Pairs = [], files: Pairs = []): Record<string, string> =>
  Object.fromEntries(
    [...pairs, ...files.map(([name, file]): Pairs[number] => [name, fileParam(file, readText(file))])].map(
      ([name, value]) => [name.replace(/^@/, ''), value],
    ),
  );

export const paramOption = () =>
  new Option('--param <NAME=VALUE>', "set one of the model's parameters; repeatable").argParser(collectPair);
export const paramFileOption = () =>
  new Option(
    '--param-file <NAME=FILE>',
    "set a parameter to a file's content, such as a player's save",
  ).argParser(collectPair);
export const trialsOption = () =>
  new Option('--trials <N>', 'play exactly this many trials').argParser(wholeNumber(1, 2_000_000_000));
export const seedOption = () =>
  new Option('--seed <N>', 'the same seed gives the same result').argParser(wholeNumber());
export const trustOption = () =>
  new Option(
    '--trust',
    "let the project's own models run; they are programs, with full access to your files",
  ).default(false);
export const overwriteOption = () =>
  new Option('--overwrite', 'replace files even if somebody else has changed or written them');
export const forceOption = () =>
  new Option('--force', 'write cells even if the game may not be able to read them');
export const deleteOption = () =>
  new Option('--delete <FILE>', 'agree to delete this file, whose row is gone; repeatable').argParser(
    collect,
  );
export const versionOption = () =>
  new Option('--version <V>', 'the version to read, or git:REV (default: working)');

export interface JsonOption {
  json?: boolean;
}

export const OVERWRITE_FORMULAS = [
  '--overwrite-formulas',
  'allow values in place of formulas that Excel computes',
] as const;
