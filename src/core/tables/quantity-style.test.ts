import { describe, expect, it } from 'vitest';
import { readQuantity } from './quantities';
import { holdsQuantities, quantityOf } from './quantity-columns';
import { writeLike } from './quantity-style';
import type { Column } from './table';

describe('writing a number like a cell', () => {
  it.each([
    [99, '1:30', '1:39'],
    [49.5, '0:45', '0:49.5'],
    [65.1, '01:30', '01:05.1'],
    [3725, '0:01:30', '1:02:05'],
    [-5, '1:30', '-0:05'],
    [1.65, '1.5s', '1.65s'],
    [0.275, '250 ms', '275 ms'],
    [99, '1분 30초', '1분 39초'],
    [180, '1분30초', '3분'],
    [45, '1분 30초', '45초'],
    [0, '1분 30초', '0초'],
    [180, '1m 30s', '3m 0s'],
    [90, '2분', '1.5분'],
    [100, '2분', '1분 40초'],
    [2400, '1.2K', '2.4K'],
    [1201, '1.2K', '1.201K'],
    [3, '1.2K', '3'],
    [24_000_000, '1,200만', '2,400만'],
    [240_000_000, '1억 2000만', '2억 4000만'],
    [0.275, '25%', '27.5%'],
    [3, 'x1.5', 'x3'],
    [3, '1.5배', '3배'],
    [2.5, '1,5s', '2,5s'],
    [7, 'fast', '7'],
    [{ value: 6, max: 10 }, '3~5', '6~10'],
    [{ value: 2000, max: 4000 }, '1 ~ 2K', '2 ~ 4K'],
    [{ value: 1000, max: 4000 }, '500~2K', '1000~4K'],
    [{ value: 1, max: 4000 }, '500~2K', '0.001K~4K'],
    [{ value: 0.2, max: 0.4 }, '10~20%', '20~40%'],
    [{ value: 90, max: 180 }, '0:45~1:30', '1:30~3:00'],
  ])('writes %j like %s as %s', (amount, model, text) => {
    expect(writeLike(amount, model)).toBe(text);
  });

  it('never changes the value', () => {
    const models =
      '1:30|0:01:30|2s|250ms|2분|1h|1분 30초|1m 30s|1.2K|1만 500|1억 2000만|x2|5%|1~2K|500~2K|1s~2min';
    for (const model of models.split('|'))
      for (const value of [0, 0.007, 1, 7.5, 59.99, 60, 100, 999, 3600, 12_345.678, 987_654_321, -61]) {
        expect(readQuantity(writeLike(value, model)), `${value} like ${model}`).toMatchObject({ value });
        const range = { value, max: 987_654_400 };
        expect(readQuantity(writeLike(range, model)), `${value}~ like ${model}`).toMatchObject(range);
        const short = { value, max: Math.max(value, 4000) };
        expect(readQuantity(writeLike(short, model)), `${value}~ like ${model}`).toMatchObject(short);
      }
  });
});

describe('the cells of a column', () => {
  const columnOf = (name: string): Column => ({ id: 0, name, type: 'text', description: '' });
  const firstOf = (column: Column, cells: string[]) =>
    quantityOf({ rows: cells.map((text, id) => ({ id, cells: [text] })) }, column, cells[0]!);

  it.each([
    ['when', '1:30 2:15', 90],
    ['rewardTime', '1:30 1:5', 90],
    ['cost', '1:30 2:00', 90],
    ['gold', '1.2K 900 TBD -', 1200],
    ['cast', '1,250s 1,5s', 1.25],
  ])('are quantities in %s: %s', (name, cells, value) => {
    expect(firstOf(columnOf(name), cells.split(' '))).toMatchObject({ value });
    expect(holdsQuantities(columnOf(name), cells.split(' '))).toBe(true);
  });

  it.each([
    ['screen', '16:10 16:9'],
    ['aspectRatio', '16:10'],
    ['share', '70:30 50:50'],
    ['gives', '1001:10 1002:25'],
    ['gives', '3:10 gem:25'],
    ['reward', '3:10 4:25'],
    ['startItems', '1001:10 1002:25'],
    ['room', '1B 1A 2C'],
    ['floorId', '1B 2B'],
  ])('stay text in %s: %s', (name, cells) => {
    expect(firstOf(columnOf(name), cells.split(' '))).toBeNull();
    expect(holdsQuantities(columnOf(name), cells.split(' '))).toBe(false);
  });

  it('tell a percentage from a fraction in a column of numbers', () => {
    const column: Column = { ...columnOf('crit'), type: 'decimal' };
    expect(firstOf(column, ['25%'])).toEqual({ value: 0.25, unit: 'percent' });
    expect(firstOf(column, ['0.25'])).toEqual({ value: 0.25 });
  });
});
