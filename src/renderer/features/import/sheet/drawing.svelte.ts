// What the user does on the picture of a file's sheets. Each change becomes the file's choices at once.
import { problem, type Problem } from '../../../../core/base/problems';
import { areaName, cellName, parseArea } from '../../../../core/excel/addresses';
import { covers, overlaps } from '../../../../core/excel/areas';
import type { Area } from '../../../../core/excel/cells';
import { mergeChoices, type Choices } from '../../../../core/sources/choices';
import { regionPart, type RegionLayout } from '../../../../core/sources/regions';
import { freeName } from '../../../../core/tables/names';
import type { ImportedFile, ImportedTable } from '../../../../main/sources/imported-file';
import type { PictureRequest, SheetSummary } from '../../../../main/sources/sheet-pictures';
import { api } from '../../../backend/api';
import { liveQuery } from '../../../state/live-query.svelte';
import { tryOrNotify } from '../../../state/notices.svelte';
import { regionsOn, sheetOf, usedArea, withRegions, type DrawnRegion } from './regions';
import { SheetTexts } from './sheet-texts';

interface Host {
  readonly file: ImportedFile;
  readonly table: ImportedTable | undefined;
  readonly choices: Choices;
  choose(choices: Choices): void;
  select(table: ImportedTable): void;
}

/** What drawing an area would do. */
export interface Stroke {
  area: Area;
  /** The region that it redraws, if it does not make a new one. */
  target?: DrawnRegion;
  /** The other regions that it takes the place of. */
  replaced: DrawnRegion[];
  /** Why it cannot be done. */
  problem?: Problem;
}

export const nameOf = ({ table, area }: DrawnRegion): string => table?.name ?? areaName(area);

export function createDrawing(host: Host) {
  // Each preview gives a new `file`, so this is a text, which stays equal until the request really changes.
  const requested = $derived.by(() => {
    const { encoding, delimiter, apostrophes } = host.file.reading;
    return JSON.stringify({ file: host.file.file, reading: { encoding, delimiter, apostrophes } });
  });
  const request = $derived(JSON.parse(requested) as PictureRequest);
  const summaries = liveQuery(() => {
    const asked = request;
    return () => api.describeSheets(asked);
  });
  const sheets = $derived(summaries.isCurrent ? (summaries.answer ?? []).filter(({ rows }) => rows > 0) : []);

  const pickedPart = $derived(host.table?.part);
  const pickedSheet = $derived(host.table && sheetOf(host.table));
  /** This follows the dialog's selection, and can run ahead of it: to a sheet with no table, or a region just drawn. */
  let shown = $derived({ part: pickedPart, sheet: pickedSheet });
  const sheet = $derived<SheetSummary | undefined>(
    sheets.find(({ name }) => name === shown.sheet) ?? sheets[0],
  );
  const texts = $derived(sheet && new SheetTexts({ ...request, sheet: sheet.name }));
  const regions = $derived(sheet ? regionsOn(sheet, host.file, host.choices) : []);
  const selected = $derived(regions.find(({ part }) => part === shown.part));

  $effect(() => {
    if (selected?.table && selected.part !== host.table?.part) host.select(selected.table);
  });

  const select = (part?: string) => void (shown = { sheet: sheet!.name, part });
  const put = (after: DrawnRegion[]) => host.choose(withRegions(host.choices, sheet!.name, regions, after));

  function newPart(area: Area): string {
    const taken = [...regions, ...host.file.tables, ...(host.choices.parts ?? [])].map(({ part }) => part);
    return freeName(regionPart(sheet!.name, cellName(area.top, area.left)), (part) => taken.includes(part));
  }

  /** `from` is the region that is being redrawn, if the user began with one. */
  function strokeOf(area: Area, from?: DrawnRegion, layout = from?.layout): Stroke {
    const touched = regions.filter(
      (other) =>
        other.part !== from?.part && ![layout, other.layout].includes('cells') && overlaps(area, other.area),
    );
    const givesWay = (other: DrawnRegion) => other.isSkipped || other.isPlain || covers(area, other.area);
    const target = from ?? touched.find((other) => !other.isSkipped && givesWay(other));
    const blocking = touched.find((other) => !givesWay(other));
    const range = areaName(area);
    const isBlank = !overlaps(area, usedArea(sheet!)) || texts!.isBlank(area);
    return {
      area,
      target,
      replaced: touched.filter((other) => other !== target && givesWay(other)),
      problem: blocking
        ? problem('drawnOverTable', { range, name: nameOf(blocking), other: areaName(blocking.area) })
        : isBlank
          ? problem('drawnOverNothing', { range })
          : undefined,
    };
  }

  /** A region that was made smaller may have held other tables. */
  async function takeLeftOver(old: Area, { part, area, layout }: DrawnRegion): Promise<void> {
    const [asked, { name }, range] = [requested, sheet!, areaName(area)];
    const found = await api.findLeftOver({
      ...request,
      old: areaName(old),
      drawn: { sheet: name, range, layout },
    });
    const isStillDrawn = regions.some((region) => region.part === part && areaName(region.area) === range);
    if (asked !== requested || sheet?.name !== name || !isStillDrawn) return;
    const added = found
      .map((table) => ({ layout: table.layout, area: parseArea(table.range) }))
      .filter(
        (table) => !regions.some((other) => other.layout !== 'cells' && overlaps(other.area, table.area)),
      )
      .map((table) => ({ ...table, part: newPart(table.area) }));
    if (added.length > 0) put([...regions, ...added]);
  }

  /** Returns why it was not done, if it was not. */
  function draw(area: Area, from?: DrawnRegion, layout?: RegionLayout): Problem | undefined {
    const { target, replaced, problem: refusal } = strokeOf(area, from, layout);
    if (refusal) return refusal;
    const drawn = { part: target?.part ?? newPart(area), area, layout: layout ?? target?.layout ?? 'rows' };
    const kept = regions.filter((region) => !replaced.includes(region));
    if (!target) put([...kept, drawn]);
    else if (areaName(target.area) !== areaName(area) || target.layout !== drawn.layout)
      put(kept.map((region) => (region.part === target.part ? drawn : region)));
    select(drawn.part);
    if (target && ![target.layout, drawn.layout].includes('cells') && !covers(area, target.area))
      void tryOrNotify(() => takeLeftOver(target.area, drawn));
    return undefined;
  }

  const otherTables = ({ part }: DrawnRegion) =>
    regions.filter((other) => other.part !== part && other.layout !== 'cells');

  function remove(region: DrawnRegion): void {
    const [{ part, layout }, [next]] = [region, otherTables(region)];
    // Loose cells would be gathered again, and a sheet with no table detected again. So those stay, and are left out.
    if (layout === 'cells' || !next)
      return host.choose(mergeChoices(host.choices, { parts: [{ part, skip: true }] }));
    put(regions.filter((other) => other.part !== part));
    select(next.part);
  }

  /** Drops all that was chosen on this sheet, apart from whether it is one table. */
  function startAfresh(whole: boolean): void {
    const cleared = withRegions(host.choices, sheet!.name, regions, []);
    host.choose(mergeChoices(cleared, { parts: [{ part: sheet!.name, whole }] }));
  }

  function detectAgain(): void {
    const { detected } = sheet!;
    if (detected.length === 0 || !host.file.tables.some(({ merges }) => merges)) return startAfresh(false);
    // A file that was imported before is read as it was then, unless regions are named. Its tables keep their places.
    const imported = regions.filter(({ layout, table }) => layout !== 'cells' && table?.updates);
    const found: DrawnRegion[] = [];
    const isFree = (part?: string) => found.every((other) => other.part !== part);
    for (const { range, layout, part } of detected.filter((region) => region.layout !== 'cells')) {
      const area = parseArea(range);
      const old = imported.find((other) => isFree(other.part) && overlaps(area, other.area));
      const isOwn = isFree(part) && imported.every((other) => other.part !== part);
      found.push({ part: old?.part ?? (isOwn ? part! : newPart(area)), area, layout });
    }
    put(found);
  }

  return {
    get problems() {
      return summaries.problems;
    },
    get sheets() {
      return sheets;
    },
    get sheet() {
      return sheet;
    },
    get texts() {
      return texts;
    },
    get regions() {
      return regions;
    },
    get selected() {
      return selected;
    },
    tablesOn: (name: string) => host.file.tables.filter((table) => sheetOf(table) === name),
    showSheet(name: string): void {
      shown = { sheet: name, part: this.tablesOn(name)[0]?.part };
    },
    select,
    strokeOf,
    draw,
    remove,
    /** A sheet has one table of loose cells at most, which lie around its other tables. */
    mayBeLoose: (region: DrawnRegion) =>
      region.layout === 'cells' ||
      (otherTables(region).length > 0 && regions.every(({ layout }) => layout !== 'cells')),
    takeWholeSheet(): void {
      startAfresh(true);
      select(sheet!.name);
    },
    detectAgain,
  };
}

export type Drawing = ReturnType<typeof createDrawing>;
