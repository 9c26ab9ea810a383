import { expect, test } from 'vitest';
import { parseTree } from './tree';
import { elements, replaceElements, withAttributes, writeElement } from './xml';

test('an edit to one attribute leaves every other byte as it was', () => {
  const xml = (s) =>
    `<?xml version="1.0"?><x:a><!-- <x:c s="0"/> --><x:c\n note=' s="1" >' s=${s} >&#65;</x:c></x:a >`;
  expect(replaceElements(xml("'1'"), 'c', (cell) => writeElement(withAttributes(cell, { s: 2 })))).toBe(
    xml('"2"'),
  );
});

test('each element is found with its exact place', () => {
  const pieces = ['<c/>', '<c r="1" />', '<c></c\n>', '<c><![CDATA[</c>]]></c>'];
  const xml = `\ufeff<?xml version="1.0"?>${pieces.join('')}`;
  expect(elements(xml, 'c').map(({ start, end }) => xml.slice(start, end))).toEqual(pieces);
});

test('text has its entities decoded, and only its literal line ends changed', () =>
  expect(parseTree('<t>&lt;a\r\nb&#13;&amp;\r<![CDATA[&lt;]]>&nbsp;</t>').children[0].text).toBe(
    '<a\nb\r&\n&lt;&nbsp;',
  ));

test.each(['<list><row><c></row></list>', '<list><row/>', '<list><row><c r="A'])(
  '%s is refused as damaged',
  (xml) => expect(() => parseTree(xml, { name: 'list', visit() {} })).toThrow('damagedWorkbook'),
);
