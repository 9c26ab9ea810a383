// Adds and deletes whole waves and their groups, and keeps the numbers and ids that link them valid.
import type { CellEdit } from '../base/cell-ref';
import { refuse } from '../base/problems';
import { splitItems } from '../spawns/lists';
import { isPlaceColumn } from '../tables/family';
import { isWholeColumn, keyColumns, textOf, type Column } from '../tables/table';
import { LISTS_OF_WAVE } from '../timelines/gestures/cells';
import type { AddedRow } from '../timelines/gestures/edits';
import { isBound, textsOf } from '../timelines/gestures/fields';
import { appendItem } from '../timelines/gestures/list-text';
import { editCells } from './cells';
import { nextKey } from './new-keys';
import type { PartWriter, TimelineWriting } from './part-writer';
import { renumberWaves } from './wave-numbers';

interface WaveRows {
  rows: number[];
  /** The rows of its spawns. */
  groups: number[];
  /** Its number or id, where a column holds one. */
  id: string;
  /** Whether it is new, and its one row is still to be given its first group. */
  awaitsGroup?: boolean;
}

const cellText = (writer: PartWriter, row: number, column: Column) => textOf(writer.row(row), column).trim();

export class WaveWriter {
  readonly #writing: TimelineWriting;
  readonly #waves: PartWriter;
  readonly #spawns?: PartWriter;
  readonly #list: WaveRows[];
  readonly #idsBefore: string[];
  /** The column of the waves' numbers or ids, and that in which another table's spawns name their wave. */
  readonly #idColumn?: Column;
  readonly #link?: Column;

  constructor(writing: TimelineWriting, waves: PartWriter, spawns: PartWriter | undefined) {
    [this.#writing, this.#waves, this.#spawns] = [writing, waves, spawns];
    const { draft, timeline } = writing;
    const isLinked = spawns && spawns.table !== waves.table && timeline.tables.triggers!.under !== 'waves';
    this.#link = isLinked ? spawns.column('wave') : undefined;
    const key = keyColumns(draft.head(waves.table)).at(-1);
    const isRead = Object.values(timeline.tables).some(
      ({ table, columns }) =>
        table === waves.table && Object.values(columns).some(({ id }) => id === key?.id),
    );
    const counts = key && isWholeColumn(key) && !isRead && !waves.own.columns.some(({ id }) => id === key.id);
    this.#idColumn = waves.column('number') ?? (counts || (this.#link && !this.#lists) ? key : undefined);
    this.#list = timeline.plan.waves.map(({ row, rows, groups }) => ({
      rows: [...rows],
      groups: [...new Set(groups.flatMap((group) => (group.part === 'triggers' ? group.row : [])))],
      id: this.#idColumn ? cellText(waves, row, this.#idColumn) : '',
    }));
    this.#idsBefore = this.#list.map(({ id }) => id);
  }

  /** The column in which each wave lists the ids of its groups. */
  get #lists(): Column | undefined {
    return this.#waves.column('groupIds');
  }

  get #isOneTable(): boolean {
    return this.#spawns?.table === this.#waves.table;
  }

  get #writesIds(): boolean {
    return (
      this.#idColumn !== undefined && !isPlaceColumn(this.#idColumn) && this.#idColumn.formula === undefined
    );
  }

  #waveOf(row: number | undefined): WaveRows {
    return this.#list.find(({ rows }) => rows.includes(row!)) ?? refuse('addWaveFirst');
  }

  #put(writer: PartWriter, rows: readonly number[], column: Column, text: string): void {
    const edits = rows.map((row) => ({ table: writer.table, row, column: column.id, text }));
    editCells(this.#writing.draft, edits, this.#writing.options);
  }

  #freeId(writer: PartWriter, column: Column): string {
    return nextKey(writer.rows.map((row) => textOf(row, column).trim()).filter(Boolean));
  }

  /** The numbers of the table's other stages. */
  #outsideIds(): string[] {
    const own = new Set(this.#list.flatMap(({ rows }) => rows));
    return this.#waves.rows.flatMap((row) =>
      own.has(row.id) ? [] : textOf(row, this.#idColumn!).trim() || [],
    );
  }

  /** Whether the spawns name their wave by a number that other stages have too, and belong to all of those. */
  #sharesSpawns(): boolean {
    const { filter, under } = this.#writing.timeline.tables.triggers ?? {};
    if (!this.#link || this.#lists || !this.#idColumn || filter || under) return false;
    return this.#outsideIds().some((id) => this.#idsBefore.includes(id));
  }

  /** Other stages may play the same waves, so which of them a stage plays is edited in its own list. */
  #refuseIfListed(): void {
    if (isBound(this.#writing.timeline, 'stage', 'waveIds')) refuse('wavesAreListed');
  }

  addWave(added: AddedRow, stage: number | undefined): number {
    this.#refuseIfListed();
    const [waves, list] = [this.#waves, this.#list];
    const at = added.before === undefined ? list.length : list.indexOf(this.#waveOf(added.before));
    const original = added.from === undefined ? undefined : this.#waveOf(added.from);
    const id = this.#writesIds ? this.#freeId(waves, this.#idColumn!) : '';
    const wave: WaveRows = { rows: [], groups: [], id, awaitsGroup: !original && this.#isOneTable };
    const blank = Object.fromEntries(
      LISTS_OF_WAVE.flatMap((field) => (!original && waves.column(field) ? [[field, '']] : [])),
    );
    for (const from of original?.rows ?? [undefined]) {
      const states = (column?: Column) =>
        from === undefined || from === original!.rows[0] || (column && cellText(waves, from, column));
      const values = Object.fromEntries(
        Object.entries({ ...blank, ...added.values }).filter(([field]) => states(waves.column(field))),
      );
      if (this.#writesIds && waves.column('number') && states(this.#idColumn)) values.number = id;
      const after = wave.rows.at(-1) ?? list[at - 1]?.rows.at(-1);
      const row = waves.add(
        { ...added, from, values },
        { parent: stage, ...(after === undefined ? { before: list[at]?.rows[0] } : { after }) },
      );
      if (this.#writesIds && states(this.#idColumn)) this.#put(waves, [row], this.#idColumn!, id);
      wave.rows.push(row);
    }
    list.splice(at, 0, wave);
    if (this.#isOneTable) wave.groups = [...wave.rows];
    else if (this.#link && !this.#lists)
      for (const from of original?.groups ?? [])
        this.addGroup({ part: 'triggers', from, values: {} }, wave.rows[0], stage);
    return wave.rows[0]!;
  }

  /** Makes a new row part of a wave that repeats its values on each row, or gives them only once. */
  #joinWave(row: number, wave: WaveRows): void {
    const { tables, plan } = this.#writing.timeline;
    const second = plan.waves.find(({ rows }) => rows.length > 1)?.rows[1];
    const ofGroup = Object.values(tables.triggers!.columns).map(({ id }) => id);
    for (const field of Object.keys(tables.waves!.columns)) {
      const column = this.#waves.column(field)!;
      if (field !== 'number' && ofGroup.includes(column.id)) continue;
      const isOnce =
        LISTS_OF_WAVE.includes(field) || (second !== undefined && !cellText(this.#waves, second, column));
      const stated = wave.rows.map((any) => cellText(this.#waves, any, column)).find(Boolean) ?? '';
      this.#put(this.#waves, [row], column, isOnce ? '' : stated);
    }
  }

  addGroup(added: AddedRow, waveRow: number | undefined, stage: number | undefined): number {
    const [spawns, wave, link, lists] = [this.#spawns!, this.#waveOf(waveRow), this.#link, this.#lists];
    if (wave.awaitsGroup) {
      wave.awaitsGroup = false;
      spawns.write(wave.rows[0]!, added.values, added.cells);
      return wave.rows[0]!;
    }
    const wanted = added.before === undefined ? -1 : wave.groups.indexOf(added.before);
    // The first row of a wave may be the only one that gives its number.
    const at = wanted < 0 ? wave.groups.length : Math.max(wanted, this.#isOneTable ? 1 : 0);
    const earlier = this.#list.slice(0, this.#list.indexOf(wave)).flatMap(({ groups }) => groups);
    const after = wave.groups[at - 1] ?? (link && wave.groups.length === 0 ? earlier.at(-1) : undefined);
    const beside = link && lists ? {} : after === undefined ? { before: wave.groups[at] } : { after };
    const id = !link
      ? undefined
      : lists
        ? this.#freeId(spawns, link)
        : wave.id || cellText(this.#waves, wave.rows[0]!, this.#idColumn!);
    const values = { ...added.values, ...(id !== undefined && { wave: id }) };
    const row = spawns.add({ ...added, values }, { ...beside, parent: link ? stage : wave.rows[0] });
    if (this.#isOneTable) {
      this.#waves.own.adopt(row);
      this.#joinWave(row, wave);
      wave.rows.splice(at, 0, row);
    }
    if (link && lists) {
      const others = textsOf(this.#writing.timeline, 'waves', 'groupIds');
      const last = wave.rows.at(-1)!;
      this.#put(
        this.#waves,
        [last],
        lists,
        appendItem(cellText(this.#waves, last, lists), id!, others, lists.separator),
      );
    }
    wave.groups.splice(at, 0, row);
    return row;
  }

  /** Moves what only the deleted rows of a wave say about it to the first row that stays. */
  #keepValues(wave: WaveRows, gone: ReadonlySet<number>): void {
    const [waves, left] = [this.#waves, wave.rows.filter((row) => !gone.has(row))];
    if (left.length === 0 || left.length === wave.rows.length) return;
    for (const field of Object.keys(this.#writing.timeline.tables.waves!.columns)) {
      const column = waves.column(field)!;
      const lost = wave.rows.flatMap((row) => (gone.has(row) && cellText(waves, row, column)) || []);
      const own = cellText(waves, left[0]!, column);
      const text =
        LISTS_OF_WAVE.includes(field) && own
          ? lost.flatMap(splitItems).reduce((all, item) => appendItem(all, item, lost, column.separator), own)
          : own || lost[0];
      if (text) this.#put(waves, [left[0]!], column, text);
    }
    wave.rows = left;
  }

  /** Deletes waves, by their first rows, and groups. Those in `ifUnlisted` stay while any wave lists them. */
  remove(waveRows: readonly number[], groupRows: readonly number[], ifUnlisted: readonly number[]): void {
    const [spawns, link, lists, isShared] = [this.#spawns, this.#link, this.#lists, this.#sharesSpawns()];
    if (waveRows.length > 0) this.#refuseIfListed();
    const waves = new Set(waveRows.map((row) => this.#waveOf(row)));
    const gone = new Set(groupRows);
    for (const wave of this.#isOneTable ? this.#list : []) if (!waves.has(wave)) this.#keepValues(wave, gone);
    // Ids are read before any row goes, because an empty cell means the same as the one above.
    let last = '';
    const ids = new Map(
      link ? spawns!.rows.map((row) => [row.id, (last = textOf(row, link).trim() || last)]) : [],
    );
    this.#waves.remove([...waves].flatMap(({ rows }) => rows));
    const listed = new Set(lists ? this.#waves.rows.flatMap((row) => splitItems(textOf(row, lists))) : []);
    const orphans = link && !isShared ? [...[...waves].flatMap(({ groups }) => groups), ...ifUnlisted] : [];
    for (const row of orphans) if (!listed.has(ids.get(row)!)) gone.add(row);
    spawns?.remove([...gone]);
    last = '';
    for (const row of link ? spawns!.rows : []) {
      const id = ids.get(row.id)!;
      if (!textOf(row, link!).trim() && id !== last) this.#put(spawns!, [row.id], link!, id);
      last = id;
    }
    this.#list.splice(0, Infinity, ...this.#list.filter((wave) => !waves.has(wave)));
  }

  /** Gives the waves their final numbers, in every cell that names one. */
  finish(): void {
    const [ids, column] = [this.#list.map(({ id }) => id), this.#idColumn!];
    if (!this.#writesIds || ids.join() === this.#idsBefore.join() || this.#sharesSpawns()) return;
    const outside = this.#outsideIds();
    const changed = renumberWaves(this.#idsBefore, ids, outside);
    const isStages = outside.some((id) => this.#idsBefore.includes(id));
    const editsOf = (writer: PartWriter, named: Column, own: Set<number>): CellEdit[] =>
      writer.rows.flatMap((row) => {
        const text = (!isStages || own.has(row.id)) && changed.get(textOf(row, named).trim());
        return text ? { table: writer.table, row: row.id, column: named.id, text } : [];
      });
    const edits = [
      ...editsOf(this.#waves, column, new Set(this.#list.flatMap(({ rows }) => rows))),
      ...(this.#link && !this.#lists
        ? editsOf(this.#spawns!, this.#link, new Set(this.#list.flatMap(({ groups }) => groups)))
        : []),
    ];
    editCells(this.#writing.draft, edits, this.#writing.options);
  }
}
