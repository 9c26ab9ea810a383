import path from 'node:path';
import { Option, type Command } from 'commander';
import { refuse } from '../../core/base/problems';
import { errorsUnder } from '../../core/rules/report';
import { replaceFile } from '../../main/disk/write-files';
import { print, printJson, report } from '../common/output';
import { withProgress } from '../common/progress';
import { withProject } from '../common/session';
import { simulatingCommand, stateOf, type Simulating } from '../common/simulating';

const FORMATS: Record<string, 'html' | 'md'> = { '.html': 'html', '.htm': 'html', '.md': 'md' };

type Writing = Simulating & { out: string; language: 'en' | 'ko' };

const writingCommand = (program: Command, name: string, summary: string, example: string) =>
  simulatingCommand(program, name, summary, example)
    .requiredOption('--out <FILE>', 'a .html or .md file')
    .addOption(new Option('--language <L>', 'of the file').choices(['en', 'ko']).default('en'));

async function write(
  { out, language, json }: Writing,
  make: (form: { format: 'html' | 'md'; language: 'en' | 'ko' }) => Promise<{ base64: string }>,
) {
  const format = FORMATS[path.extname(out).toLowerCase()] ?? refuse('reportFormat', {}, { place: out });
  const { base64 } = await make({ format, language });
  replaceFile(out, Buffer.from(base64, 'base64'));
  if (json) printJson({ file: path.resolve(out) });
  else print(`Wrote ${out}.`);
}

export function addReportCommands(program: Command): void {
  writingCommand(
    program,
    'report',
    'write one self-contained file with targets, changes, charts and assumptions',
    'example:deckbuilder --out balance.html',
  )
    .option('--proposal <NAME>', 'report on this proposal, not on the whole project')
    .option('--since <V>', 'show the changes since this version (default: the last that was saved)')
    .action(
      (target: string, { proposal, since, ...options }: Writing & { proposal?: string; since?: string }) =>
        withProject(target, { ...options, alsoPlays: [since ?? null] }, (api) =>
          write(options, (form) =>
            withProgress((onProgress) =>
              api.writeReport({ ...form, proposal, since, state: stateOf(options) }, { onProgress }),
            ),
          ),
        ),
    );

  writingCommand(
    program,
    'publish',
    "write a scenario's table for players, such as its odds",
    'example:progression gacha --out odds.html --language ko',
  )
    .argument('<scenario>', "the scenario's name")
    .option('--sheet <NAME>', 'another of its tables of exact figures')
    .action((target: string, scenario: string, { sheet, ...options }: Writing & { sheet?: string }) =>
      withProject(target, options, async (api) => {
        const request = { scenario, ...stateOf(options) };
        await write(options, (form) => api.writeSheet({ ...form, sheet, request }));
        const played = (await api.describeProject())!.scenarios.find(({ name }) => name === scenario);
        if (played)
          report('warning', errorsUnder(await api.checkRules({ version: request.version }), played));
      }),
    );
}
