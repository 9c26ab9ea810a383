// Starts the desktop app from the command line, and explains why if it fails to start.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** If the app exits with an error within this time, it is treated as having failed to start. */
const STARTUP_MILLISECONDS = 5000;

const noSandbox = (program: string) =>
  "this system does not allow Chromium's sandbox, as Ubuntu does not since 23.10 " +
  `(to get the desktop app, install the .deb, or allow ${program} as "Ubuntu" in docs/guides/install.md shows)`;

/** What Chromium prints on Linux when its sandbox fails. There is no reliable way to test for that beforehand. */
const SANDBOX_FAILURES: [pattern: RegExp, reason: (program: string) => string][] = [
  [/FATAL.*(?:SUID sandbox helper|No usable sandbox|credentials\.cc)/, noSandbox],
  [/Running as root without --no-sandbox/, () => "Chromium's sandbox does not work for the root user"],
];

/** Gives the app's exit status once it has run, or else the reason why it did not start. */
export async function runDesktop(
  program: string,
  args: string[],
): Promise<{ status: number } | { reason: string }> {
  // Editors built on Electron set this variable in their terminals. It would make Electron start as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const started = performance.now();
  const errors = process.platform === 'linux' ? 'pipe' : 'inherit';
  const child = spawn(program, args, { stdio: ['inherit', 'inherit', errors], env });

  // A sandbox failure is reported without waiting for the exit, which Ubuntu's crash reporter can delay for long.
  const refused = Promise.withResolvers<{ reason: string }>();
  if (child.stderr) {
    createInterface(child.stderr).on('line', (line) => {
      const [, reason] = SANDBOX_FAILURES.find(([pattern]) => pattern.test(line)) ?? [];
      if (reason) refused.resolve({ reason: reason(program) });
      else console.error(line);
    });
  }
  const ended = once(child, 'close')
    .then(([status]: (number | null)[]) => status ?? 1)
    .catch(() => 1)
    .then((status) =>
      status !== 0 && performance.now() - started < STARTUP_MILLISECONDS
        ? { reason: 'Electron did not start' }
        : { status },
    );
  return Promise.race([refused.promise, ended]);
}
