// Reads one region of a sheet as a table. Its choices and its stored layout count rows as the sheet does.
import { isDeepStrictEqual } from 'node:util';
import { parseArea } from '../../../core/excel/addresses';
import { choicesFor, type Choices, type PartChoices } from '../../../core/sources/choices';
import type { KnownFile } from '../../common/format';
import type { Chosen } from './choose-regions';
import { hasStoredLayout, knownTable } from './known-table';
import { isHeading } from './orientation';
import { readGrid, type Grid } from './read-grid';
import { cutOut, firstRecordOf, type Frame } from './region';
import { isBlank } from './row-kinds';
import { kindOf, type Survey } from './survey';

type Layout = Pick<PartChoices, 'headerRow' | 'dataRow' | 'notRows'>;

const shifted = <T extends Layout>(layout: T, by: number): T => ({
  ...layout,
  ...(layout.headerRow && { headerRow: layout.headerRow + by }),
  ...(layout.dataRow && { dataRow: layout.dataRow + by }),
  ...(layout.notRows && { notRows: layout.notRows.map(([row, label]) => [row + by, label]) }),
});

/** The header and data rows that were chosen for this very region, counted from its start. */
function chosenHead(frame: Frame, part: string, choices: Choices, known?: KnownFile) {
  const { headerRow, dataRow } = choices.parts?.find((own) => own.part === part) ?? {};
  const own = choicesFor(choices, part);
  const headAsChosen = hasStoredLayout(own)
    ? own.headAsChosen
    : headerRow === undefined && dataRow === undefined
      ? undefined
      : [headerRow ?? -1, dataRow ?? -1];
  const earlier = known?.reading.regions?.find((region) => region.part === part);
  const stored = known && choicesFor(known.reading, part);
  // A choice that has not changed still means the same rows, wherever the region has moved since.
  if (earlier && headAsChosen && isDeepStrictEqual(stored!.headAsChosen, headAsChosen)) {
    const start = firstRecordOf({ ...parseArea(earlier.range), layout: earlier.layout });
    return {
      head: shifted({ headerRow: stored!.headerRow, dataRow: stored!.dataRow }, -start),
      headAsChosen,
    };
  }
  const start = firstRecordOf(frame);
  // Rows that were chosen before the region was drawn may lie above it.
  const isAbove = [headerRow, dataRow].some((row) => row && row <= start);
  const within = (row?: number) => (isAbove ? undefined : row);
  return { head: shifted({ headerRow: within(headerRow), dataRow: within(dataRow) }, -start), headAsChosen };
}

export function readRegion(survey: Survey, region: Chosen, choices: Choices, known?: KnownFile): Grid {
  const { records: all, markOf } = survey.sheet;
  const { top, left, bottom, right, layout, part } = region;
  const frame: Frame = { top, left, bottom, right, layout };
  const start = firstRecordOf(frame);
  const records = cutOut(all, frame);
  const { head, headAsChosen } = chosenHead(frame, part, choices, known);
  const own = {
    ...shifted(choicesFor(choices, part), -start),
    ...head,
  };

  const earlier = known?.reading.regions?.find((other) => other.part === part);
  const earlierStart = earlier
    ? firstRecordOf({ ...parseArea(earlier.range), layout: earlier.layout })
    : start;
  const table = (earlier?.layout ?? 'rows') === layout ? knownTable(known, part, earlierStart) : undefined;
  if (layout === 'pairs' && own.headerRow === undefined) {
    const names = records.map(([name = '']) => name.trim()).filter(Boolean);
    const first = (records[0] ?? []).map((text) => text.trim());
    const isHeaded = table ? table.header >= 0 : isHeading(first, names, (text) => kindOf(text) !== 'word');
    Object.assign(own, { headerRow: Number(isHeaded), dataRow: own.dataRow ?? Number(isHeaded) + 1 });
  }
  const grid = readGrid(records, own, {
    frame,
    survey,
    known: table,
    markOf: layout === 'columns' ? undefined : markOf && ((record) => markOf(top + record)),
  });

  // Totals and notes at the end are left out of the region, so that they stay below any rows that are added.
  const lastRow = grid.placement.records.at(-1) ?? grid.placement.data - 1;
  const { notRows = [], ...stored } = grid.table.layout;
  const isAside = (record: number) =>
    notRows.some(([row]) => row === record + 1) || isBlank(records[record]!);
  let end = records.length;
  while (!region.isExact && end > Math.max(1, lastRow + 1) && isAside(end - 1)) end--;
  const inside = notRows.filter(([row]) => row <= end);
  const edge = end < records.length && { [layout === 'columns' ? 'right' : 'bottom']: start + end - 1 };
  const settled = {
    ...stored,
    ...(inside.length > 0 && { notRows: inside }),
    ...(headAsChosen && { headAsChosen }),
  };
  return {
    ...grid,
    records: records.slice(0, end),
    frame: { ...frame, ...edge },
    table: { ...grid.table, ...(layout === 'pairs' && { key: [0] }), layout: shifted(settled, start) },
  };
}
