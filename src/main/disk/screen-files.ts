// The built screens, as both `serve` and the desktop app hand them to a page.
import fs from 'node:fs';
import path from 'node:path';
import { SCREENS_FOLDER } from './locations';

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

export const httpResponse = (status: number, body: string, type = 'text/plain') => ({
  status,
  body,
  headers: { ...HEADERS, 'Content-Type': type },
});

/** Serves `index.html` and the built assets. Any other path gets a 404. */
export function screenFile(pathname: string): ReturnType<typeof httpResponse> {
  const name = pathname === '/' ? 'index.html' : /^\/(assets\/\w[\w.-]*)$/.exec(pathname)?.[1];
  const type = CONTENT_TYPES[path.extname(name ?? '')];
  const file = name && type && path.join(SCREENS_FOLDER, name);
  return file && fs.existsSync(file)
    ? httpResponse(200, fs.readFileSync(file, 'utf8'), type)
    : httpResponse(404, '');
}
