import { say, type Text } from 'steelyard/model';
import type { Fighter } from '../fighters/fighter';

export const HERO = say('Hero', '영웅');
export const TIME = { label: say('Time', '시간'), unit: 'seconds' } as const;
export const HEALTH = { label: say('HP + shield', '체력 + 보호막') };
export const CLEAR_RATE = say('Clear rate', '클리어율');
export const CLEAR_OUTCOMES = [say('Cleared', '클리어'), say('Not cleared', '클리어 실패')] as const;
export const GIVEN_A_CLEAR = say('in runs cleared', '클리어한 런 기준');

export const TIMED_OUT = {
  label: say('Timed out', '시간 초과'),
  alert: say(
    'Some fights reached the time limit with both sides alive. They count as not won.',
    '일부 전투가 양쪽 모두 살아 있는 채로 제한 시간에 도달했습니다. 승리로 세지 않습니다.',
  ),
};

export function namesOf(fighters: readonly Fighter[]): string[] {
  const names = fighters.map(({ row }) => row.name || row.key);
  const ordinal = (name: string, at: number) =>
    names.slice(0, at + 1).filter((other) => other === name).length;
  return names.map((name, at) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${ordinal(name, at)})`,
  );
}

export const heroNames = (heroes: readonly Fighter[]): Text[] =>
  heroes.length > 1 ? namesOf(heroes) : [heroes[0]!.row.name || HERO];
