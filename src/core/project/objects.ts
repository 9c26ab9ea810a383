export type Hash = string;

/** Immutable JSON values, found by their hash. Nobody may change a value that went in or came out. */
export interface Objects {
  get<T>(hash: Hash): T;
  put(value: unknown): Hash;
}

/** Keeps new values in memory on top of `base`, which is how a what-if changes nothing on disk. */
export function overlay(base?: Objects): Objects {
  const values = new Map<Hash, unknown>();
  const hashes = new Map<string, Hash>();
  return {
    get: <T>(hash: Hash) => (values.has(hash) || !base ? (values.get(hash) as T) : base.get<T>(hash)),
    put(value) {
      const json = JSON.stringify(value);
      const hash = hashes.get(json) ?? `unsaved ${hashes.size}`;
      hashes.set(json, hash);
      values.set(hash, value);
      return hash;
    },
  };
}
