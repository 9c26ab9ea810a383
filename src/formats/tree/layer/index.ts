// Reading and patching, for any format that can be parsed into a tree.
import { refuse } from '../../../core/base/problems';
import { textOf } from '../../../core/tables/table';
import { isSafeMemberName, packFiles } from '../../common/file-set';
import type { Format, TableEdit } from '../../common/format';
import { checkEncodable, decodeText, lineEndOf } from '../../text/encoding';
import { recordOf } from './find-tables';
import { openTree, withoutExtension, type OpenedTree } from './open';
import { endOf, type Tree, type TreeNode, type TreeSyntax } from './tree';
import { writeSettings } from './write-settings';
import { TableWriter, type WriteContext } from './write-table';

const replaceNode = (text: string, node: TreeNode, by: string) =>
  text.slice(0, node.offset) + by + text.slice(endOf(node));

/** Each row is a file. A new file takes its encoding, line ends and layout from the file of the row above it. */
function patchFiles(
  { files, tables }: OpenedTree,
  context: WriteContext,
  edit: TableEdit,
  extension: string,
): Buffer {
  const { table: read } = tables[0]!;
  const writer = new TableWriter(context, read);
  const { table, rowOrigins } = edit;
  const nameColumn = table.columns.find(({ role }) => role === 'file')!;
  const fileOf = new Map(files.map((file) => [file.tree, file]));
  const [patched, taken] = [new Map<string, Buffer>(), new Set<string>()];
  let model = files[0];
  for (const [stem, rows] of Map.groupBy(table.rows.keys(), (at) => textOf(table.rows[at]!, nameColumn))) {
    const [own] = rows.flatMap((at) => fileOf.get(read.rows[rowOrigins[at] ?? -1]?.tree as Tree) ?? []);
    const { tree, encode } = (model = own ?? model) ?? refuse('shapeCannotHold', { table: table.name });
    const name = own && withoutExtension(own.tree.name!) === stem ? own.tree.name! : `${stem}.${extension}`;
    if (name !== own?.tree.name && !isSafeMemberName(stem))
      refuse('badFileName', { name: stem }, { place: table.name });
    // Only records that stand under their keys can share a file.
    if (taken.has(name.toLowerCase()) || (rows.length > 1 && read.kind !== 'map'))
      refuse('entryRepeats', { table: table.name, key: stem });
    taken.add(name.toLowerCase());
    const content =
      read.kind === 'map'
        ? writer.writeRows(rows, { tree, node: tree.root }, own !== undefined)
        : writer.writeItem(rows[0]!);
    const text = replaceNode(tree.text, tree.root, content);
    // Part of the layout may have been copied from a file with other line ends.
    const isUniform = new Set(tree.text.match(/\r?\n/g)).size === 1;
    patched.set(name, encode(isUniform ? text.replace(/\r?\n/g, lineEndOf(tree.text)) : text));
  }
  return packFiles(patched);
}

export const treeFormat = (syntax: TreeSyntax): Pick<Format, 'read' | 'patch' | 'recordIn'> => ({
  read(bytes, extension, choices) {
    const { files, isSet, texts, remarks } = openTree(syntax, bytes, extension, choices);
    return {
      settled: {
        encoding: isSet ? choices.encoding : files[0]!.encoding,
        decimal: 'point',
        nested: choices.nested,
      },
      tables: [...texts.values()].map(({ lead, ...table }) => table),
      remarks,
    };
  },

  patch(bytes, extension, reading, list) {
    const opened = openTree(syntax, bytes, extension, reading);
    const edits = new Map(list.map((edit) => [edit.part, edit]));
    const context = { syntax, texts: opened.texts, edits, looksInside: reading.nested === 'tables' };
    if (opened.isSet) return edits.has('') ? patchFiles(opened, context, edits.get('')!, extension) : bytes;

    const [file] = opened.files;
    const { tree } = file!;
    for (const { table } of list) checkEncodable(table, file!);
    let { text } = tree;
    // From the end, so that earlier offsets still hold.
    for (const { table, container } of opened.tables.toSorted(
      (a, b) => b.container!.offset - a.container!.offset,
    )) {
      const rows = edits.get(table.part)?.table.rows;
      if (rows)
        text = replaceNode(
          text,
          container!,
          new TableWriter(context, table).writeRows([...rows.keys()], { tree, node: container! }, true),
        );
    }
    const settings = opened.settings && edits.get(opened.settings.table.part);
    if (!settings) return file!.encode(text);
    const now = text === tree.text ? tree : syntax.parse(text, extension);
    return file!.encode(
      replaceNode(text, now.root, writeSettings(syntax, now, opened.settings!.values, settings)),
    );
  },

  recordIn: (bytes, extension) => recordOf(syntax.parse(decodeText(bytes).text, extension)),
});
