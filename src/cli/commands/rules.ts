import { Argument, type Command } from 'commander';
import { findNamed, refuse } from '../../core/base/problems';
import { explain } from '../../core/i18n/explain';
import { BUILT_IN_RULES, RULE_KINDS, SEVERITIES, type Rule, type RuleKind } from '../../core/project/rule';
import type { Report } from '../../core/rules/report';
import { spellName } from '../../core/syntax/tokens';
import { parseList } from '../../core/tables/address';
import type { Api } from '../../main/api';
import { projectCommand, tableCommand } from '../common/subcommand';
import { columnId } from '../common/table-commands';
import { versionOption, type JsonOption } from '../common/options';
import { english, print, printable, printJson, printTable, printOutcome } from '../common/output';
import { withProject, type ProjectInfo } from '../common/session';

const FOUND_ERRORS = 1;

type RuleOptions = JsonOption &
  Partial<Omit<Rule, 'values' | 'other'>> & {
    values?: string;
    other?: string;
    otherTable?: string;
    replace?: boolean;
  };

/** Flattens a rule report into the list that `lint --json` prints. */
export const listFindings = (groups: Report) =>
  groups.flatMap(({ kind, name, severity, tableName, owner, findings }) =>
    findings.map(({ problem, key, columnName, waiver }) => ({
      rule: name ?? kind,
      kind,
      severity,
      table: tableName,
      key,
      column: columnName,
      message: explain(problem, english),
      place: problem.place,
      owner,
      reason: waiver?.reason,
    })),
  );

export function printFindings(findings: ReturnType<typeof listFindings>): void {
  for (const { severity, place, message, rule, reason } of findings)
    print(
      printable(
        `${reason ? 'waived' : severity}: ${place}: ${message} [${rule}]${reason ? ` Reason: ${reason}` : ''}`,
      ),
    );
  const owners = Map.groupBy(
    findings.filter(({ kind }) => kind === 'tbd'),
    ({ owner }) => owner || english.t('problems.noOwner'),
  );
  if (owners.size > 0)
    print(
      printable(
        english.t('problems.byOwner', {
          owners: [...owners].map(([owner, cells]) => `${owner} ${cells.length}`).join(', '),
        }),
      ),
    );
}

/** Returns a rule's findings at `place`, which is a cell's address, `Table.column` or `Table`. */
async function findingAt(api: Api, project: ProjectInfo, name: string, place: string) {
  const known = [...project.rules, ...BUILT_IN_RULES.map((id) => ({ id, name: id }))];
  const rule = findNamed(known, name, 'unknownRule').id;
  const whole =
    project.tables.find((table) => table.name === place) ??
    project.tables.find((table) => place.startsWith(`${table.name}.`));
  const where = whole
    ? {
        table: whole.id,
        row: undefined,
        column: columnId(whole, place.slice(whole.name.length + 1) || undefined),
      }
    : await api.findCell({ address: place });
  const found = (await api.checkRules({ all: true }))
    .filter((group) => group.rule === rule && group.table === where.table)
    .flatMap(({ findings }) => findings)
    .filter(({ row, column }) => row === (where.row ?? row) && column === (where.column ?? column));
  return found.length > 0 ? { rule, where, found } : refuse('noSuchFinding', { name }, { place });
}

export function addRuleCommands(program: Command): void {
  projectCommand(program, 'lint', 'run the rules; exits with 1 if one finds an error', 'example:deckbuilder')
    .option('--waived', 'list the waived findings instead, with their reasons')
    .addOption(versionOption())
    .action(
      (
        target: string,
        { json, waived = false, version }: JsonOption & { waived?: boolean; version?: string },
      ) =>
        withProject(target, {}, async (api) => {
          const groups = await api.checkRules({ version, all: true });
          const count = (isCounted: (group: Report[number]) => boolean) =>
            groups.filter(isCounted).reduce((sum, group) => sum + group.count, 0);
          const [errors, warnings] = SEVERITIES.map((severity) =>
            count((group) => !group.waived && group.severity === severity),
          );
          if (errors! > 0) process.exitCode = FOUND_ERRORS;
          const findings = listFindings(groups.filter((group) => group.waived === waived));
          if (json) return printJson(findings);
          printFindings(findings);
          print(`Errors: ${errors}. Warnings: ${warnings}. Waived: ${count((group) => group.waived)}.`);
        }),
    );

  projectCommand(program, 'rules', 'list the rules that were set up', 'example:deckbuilder')
    .addOption(versionOption())
    .projectAction(async ({ project: { rules } }, { json }: JsonOption) => {
      if (json) return printJson(rules.map(({ id, ...rule }) => rule));
      printTable(
        ['Rule', 'Table', 'Kind', 'Value', 'Severity'],
        rules.map((rule) => [rule.name, rule.table, rule.kind, rule.value, rule.severity]),
      );
    });

  tableCommand(
    program,
    'add-rule',
    'set up a rule',
    'game.steelyard MonsterList range n_HP --min 1 --max 999',
    'game.steelyard GachaPool sum n_Weight --per n_PoolId --amount 10000',
    "game.steelyard MonsterList formula 'n_AtkMin <= n_AtkMax'",
  )
    .addArgument(new Argument('<kind>', 'what is checked').choices(RULE_KINDS))
    .argument('<value>', 'a column, or any formula')
    .option('--name <NAME>', 'the name of the rule (default: Table.value:kind)')
    .choiceOption(
      '--severity <LEVEL>',
      'whether its findings are errors or warnings (default: error)',
      SEVERITIES,
    )
    .option('--where <FORMULA>', 'only rows for which this holds')
    .option('--per <FORMULA>', 'group the rows by this formula, and check each group separately')
    .option('--min <FORMULA>', 'range: the smallest allowed value')
    .option('--max <FORMULA>', 'range: the largest allowed value')
    .option(
      '--amount <FORMULA>',
      'sum: the total; gaps: the step; jump: the ratio; outlier: the distance; overused: the count',
    )
    .option('--values <LIST>', 'allowed, consumed: comma-separated values')
    .option('--pattern <PATTERN>', 'pattern: with * ? and #, or /a regular expression/')
    .option('--strict', 'rising, falling: equal neighbours are wrong too')
    .option('--other <FORMULA>', 'disjoint, consumed: the column to compare with')
    .option('--other-table <TABLE>', 'the table of --other (default: the same)')
    .option('--replace', 'replace a rule of the same name')
    .projectAction(
      async (
        { api, project: { tables, rules } },
        table: string,
        kind: RuleKind,
        value: string,
        { json, values, other, otherTable = table, replace, ...options }: RuleOptions,
      ) => {
        const spelled = (text: string, name: string) =>
          findNamed(tables, name, 'unknownTable').columns.some((column) => column.name === text)
            ? spellName(text)
            : text;
        const rule = {
          name: `${table}.${value}:${kind}`.slice(0, 200),
          ...options,
          kind,
          table,
          value: spelled(value, table),
          values: values === undefined ? undefined : parseList(values).map(({ text }) => text),
          other: other === undefined ? undefined : { table: otherTable, value: spelled(other, otherTable) },
        };
        await api.saveRule({
          id: replace ? rules.find(({ name }) => name === rule.name)?.id : undefined,
          rule,
        });
        printOutcome(json, { name: rule.name }, `Added the rule ${rule.name}.`);
      },
    );

  projectCommand(
    program,
    'delete-rule',
    'delete a rule and its waivers',
    'game.steelyard MonsterList.n_HP:range',
  )
    .argument('<rule>', "the rule's name")
    .projectAction(async ({ api, project: { rules } }, name: string, { json }: JsonOption) => {
      await api.deleteRule({ id: findNamed(rules, name, 'unknownRule').id });
      printOutcome(json, { name }, `Deleted the rule ${name}.`);
    });

  const waiverCommand = (name: string, summary: string, more = '') =>
    projectCommand(program, name, summary, `game.steelyard tbd 'Levels[60].l_Cost'${more}`)
      .argument('<rule>', 'the name of the rule, as lint prints it')
      .argument('<place>', 'a cell, or Table.column or Table for all of its findings');

  waiverCommand('waive', 'set a finding aside, with a reason', " --reason 'Not in this release'")
    .requiredOption('--reason <TEXT>', 'why the finding is acceptable')
    .projectAction(
      async (
        { api, project },
        name: string,
        place: string,
        { json, reason }: JsonOption & { reason: string },
      ) => {
        const { rule, where, found } = await findingAt(api, project, name, place);
        await api.waive({ rule, ...where, reason });
        printOutcome(json, { findings: found.length }, `Findings waived: ${found.length}.`);
      },
    );

  waiverCommand('unwaive', 'withdraw a waiver').projectAction(
    async ({ api, project }, name: string, place: string, { json }: JsonOption) => {
      const ids = new Set(
        (await findingAt(api, project, name, place)).found.flatMap(({ waiver }) => waiver?.id ?? []),
      );
      for (const id of ids) await api.unwaive({ id });
      printOutcome(json, { waivers: ids.size }, `Waivers withdrawn: ${ids.size}.`);
    },
  );
}
