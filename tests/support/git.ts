import { spawnSync } from 'node:child_process';
import { PROGRAM, workspace } from './workspace';

const STEELYARD = [process.execPath, PROGRAM].map((part) => `"${part.replaceAll('\\', '/')}"`).join(' ');

/**
 * A repository that takes nothing from the user's own settings. It has the two settings that the first release asked
 * for, until `setUp` gives it those of docs/guides/git.md.
 */
export function repository() {
  const space = workspace();
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
    GIT_CONFIG_GLOBAL: space.write('.home/gitconfig', '[user]\nname = Kim\nemail = kim@example.org\n'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const git = (...args) => spawnSync('git', args, { cwd: space.at(), env, encoding: 'utf8' });
  git('init', '-b', 'main');
  git('config', 'merge.steelyard.driver', `${STEELYARD} merge-file %O %A %B --name %P`);
  git('config', 'difftool.steelyard.cmd', `${STEELYARD} diff "$LOCAL" "$REMOTE"`);
  space.write('.gitignore', '.home\n');
  space.write('.gitattributes', 'Tables/** merge=steelyard\n');
  const commit = (files) => {
    for (const [name, content] of Object.entries(files)) space.write(`Tables/${name}`, content);
    git('add', '-A');
    git('commit', '-m', 'Edit');
  };
  const diverge = (base, mine, theirs) => {
    commit(base);
    git('checkout', '-b', 'theirs');
    commit(theirs);
    git('checkout', 'main');
    commit(mine);
  };
  const steelyard = (...args) =>
    spawnSync(process.execPath, [PROGRAM, ...args], { cwd: space.at(), env, encoding: 'utf8' });
  const setUp = (command = STEELYARD) => steelyard('git-setup', '--command', command);
  return { ...space, git, commit, diverge, steelyard, setUp };
}
