// The code that this user has trusted, kept outside every project. Workers run only what they find here.
import fs from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { problem, type Outcome } from '../../core/base/problems';
import { withOwnModels, type KnownModel } from '../../core/binding/models';
import type { Code } from '../../core/project/code';
import type { Hash } from '../../core/project/objects';
import type { Snapshot } from '../../core/project/snapshot';
import { models as builtIn } from '../../models';
import type { ModelInfo } from '../../sdk';
import { hashOf } from '../disk/hash';
import { userDataFolder } from '../disk/locations';
import { replaceFile } from '../disk/write-files';

/** The result of loading trusted code: its JavaScript and its model's declarations, or the reason why it failed. */
export type Trusted = Outcome<Code & { info: ModelInfo }>;

const hashes = new WeakMap<Code, Hash>();
const loaded = new LRUCache<string, Trusted>({ max: 16 });

export function hashOfCode(code: Code): Hash {
  if (!hashes.has(code))
    hashes.set(code, hashOf(JSON.stringify([code.entry, Object.entries(code.files).sort()])));
  return hashes.get(code)!;
}

const fileOf = (code: Code) =>
  path.join(userDataFolder(), 'trusted', `${Buffer.from(hashOfCode(code)).toString('hex')}.json`);

export function recallTrusted(code: Code): Trusted | undefined {
  const file = fileOf(code);
  if (!fs.existsSync(file)) return undefined;
  try {
    const trusted = loaded.get(file) ?? (JSON.parse(fs.readFileSync(file, 'utf8')) as Trusted);
    // A failure is not cached, because the user may try to load the code again.
    if ('value' in trusted) loaded.set(file, trusted);
    return trusted;
  } catch {
    // If the record is damaged, the user is asked to trust the code again.
    return undefined;
  }
}

export const keepTrusted = (code: Code, trusted: Trusted): void =>
  replaceFile(fileOf(code), JSON.stringify(trusted));

export function describeOwn(model: Code & { name: string }): KnownModel {
  const [trusted, version, { name }] = [recallTrusted(model), hashOfCode(model), model];
  if (trusted && 'value' in trusted) return { ...trusted.value.info, name, version };
  const withheld = trusted?.problems ?? [problem('untrustedModel', { name, hash: version })];
  return { name, version, label: name, inputs: {}, params: {}, withheld };
}

/** What the built-in models and a project's own declare. This runs no code. */
export const modelsOf = (snapshot: Snapshot): KnownModel[] =>
  withOwnModels<KnownModel>(builtIn, snapshot.all('models').map(describeOwn));
