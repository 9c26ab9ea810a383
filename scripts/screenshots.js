// Does the designer's week in both languages and both themes, and renews the pictures that the manual shows.
import fs from 'node:fs';
import path from 'node:path';
import { root, runTool } from './prepare.js';

/** @param {string[]} args for vitest, such as `-t` and a task's title */
export function takeScreenshots(args) {
  const [all, docs] = [path.join(root, 'dist', 'screenshots'), path.join(root, 'docs')];
  process.env.STEELYARD_SCREENSHOTS = all;
  runTool('vitest', ['run', 'tests/week', ...args]);

  const pages = fs
    .globSync(['*.md', 'docs/**/*.md'], { cwd: root })
    .map((page) => fs.readFileSync(path.join(root, page), 'utf8'));
  fs.mkdirSync(path.join(docs, 'images'), { recursive: true });
  for (const name of pages.join().match(/(?<=images\/)[\w-]+\.png/g) ?? [])
    if (fs.existsSync(path.join(all, name)))
      fs.copyFileSync(path.join(all, name), path.join(docs, 'images', name));
  console.error(`Every screenshot is in ${all}.`);
}
