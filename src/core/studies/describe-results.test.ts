import { expect, test } from 'vitest';
import { translator } from '../i18n/translator';
import { exactly } from '../stats/intervals';
import { layOutBullet } from './bullet-chart';
import { describeChange } from './describe';
import { describeScaleEnd } from './describe-results';
import type { TargetResult } from './results';

const words = translator('ko');

test("the ends of a time's gauge and its change are written as its cell is", () => {
  const cellResults = { results: [{ text: '04:00:00' }] };
  const judged = {
    ...exactly(14_400),
    min: 16_200,
    max: 16_200,
    unit: 'seconds',
    cellResults,
  } as TargetResult;
  const { from, to } = layOutBullet(judged);
  expect([from, to].map((end) => describeScaleEnd(end, judged, words))).toEqual(['03:40:00', '04:50:00']);
  const texts = { before: '04:05:50', after: '04:00:00' };
  expect(describeChange({ delta: exactly(-350), unit: 'seconds', isDetectable: true, texts }, words)).toBe(
    '−00:05:50',
  );
});
