import { say } from 'steelyard/model';

export const PLAYS = {
  fight: say('One bare fight', '기본 전투 한 번'),
  node: say('One fight, with rows, cards and growth', '대열·카드·성장을 반영한 전투 한 번'),
  matchups: say('Every hero against each monster', '영웅 × 몬스터 상성표'),
  draft: say('The draft alone', '드래프트만'),
  run: say('A run through one stage', '스테이지 하나를 도는 런'),
  campaign: say('Every stage', '모든 스테이지'),
  cards: say('What each card is worth', '카드별 가치'),
  growth: say('What each source of growth adds', '성장 요소별 기여도'),
  rewards: say('What loadouts cost, in runs', '세팅별로 필요한 런 수'),
};
export type Play = keyof typeof PLAYS;

export const during = (...plays: Play[]) => ({ play: plays });
export const unless = (...plays: Play[]) =>
  during(...(Object.keys(PLAYS) as Play[]).filter((play) => !plays.includes(play)));

export const IN_RUNS = during('run', 'campaign', 'cards', 'rewards');
export const IN_FIGHTS = unless('draft');
export const WITH_CARDS = unless('fight');
export const WITH_BUILDS = unless('fight', 'draft');

export const chance = { kind: 'number', unit: 'share', min: 0, max: 1, default: 0 } as const;
/** An amount that may be left empty, which means 0. */
export const amount = { kind: 'number', min: 0, default: 0, mayBeEmpty: true } as const;
/** A time that may be left empty, which means 0. */
export const seconds = { ...amount, unit: 'seconds', usualMax: 300 } as const;
export const optionalText = { kind: 'text', default: '' } as const;
export const name = { ...optionalText, label: say('Name', '이름'), aliases: ['이름'] } as const;
export const weight = {
  kind: 'number',
  label: say('Weight', '가중치'),
  min: 0,
  aliases: ['가중치'],
} as const;
export const gold = { ...amount, label: say('Gold', '골드'), aliases: ['골드'] } as const;
