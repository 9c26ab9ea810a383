import { expect, test } from 'vitest';
import { runDesktop } from '../../src/cli/common/desktop';

/** A Node in place of Electron, which prints a line and exits. */
const run = (line, status) =>
  runDesktop(process.execPath, [
    '-e',
    `console.error(${JSON.stringify(line)}); process.exitCode = ${status}`,
  ]);

test
  .runIf(process.platform === 'linux')
  .each([
    '[7:0908/150845.938417:FATAL:sandbox/linux/suid/client/setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.',
    '[7:0908/150845.938417:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!',
  ])('where Chromium may not use its sandbox, the reason names the program to allow: %#', async (line) => {
  const { reason } = await run(line, 133);
  expect(reason).toContain("does not allow Chromium's sandbox");
  expect(reason).toContain(process.execPath);
});

test('any other failure to start is a reason too, and a warning is none', async () => {
  expect(await run('A library is missing.', 127)).toEqual({ reason: 'Electron did not start' });
  expect(await runDesktop('/no/such/program', [])).toEqual({ reason: 'Electron did not start' });
  expect(await run('A warning.', 0)).toEqual({ status: 0 });
});
