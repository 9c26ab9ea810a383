import { describe, expect, test } from 'vitest';
import { rearrange } from './rearrange';

const csv = (text, change) => rearrange('a.csv', text, change);
const json = (text, change) => rearrange('a.json', text, change).text;

describe('delimited files', () => {
  const SECTIONS = 'id,hp\n1,10\n2,"20"\n\n# bosses\n3,30\n4,40\n5,50';
  test.each([
    [[4, 0, 1, 2, 3], 'id,hp\n5,50\n1,10\n2,"20"\n\n# bosses\n3,30\n4,40'],
    [[1, 2, 3, 4, 0], 'id,hp\n2,"20"\n\n# bosses\n3,30\n4,40\n5,50\n1,10'],
    [[1, 0, 3, 2, 4], 'id,hp\n2,"20"\n1,10\n\n# bosses\n4,40\n3,30\n5,50'],
  ])('comments and blank rows stay between their sections: %j', (rows, text) => {
    expect(csv(SECTIONS, { rows }).text).toBe(text);
  });

  test('head rows move with their columns even where they are short, and titles do not', () => {
    const text = 'Units,,\nid,hp,mp\nint,float,int\n번호,체력\n1,1.5,2\n2,4.5\n';
    expect(csv(text, { columns: [2, 0, 1], names: { hp: 'life' }, descriptions: { id: '순번' } }).text).toBe(
      'Units,,\nmp,id,life\nint,int,float\n,순번,체력\n2,1,1.5\n,2,4.5\n',
    );
  });

  test.each([[[2, 0, 1]], [[1, 2]], [['new', 0, 1, 2]]])('a comment stays a comment: %j', (columns) => {
    const file = csv('id,hp,mp\n1,10,2\n# bosses,,\n#2,20,3\n// big, slow, and rare\n3,30,4\n', { columns });
    expect(file.readBack()).toEqual(file.table);
    expect(file.text).toMatch(/^# bosses,+\n#.*20,?.*\n\/\/ big, slow, and rare$/m);
  });

  test('a row that is commented out still lines up', () => {
    expect(csv('id,hp\n1,10\n#2,20\n', { columns: [1, 0] }).text).toBe('hp,id\n10,1\n#20,2\n');
  });

  test('repeated headers do not trade their names', () => {
    const text = 'id,hp,hp\n1,10,20\n';
    expect(csv(text, { columns: [1, 2, 0] }).text).toBe('hp,hp,id\n10,20,1\n');
    expect(csv(text, { columns: [0, 2, 1] }).text).toBe('id,hp_2,hp\n1,20,10\n');
  });

  test.each([
    [{ columns: [0, 2, 1, 3] }, 'id,Base,,cost\n,atk,hp,\n'],
    [{ names: { 'Base hp': 'Base life' } }, 'id,Base,,cost\n,life,atk,\n'],
    [{ columns: [1, 0, 2, 3] }, 'Base hp,id,Base atk,cost\n,,,\n'],
  ])('a header of two rows: %j', (change, head) => {
    const file = csv('id,Base,,cost\n,hp,atk,\n1,10,2,5\n2,20,3,6\n', change);
    expect([file.text.slice(0, head.length), file.readBack()]).toEqual([head, file.table]);
  });

  test('a row of descriptions is added only when asked', () => {
    const text = '"n_id","f_hp"\r\n1,1.5\r\n';
    const descriptions = { n_id: 'Number', f_hp: 'Life, at first' };
    expect(csv(text, { descriptions }).text).toBe(text);
    expect(csv(text, { describe: true }).text).toBe(text);
    const file = csv(text, { descriptions, describe: true });
    expect(file.text).toBe('"n_id","f_hp"\r\n"Number","Life, at first"\r\n1,1.5\r\n');
    expect(file.readBack()).toEqual(file.table);
    expect(csv('id,hp\nint,int\n1,2\n', { descriptions: { hp: 'Life' }, describe: true }).text).toBe(
      'id,hp\nint,int\n,Life\n1,2\n',
    );
  });

  test('descriptions that would pass for data are quoted, and read back as descriptions', () => {
    const file = csv('name,say\nImp,Hi\n', { descriptions: { name: 'Name', say: 'Line' }, describe: true });
    expect([file.text, file.readBack()]).toEqual(['name,say\n"Name","Line"\nImp,Hi\n', file.table]);
  });
});

describe('JSON', () => {
  const ROWS = '[ // units\n  // weak\n  {"id":1}, // one\n  {"id":2}, /* two */\n  {"id":3} // three\n]';

  test('a row takes along the comments above it and at the end of its line', () => {
    expect(json(ROWS, { rows: [2, 1, 0] })).toBe(
      '[ // units\n  {"id":3}, // three\n  {"id":2}, /* two */\n  // weak\n  {"id":1} // one\n]',
    );
  });

  test('a new row gets no comment, and those of a deleted one stay', () => {
    expect(json(ROWS, { rows: [1, ['9'], 2] })).toBe(
      '[ // units\n  // weak\n  // one\n  {"id":2}, /* two */\n  {"id":9},\n  {"id":3} // three\n]',
    );
  });

  test('a comment never swallows what comes to follow it', () => {
    expect(json('[{"id":1}, // one\n{"id":2},]', { rows: [1, 0] })).toBe('[{"id":2},\n{"id":1}, // one\n]');
  });

  test('properties follow their columns, with their comments, and under their new names', () => {
    const text = '[{\n  "id": 1, // key\n  "a.b": 1.0,\n  "cost": { "id": 2 }\n}]';
    expect(json(text, { columns: [2, 0, 1], names: { id: 'no', 'a.b': 'a.c', cost: 'id' } })).toBe(
      '[{\n  "id": { "id": 2 },\n  "no": 1, // key\n  "a.c": 1.0\n}]',
    );
  });

  test("a new column goes to its place, and leaves each record's own order", () => {
    expect(json('[{"a":1,"b":2},{"b":4,"a":3}]', { columns: [0, 'c', 1] })).toBe(
      '[{"a":1,"c":null,"b":2},{"b":4,"a":3,"c":null}]',
    );
  });

  test('a repeated property is renamed both times', () => {
    expect(json('[{"a":1,"b":2,"a":3}]', { columns: [1, 0], names: { a: 'c' } })).toBe(
      '[{"b":2,"c":1,"c":3}]',
    );
  });

  test('rows by key', () => {
    const text = '{\n  "imp": {"hp":1,"mp":2}, // small\n  "orc": {"hp":3,"mp":4}\n}';
    expect(json(text, { rows: [1, 0], columns: [2, 0, 1], names: { key: 'id' } })).toBe(
      '{\n  "orc": {"mp":4,"hp":3},\n  "imp": {"mp":2,"hp":1} // small\n}',
    );
  });

  test('one object to a line', () => {
    const text = '// units\r\n{"id":1} // one\r\n// big\r\n{"id":2}\r\n';
    expect(rearrange('a.jsonl', text, { rows: [1, 0] }).text).toBe(
      '// units\r\n// big\r\n{"id":2}\r\n{"id":1} // one\r\n',
    );
  });
});
