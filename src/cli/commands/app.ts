import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { findElectron } from '../../../bin/electron-binary.js';
import { nearest, refuse } from '../../core/base/problems';
import { APP_ROOT } from '../../main/disk/locations';
import { runDesktop } from '../common/desktop';
import { PROJECT, wholeNumber } from '../common/options';
import { printOutcome } from '../common/output';
import { startSession } from '../common/session';
import { command } from '../common/subcommand';

async function serveApp(
  target: string | undefined,
  options: { port?: number; open: boolean; json?: boolean },
): Promise<void> {
  const { session, api } = await startSession({ origin: 'app' });
  try {
    if (target !== undefined) await api.openProject({ target });
    const { serve } = await import('../common/server');
    const url = await serve(session, options.port ?? 0);
    session.pool.warmUp();
    console.error('Steelyard is running at the address below. Press Ctrl+C to stop it.');
    printOutcome(options.json, { url }, url);
    if (!options.open) return;
    const { default: open } = await import('open');
    // A failure to start a browser is ignored, because the user can open the address printed above.
    await open(url).then(
      (browser) => browser.on('error', () => {}),
      () => {},
    );
  } catch (error) {
    await session.end();
    throw error;
  }
}

/** Runs the desktop app. Returns null after it has run, or else the reason why it could not start. */
async function openDesktop(target: string | undefined): Promise<string | null> {
  const electron = findElectron(APP_ROOT, { download: true });
  if ('reason' in electron) return electron.reason;
  const project = target === undefined ? [] : [target.startsWith('example:') ? target : path.resolve(target)];
  const outcome = await runDesktop(electron.file, [APP_ROOT, ...project]);
  if ('reason' in outcome) return outcome.reason;
  process.exitCode = outcome.status;
  return null;
}

export function addAppCommands(program: Command): void {
  command(program, 'serve', 'open the app in a browser', 'game.steelyard --port 8080')
    .argument('[project]', PROJECT[1])
    .option('--port <N>', 'the port to listen on (default: any free one)', wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address')
    .action(serveApp);

  program
    .argument('[project]', `open the app on ${PROJECT[1]}`)
    .allowExcessArguments()
    .action(async (target: string | undefined) => {
      const isWord = target !== undefined && /^[\w-]+$/.test(target) && !existsSync(target);
      if (isWord || program.args.length > 1) {
        const commands = program.commands.map((known) => known.name());
        refuse('unknownCommand', { name: target }, { suggestion: nearest(target!, commands) });
      }
      if (target !== undefined && !target.startsWith('example:') && !existsSync(target))
        refuse('notFound', {}, { place: target });
      const reason = await openDesktop(target);
      if (reason === null) return;
      console.error(
        `The desktop app cannot open, because ${reason}. Steelyard opens in your browser instead.`,
      );
      await serveApp(target, { open: true });
    });
}
