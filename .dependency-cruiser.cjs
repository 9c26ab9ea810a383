const runtime = { dependencyTypesNot: ['type-only'] };
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('core-imports-only-core', { path: '^src/core' }, { path: '^(src/(?!core)|electron)' }),
    rule('core-does-no-io', { path: '^src/(core|models|renderer)' }, { dependencyTypes: ['core'] }),
    // A built-in model has what a project's own has: its own files, and `steelyard/model`.
    rule(
      'models-use-the-public-api',
      { path: '^(src/models/[^/]+|resources)/' },
      { pathNot: '^($1/|src/core/model/index)' },
    ),
    rule(
      'only-workers-run-models',
      { path: '^(src|electron)', pathNot: '^src/main/jobs/(tasks|[a-z]+-tasks)' },
      { path: '^src/main/code/load' },
    ),
    rule(
      'tasks-stay-in-workers',
      { pathNot: '^src/main/jobs/(worker|tasks|[a-z]+-tasks)' },
      { path: '^src/main/jobs/(tasks|[a-z]+-tasks)', ...runtime },
    ),
    rule('backend-knows-no-front-end', { path: '^src/main' }, { path: '^(src/(cli|renderer)|electron)' }),
    rule('cli-knows-no-screens', { path: '^src/cli' }, { path: '^(src/renderer|electron)' }),
    rule(
      'screens-know-only-the-api-type',
      { path: '^src/renderer' },
      { path: '^(src/(main|cli|models)|electron)', ...runtime },
    ),
    rule('only-the-shell-imports-electron', { path: '^src' }, { path: 'node_modules/electron/' }),
    // A component that draws a tree imports itself.
    rule('no-cycles', { pathNot: 'Tree\\.svelte$' }, { circular: true, viaOnly: runtime }),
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
