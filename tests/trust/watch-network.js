// Loaded into every Node process by NODE_OPTIONS. It writes down that it ran, and each socket that is opened.
import { subscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';

const note = (line) => fs.appendFileSync(process.env.NETWORK_LOG, `${line}\n`);

note(`started ${path.basename(process.argv[1] ?? '')}`);
for (const channel of ['net.client.socket', 'udp.socket'])
  subscribe(channel, () => note(`opened ${channel}`));
