export type Hash = string;

/** Immutable JSON values, found by their hash. Nobody may change a value that went in or came out. */
export interface Objects {
  get<T>(hash: Hash): T;
  put(value: unknown): Hash;
}
