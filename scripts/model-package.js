// Builds `steelyard/model` for the package, and its types as one file for editors that do not have the package.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/**
 * @param {string} root
 * @param {(args: string[]) => void} tsc
 */
export function buildModelPackage(root, tsc) {
  const out = path.join(root, 'out', 'model');
  const options = '--ignoreConfig --declaration --strict --skipLibCheck --target es2024 --module nodenext';
  tsc([...options.split(' '), '--outDir', out, path.join(root, 'src', 'sdk', 'index.ts')]);
  const types = 'steelyard-model.d.ts';
  const body = readdirSync(out, { recursive: true, encoding: 'utf8' })
    .sort()
    .filter((name) => name.endsWith('.d.ts') && name !== types)
    .map((name) => readFileSync(path.join(out, name), 'utf8'))
    .join('')
    .replace(/^(?:import .*|export .* from .*|export \{\};)\r?\n/gm, '')
    .replace(/^(export )?declare /gm, '$1');
  writeFileSync(
    path.join(out, types),
    `// Written by Steelyard.\ndeclare module 'steelyard/model' {\n${body}}\n`,
  );
}
