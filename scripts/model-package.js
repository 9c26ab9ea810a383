// Builds `steelyard/model` for the package, and its types as one file for editors that do not have the package.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/**
 * @param {string} root
 * @param {(args: string[]) => void} tsc
 */
export function buildModelPackage(root, tsc) {
  const out = path.join(root, 'out', 'model');
  const options = '--ignoreConfig --declaration --strict --skipLibCheck --target es2024 --module nodenext';
  tsc([...options.split(' '), '--outDir', out, path.join(root, 'src', 'sdk', 'index.ts')]);
  const types = typesInOneModule(path.join(out, 'index.d.ts'));
  writeFileSync(
    path.join(out, 'steelyard-model.d.ts'),
    `// Written by Steelyard.\ndeclare module 'steelyard/model' {\n${types}}\n`,
  );
}

/**
 * Joins the declarations that `entry` needs, and exports only what it exports, since no other name can be imported.
 * @param {string} entry
 */
function typesInOneModule(entry) {
  // This file is loaded before the dependencies are installed.
  /** @type {typeof import('typescript')} */
  const typescript = createRequire(import.meta.url)('typescript');
  const program = typescript.createProgram([entry], {
    noLib: true,
    types: [],
    module: typescript.ModuleKind.NodeNext,
  });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(entry);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} declares no module.`);
  const body = program
    .getSourceFiles()
    .map(({ text }) => text)
    .join('')
    .replace(/^(?:import .*|export .* from .*|export \{\};)\r?\n/gm, '')
    .replace(/^(?:export (?:declare )?|declare )/gm, '');
  const names = checker.getExportsOfModule(module).map(({ name }) => name);
  return `${body}export { ${names.sort().join(', ')} };\n`;
}
