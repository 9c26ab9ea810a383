// The options and output that are shared by the commands that run simulations.
import { findNamed, refuse } from '../../core/base/problems';
import type { CallOptions } from '../../core/base/rpc';
import { parseRange } from '../../core/project/knob-address';
import type { TargetResult } from '../../core/studies/results';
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

export function targetJson(
  result: Pick<
    TargetResult,
    'name' | 'value' | 'low' | 'high' | 'min' | 'max' | 'verdict' | 'isExact' | 'doubt' | 'missable'
  >,
) {
  const { name, value, low, high, min, max, verdict, isExact, missable } = result;
  const doubt = verdict === 'unsure' ? result.doubt : undefined;
  return { name, value, low, high, min, max, verdict, exact: isExact || undefined, doubt, missable };
}

/** Parses `SCENARIO.METRIC=MIN:MAX`. Either bound may be empty, and a left side with operators is a formula. */
export function parseTarget(text: string, { scenarios }: ProjectInfo) {
  const equals = text.lastIndexOf('=');
  const [name, range] = [text.slice(0, equals).trim(), parseRange(text.slice(equals + 1))];
  if (equals < 1 || range?.length !== 2) refuse('badTarget', { text });
  const isFormula = /[()[\]*/+]| - /.test(name);
  const measure = isFormula ? { formula: name } : parseMeasure(name, scenarios);
  if (!measure) findNamed(scenarios, name.split('.')[0]!, 'unknownScenario');
  return {
    name,
    ...(measure ?? refuse('badTarget', { text })),
    min: range[0] ?? null,
    max: range[1] ?? null,
  };
}
