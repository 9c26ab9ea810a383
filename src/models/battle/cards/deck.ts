import { TRIGGER, type Card } from './card';

/** One copy of a card, waiting for its trigger. */
export interface HeldCard {
  card: Card;
  /** How often the card has changed its stat in this fight, or in this run if a camp triggers it. */
  stacks: number;
  /** When a timer card next fires. */
  dueAt: number;
  /** The next card with the same trigger. */
  next: HeldCard | null;
}

/** The cards that the hero holds. Its objects are reused between trials to avoid allocation. */
export class Deck {
  /** For each trigger, the head of a linked list of its cards, in the order in which they were taken. */
  readonly first: (HeldCard | null)[] = Object.keys(TRIGGER).map(() => null);
  readonly byArchetype: Int32Array;
  /** The archetype with the most cards, or -1. In a tie, the first to reach that count keeps the lead. */
  leading = -1;
  size = 0;
  paperDps = NaN;
  paperEhp = NaN;
  private readonly last = [...this.first];
  private readonly slots: HeldCard[] = [];
  private slotsUsed = 0;

  constructor(archetypes: number) {
    this.byArchetype = new Int32Array(archetypes);
  }

  clear(): void {
    for (let at = 0; at < this.first.length; at++) this.first[at] = this.last[at] = null;
    for (let at = 0; at < this.byArchetype.length; at++) this.byArchetype[at] = 0;
    this.size = this.slotsUsed = this.paperDps = this.paperEhp = 0;
    this.leading = -1;
  }

  count({ archetype, paperDps, paperEhp }: Card): void {
    this.size++;
    this.paperDps += paperDps;
    this.paperEhp += paperEhp;
    if (archetype >= 0 && ++this.byArchetype[archetype]! > this.largestArchetypeCount)
      this.leading = archetype;
  }

  get largestArchetypeCount(): number {
    return this.leading < 0 ? 0 : this.byArchetype[this.leading]!;
  }

  addTrigger(card: Card, dueAt: number): void {
    const held = (this.slots[this.slotsUsed++] ??= { card, stacks: 0, dueAt, next: null });
    held.card = card;
    held.stacks = 0;
    held.dueAt = dueAt;
    held.next = null;
    const last = this.last[card.trigger];
    if (last) last.next = held;
    else this.first[card.trigger] = held;
    this.last[card.trigger] = held;
  }
}
