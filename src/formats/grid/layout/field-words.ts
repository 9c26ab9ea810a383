// Words that name a record's field rather than a record. They tell which way a table of plain numbers lies.

const LATIN = new Set(
  `hp mp sp ap xp exp experience health life mana stamina energy shield armor armour atk attack def defense defence
  dmg damage dps str strength dex dexterity agi agility int intelligence vit vitality wis wisdom luck luk con spd speed
  move movement range radius accuracy acc evasion dodge crit critical cooldown cd reload rate duration time delay
  interval cost price gold reward score weight mass size level lv lvl tier rarity count amount capacity ammo power
  regen resist resistance magic chance probability multiplier bonus base min max growth default value total step cap
  limit unit type class element name id description desc note notes comment`.split(/\s+/),
);

const OTHER =
  /체력|공격|방어|속도|사거리|쿨타임|비용|가격|레벨|경험치|마나|치명|확률|데미지|대미지|피해|민첩|지능|^힘$|보상|이름|설명|기본|최소|최대|수치|^값$|攻[击撃]|防[御禦]|生命|体力|速度|射程|伤害|价格|価格|等级|レベル|コスト|名[称前字]|数值|здоров|урон|атак|защит|брон|скорост|дальност|стоимост|цена|уровень|значени/i;

const wordsIn = (text: string): string[] =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

export const isFieldWord = (text: string): boolean =>
  wordsIn(text).some((word) => LATIN.has(word)) || OTHER.test(text);

const DETAILS = new Set(
  `icon sprite image img portrait prefab model texture asset resource path file sound sfx anim animation desc
  description note notes comment memo tooltip sort order`.split(/\s+/),
);

/** Whether a header names a field that differs in every record, and yet is no key. */
export const isDetailWord = (text: string): boolean =>
  wordsIn(text).some((word) => DETAILS.has(word)) ||
  /아이콘|이미지|프리팹|모델|리소스|경로|파일|사운드|설명|비고|메모|정렬/.test(text);

export const isNameWord = (text: string): boolean => /^(?:name|title|이름|명칭|名[称前字])$/i.test(text);

/** Whether a header says no more than that its column holds the value of each name. */
export const isValueWord = (text: string): boolean =>
  /^(?:val(?:ue|eur|or)?s?|wert|값|수치|설정값|数?[值値]|значение)$/i.test(text);

/** Whether a header says that its column numbers the records. */
export const isStepWord = (text: string): boolean =>
  /^(?:id|no\.?|level|lvl?|wave|stage|round|floor|day|번호|레벨|웨이브|스테이지|라운드|단계|уровень|волна)$/i.test(
    text,
  );

/** Whether a header says that its column identifies the records, as `item_id` does. */
export const isKeyWord = (text: string): boolean =>
  isStepWord(text) ||
  /^(?:id|key|code|no|index|idx)$/.test(wordsIn(text).at(-1) ?? '') ||
  /(?:번호|코드|아이디|인덱스)$/.test(text);
