// Every stored name of a wave's metric, such as `wave6.hp`: in targets, studies and the formulas that name metrics.
import { unlessRefused } from '../base/problems';
import type { Draft } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import { tokenize } from '../syntax/tokens';
import type { Case } from '../targets/case';
import { waveIn } from '../targets/measures';
import { formulaHolders, type Owner } from './formula-holders';

/** A text that names waves by their positions. */
export interface WaveNamer {
  owner: Owner;
  /** Where the text is stored, and the text. It is the same in two snapshots while nobody rewrites it. */
  identity: string;
  /** Each wave, with the case that it is a wave of. */
  waves: (Case & { number: number })[];
  renumber(draft: Draft, numbers: number[]): void;
}

function inMetrics(snapshot: Snapshot, collection: 'targets' | 'studies'): WaveNamer[] {
  return snapshot.all(collection).flatMap((item) => {
    const { id, name, scenario, segment, metric = '' } = item;
    const number = waveIn(metric);
    if (scenario === undefined || !number) return [];
    return {
      owner: { collection, id, name },
      identity: `${collection} ${id} ${metric}`,
      waves: [{ scenario, segment, params: 'params' in item ? item.params : undefined, number }],
      renumber: (draft, [now]) =>
        draft.put(collection, id, {
          ...draft.snapshot.byId(collection, id)!,
          metric: metric.replace(/\d+/, String(now)),
        }),
    };
  });
}

function inFormulas(snapshot: Snapshot): WaveNamer[] {
  return formulaHolders(snapshot).flatMap(({ owner, text, feeds, replace }) => {
    const target = owner.collection === 'targets' ? snapshot.byId('targets', owner.id) : undefined;
    const link = feeds?.binding[feeds.input]?.from;
    // A link with parameters may play another stage for each row, so its formula names no one wave.
    const isLinked = link && Object.keys(link.params ?? {}).length === 0;
    if (!(target || isLinked) || !/wave\d/.test(text)) return [];
    const tokens = unlessRefused(() => tokenize(text)) ?? [];
    const found = tokens.flatMap((token, at) => {
      const number = tokens[at - 1]?.text === '.' && waveIn(token.text + (tokens[at + 1]?.text ?? ''));
      const scenario = tokens[at - 2]?.text;
      return number && scenario ? { token, scenario, number } : [];
    });
    const { segment } = target ?? link!;
    return {
      owner,
      identity: `${owner.collection} ${owner.id} ${text}`,
      waves: found.map(({ scenario, number }) => ({ scenario, segment, params: target?.params, number })),
      renumber: (draft, numbers) =>
        replace(
          draft,
          found.reduceRight(
            (whole, { token: { start, end } }, at) =>
              `${whole.slice(0, start)}wave${numbers[at]}${whole.slice(end)}`,
            text,
          ),
        ),
    };
  });
}

export const waveNamersIn = (snapshot: Snapshot): WaveNamer[] => [
  ...inMetrics(snapshot, 'targets'),
  ...inMetrics(snapshot, 'studies'),
  ...inFormulas(snapshot),
];
