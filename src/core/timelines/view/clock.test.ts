import { expect, test } from 'vitest';
import { formatClock, parseClock } from './timeline';

test('times are written and read as m:ss', () => {
  expect([0, 65, 59.999, 200.25, 3600].map(formatClock)).toEqual([
    '0:00',
    '1:05',
    '1:00',
    '3:20.25',
    '1:00:00',
  ]);
  expect(['3:20', '200', '0:05.5', '5 min', '1분 30초', '3:', '5%'].map(parseClock)).toEqual([
    200,
    200,
    5.5,
    300,
    90,
    null,
    null,
  ]);
});
