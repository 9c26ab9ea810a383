import { describe, expect, it } from 'vitest';
import { readQuantity } from './quantities';

describe('reading a quantity', () => {
  it.each([
    ['1:30', 90],
    ['0:07.5', 7.5],
    ['1:02:03', 3723],
    ['700:00', 42000],
    ['-0:30', -30],
    ['1.5s', 1.5],
    ['250ms', 0.25],
    ['2.5초', 2.5],
    ['1분 30초', 90],
    ['1시간30분', 5400],
    ['5 min', 300],
    ['1.1 Min', 66],
    ['1m 30s', 90],
    ['2h 5m', 7500],
    ['１：３０', 90],
  ])('takes %s for %d seconds', (text, value) => {
    expect(readQuantity(text)).toEqual({ value, unit: 'seconds' });
  });

  it.each([
    ['12', { value: 12 }],
    ['1.2K', { value: 1200 }],
    ['1.005k', { value: 1005 }],
    ['3M', { value: 3_000_000 }],
    ['2.5B', { value: 2_500_000_000 }],
    ['1,200만', { value: 12_000_000 }],
    ['1억 2000만', { value: 120_000_000 }],
    ['1만 500', { value: 10_500 }],
    ['2.6%', { value: 0.026, unit: 'percent' }],
    ['x1.5', { value: 1.5, unit: 'times' }],
    ['1.5x', { value: 1.5, unit: 'times' }],
    ['1.5배', { value: 1.5, unit: 'times' }],
    ['3~5', { value: 3, max: 5 }],
    ['-5 ~ -3', { value: -5, max: -3 }],
    ['1~2K', { value: 1000, max: 2000 }],
    ['500~2K', { value: 500, max: 2000 }],
    ['10~20%', { value: 0.1, max: 0.2, unit: 'percent' }],
    ['500ms~2s', { value: 0.5, max: 2, unit: 'seconds' }],
    ['0:45~1:30', { value: 45, max: 90, unit: 'seconds' }],
  ])('reads %s', (text, quantity) => {
    expect(readQuantity(text)).toEqual(quantity);
  });

  it.each(
    '|s|16:9|1001:5|1:60|2024-01-05|1-1|2D|1d6|5~3|1~2~3|~5|30s 1m|1K 5|1s~5%|0x10|2x2|1e999|5 apples'.split(
      '|',
    ),
  )('finds none in "%s"', (text) => {
    expect(readQuantity(text)).toBeNull();
  });

  it('never guesses what a bare m is', () => {
    expect(readQuantity('5m')).toBe('unclear');
    expect(readQuantity('3~5m')).toBe('unclear');
    expect(readQuantity('5m', { bareM: 'minutes' })).toEqual({ value: 300, unit: 'seconds' });
    expect(readQuantity('5m', { bareM: 'millions' })).toEqual({ value: 5_000_000 });
    expect(readQuantity('5m', { bareM: 'metres' })).toEqual({ value: 5 });
  });

  it('follows a decimal comma', () => {
    expect(readQuantity('1,5s', { decimalComma: true })).toEqual({ value: 1.5, unit: 'seconds' });
  });
});
