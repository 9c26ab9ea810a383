// The screens and the API on this computer only, for whoever holds this launch's token.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { WebSocketServer } from 'ws';
import { refuse } from '../core/problems';
import { serveChannel } from '../main/api/serve-channel';
import { LIMITS } from '../main/formats/limits';
import { SCREENS_FOLDER } from '../main/locations';
import type { Session } from '../main/session';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

function sendScreenFile(pathname: string, response: http.ServerResponse): void {
  const name = pathname === '/' ? 'index.html' : /^\/(assets\/\w[\w.-]*)$/.exec(pathname)?.[1];
  const file = name && path.join(SCREENS_FOLDER, name);
  if (!file || !fs.existsSync(file)) return void response.writeHead(404, HEADERS).end();
  response.writeHead(200, {
    ...HEADERS,
    'Content-Type': CONTENT_TYPES[path.extname(file)] ?? 'application/octet-stream',
  });
  response.end(fs.readFileSync(file));
}

/** Returns the URL to open. */
export async function serve(session: Session, wantedPort: number): Promise<string> {
  // `npm run dev` keeps one token across its restarts, so that the page can find its way back.
  const token = Buffer.from(process.env.STEELYARD_DEV_TOKEN || randomBytes(24).toString('base64url'));
  const server = http.createServer();
  const port = () => (server.address() as AddressInfo).port;

  /** The path asked for, or null if the request is not to be answered. */
  const admit = ({ headers: { host = '', origin }, url = '' }: http.IncomingMessage): string | null => {
    // A foreign Host is a page that has pointed its own name at this computer.
    const isLocal = [`127.0.0.1:${port()}`, `localhost:${port()}`].includes(host);
    const asked = URL.parse(url, 'http://localhost');
    if (!asked || !isLocal || (origin !== undefined && origin !== `http://${host}`)) return null;
    const given = Buffer.from(asked.searchParams.get('token') ?? '');
    const hasToken = given.length === token.length && timingSafeEqual(given, token);
    // Scripts and styles are the same for everyone, and hold nothing of the user's.
    return hasToken || asked.pathname.startsWith('/assets/') ? asked.pathname : null;
  };

  server.on('request', (request, response) => {
    const pathname = admit(request);
    if (pathname !== null) return sendScreenFile(pathname, response);
    response
      .writeHead(403, { ...HEADERS, 'Content-Type': 'text/plain' })
      .end('Open the full address that "steelyard serve" printed.\n');
  });

  // Room for the largest file that can be imported, as base64.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.fileBytes * 1.5 });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (admit(request) !== '/api')
      return void socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    sockets.handleUpgrade(request, socket, head, (client) => {
      const stop = serveChannel(session, {
        post: (message) => client.send(message),
        on: (listener) => client.on('message', (data) => listener(String(data))),
      });
      client.on('close', stop).on('error', () => client.terminate());
    });
  });

  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(wantedPort, '127.0.0.1', resolve),
  ).catch(() => refuse('portInUse', { port: String(wantedPort) }));
  return `http://127.0.0.1:${port()}/?token=${token}`;
}
