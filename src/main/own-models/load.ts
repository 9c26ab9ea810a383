// Runs a project's own model. Only workers import this.
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path/posix';
import vm from 'node:vm';
import { withPlace, refuse } from '../../core/base/problems';
import { withOwnModels, type PlayableModel, type SupervisedSimulation } from '../../core/binding/models';
import { validateFile } from '../../core/i18n/validate';
import type { Code } from '../../core/project/code';
import type { Snapshot } from '../../core/project/snapshot';
import { models as builtIn } from '../../models';
import * as modelApi from '../../sdk';
import { modelInfoSchema } from './declarations';
import { candidatesFor } from './files';
import { STACK_PREFIX, supervisor, runGuarded } from './supervise';
import { describeOwn, recallTrusted } from './trust';

type Exports = Record<string, unknown>;

/** Evaluates the files afresh, so that no run sees what another left in them. Their `Math.random` is `random`. */
function instantiate({ entry, files }: Code, random: () => number): modelApi.Model {
  const math = Object.create(Math, { random: { value: random } });
  const modules = new Map<string, { exports: Exports }>();
  const importer = (from: string) => (wanted: string) => {
    if (wanted === 'steelyard/model') return modelApi;
    if (isBuiltin(wanted)) return createRequire(import.meta.url)(wanted);
    if (!wanted.startsWith('.'))
      throw new Error(`"${wanted}" cannot be imported. Import the game's files by relative paths.`);
    const file = candidatesFor(path.join(path.dirname(from), wanted))
      .map(path.normalize)
      .find((name) => Object.hasOwn(files, name));
    if (file === undefined) throw new Error(`There is no file "${wanted}" to import.`);
    return evaluate(file);
  };
  function evaluate(file: string): Exports {
    if (modules.has(file)) return modules.get(file)!.exports;
    const module = modules.set(file, { exports: {} }).get(file)!;
    if (file.endsWith('.json')) module.exports = JSON.parse(files[file]!);
    else {
      const run = vm.compileFunction(files[file]!, ['module', 'exports', 'require', 'Math'], {
        filename: STACK_PREFIX + file,
      });
      run(module, module.exports, importer(file), math);
    }
    return module.exports;
  }
  const isModel = (value: unknown): value is modelApi.Model =>
    typeof (value as modelApi.Model | null)?.compile === 'function';
  const exported = evaluate(entry);
  const found = isModel(exported.default) ? [exported.default] : Object.values(exported).filter(isModel);
  return found.length === 1 ? found[0]! : refuse('noModelExported', {}, { place: entry });
}

/**
 * Compiles and evaluates code, so the user must have trusted it. Sucrase keeps line numbers, so stacks need no source
 * map.
 */
export async function loadCode({ entry, files: sources }: Code) {
  const { transform } = await import('sucrase');
  const translate = (file: string, text: string) => {
    if (file.endsWith('.json')) return text;
    try {
      return transform(text, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number } };
      const place = `${file}:${loc?.line ?? 1}`;
      return refuse('modelFails', { message: message.replace(/ \(\d+:\d+\)$/, '') }, { place });
    }
  };
  const files = Object.fromEntries(
    Object.entries(sources).map(([file, text]) => [file, translate(file, text)]),
  );
  const declared: unknown = runGuarded(entry, () =>
    JSON.parse(JSON.stringify(instantiate({ entry, files }, Math.random))),
  );
  const info = withPlace(entry, () => validateFile(modelInfoSchema, declared)) as modelApi.ModelInfo;
  return { entry, files, info };
}

function compile(code: Code, setup: Parameters<modelApi.Model['compile']>[0]): SupervisedSimulation {
  const dice = setup.stream('Math.random');
  const simulation = runGuarded(code.entry, () => instantiate(code, () => dice.next()).compile(setup));
  if (typeof simulation?.trial !== 'function') refuse('noTrialReturned', {}, { place: code.entry });
  const { assumptions, estimate, exact, sheets, trialsPerChunk, tracedTrials } = simulation;
  return {
    ...JSON.parse(JSON.stringify({ assumptions, estimate, exact, sheets, tracedTrials })),
    trialsPerChunk: trialsPerChunk! > 0 ? Math.ceil(trialsPerChunk!) : undefined,
    trial: (traced) => Number(simulation.trial(traced) ?? 0),
    supervise: supervisor(code.entry),
  };
}

export function playableModels(snapshot: Snapshot): PlayableModel[] {
  const own = snapshot.all('models').map((model): PlayableModel => ({
    ...describeOwn(model),
    compile(setup) {
      const trusted = recallTrusted(model);
      return trusted && 'value' in trusted ? compile(trusted.value, setup) : refuse('changedSince');
    },
  }));
  return withOwnModels<PlayableModel>(builtIn, own);
}
