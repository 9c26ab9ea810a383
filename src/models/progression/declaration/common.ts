import { say } from 'steelyard/model';

export const PLAYS = {
  account: say('An account over time', '날짜에 따른 계정 성장'),
  gacha: say('A gacha’s odds and cost', '가챠 확률과 비용'),
  stats: say('Given accounts, side by side', '계정별 스탯 비교'),
};

export const during = (...plays: (keyof typeof PLAYS)[]) => ({ play: plays });

export const WITH_PULLS = during('account', 'gacha');
export const WITH_ACCOUNTS = during('account', 'stats');
export const OVER_TIME = during('account');

export const share = { kind: 'number', unit: 'share', min: 0, max: 1, default: 0 } as const;
export const amount = { kind: 'number', min: 0, default: 0, mayBeEmpty: true } as const;
export const whole = { kind: 'number', whole: true, min: 0 } as const;
export const grade = {
  ...whole,
  rankedBy: 'grades',
  label: say('Grade', '등급'),
  aliases: ['rarity', '등급'],
} as const;
export const name = { kind: 'text', label: say('Name', '이름'), default: '', aliases: ['이름'] } as const;
export const item = { kind: 'text', label: say('Item', '아이템'), aliases: ['itemId', '아이템'] } as const;

export const CURRENCIES = { gold: say('Gold', '골드'), gems: say('Gems', '젬') };
export type Currency = keyof typeof CURRENCIES;

/** A price of 0 means that the thing is not sold for that currency. */
export const prices = {
  gold: { ...amount, label: say('Price in gold', '골드 가격'), aliases: ['goldCost', 'goldPrice'] },
  gems: { ...amount, label: say('Price in gems', '젬 가격'), aliases: ['gemCost', 'gemPrice'] },
} as const;
