#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';
import { onSupportedNode } from './launcher.js';

await onSupportedNode(async () => {
  const cli = new URL('../out/main/cli.js', import.meta.url);
  if (!existsSync(cli)) {
    console.error('Steelyard is not built yet. Run "npm run build" in its folder.');
    process.exit(2);
  }
  module.enableCompileCache();
  await import(cli.href);
});
