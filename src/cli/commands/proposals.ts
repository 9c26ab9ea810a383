import type { Command } from 'commander';
import { findNamed, refuse } from '../../core/base/problems';
import { placeOf, withReason } from '../../core/project/study';
import { isOvertaken } from '../../core/proposals/line-state';
import { lineTable } from '../../core/studies/result-tables';
import type { Api } from '../../main/api';
import { OVERWRITE_FORMULAS, collect, type JsonOption } from '../common/options';
import { english, printBlocks, printJson, printTable, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';

type DecisionOptions = JsonOption & {
  accept?: string[];
  reject?: string[];
  line?: string[];
  reason?: string;
  overwriteFormulas?: boolean;
};

async function printProposal(api: Api, wanted: number, { json }: JsonOption): Promise<void> {
  const { name, rationale, lines } = (await api.describeProject())!.proposals.find(
    ({ id }) => id === wanted,
  )!;
  const found = await api.readProposal({ proposal: wanted });
  if (json)
    return printJson({
      name,
      rationale: english.text(rationale),
      lines: lines.map((line, at) => ({
        ...line,
        status: line.status ?? 'open',
        overtaken: isOvertaken(line, found[at]!),
        now: found[at]?.text ?? null,
      })),
    });
  printBlocks([
    { kind: 'heading', level: 2, text: name },
    { kind: 'list', items: [english.text(rationale)].filter(Boolean) },
    lineTable(lines, english, found),
  ]);
}

export function addProposalCommands(program: Command): void {
  projectCommand(
    program,
    'propose',
    'make a proposal of the values, formulas and rows that differ between two versions',
    'game.steelyard "Boss pass" -m "Bosses were too easy"',
  )
    .argument('<name>', "the proposal's name")
    .argument('[A]', 'the earlier version (default: the last that was saved)')
    .argument('[B]', 'the later version (default: working)')
    .option('-m, --rationale <TEXT>', 'the reason for the changes')
    .projectAction(
      async (
        { api },
        name: string,
        before: string | undefined,
        after: string | undefined,
        options: JsonOption & { rationale?: string },
      ) => {
        const { id, warnings } = await api.proposeChanges({
          name,
          before,
          after,
          rationale: options.rationale,
        });
        printWarnings(warnings);
        await printProposal(api, id, options);
      },
    );

  projectCommand(
    program,
    'proposal',
    'list the proposals, or show one and decide on its lines',
    'game.steelyard "Boss pass" --reject \'MonsterList[10001].n_HP\' --accept rest',
  )
    .argument('[name]', "the proposal's name")
    .option(
      '--accept <ADDRESS>',
      'accept this line and apply its value, or all open lines with "rest"; repeatable',
      collect,
    )
    .option('--reject <ADDRESS>', 'reject this line, or all open lines with "rest"; repeatable', collect)
    .option(
      '--reason <TEXT>',
      'give this reason to the lines that --line names, or else to all that have none',
    )
    .option('--line <ADDRESS>', 'a line that gets the reason; repeatable', collect)
    .option(...OVERWRITE_FORMULAS)
    .projectAction(
      async (
        { api, project: { proposals } },
        name: string | undefined,
        { accept = [], reject = [], line: explained, reason, overwriteFormulas, json }: DecisionOptions,
      ) => {
        if (name === undefined && accept.length + reject.length === 0 && reason === undefined) {
          const listed = await Promise.all(
            proposals.map(async ({ id, name: own, lines }) => {
              const found = await api.readProposal({ proposal: id });
              return {
                name: own,
                lines: lines.length,
                open: lines.filter(({ status = 'open' }) => status === 'open').length,
                overtaken: lines.filter((line, at) => isOvertaken(line, found[at]!)).length,
              };
            }),
          );
          return json
            ? printJson(listed)
            : printTable(
                ['Proposal', 'Lines', 'Open', 'Overtaken'],
                listed.map((row) => Object.values(row).map(String)),
              );
        }
        const { id, ...proposal } = findNamed(proposals, name ?? '', 'unknownProposal');
        const places = proposal.lines.map((line, at) => ({ name: placeOf(line), at }));
        // One address can match several lines, because a removed row and an added row may have the same position.
        const linesAt = (place: string) => {
          const found = findNamed(places, place, 'unknownLine');
          return places.flatMap((other) => (other.name === found.name ? other.at : []));
        };
        const decisions = (
          [
            ['rejected', reject],
            ['accepted', accept],
          ] as const
        ).flatMap(([status, named]) =>
          named.map((place) => ({
            status,
            lines: place === 'rest' ? undefined : linesAt(place),
          })),
        );
        if (explained && reason === undefined) refuse('reasonNeeded');
        if (reason !== undefined) {
          const lines = withReason(proposal.lines, reason, explained?.flatMap(linesAt) ?? []);
          await api.saveProposal({ id, proposal: { ...proposal, lines } });
        }
        for (const decision of decisions.toSorted((a, b) => Number(!a.lines) - Number(!b.lines)))
          printWarnings((await api.decideLines({ proposal: id, overwriteFormulas, ...decision })).warnings);
        await printProposal(api, id, { json });
      },
    );
}
