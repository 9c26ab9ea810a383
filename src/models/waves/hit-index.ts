import { NEVER } from './frames';

/** Keeps the frame of the next hit from each block of enemies, in a tree whose every node holds the earliest below it. */
export class HitIndex {
  private readonly blocks: number;
  private readonly tree: Int32Array;

  /** `blocks` is a power of 2. */
  constructor(blocks: number) {
    this.blocks = blocks;
    this.tree = new Int32Array(2 * blocks).fill(NEVER);
  }

  get earliest(): number {
    return this.tree[1]!;
  }

  clear(): void {
    this.tree.fill(NEVER);
  }

  set(block: number, frame: number): void {
    const { tree } = this;
    let node = this.blocks + block;
    for (let least = frame; node > 0 && tree[node] !== least; node >>= 1) {
      tree[node] = least;
      least = Math.min(least, tree[node ^ 1]!);
    }
  }

  lower(block: number, frame: number): void {
    const { tree } = this;
    for (let node = this.blocks + block; node > 0 && tree[node]! > frame; node >>= 1) tree[node] = frame;
  }

  /** The first block from this one on, going round the ring, that has a hit by this frame. There must be one. */
  firstDue(from: number, frame: number): number {
    const { tree, blocks } = this;
    let node = blocks + from;
    for (; tree[node]! > frame; node++) while (node & 1) node >>= 1;
    while (node < blocks) node = 2 * node + +(tree[2 * node]! > frame);
    return node - blocks;
  }
}
