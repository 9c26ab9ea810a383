// While npm prepares a global install from git, it swaps the package's folder for a link to its temporary clone. It would
// then unpack into that clone, and delete it.
import { existsSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';

/** @param {string} root */
export async function restoreGlobalFolder(root) {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isStillLinking } = process.env;
  if (!prefix || isStillLinking || !path.basename(root).startsWith('git-clone')) return;
  const folder = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'steelyard');
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync(root)) return;
  unlinkSync(folder);
  // The dependencies that npm had put into the folder went with it.
  /** @type {{ packages: Record<string, { dev?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  for (const [name, { dev }] of Object.entries(packages))
    if (name && !dev) await cp(path.join(root, name), path.join(folder, name), { recursive: true });
}
