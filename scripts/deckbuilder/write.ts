import fs from 'node:fs';
import { files } from './bundle.ts';

const folder = new URL('../../resources/examples/deckbuilder/', import.meta.url);

await fs.promises.rm(folder, { recursive: true, force: true });
fs.mkdirSync(new URL('tables', folder), { recursive: true });
for (const [name, text] of Object.entries(files)) fs.writeFileSync(new URL(name, folder), text);
