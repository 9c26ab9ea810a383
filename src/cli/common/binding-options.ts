// The flags that say how a scenario or a timeline reads its tables.
import { Option } from 'commander';
import { findNamed, UserError, refuse, type Problem } from '../../core/base/problems';
import { findDeclared } from '../../core/binding/field-values';
import type { OpenQuestion } from '../../core/binding/questions';
import { ALL_ROWS, withFilter } from '../../core/binding/row-filter';
import { unitsFor } from '../../core/binding/units';
import type { Binding, FieldSource, Params } from '../../core/project/settings';
import { parseNumber } from '../../core/tables/numbers';
import { readQuantity } from '../../core/tables/quantities';
import type { Api } from '../../main/api';
import { likeField, type ModelInfo } from '../../sdk';
import { collect, collectPair, type Pairs } from './options';
import type { ProjectInfo } from './session';

export const bindOption = () =>
  new Option(
    '--bind <INPUT=SOURCE>',
    'input=Table, input.field=Table.column, input.field=NUMBER, input.field==FORMULA, or input.field= for none; repeatable',
  ).argParser(collectPair);

export const unitOption = () =>
  new Option(
    '--unit <INPUT.FIELD=UNIT>',
    'what a column counts: seconds, ms, minutes, frames60, frames30, perSecond, perMinute, fraction, percent, per1000, per10000, times or plain; repeatable',
  ).argParser(collectPair);

export const defaultOption = () =>
  new Option(
    '--default <INPUT.FIELD>',
    'keep this field at its default, though a column is named for it; repeatable',
  ).argParser(collect);

export interface BindingOptions {
  default?: string[];
  bind?: Pairs;
  where?: Pairs;
  unit?: Pairs;
}

export const splitTarget = (target: string) => target.split(/\.(.*)/s) as [input: string, field?: string];

/** Reads `hero=PCList`, `hero.hp=PCList.n_HP`, `hero.hp=n_HP`, `hero.shield=5` and `hero.hp==n_HP * 2`. */
function parseSource(model: ModelInfo, { tables }: ProjectInfo, [target, source]: Pairs[number]) {
  const [input, field] = splitTarget(target);
  const { fields } = findDeclared(model.inputs, input, 'unknownInput', model.name);
  if (field === undefined) return { input, table: findNamed(tables, source, 'unknownTable').name };
  const isAdded = model.timeline && input === 'triggers' && likeField(field);
  const declared = isAdded ? undefined : findDeclared(fields, field, 'unknownField', input);
  if (source.startsWith('=')) return { input, field, feed: { formula: source.slice(1).trim() } };
  const table = tables.find(({ name }) => source.startsWith(`${name}.`))?.name;
  const isColumn = tables.some(({ columns }) => columns.some(({ name }) => name === source));
  const isNumber = parseNumber(source) !== null || (!isColumn && readQuantity(source) !== null);
  const feed: FieldSource =
    !table && (isNumber || (declared?.kind === 'choice' && !isColumn) || /^".*"$/s.test(source))
      ? { constant: source.replace(/^"(.*)"$/s, '$1') }
      : source.slice(table ? table.length + 1 : 0);
  return { input, table, field, feed };
}

function parseField(model: ModelInfo, target: string) {
  const [input, name = ''] = splitTarget(target);
  const { fields } = findDeclared(model.inputs, input, 'unknownInput', model.name);
  return { input, name, field: findDeclared(fields, name, 'unknownField', input) };
}

function parseUnit(model: ModelInfo, [target, unit]: Pairs[number]) {
  const { input, name, field } = parseField(model, target);
  const options = field.kind === 'number' ? unitsFor(field) : [];
  const details = { label: field.label, text: unit, options: options.join(', ') || '–' };
  return { input, name, unit: options.find((option) => option === unit) ?? refuse('notAUnit', details) };
}

/** What the flags say, for the inputs that they name. */
export async function parseBinding(
  api: Api,
  model: ModelInfo,
  project: ProjectInfo,
  { bind = [], where = [], unit = [], default: kept = [] }: BindingOptions,
  params: Params,
  proposed?: Binding,
): Promise<Binding> {
  const isUnbound = ([target, source]: Pairs[number]) => source === '' && target.includes('.');
  const sources = bind.filter((pair) => !isUnbound(pair)).map((pair) => parseSource(model, project, pair));
  const units = unit.map((pair) => parseUnit(model, pair));
  const defaults = [...kept, ...bind.filter(isUnbound).map(([target]) => target)].map((target) =>
    parseField(model, target),
  );
  for (const [input] of where) findDeclared(model.inputs, input, 'unknownInput', model.name);
  const named = new Set([
    ...[...sources, ...units, ...defaults].map(({ input }) => input),
    ...where.map(([input]) => input),
  ]);
  const lacksTable = [...named].some((input) => !sources.some((one) => one.input === input && one.table));
  const isKnown = !lacksTable || [...named].every((input) => proposed?.[input]);
  const guessed = {
    ...(isKnown ? {} : (await api.proposeBinding({ model: model.name, params })).binding),
    ...proposed,
  };
  return Object.fromEntries(
    [...named].map((input) => {
      const given = sources.filter((source) => source.input === input);
      const [table = guessed[input]?.table, other] = new Set(given.flatMap(({ table }) => table ?? []));
      if (other) refuse('twoTables', { name: input, first: table, second: other });
      const own = units.filter((one) => one.input === input);
      const unbound = defaults.filter((one) => one.input === input);
      const bound = {
        table: table ?? refuse('unboundInput', { label: model.inputs[input]!.label, name: input }),
        fields: Object.fromEntries(
          given.flatMap(({ field, feed }) => (field === undefined ? [] : [[field, feed!]])),
        ),
        ...(own.length > 0 && { units: Object.fromEntries(own.map((one) => [one.name, one.unit])) }),
        ...(unbound.length > 0 && {
          keepsDefault: Object.fromEntries(unbound.map((one) => [one.name, true as const])),
        }),
      };
      const filters = where.flatMap(([name, formula]) =>
        name === input ? formula.replace(/^\s*=/, '').trim() : [],
      );
      const filter = filters.length > 1 ? filters.map((one) => `(${one})`).join(' and ') : filters[0];
      return [input, withFilter(bound, filter)];
    }),
  );
}

/** What the command line stops for. A review asks about columns itself, so `doubts` only add those about tables. */
export function refuseOpen(
  { questions, confirmations }: Record<'questions' | 'confirmations', OpenQuestion[]>,
  doubts: OpenQuestion[],
): void {
  const open = [
    ...questions,
    ...confirmations.filter(({ isSlight }) => !isSlight),
    ...doubts.filter(({ field }) => !field),
  ];
  if (open.length > 0) throw new UserError(open.map(({ problem }) => problem));
}

const quoted = (text: string) =>
  /^[\p{L}\p{N}_.=-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** The flags that answer a question about a binding. */
function flagsFor({ code, details }: Problem, command?: string): string | undefined {
  const { input, field, formula, params, units, param, names, options, source } = details as Record<
    string,
    string
  >;
  if (code === 'whichRows') {
    const where = (filter: string) =>
      `--where ${quoted(command === 'add-timeline' && input === 'triggers' ? filter : `${input}=${filter}`)}`;
    const values = params!.split(' ').map((name) => `--param ${name}=VALUE`);
    return `Add ${where(formula!)} and choose with ${values.join(' ')}. To play all rows together, add ${where(ALL_ROWS)} instead.`;
  }
  if (code === 'whichUnit' || code === 'notPlain' || code === 'fractionOrPercent') {
    const flags = units!.split(' ').map((unit) => `--unit ${input}.${field}=${unit}`);
    return `Add ${flags.join(', or ')}.`;
  }
  if (code === 'columnUnused')
    return `Add --bind ${quoted(`${input}.${field}=${source}`)}, or --default ${input}.${field}.`;
  if (code === 'whichChoice')
    return `Add ${options!
      .split(', ')
      .map((option) => `--param ${quoted(`${param}=${option}`)}`)
      .join(', or ')}.`;
  return code === 'whichOrder'
    ? `Add --param ${quoted(`${param}=${names}`)}, in the right order.`
    : undefined;
}

/** `command` is the one that was run. Few of them take the flags. */
export function answerHint(problem: Problem, command?: string): string | undefined {
  const flags = flagsFor(problem, command);
  const takesFlags =
    command === 'scenario' ||
    command === 'add-timeline' ||
    (command === 'run' && problem.code === 'whichChoice');
  return (
    flags && `(${takesFlags ? '' : 'Make the scenario again with steelyard scenario --replace. '}${flags})`
  );
}
