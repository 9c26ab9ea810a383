import type { Command } from 'commander';
import { findNamed } from '../../core/base/problems';
import type { JsonOption } from '../common/options';
import { printOutcome } from '../common/output';
import { projectCommand } from '../common/subcommand';

export function addDeleteCommands(program: Command): void {
  for (const [kind, collection, unknown] of [
    ['target', 'targets', 'unknownTarget'],
    ['study', 'studies', 'unknownStudy'],
    ['proposal', 'proposals', 'unknownProposal'],
    ['scenario', 'scenarios', 'unknownScenario'],
    ['model', 'models', 'unknownModel'],
  ] as const)
    projectCommand(program, `delete-${kind}`, `delete a ${kind}`, 'game.steelyard "Boss pass"')
      .argument('<name>', `the ${kind}'s name`)
      .projectAction(async ({ api, project }, name: string, { json }: JsonOption) => {
        await api.deleteSetting({
          kind: collection,
          id: findNamed<{ id: number; name: string }>(project[collection], name, unknown).id,
        });
        printOutcome(json, { name }, `Deleted the ${kind}.`);
      });
}
