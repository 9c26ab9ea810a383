import path from 'node:path';
import { Option, type Command } from 'commander';
import { refuse } from '../../core/base/problems';
import { errorsInBoundTables } from '../../core/rules/report';
import { replaceFile } from '../../main/disk/write-files';
import { printOutcome, printWarnings } from '../common/output';
import { withProgress } from '../common/progress';
import { withProject } from '../common/session';
import { simulationCommand, stateOf, type SimulationOptions } from '../common/simulation';

const FORMATS: Record<string, 'html' | 'md'> = { '.html': 'html', '.htm': 'html', '.md': 'md' };

type DocumentOptions = SimulationOptions & { out: string; language: 'en' | 'ko' };

const documentCommand = (program: Command, name: string, summary: string, example: string) =>
  simulationCommand(program, name, summary, example)
    .requiredOption('--out <FILE>', 'a .html or .md file')
    .addOption(new Option('--language <L>', 'the language of the file').choices(['en', 'ko']).default('en'));

async function write(
  { out, language, json }: DocumentOptions,
  make: (form: { format: 'html' | 'md'; language: 'en' | 'ko' }) => Promise<{ base64: string }>,
) {
  const format = FORMATS[path.extname(out).toLowerCase()] ?? refuse('reportFormat', {}, { place: out });
  const { base64 } = await make({ format, language });
  replaceFile(out, Buffer.from(base64, 'base64'));
  printOutcome(json, { file: path.resolve(out) }, `Wrote ${out}.`);
}

export function addReportCommands(program: Command): void {
  documentCommand(
    program,
    'report',
    'write one self-contained file with targets, changes, charts and assumptions',
    'example:deckbuilder --out balance.html',
  )
    .option('--proposal <NAME>', 'report on this proposal, not on the whole project')
    .option('--since <V>', 'show the changes since this version (default: the last that was saved)')
    .action(
      (
        target: string,
        { proposal, since, ...options }: DocumentOptions & { proposal?: string; since?: string },
      ) =>
        withProject(target, { ...options, alsoPlays: [since ?? null] }, (api) =>
          write(options, (form) =>
            withProgress((onProgress) =>
              api.writeReport({ ...form, proposal, since, state: stateOf(options) }, { onProgress }),
            ),
          ),
        ),
    );

  documentCommand(
    program,
    'publish',
    "write a scenario's table for players, such as its odds",
    'example:progression gacha --out odds.html --language ko',
  )
    .argument('<scenario>', "the scenario's name")
    .option('--sheet <NAME>', "write this one of the scenario's tables of exact figures instead")
    .projectAction(
      async ({ api }, scenario: string, { sheet, ...options }: DocumentOptions & { sheet?: string }) => {
        const request = { scenario, ...stateOf(options) };
        await write(options, (form) => api.writeSheet({ ...form, sheet, request }));
        const played = (await api.describeProject())!.scenarios.find(({ name }) => name === scenario);
        if (played)
          printWarnings(errorsInBoundTables(await api.checkRules({ version: request.version }), played));
      },
    );
}
