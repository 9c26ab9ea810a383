// Asks about a column that evidently says how often or how many enemies spawn, where a timeline does not read it.
import type { ModelInfo } from '../../sdk';
import { readRows } from '../project/pages';
import type { Binding } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { readQuantity } from '../tables/quantities';
import { textOf, type Column } from '../tables/table';
import { EVIDENT, scoreName, spawnMeanings } from '../vocabulary/spawn-names';
import { askAboutColumn } from './ask-columns';
import { columnsReadBy } from './field-sources';
import type { OpenQuestion } from './questions';

const SAMPLED_ROWS = 500;

/** For each input, the fields that change its totals. Each has the value that is the same as having no such column. */
const PACES = {
  triggers: { interval: 0, rate: 0, batch: 1, repeats: 1 },
  waves: { interval: 0 },
  rates: { batch: 1 },
} as const;

export function askWhichPace(snapshot: Snapshot, model: ModelInfo, binding: Binding): OpenQuestion[] {
  if (!model.timeline) return [];
  const { triggers, waves } = binding;
  const isPaced = Boolean(triggers?.fields.interval ?? triggers?.fields.rate);
  return Object.entries(PACES).flatMap(([input, neutral]) => {
    const bound = binding[input];
    const head = snapshot.all('tables').find(({ name }) => name === bound?.table);
    if (!bound || !head || (input === 'waves' && (isPaced || waves!.table === triggers?.table))) return [];
    const isOpen = (field: string) =>
      !bound.fields[field] &&
      !bound.keepsDefault?.[field] &&
      !(isPaced && (field === 'interval' || field === 'rate'));
    const isUnread = ({ id }: Column) =>
      !Object.values(binding).some(
        (other) => other.table === head.name && columnsReadBy(snapshot, other).includes(id),
      );
    const matters = (column: Column, same: number) =>
      readRows(snapshot.objects, head.groups, 0, SAMPLED_ROWS).some((row) => {
        const read = readQuantity(textOf(row, column), column);
        return read !== null && read !== 'unclear' && read.value !== 0 && read.value !== same;
      });
    return Object.entries(neutral).flatMap(([field, same]) => {
      const isNamed = ({ name }: Column) => scoreName(spawnMeanings(name), field as 'interval') > EVIDENT;
      const column =
        isOpen(field) && head.columns.find((one) => isNamed(one) && matters(one, same) && isUnread(one));
      return column
        ? askAboutColumn(
            input,
            model.inputs[input]!,
            head.name,
            field,
            'columnUnused',
            [column.name],
            [column.name],
          )
        : [];
    });
  });
}
