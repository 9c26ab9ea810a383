// Serves the screens and the API on the loopback address only, to clients that have this launch's token.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { refuse } from '../../core/base/problems';
import { LIMITS } from '../../formats/common/limits';
import { serveChannel } from '../../main/api/serve-channel';
import { httpResponse, screenFile } from '../../main/disk/screen-files';
import type { Session } from '../../main/session/session';

/** Returns the URL to open. */
export async function serve(session: Session, wantedPort: number): Promise<string> {
  // `npm run dev` keeps one token across its restarts, so that the open page can reconnect.
  const token = Buffer.from(process.env.STEELYARD_DEV_TOKEN || randomBytes(24).toString('base64url'));
  const server = http.createServer();
  const port = () => (server.address() as AddressInfo).port;

  /** Returns the requested path, or null if the request must be rejected. */
  const admit = ({ headers: { host = '', origin }, url = '' }: http.IncomingMessage): string | null => {
    // Any other Host means DNS rebinding: a web page has pointed its own name at this computer.
    const isLocal = [`127.0.0.1:${port()}`, `localhost:${port()}`].includes(host);
    const asked = URL.parse(url, 'http://localhost');
    if (!asked || !isLocal || (origin !== undefined && origin !== `http://${host}`)) return null;
    const given = Buffer.from(asked.searchParams.get('token') ?? '');
    const hasToken = given.length === token.length && timingSafeEqual(given, token);
    // Assets need no token, because scripts and styles contain none of the user's data.
    return hasToken || asked.pathname.startsWith('/assets/') ? asked.pathname : null;
  };

  server.on('request', (request, response) => {
    const pathname = admit(request);
    const { status, headers, body } =
      pathname === null
        ? httpResponse(403, 'Open the full address that "steelyard serve" printed.\n')
        : screenFile(pathname);
    response.writeHead(status, headers).end(body);
  });

  // The message limit fits the largest importable file, encoded as base64.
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
