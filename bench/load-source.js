import path from 'node:path';
import { createServer } from 'vite';

/**
 * All that some files under a checkout's `src/` export, for work that is too short to time as a whole command.
 * @param {string} checkout
 * @param {string[]} files
 * @returns {Promise<any>}
 */
export async function loadSource(checkout, files) {
  const server = await createServer({
    root: checkout,
    configFile: false,
    logLevel: 'error',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
    resolve: { alias: { 'steelyard/model': path.join(checkout, 'src/sdk/index.ts') } },
  });
  const modules = await Promise.all(files.map((file) => server.ssrLoadModule(`/src/${file}.ts`)));
  await server.close();
  return Object.assign({}, ...modules);
}
