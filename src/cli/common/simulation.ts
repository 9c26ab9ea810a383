// The options and output that are shared by the commands that run simulations.
import { findNamed, refuse } from '../../core/base/problems';
import type { CallOptions } from '../../core/base/rpc';
import { parseRange, tableAddressIn } from '../../core/project/knob-address';
import type { SavedTarget } from '../../core/project/settings';
import type { CellResult, TargetResult } from '../../core/studies/results';
import { parseWanted } from '../../core/targets/band';
import { parseMeasure } from '../../core/targets/measures';
import type { Api } from '../../main/api';
import {
  collect,
  paramFileOption,
  paramOption,
  paramsOf,
  seedOption,
  trialsOption,
  trustOption,
  versionOption,
  wholeNumber,
  type Pairs,
} from './options';
import { printWarnings } from './output';
import { withProgress } from './progress';
import type { ProjectInfo } from './session';
import { projectCommand } from './subcommand';

export interface SimulationOptions {
  trials?: number;
  seed?: number;
  jobs?: number;
  version?: string;
  segment?: string;
  param?: Pairs;
  paramFile?: Pairs;
  set?: string[];
  trust?: boolean;
  json?: boolean;
}

export const simulationCommand: typeof projectCommand = (...args) =>
  projectCommand(...args)
    .addOption(trialsOption())
    .addOption(seedOption())
    .option('--jobs <N>', 'worker processes (default: one for each core)', wholeNumber(1, 256))
    .addOption(versionOption())
    .option('--segment <NAME>', 'play as this kind of player')
    .addOption(paramOption())
    .addOption(paramFileOption())
    .addOption(trustOption())
    .option('--set <ADDRESS=VALUE>', 'change a cell for this run only; repeatable', collect);

export const stateOf = ({ trials, seed, version, segment, param, paramFile, set }: SimulationOptions) => ({
  trials,
  seed,
  version,
  segment,
  params: paramsOf(param, paramFile),
  assignments: set,
});

/** Warns if the results of these scenarios (by default, of all targets) depend on invented values. */
export const warnOfIllustrative = async (
  api: Api,
  { version }: Pick<SimulationOptions, 'version'>,
  scenarios?: string[],
): Promise<void> => printWarnings(await api.findIllustrative({ scenarios, version }));

export const withShareProgress = <Result>(
  call: (options: CallOptions<{ share: number }>) => Promise<Result>,
): Promise<Result> => withProgress((update) => call({ onProgress: ({ share }) => update(share) }));

export const cellJson = ({ address, value, min, max, verdict }: CellResult) => ({
  address,
  value,
  min,
  max,
  verdict,
});

export function targetJson(
  result: Pick<
    TargetResult,
    | 'name'
    | 'value'
    | 'low'
    | 'high'
    | 'min'
    | 'max'
    | 'verdict'
    | 'isExact'
    | 'doubt'
    | 'missable'
    | 'cellResults'
  >,
) {
  const { name, value, low, high, min, max, verdict, isExact, missable, cellResults } = result;
  const doubt = verdict === 'unsure' ? result.doubt : undefined;
  const rows = cellResults?.isColumn ? cellResults.results.map(cellJson) : undefined;
  return { name, value, low, high, min, max, verdict, exact: isExact || undefined, doubt, missable, rows };
}

const OPERATORS = /[()[\]*/+]| - /;

/** Whether a text is the address of a cell or a column, and not a scenario's name or a formula. */
function namesCells(text: string, { scenarios, tables }: ProjectInfo): boolean {
  const address = scenarios.some(({ name }) => name === text) ? undefined : tableAddressIn(text);
  const table = tables.find(({ name }) => name.normalize() === address?.table.normalize());
  if (!address || (!table && OPERATORS.test(address.table))) return false;
  return (
    !OPERATORS.test(address.column) || Boolean(table?.columns.some(({ name }) => name === address.column))
  );
}

export const SUBJECT = "the scenario's name, or the address of a cell or a column";

/** Reads a study's first argument, which is a scenario's name or an address. */
export const subjectOf = (text: string, project: ProjectInfo) =>
  namesCells(text, project) ? { cells: text } : { scenario: text };

/**
 * Parses `SCENARIO.METRIC=MIN:MAX`. Either bound may be empty. The left side may also be an address or a formula, and
 * then the right side may be one goal.
 */
export function parseTarget(
  text: string,
  project: ProjectInfo,
  tolerance?: string,
): Omit<SavedTarget, 'statistic'> {
  // Both a row's condition and a goal's formula may have an equals sign of their own.
  const cells = [...text.matchAll(/=/g)]
    .map(({ index }) => text.slice(0, index))
    .find((left) => namesCells(left, project));
  const equals = cells?.length ?? text.lastIndexOf('=');
  const [name, right] = [text.slice(0, equals).trim(), text.slice(equals + 1)];
  if (equals < 1 || right.trim() === '') refuse('badTarget', { text });
  if (cells) return { name, cells: name, ...parseWanted(right), tolerance };
  const range = parseRange(right);
  const band = range?.length === 2 ? { min: range[0] ?? null, max: range[1] ?? null } : undefined;
  if (OPERATORS.test(name))
    return { name, formula: name, ...(band ?? parseWanted(right)), tolerance: band ? undefined : tolerance };
  if (!band) refuse('badTarget', { text });
  const measure = parseMeasure(name, project.scenarios);
  if (!measure) findNamed(project.scenarios, name.split('.')[0]!, 'unknownScenario');
  return { name, ...(measure ?? refuse('badTarget', { text })), ...band };
}

export const TOLERANCE = [
  '--tolerance <AMOUNT>',
  'how far a cell may lie from its goal, such as 2, 10min or 5%',
] as const;
