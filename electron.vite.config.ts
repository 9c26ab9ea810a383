import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

export const alias = { 'steelyard/model': here('src/sdk/index.ts') };

/** The notices of the libraries in a bundle, which must travel with it. */
const license = { fileName: 'licenses.md' };

// Everything is bundled but package.json's "dependencies", which need files of their own at run time.
export default defineConfig({
  main: {
    resolve: { alias },
    define: { SHEETJS_FILE: JSON.stringify('./sheetjs.js') },
    build: {
      target: 'node22',
      license,
      rollupOptions: {
        input: {
          desktop: here('electron/main.ts'),
          cli: here('src/cli/main.ts'),
          worker: here('src/main/worker/worker.ts'),
          // Reading a file cannot wait for an `import()`, so this library is an entry, which is required on first use.
          sheetjs: fileURLToPath(import.meta.resolve('@e965/xlsx')),
        },
        output: {
          // Beside the entries, so that any module finds the app's folders by the same relative path.
          chunkFileNames: '[name]-[hash].js',
          // V8 folds a `const` into a trial loop, but loads and checks a `var` on every use.
          topLevelVar: false,
          // Libraries' comments would be parsed at every start. Their notices are in `licenses.md`.
          comments: false,
        },
      },
    },
  },
  preload: {
    build: {
      rollupOptions: {
        input: { preload: here('electron/preload.ts') },
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: here('src/renderer'),
    plugins: [svelte({ configFile: here('svelte.config.js') })],
    build: {
      minify: true,
      license,
      chunkSizeWarningLimit: 1500,
      rollupOptions: { input: here('src/renderer/index.html') },
    },
  },
});
