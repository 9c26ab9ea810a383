import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { alias } from './electron.vite.config.ts';

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    // Tests spend much of their time waiting for processes, so even two cores take two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Generous, because many tests start real processes on machines with two cores.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Node 22 cannot import WebAssembly by itself, so Vite loads it, as it does in a build.
    server: { deps: { inline: ['chardetng-wasm'] } },
    unstubEnvs: true,
    expect: { poll: { timeout: 15_000 } },
  },
});
