import path from 'node:path';
import { Option, type Command } from 'commander';
import { findNamed, refuse } from '../../core/problems';
import { lineTable } from '../../core/studies/blocks';
import { placeOf } from '../../core/studies/study';
import type { Api } from '../../main/api';
import { replaceFiles } from '../../main/files';
import type { Json } from '../editing';
import { collect, command, PROJECT } from '../options';
import { english, print, printBlocks, printJson, printTable, report } from '../output';
import { withProgress } from '../progress';
import { withProject } from '../session';
import { simulatingCommand, stateOf, type Simulating } from '../simulating';

const FORMATS: Record<string, 'html' | 'md'> = { '.html': 'html', '.htm': 'html', '.md': 'md' };

async function printProposal(api: Api, wanted: number, { json }: Json): Promise<void> {
  const { name, rationale, lines } = (await api.describeProject())!.proposals.find(
    ({ id }) => id === wanted,
  )!;
  if (json)
    return printJson({
      name,
      rationale: english.text(rationale),
      lines: lines.map((line) => ({ ...line, status: line.status ?? 'open' })),
    });
  printBlocks([
    { kind: 'heading', level: 2, text: name },
    { kind: 'list', items: [english.text(rationale)].filter(Boolean) },
    lineTable(lines, english, true),
  ]);
}

export function addProposalCommands(program: Command): void {
  command(
    program,
    'propose',
    'make a proposal of the values that differ between two versions',
    'game.steelyard "Boss pass" -m "Bosses were too easy"',
  )
    .argument(...PROJECT)
    .argument('<name>', "the proposal's name")
    .argument('[A]', 'the earlier version (default: the last that was saved)')
    .argument('[B]', 'the later version (default: working)')
    .option('-m, --rationale <TEXT>', 'why')
    .action(
      (
        target: string,
        name: string,
        before: string | undefined,
        after: string | undefined,
        options: Json & { rationale?: string },
      ) =>
        withProject(target, {}, async (api) => {
          const { id, warnings } = await api.proposeChanges({
            name,
            before,
            after,
            rationale: options.rationale,
          });
          report('warning', warnings);
          await printProposal(api, id, options);
        }),
    );

  command(
    program,
    'proposal',
    'list the proposals, or show one and decide on its lines',
    'game.steelyard "Boss pass" --reject \'MonsterList[10001].n_HP\' --accept rest',
  )
    .argument(...PROJECT)
    .argument('[name]', "the proposal's name")
    .option(
      '--accept <ADDRESS>',
      'put this line\'s value in, or with "rest", those of all that are open; repeatable',
      collect,
    )
    .option('--reject <ADDRESS>', 'the opposite; repeatable', collect)
    .action(
      (
        target: string,
        name: string | undefined,
        { accept = [], reject = [], json }: Json & { accept?: string[]; reject?: string[] },
      ) =>
        withProject(target, {}, async (api, { proposals }) => {
          if (name === undefined && accept.length + reject.length === 0) {
            const listed = proposals.map(({ name: own, lines }) => ({
              name: own,
              lines: lines.length,
              open: lines.filter(({ status = 'open' }) => status === 'open').length,
            }));
            return json
              ? printJson(listed)
              : printTable(
                  ['Proposal', 'Lines', 'Open'],
                  listed.map((row) => Object.values(row).map(String)),
                );
          }
          const { id, lines } = findNamed(proposals, name ?? '', 'unknownProposal');
          const places = lines.map((line, at) => ({ name: placeOf(line), at }));
          const decisions = (
            [
              ['rejected', reject],
              ['accepted', accept],
            ] as const
          ).flatMap(([status, named]) =>
            named.map((place) => ({
              status,
              lines: place === 'rest' ? undefined : [findNamed(places, place, 'unknownLine').at],
            })),
          );
          for (const decision of decisions.toSorted((a, b) => Number(!a.lines) - Number(!b.lines)))
            report('warning', (await api.decideLines({ proposal: id, ...decision })).warnings);
          await printProposal(api, id, { json });
        }),
    );

  simulatingCommand(
    program,
    'report',
    'write one self-contained file with targets, changes, charts and assumptions',
    'example:deckbuilder --out balance.html',
  )
    .requiredOption('--out <FILE>', 'a .html or .md file')
    .option('--proposal <NAME>', 'report on this proposal, not on the whole project')
    .option('--since <V>', 'show the changes since this version (default: the last that was saved)')
    .addOption(new Option('--language <L>', 'of the report').choices(['en', 'ko']).default('en'))
    .action(
      (
        target: string,
        {
          out,
          proposal,
          since,
          language,
          ...options
        }: Simulating & { out: string; proposal?: string; since?: string; language: 'en' | 'ko' },
      ) =>
        withProject(target, options, async (api) => {
          const format =
            FORMATS[path.extname(out).toLowerCase()] ?? refuse('reportFormat', {}, { place: out });
          const { base64 } = await withProgress((onProgress) =>
            api.writeReport({ format, language, proposal, since, state: stateOf(options) }, { onProgress }),
          );
          replaceFiles([{ file: out, bytes: Buffer.from(base64, 'base64') }]);
          if (options.json) printJson({ file: path.resolve(out) });
          else print(`Wrote ${out}.`);
        }),
    );
}
