// A field may be added to a command's JSON. One that is listed may never go, or change its type.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { released, withProjectOfFormat } from './released';

const PINNED = JSON.parse(fs.readFileSync(released('cli-json.json'), 'utf8'));

/** Such as `.tables[].name: string`. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null) return [path];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, `${path}.${name}`));
}

test('each command, run in turn on one project, prints the fields and exits as it did when released', () => {
  const { cli } = withProjectOfFormat(2);
  for (const { command, status, fields } of PINNED) {
    const ran = cli(...command.split(' '), '--json');
    const printed = new Set(fieldsOf(JSON.parse(ran.stdout)));
    expect({ command, status: ran.status, missing: fields.filter((field) => !printed.has(field)) }).toEqual({
      command,
      status,
      missing: [],
    });
  }
}, 180_000);
