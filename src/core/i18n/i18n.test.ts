import { expect, test } from 'vitest';
import { en } from '../../locales/en';
import { ko } from '../../locales/ko';
import { problem } from '../base/problems';
import { shareInterval } from '../stats/intervals';
import { explain } from './explain';
import { formatMargin, formatValue } from './figures';
import { translator } from './translator';

const [english, korean] = [translator('en'), translator('ko')];

test('each Korean message takes the same values as its English one', () => {
  const placeholders = (catalogue) =>
    Object.entries(catalogue).flatMap(([section, messages]) =>
      Object.entries(messages).flatMap(([key, text]) =>
        key.endsWith('_one') ? [] : [[section, key, [...new Set(text.match(/{{\w+}}/g))].sort()]],
      ),
    );
  expect(placeholders(ko)).toEqual(placeholders(en));
});

test('no two features give a message the same key', () => {
  const files = Object.values(import.meta.glob(['../../locales/en/*.ts', '!**/index.ts'], { eager: true }));
  const keys = files.flatMap((file) =>
    Object.entries(file).flatMap(([name, part]) =>
      Object.keys(part).map((key) => `${name.endsWith('Problems')} ${key}`),
    ),
  );
  expect([keys.length > 500, keys.filter((key, at) => keys.indexOf(key) !== at)]).toEqual([true, []]);
});

test("a user's text stays text in a message", () => {
  const name = '<b>{{table}} $t(common.save)';
  expect(explain(problem('unknownColumn', { table: 'T', name }), english)).toBe(`T has no column "${name}".`);
});

test.each([
  ['보스', '보스로'],
  ['상점', '상점으로'],
  ['마을', '마을로'],
  ['v2', 'v2로'],
  ['v3', 'v3으로'],
  ['v7', 'v7로'],
  ['main', 'main(으)로'],
])('a Korean particle follows the name %s', (name, joined) => {
  expect(korean.t('versions.switchTo', { name })).toBe(`${joined} 전환`);
});

test('a Korean particle is also chosen after a closing quote, and in a model’s own text', () => {
  const written = '"검"은(는) 방패을(를) 10이(가) 보스(이)라는';
  expect(korean.text({ en: '', ko: written })).toBe('"검"은 방패를 10이 보스라는');
});

test('figures have a unit, and the digits that their interval supports', () => {
  const shown = (interval, unit, words = english) =>
    `${formatValue(interval.value, unit, words, interval)} ${formatMargin(interval, unit, words)}`;
  expect(shown(shareInterval(6300, 10_000), 'share')).toBe('63.0% ± 0.9');
  expect(shown(shareInterval(630, 1000), 'share')).toBe('63% ± 3');
  expect(shown(shareInterval(99_999, 100_000), 'share')).toMatch(/^99\.999%/);
  expect(shown(shareInterval(0, 1000), 'share')).toBe('0% at most 0.4%');
  expect(shown({ value: 27.43, low: 27.2, high: 27.66 }, 'seconds')).toBe('27.4 s ± 0.2');
  expect(shown({ value: 27.43, low: 27.2, high: 27.66 }, 'seconds', korean)).toBe('27.4초 ± 0.2');
});
