import { expect, test } from 'vitest';
import { en } from '../../locales/en';
import { translator } from '../i18n/translator';
import { ruleSchema } from '../project/rule';
import { scenarioSchema, segmentSchema, targetSchema } from '../project/settings';
import { knobSchema, proposalSchema, studySchema } from '../project/study';
import { describeFact } from './describe';
import { fieldFacts } from './facts';

const korean = translator('ko');

test.each([
  ['rules', { severity: 'error' }, { severity: 'warning' }, '심각도: 오류 → 경고'],
  ['rules', { strict: true }, { strict: false }, '같은 값도 위반: 예 → 아니요'],
  ['studies', { kind: 'tune' }, { kind: 'sweep' }, '종류: 튜닝 → 스윕'],
  ['targets', {}, { unit: 'share' }, '단위: 없음 → 백분율'],
  [
    'studies',
    { knobs: [] },
    { knobs: [{ address: '@가드', min: 1, step: 2 }] },
    '조절할 값: 없음 → 셀 또는 파라미터: @가드, 최솟값: 1, 간격: 2',
  ],
  ['scenarios', { description: { en: 'Boss', ko: '보스' } }, { description: '왕' }, '설명: 보스 → 왕'],
  [
    'proposals',
    { lines: { '유닛[1].체력': { status: 'open' } } },
    { lines: { '유닛[1].체력': { status: 'accepted' } } },
    `변경 항목 › 유닛[1].체력 › 결정: ${korean.t('status.open')} → ${korean.t('status.accepted')}`,
  ],
  // What the user has written is not taken for one of Steelyard's own words.
  ['scenarios', { params: { kind: 'sum' } }, { params: { kind: 'tune' } }, '파라미터 › kind: sum → tune'],
  ['cell', { note: 'true' }, { note: 'false' }, '메모: true → false'],
])('a change in %s is told in Korean (%#)', (subject, before, after, told) => {
  const [fact] = fieldFacts(subject, '이름', before, after);
  expect(describeFact(fact, korean)).toBe(`${korean.t(`subject.${subject}`, { name: '이름' })}, ${told}`);
});

test('every part of a setting has a name in the catalogue', () => {
  const schemas = [
    scenarioSchema,
    segmentSchema,
    targetSchema,
    ruleSchema,
    studySchema,
    knobSchema,
    proposalSchema,
  ];
  const parts = schemas.flatMap(({ shape }) => Object.keys(shape));
  expect(parts.filter((part) => !Object.hasOwn(en.part, part))).toEqual([]);
});
