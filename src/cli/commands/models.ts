import path from 'node:path';
import type { Command } from 'commander';
import { withOwnModels, type KnownModel } from '../../core/binding/models';
import { explain } from '../../core/i18n/explain';
import type { Api } from '../../main/api';
import { trustOption, type JsonOption } from '../common/options';
import {
  english,
  print,
  printable,
  printJson,
  printTable,
  printOutcome,
  printWarnings,
} from '../common/output';
import { withProject, type ProjectInfo } from '../common/session';
import { projectCommand } from '../common/subcommand';

export const knownModels = async (api: Api, { models }: ProjectInfo): Promise<KnownModel[]> =>
  withOwnModels<KnownModel>((await api.describeApp()).models, models);

function printAdded(name: string, file: string, { json }: JsonOption): void {
  printOutcome(
    json,
    { name, file: path.resolve(file) },
    `Added the model ${name}, from ${file}. Next: steelyard scenario PROJECT NAME --model ${name}`,
  );
}

export function addModelCommands(program: Command): void {
  projectCommand(
    program,
    'models',
    "list the built-in models and the project's own",
    'example:fishing --trust',
  )
    .addOption(trustOption())
    .projectAction(async ({ api, project }, options: JsonOption & { trust: boolean }) => {
      const listed = (await knownModels(api, project)).map(({ name, inputs, params, withheld }) => ({
        name,
        own: project.models.some((model) => model.name === name),
        inputs: Object.fromEntries(
          Object.entries(inputs).map(([input, { fields }]) => [input, Object.keys(fields)]),
        ),
        params: Object.keys(params),
        problems: (withheld ?? []).map((problem) =>
          [problem.place, explain(problem, english)].filter(Boolean).join(': '),
        ),
      }));
      if (options.json) return printJson(listed);
      printTable(
        ['Model', 'From', 'Inputs'],
        listed.map(({ name, own, inputs, problems }) => [
          name,
          own ? 'the project' : 'Steelyard',
          problems[0] ?? Object.keys(inputs).join(', '),
        ]),
      );
    });

  projectCommand(
    program,
    'new-model',
    'write a model from the template, and add it',
    'game.steelyard chests.ts',
  )
    .argument('<file>', 'the TypeScript file to create')
    .projectAction(async ({ api }, file: string, options: JsonOption) =>
      printAdded(await api.createModel({ file }), file, options),
    );

  projectCommand(program, 'add-model', 'add a model from its file', 'game.steelyard fishing.ts --trust')
    .argument('<file>', 'a TypeScript file that exports a model')
    .addOption(trustOption())
    .action((target: string, file: string, options: JsonOption & { trust: boolean }) =>
      withProject(target, {}, async (api) =>
        printAdded(await api.addModel({ file, trust: options.trust }), file, options),
      ),
    );

  projectCommand(
    program,
    'model',
    "print the code of one of the project's own models, without running it",
    'example:fishing fishing',
    'game.steelyard fishing --out models/',
  )
    .argument('<name>', "the model's name")
    .option('--out <DIR>', "write the model's files to this folder, and load them from there from now on")
    .projectAction(async ({ api }, name: string, { out, json }: JsonOption & { out?: string }) => {
      if (out !== undefined) await api.checkOutModel({ name, folder: out });
      const { file = null, files, isTrusted, problems } = await api.readModel({ name });
      printWarnings(problems);
      if (json) printJson({ name, file, trusted: isTrusted, files });
      else if (out !== undefined) print(`Wrote ${file}.`);
      else
        for (const [own, text] of Object.entries(files))
          print([`// ${own}`, ...text.split(/\r?\n/)].map(printable).join('\n'));
    });
}
