const { readdirSync } = require('node:fs');

/**
 * The subfolders of each folder, in order. A subfolder imports only from those before it, types included. A folder's
 * own files come after all of its subfolders.
 */
const ORDER = {
  src: 'sdk locales models core formats main cli renderer',
  'src/sdk': 'model timeline',
  'src/locales': 'en ko',
  'src/models': 'battle loot progression race spawns waves',
  'src/models/battle': 'declaration fighters growth cards combat run report plays',
  'src/models/progression': 'declaration gacha account report',
  'src/core': `base stats tables i18n documents vocabulary row-matching excel sources syntax project workbooks formulas targets binding spawns usages
    rules runner matching timelines diff proposals edits scenarios merge history tuning studies seek queries`,
  'src/core/timelines': 'view gestures proposal reading',
  'src/formats': 'common text grid tree',
  'src/formats/grid': 'layout csv xlsx',
  'src/formats/grid/xlsx': 'parts convert form',
  'src/formats/tree': 'layer scripts json castledb miniyaml yaml unity godot xml toml code',
  'src/main': `disk store pool own-models edits versions sources bundles git runs studies reports worker
    session api`,
  'src/cli': 'common commands',
  'src/renderer': 'backend state kit charts features shell',
  'src/renderer/features': `problems models conflicts scenario targets timeline diff sync import export impact
    proposals studies result versions table find undo overview start`,
  'src/renderer/features/import': 'sheet',
  'src/renderer/features/table': 'state forms actions grid side record',
  'src/renderer/features/timeline': 'state forms actions curves stages lanes setup inspector',
  'src/renderer/shell': 'dock sidebar',
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const runtime = { dependencyTypesNot: ['type-only'] };

function orderRules(folder) {
  const order = ORDER[folder]?.split(/\s+/) ?? [];
  const subfolders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return subfolders.flatMap(({ name }) => {
    if (!order.includes(name))
      throw new Error(`Give ${folder}/${name} its place in ORDER, in .dependency-cruiser.cjs.`);
    const allowed = order.slice(0, order.indexOf(name) + 1).join('|');
    const from = { path: `^${folder}/${name}/` };
    const to = { path: `^${folder}/`, pathNot: `^${folder}/(${allowed})/` };
    return [rule('imports-only-earlier-folders', from, to), ...orderRules(`${folder}/${name}`)];
  });
}

const TASKS = '^src/main/[^/]+/tasks\\.ts$';

module.exports = {
  forbidden: [
    ...orderRules('src'),
    // A component that draws a tree imports itself.
    rule('no-cycles', { pathNot: 'Tree\\.svelte$' }, { circular: true }),
    rule('only-the-shell-knows-electron', { path: '^src' }, { path: '^electron/|node_modules/electron/' }),
    rule('does-no-io', { path: '^src/(sdk|locales|models|core|renderer)' }, { dependencyTypes: ['core'] }),
    rule(
      'formats-do-no-io',
      { path: '^src/formats' },
      { dependencyTypes: ['core'], path: '^(node:)?(fs|child_process|net|http|os)' },
    ),
    // A built-in model has what a project's own has: its own files, and `steelyard/model`.
    rule(
      'models-use-only-the-sdk',
      { path: '^(src/models/[^/]+|resources)/' },
      { pathNot: '^($1/|src/sdk/index)' },
    ),
    rule('only-the-backend-knows-models', { path: '^src/(core|formats)' }, { path: '^src/models' }),
    rule(
      'changes-wait-in-the-edit-queue',
      { pathNot: '^src/main/edits/editor\\.ts$' },
      { path: '^src/main/edits/commit' },
    ),
    rule('only-workers-run-models', { pathNot: TASKS }, { path: '^src/main/own-models/load' }),
    rule('tasks-stay-in-workers', { pathNot: `${TASKS}|^src/main/worker/` }, { path: TASKS, ...runtime }),
    rule(
      'screens-know-only-the-types-of-the-backend',
      { path: '^src/renderer' },
      { path: '^src/(models|formats|main|cli)', ...runtime },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'svelte', 'default'],
    },
  },
};
