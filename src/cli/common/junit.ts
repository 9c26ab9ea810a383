import { escapeMarkup } from '../../core/documents/html';

export interface TestCase {
  name: string;
  outcome: 'passed' | 'failure' | 'error' | 'skipped';
  message: string;
}

export function formatJunit(suites: Record<string, TestCase[]>): string {
  const written = Object.entries(suites).map(([suite, cases]) => {
    const count = (wanted: TestCase['outcome']) => cases.filter(({ outcome }) => outcome === wanted).length;
    const lines = cases.map(({ name, outcome, message }) => {
      const body =
        outcome === 'passed'
          ? `<system-out>${escapeMarkup(message)}</system-out>`
          : `<${outcome} message="${escapeMarkup(message)}"/>`;
      return `    <testcase classname="${suite}" name="${escapeMarkup(name)}">${body}</testcase>\n`;
    });
    const counts = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
    return `  <testsuite name="${suite}" ${counts}>\n${lines.join('')}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${written.join('')}</testsuites>\n`;
}
