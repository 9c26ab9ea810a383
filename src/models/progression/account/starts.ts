// The accounts that a scenario can start from: a new one, a row of a table, or a player's save file.
import { say, type Place, type Text } from 'steelyard/model';
import type { ProgressionSetup, RowOf } from '../declaration';
import { Account } from './account';
import type { Catalog } from './catalog';

const SAVE = { param: 'save' };
/** The known fields of a save file. The last two do not affect growth, and are ignored without a warning. */
const FIELDS =
  'Version Owned Equipped HeroLevel HeroLevelExp PromotionStar EquipLevel GachaPityCount SkillMasteryLevel UnlockedActiveCardIds DailyPurchase LastDailyReset'.split(
    ' ',
  );

export const newAccount = ({ params }: ProgressionSetup, catalog: Catalog) =>
  new Account(catalog, params.unlocks === 'all');

function checkCaps({ refuse }: ProgressionSetup, account: Account, place: Place): Account {
  const { stars, items, masteries } = account.catalog;
  const check = (what: Text & object, value: number, cap: number) => {
    if (value > cap)
      refuse(
        place,
        say(
          `${what.en} is ${value}, but can be at most ${cap}.`,
          `${what.ko} 값이 ${value}인데, 최대 ${cap}까지만 가능합니다.`,
        ),
      );
  };
  check(say('The star', '성급'), account.star, Math.max(0, stars.length - 1));
  check(say('The hero level', '영웅레벨'), account.level, account.levelCap);
  items.forEach(({ row, upgrades }, at) =>
    check(
      say(`The level of item ${row.key}`, `장비 ${row.key}의 강화 단계`),
      account.itemLevels[at]!,
      upgrades.length,
    ),
  );
  masteries.forEach(({ node, levels }, at) =>
    check(
      say(`The level of mastery ${node}`, `마스터리 ${node}의 단계`),
      account.masteries[at]!,
      levels.length,
    ),
  );
  return account;
}

/** Levels are kept in 32 bits, where a larger one would wrap around and slip past its cap. */
const clampToInt32 = (level: number) => Math.min(level, 2 ** 31 - 1);

export function presetAccount(setup: ProgressionSetup, catalog: Catalog, row: RowOf<'preset'>): Account {
  const account = Object.assign(newAccount(setup, catalog), { level: row.level, star: row.star });
  for (const key of row.equipment) {
    const item = catalog.items.find((other) => other.row.key === key)!;
    account.owned[item.index]!++;
    account.itemLevels[item.index] = clampToInt32(row.equipLevel);
    if (account.wouldWear(item)) account.equipped[item.slot] = item.index;
  }
  account.masteries.fill(clampToInt32(row.masteryLevel));
  return checkCaps(setup, account, { input: 'preset', key: row.key });
}

function parse({ params, refuse }: ProgressionSetup): Record<string, unknown> {
  let save: unknown;
  try {
    save = JSON.parse(params.save);
  } catch (error) {
    const { message } = error as Error;
    refuse(
      SAVE,
      say(`The save file is not valid JSON: ${message}`, `세이브 파일이 올바른 JSON이 아닙니다: ${message}`),
    );
  }
  if (typeof save === 'object' && save !== null && !Array.isArray(save))
    return save as Record<string, unknown>;
  return refuse(
    SAVE,
    say('A save file has to be one JSON object.', '세이브 파일은 JSON 객체 하나여야 합니다.'),
  );
}

/** Missing numbers are 0, and missing collections empty. Version 1 gets every active skill, and version 2 only those that it lists. */
export function savedAccount(setup: ProgressionSetup, catalog: Catalog): Account {
  const { refuse, warn } = setup;
  const save = parse(setup);
  const bad = (field: string, en: string, ko: string): never =>
    refuse(SAVE, say(`${field} in the save file ${en}.`, `세이브 파일의 ${field}: ${ko}.`));
  const count = (field: string, value = save[field] ?? 0) =>
    Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31
      ? Number(value)
      : bad(field, 'has to be a whole number from 0', '0 이상의 정수여야 합니다');
  const indexAmong = (field: string, keys: readonly string[], key: unknown) =>
    keys.includes(String(key))
      ? keys.indexOf(String(key))
      : bad(
          field,
          `names ${String(key)}, which is not in the tables`,
          `${String(key)}은(는) 테이블에 없습니다`,
        );
  const list = (field: string, value = save[field] ?? []): unknown[] =>
    Array.isArray(value) ? value : bad(field, 'has to be a list', '목록이어야 합니다');
  function readInto(target: Int32Array, field: string, keys: readonly string[]): void {
    const value = save[field] ?? {};
    if (typeof value !== 'object' || Array.isArray(value))
      bad(field, 'has to be an object of IDs and numbers', 'ID와 숫자로 된 객체여야 합니다');
    for (const [key, number] of Object.entries(value))
      target[indexAmong(field, keys, key)] = count(`${field}.${key}`, number);
  }

  if (save.Version !== 1 && save.Version !== 2) bad('Version', 'has to be 1 or 2', '1 또는 2여야 합니다');
  const unread = Object.keys(save)
    .filter((field) => !FIELDS.includes(field))
    .join(', ');
  if (unread)
    warn(
      SAVE,
      say(
        `These fields of the save file are not read: ${unread}.`,
        `세이브 파일의 다음 필드는 읽지 않습니다: ${unread}.`,
      ),
    );
  const account = newAccount(setup, catalog);
  const itemKeys = catalog.items.map(({ row }) => row.key);
  account.level = count('HeroLevel');
  account.credit = count('HeroLevelExp');
  account.star = count('PromotionStar');
  account.pityCount = count('GachaPityCount');
  readInto(account.owned, 'Owned', itemKeys);
  readInto(account.itemLevels, 'EquipLevel', itemKeys);
  const masteryKeys = catalog.masteries.map(({ node }) => node);
  readInto(account.masteries, 'SkillMasteryLevel', masteryKeys);

  for (const key of list('Equipped').filter(
    (worn) => itemKeys.includes(String(worn)) || ![0, -1, null].includes(worn as number),
  )) {
    const { index, slot } = catalog.items[indexAmong('Equipped', itemKeys, key)]!;
    if (account.owned[index] === 0 || account.equipped[slot]! >= 0)
      bad(
        'Equipped',
        `has ${String(key)}, which is not owned or whose slot is taken`,
        `${String(key)}은(는) 보유하지 않았거나 부위가 겹칩니다`,
      );
    account.equipped[slot] = index;
  }
  account.unlocked.fill(Number(save.Version === 1));
  const skillKeys = catalog.skills.map(({ key }) => key);
  for (const key of list('UnlockedActiveCardIds'))
    account.unlocked[indexAmong('UnlockedActiveCardIds', skillKeys, key)] = 1;
  if (catalog.skills.length > 0 && !account.unlocked.includes(1))
    warn(
      SAVE,
      say(
        'This version 2 save has no active skill unlocked. Only a version 1 save is given them all.',
        '이 버전 2 세이브에는 해금된 액티브 스킬이 없습니다. 전부 받는 것은 버전 1 세이브뿐입니다.',
      ),
    );
  return checkCaps(setup, account, SAVE);
}
