// Every stored name of a row outside of cells and formulas: in targets, knobs, in the lines of proposals, and in parameters.
// Following a key, following a position and "find usages" all go through this one list.
import type { ModelInfo } from '../../sdk';
import { unlessRefused } from '../base/problems';
import { identityOf } from '../formulas/results';
import type { Draft } from '../project/draft';
import { formatKnobAddress, tableAddressIn } from '../project/knob-address';
import type { Params } from '../project/settings';
import type { Items, Snapshot, TableHead } from '../project/snapshot';
import { parseFormula } from '../syntax/parse';
import { spellKey } from '../syntax/tokens';
import { formatRowName, parseRowNames, type RowName } from '../tables/address';
import type { Owner } from './formula-holders';

export interface NamedRow {
  row: RowName;
  head: TableHead;
  owner: Owner;
  /** Where the name is stored. It is the same in two snapshots of one project. */
  slot: string;
  /** Whether it is in a proposal's line that is already decided, and so does not block a deletion. */
  isPast?: boolean;
}

/** Gives a row's new name. It returns the `row` that it was given where nothing changes. */
export type RenameRow = (named: NamedRow) => RowName;

type Place = Omit<NamedRow, 'row' | 'head'>;
/** The segment, or else the scenario, that some parameters belong to. */
type ParamOwner = { scenario?: string; segment?: string };

export const ROW_NAMERS = ['scenarios', 'segments', 'targets', 'studies', 'proposals'] as const;
type Rewriters = { [C in (typeof ROW_NAMERS)[number]]: (item: Items[C], place: Place) => Items[C] };

const within = (place: Place, part: string | number): Place => ({ ...place, slot: `${place.slot} ${part}` });

const mapValues = <T>(record: Record<string, T>, map: (value: T, name: string) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));

function rewritersFor(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  rename: RenameRow,
  keyedAsIn: Snapshot,
): Rewriters {
  const heads = new Map(snapshot.all('tables').map((head) => [head.name.normalize(), head]));
  const scenarios = snapshot.all('scenarios');

  /** The tables whose rows a parameter names. A segment's may name several: one for each scenario of its model. */
  function tablesPickedFrom({ scenario, segment }: ParamOwner, param: string): TableHead[] {
    const segmentModel = snapshot.all('segments').find(({ name }) => name === segment)?.model;
    const played = scenarios.filter(({ name, model }) =>
      segment === undefined ? name === scenario : model === segmentModel,
    );
    const tables = played.flatMap(({ model, binding }) => {
      const declared = models.find(({ name }) => name === model)?.params[param];
      return (declared?.kind === 'rows' && heads.get(binding[declared.input]?.table.normalize() ?? '')) || [];
    });
    return [...new Set(tables)];
  }

  const inParam = (value: string, paramOwner: ParamOwner, param: string, place: Place) =>
    tablesPickedFrom(paramOwner, param).reduce((text, head) => {
      const rows = unlessRefused(() => parseRowNames(text, keyedAsIn.byId('tables', head.id) ?? head)) ?? [];
      const renamed = rows.map((row, at) =>
        rename({ ...within(place, `${param} ${head.id} ${at}`), row, head }),
      );
      return renamed.some((row, at) => row !== rows[at]) ? renamed.map(formatRowName).join(',') : text;
    }, value);

  const inParams = <T extends { params?: Params }>(item: T, paramOwner: ParamOwner, place: Place): T => ({
    ...item,
    ...(item.params && {
      params: mapValues(item.params, (value, param) => {
        const text = inParam(String(value), paramOwner, param, place);
        return text === String(value) ? value : text;
      }),
    }),
  });

  /** A linked scenario's parameter is a formula, which names rows where it is a plain value. */
  function inLink(formula: string, paramOwner: ParamOwner, param: string, place: Place): string {
    const node = unlessRefused(() => parseFormula(formula));
    if (node?.kind !== 'literal') return formula;
    const text = inParam(identityOf(node.value), paramOwner, param, place);
    return text === identityOf(node.value) ? formula : spellKey(text);
  }

  function inAddress<T extends { address: string }>(item: T, place: Place): T {
    const address = tableAddressIn(item.address);
    const head = address && heads.get(address.table.normalize());
    if (!head || !('row' in address)) return item;
    const row = rename({ ...place, row: address.row, head });
    return row === address.row ? item : { ...item, address: formatKnobAddress({ ...address, row }) };
  }

  const inCells = <T extends { cells?: string }>(item: T, place: Place): T =>
    item.cells === undefined
      ? item
      : { ...item, cells: inAddress({ address: item.cells }, within(place, 'cells')).address };

  return {
    scenarios: (scenario, place) => ({
      ...inParams(scenario, { scenario: scenario.name }, place),
      binding: mapValues(scenario.binding, (bound, input) => {
        const { from } = bound;
        if (!from?.params) return bound;
        const params = mapValues(from.params, (formula, param) =>
          inLink(formula, { scenario: from.scenario }, param, within(place, `from ${input}`)),
        );
        return { ...bound, from: { ...from, params } };
      }),
    }),
    segments: (segment, place) => inParams(segment, { segment: segment.name }, place),
    targets: (target, place) => inParams(inCells(target, place), { scenario: target.scenario }, place),
    studies: (study, place) => ({
      ...inCells(study, place),
      knobs: study.knobs.map((knob, at) => inAddress(knob, within(place, at))),
      ...(study.sides && {
        sides: {
          before: inParams(study.sides.before, { scenario: study.scenario }, within(place, 'before')),
          after: inParams(study.sides.after, { scenario: study.scenario }, within(place, 'after')),
        },
      }),
    }),
    proposals: (proposal, place) => ({
      ...proposal,
      lines: proposal.lines.map((line, at) => {
        const own = { ...within(place, at), isPast: (line.status ?? 'open') !== 'open' };
        if (!line.address.startsWith('@')) return inAddress(line, own);
        const side = (name: 'before' | 'after') =>
          inParam(line[name], line, line.address.slice(1), within(own, name));
        return { ...line, before: side('before'), after: side('after') };
      }),
    }),
  };
}

function eachRewritten(
  snapshot: Snapshot,
  rewriters: Rewriters,
  take: <C extends keyof Rewriters>(collection: C, item: Items[C]) => void,
): void {
  const rewriteAll = <C extends keyof Rewriters>(collection: C) => {
    for (const item of snapshot.all(collection)) {
      const { id, name } = item;
      take(
        collection,
        rewriters[collection](item, { owner: { collection, id, name }, slot: `${collection} ${id}` }),
      );
    }
  };
  ROW_NAMERS.forEach(rewriteAll);
}

export function namedRowsIn(snapshot: Snapshot, models: readonly ModelInfo[]): NamedRow[] {
  const found: NamedRow[] = [];
  const collect: RenameRow = (named) => (found.push(named), named.row);
  eachRewritten(snapshot, rewritersFor(snapshot, models, collect, snapshot), () => {});
  return found;
}

/** Passes every stored row name through `rename`. Lists of keys are split by the key columns in `keyedAsIn`. */
export function renameRows(
  draft: Draft,
  models: readonly ModelInfo[],
  rename: RenameRow,
  keyedAsIn = draft.snapshot,
): void {
  const { snapshot } = draft;
  eachRewritten(snapshot, rewritersFor(snapshot, models, rename, keyedAsIn), (collection, item) =>
    draft.put(collection, item.id, item),
  );
}
