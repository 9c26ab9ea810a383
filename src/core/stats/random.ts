import type { Stream } from '../../sdk';

const GOLDEN = 0x9e3779b9 | 0;

/** Scrambles the bits of `value`, one to one for each key. The constants come from the Hash Prospector. */
function mix(value: number, key: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad) ^ key;
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

function hashText(text: string, key: number): number {
  let hash = GOLDEN;
  for (let index = 0; index < text.length; index++) hash = mix((hash + text.charCodeAt(index)) | 0, key);
  return hash;
}

/**
 * A draw is a keyed hash of a counter. Each trial has its own key and its own start, hashed from the seed, the
 * stream's name and the trial, because neighbouring raw seeds would give related draws.
 */
export class RandomStream implements Stream {
  /** How many numbers this trial has drawn. */
  draws = 0;
  private readonly seedLow: number;
  private readonly seedHigh: number;
  private key = 0;
  private counter = 0;

  constructor(seed: number, name: string) {
    this.seedLow = hashText(`${seed} ${name}`, 1);
    this.seedHigh = hashText(`${seed} ${name}`, 2);
  }

  startTrial(trial: number): void {
    this.key = mix(trial ^ this.seedLow, this.seedHigh);
    this.draws = 0;
    this.jumpTo(0);
  }

  jumpTo(part: number): void {
    this.counter = mix(this.key ^ this.seedHigh ^ Math.imul(part, GOLDEN), this.seedLow);
  }

  next(): number {
    const counter = (this.counter + GOLDEN) | 0;
    this.counter = counter;
    this.draws++;
    return (mix(counter, this.key) >>> 0) * 2 ** -32;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  chance(probability: number): boolean {
    return probability > 0 && (probability >= 1 || this.next() < probability);
  }
}
