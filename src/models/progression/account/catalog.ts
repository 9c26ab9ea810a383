// Validates and sorts the tables of an account's growth.
import { say } from 'steelyard/model';
import type { ProgressionSetup, RowOf } from '../declaration';

/** A row that adds to a stat. `at` is that stat's index in the catalog's `stats`, or -1. */
export type WithStat<Row> = Row & { at: number };

export interface Item {
  row: RowOf<'item'>;
  index: number;
  slot: number;
  /** Starts at level 1. Each row holds the total bonuses at its level. */
  upgrades: WithStat<RowOf<'upgrade'>>[];
  /** The index of the item that fusion gives, or -1. */
  fusesInto: number;
}

export type Catalog = ReturnType<typeof compileCatalog>;

export function compileCatalog({ inputs, params, refuse }: ProgressionSetup) {
  /** Sorts rows by a numbered field, and refuses them unless the numbers count up from `first` with no gap. */
  function ladder<Row extends { key: string }>(
    input: string,
    field: keyof Row & string,
    rows: readonly Row[],
    first: number,
  ): Row[] {
    const sorted = rows.toSorted((a, b) => Number(a[field]) - Number(b[field]));
    const at = sorted.findIndex((row, place) => row[field] !== first + place);
    const wanted = first + at;
    return at < 0
      ? sorted
      : refuse(
          { input, key: sorted[at]!.key, field },
          say(
            `The next step has to be ${wanted}: none may be missing or repeated.`,
            `다음 단계는 ${wanted}이어야 합니다. 빠지거나 겹치는 단계가 있으면 안 됩니다.`,
          ),
        );
  }

  const bonuses = [...inputs.upgrade, ...inputs.option, ...inputs.mastery];
  const stats = [...new Set(bonuses.map(({ stat }) => stat).filter(Boolean))];
  const withStat = <Row extends { stat: string }>(row: Row): WithStat<Row> => ({
    ...row,
    at: stats.indexOf(row.stat),
  });
  const slots = [...new Set(inputs.item.map(({ slot }) => slot))];
  const stars = ladder(
    'promotion',
    'star',
    inputs.promotion.filter(({ quality }) => quality === params.quality),
    0,
  );
  if (stars.length === 0 && inputs.promotion.length > 0)
    refuse(
      { param: 'quality' },
      say('The table of promotions has no row for this quality.', '이 품질의 승급 행이 없습니다.'),
    );
  const anchor = inputs.heroLevel.find(({ level, attack, hp }) => level === 0 && (attack !== 0 || hp !== 0));
  if (anchor)
    refuse(
      { input: 'heroLevel', key: anchor.key, field: 'attack' },
      say(
        'Level 0 is the base, so it must not add anything.',
        '레벨 0은 기본값이므로 더하는 값이 없어야 합니다.',
      ),
    );

  return {
    rules: inputs.rules[0]!,
    stats,
    slots,
    /** Starts at level 1. Each row holds the cost of that level alone, and the total bonuses at it. */
    levels: ladder(
      'heroLevel',
      'level',
      inputs.heroLevel.filter(({ level }) => level > 0),
      1,
    ),
    /** Starts at star 0. Each row holds the cost of the promotion to the next star. */
    stars,
    items: inputs.item.map((row, index): Item => ({
      row,
      index,
      slot: slots.indexOf(row.slot),
      upgrades: ladder(
        'upgrade',
        'level',
        inputs.upgrade.filter(({ item }) => item === row.key),
        1,
      ).map(withStat),
      fusesInto: inputs.item.findIndex(({ key }) => key === row.fusesInto),
    })),
    options: inputs.option.map(withStat),
    masteries: [...Map.groupBy(inputs.mastery, ({ node }) => node)].map(([node, rows]) => ({
      node,
      levels: ladder('mastery', 'level', rows, 1).map(withStat),
    })),
    skills: inputs.skill,
  };
}
