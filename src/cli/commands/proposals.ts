import type { Command } from 'commander';
import { findNamed } from '../../core/problems';
import { lineTable } from '../../core/studies/blocks';
import { placeOf } from '../../core/studies/study';
import type { Api } from '../../main/api';
import type { Json } from '../editing';
import { collect, command, PROJECT } from '../options';
import { english, printBlocks, printJson, printTable, report } from '../output';
import { withProject } from '../session';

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
}
