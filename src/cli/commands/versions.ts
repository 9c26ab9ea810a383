import { Option, type Command } from 'commander';
import { UserError } from '../../core/base/problems';
import { messageOf } from '../../core/history/describe';
import { WORKING, type Version } from '../../core/history/graph';
import type { RestoreRequest } from '../../core/history/restore';
import { formatRowName, parseCellAddress, parseList } from '../../core/tables/address';
import type { Api } from '../../main/api';
import { projectCommand } from '../common/subcommand';
import type { JsonOption } from '../common/options';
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

function describe(version: Version) {
  const { id, name, time, author, parents, variant, automatic } = version;
  return { id, name, message: messageOf(version, english), time, author, parents, variant, automatic };
}

/** The Swedish locale is used because it formats dates in ISO order, as in 2025-01-31 14:05. */
const localTime = (time: string) =>
  new Date(time).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });

async function printLog(api: Api, { json }: JsonOption): Promise<void> {
  const versions = (await api.listVersions())
    .filter(({ automatic }) => automatic !== 'start')
    .map((version) => ({ ...describe(version), touched: version.touched }));
  if (json) return printJson(versions);
  if (versions.length === 0) return print('No version has been saved yet.');
  printTable(
    ['Version', 'Name', 'Variant', 'Time', 'Author', 'Message', 'Touched'],
    versions.map(({ id, name, variant, time, author, message, touched }) => [
      id,
      name ?? '',
      variant,
      localTime(time),
      author,
      message,
      touched.join(', '),
    ]),
  );
}

async function printCellLog(
  api: Api,
  project: ProjectInfo,
  address: string,
  { json }: JsonOption,
): Promise<void> {
  const unsaved = { id: WORKING, name: null, message: '', time: null, author: '' };
  const moments = (await api.cellHistory(await api.findCell({ address })))
    .toReversed()
    .map(({ version, text, value }) => ({ ...(version ? describe(version) : unsaved), text, value }));
  if (json) return printJson(moments);
  printTable(
    ['Value', 'Version', 'Name', 'Time', 'Author', 'Message'],
    moments.map(({ text, id, name, time, author, message }) => [
      text,
      id,
      name ?? '',
      time ? localTime(time) : '',
      author,
      message,
    ]),
  );
}

/** Parses `Table`, `Table[key]` or `Table[key].column` into the part of a version to restore. */
function parseRestoredPart(text: string, tables: { name: string }[]): RestoreRequest {
  if (tables.some(({ name }) => name === text)) return { table: text };
  if (/^\s*(["']).*\1\s*$/s.test(text) && !text.includes('].')) return { table: parseList(text)[0]!.text };
  if (!text.includes('[')) return { table: text };
  const read = (address: string) => {
    const { row, ...names } = parseCellAddress(address);
    return { ...names, row: formatRowName(row) };
  };
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof UserError && text.trimEnd().endsWith(']'))) throw error;
    return { ...read(`${text}.any`), column: undefined };
  }
}

export function addVersionCommands(program: Command): void {
  projectCommand(
    program,
    'save',
    'save a version of the tables and settings',
    "game.steelyard -m 'Tougher orcs' --name v2",
  )
    .requiredOption('-m, --message <MESSAGE>', 'what changed, and why')
    .option('--name <NAME>', 'a name for the version')
    .option('--author <NAME>', 'who saves it (default: the name set in the app, or your login)')
    .projectAction(
      async (
        { api },
        { json, ...saving }: JsonOption & { message: string; name?: string; author?: string },
      ) => {
        const { id, name } = await api.saveVersion(saving);
        printOutcome(json, { id }, `Saved ${id}${name ? ` as ${name}` : ''}.`);
      },
    );

  projectCommand(
    program,
    'log',
    "list the versions, or a cell's values, the newest first",
    'game.steelyard',
    "game.steelyard 'MonsterList[10002].n_HP'",
  )
    .argument('[address]', 'a cell, written Table[key].column')
    .projectAction(({ api, project }, address: string | undefined, options: JsonOption) =>
      address === undefined ? printLog(api, options) : printCellLog(api, project, address, options),
    );

  projectCommand(
    program,
    'restore',
    'bring back a version, or one table, row or cell of it',
    'game.steelyard v1',
    "game.steelyard v1 'MonsterList[10002]'",
  )
    .argument('<version>', "a version's id or name")
    .argument('[part]', 'Table, Table[key] or Table[key].column (default: everything)')
    .projectAction(
      async (
        { api, project: { tables } },
        version: string,
        part: string | undefined,
        { json }: JsonOption,
      ) => {
        const earlier = (await api.describeProject({ version }))!.tables;
        const what = part === undefined ? {} : parseRestoredPart(part, [...tables, ...earlier]);
        const { name, changed, warnings } = await api.restoreVersion({ version, ...what });
        printWarnings(warnings);
        printOutcome(
          json,
          { restored: name ?? null, changed },
          printable(
            changed
              ? `Restored ${name ?? 'everything'} from ${version}.`
              : `Nothing differs from ${version}.`,
          ),
        );
      },
    );

  projectCommand(
    program,
    'variant',
    'list the variants, or create, switch to or delete one',
    "game.steelyard 'harder bosses' --from working",
    'game.steelyard main',
  )
    .argument('[name]', 'the variant to switch to')
    .addOption(
      new Option('--from <V>', 'create the variant from this version or variant, or from working').conflicts(
        'delete',
      ),
    )
    .option('--delete', 'delete the variant; its versions stay in the log')
    .action(
      (
        target: string,
        name: string | undefined,
        options: JsonOption & { from?: string; delete?: boolean },
        self: Command,
      ) => {
        if (name === undefined && (options.delete || options.from !== undefined))
          self.error("error: missing required argument 'name'");
        return withProject(target, {}, async (api) => {
          if (name !== undefined) {
            if (options.delete) await api.deleteVariant({ name });
            else if (options.from === undefined) await api.switchVariant({ name });
            else await api.addVariant({ name, from: options.from });
          }
          const { variant, variants } = (await api.describeProject())!;
          const listed = variants.map((found) => ({ ...found, current: found.name === variant }));
          if (options.json) return printJson(listed);
          printTable(
            ['Variant', 'Last version', ''],
            listed.map((found) => [found.name, found.head, found.current ? 'in use' : '']),
          );
        });
      },
    );
}
