import type { Command } from 'commander';
import { problem } from '../../core/base/problems';
import { explain } from '../../core/i18n/explain';
import { describeResult, describeWanted } from '../../core/studies/describe-results';
import { targetTable } from '../../core/studies/result-tables';
import type { TargetResult } from '../../core/studies/results';
import { replaceFile } from '../../main/disk/write-files';
import { formatJunit, type TestCase } from '../common/junit';
import { wholeNumber, positiveNumber } from '../common/options';
import { english, print, printBlocks, printJson, printProblems, printWarnings } from '../common/output';
import {
  simulationCommand,
  stateOf,
  targetJson,
  warnOfIllustrative,
  withShareProgress,
  type SimulationOptions,
} from '../common/simulation';
import { listFindings, printFindings } from './rules';

const FAILED = 1;

interface CheckOptions extends SimulationOptions {
  budget?: number;
  precision?: number;
  strict?: boolean;
  junit?: string;
}

function testCaseOf(result: TargetResult, strict = false): TestCase {
  const { name, verdict, problems } = result;
  if (problems[0]) return { name, outcome: 'error', message: explain(problems[0], english) };
  const outcome = verdict === 'met' ? 'passed' : verdict === 'missed' || strict ? 'failure' : 'skipped';
  return {
    name,
    outcome,
    message: `${verdict}: ${describeResult(result, english)}, wanted ${describeWanted(result, english)}`,
  };
}

export function addCheckCommand(program: Command): void {
  simulationCommand(
    program,
    'check',
    'run the rules and judge every target; exits with 1 if any fails',
    'example:deckbuilder --junit balance.xml',
  )
    .option(
      '--budget <N>',
      "the most trials for a scenario (default: ten times the scenario's own)",
      wholeNumber(1, 2_000_000_000),
    )
    .option(
      '--precision <X>',
      "stop at this margin, in the target's unit, even if the verdict is unsure",
      positiveNumber,
    )
    .option('--strict', 'also fail if a verdict stays unsure')
    .option('--junit <FILE>', 'also write the result as JUnit XML')
    .projectAction(async ({ api }, { budget, precision, strict, junit, ...options }: CheckOptions) => {
      const { targets } = await withShareProgress((progress) =>
        api.checkTargets({ state: stateOf(options), budget, precision }, progress),
      );
      await warnOfIllustrative(api, options);
      const problems = listFindings(
        (await api.checkRules({ version: options.version, all: true })).filter(({ waived }) => !waived),
      );
      const errors = problems.filter(({ severity }) => severity === 'error');
      const rules: TestCase[] = errors.map(({ rule, place, message }) => ({
        name: `${rule}: ${place}`,
        outcome: 'failure',
        message,
      }));
      const suites = {
        rules: rules.length > 0 ? rules : [{ name: 'no errors', outcome: 'passed' as const, message: '' }],
        targets: targets.map((result) => testCaseOf(result, strict)),
      };
      if (junit) replaceFile(junit, formatJunit(suites));
      if (
        Object.values(suites)
          .flat()
          .some(({ outcome }) => outcome === 'failure' || outcome === 'error')
      )
        process.exitCode = FAILED;
      printProblems(
        'error',
        targets.flatMap((result) => result.problems.map((found) => ({ place: result.name, ...found }))),
      );
      printWarnings(
        targets.flatMap(({ name, verdict, trials, doubt }) =>
          verdict === 'unsure' && trials > 0
            ? problem(doubt ?? 'stillUnsure', { trials }, { place: name })
            : [],
        ),
      );
      if (options.json)
        return printJson({
          problems,
          targets: targets.map((result) => ({ ...targetJson(result), trials: result.trials })),
        });
      printFindings(problems);
      if (targets.length > 0)
        printBlocks([
          targetTable(
            targets.map((after) => ({ after })),
            english,
          ),
        ]);
      print(
        `\nRule errors: ${errors.length}. Targets met: ${targets.filter(({ verdict }) => verdict === 'met').length} of ${targets.length}.`,
      );
    });
}
