// Which entities are attached to which, by slot, so that parts can follow their parents. It is only an index of the
// present attributes: history, rollback and saves need nothing from it.

import { atRest, cursor } from '../../core/placed.ts';
import { type Attachment, type Attributes, ORIENTATION, type Placed, POSITION } from '../../core/space.ts';
import { copyPose, resized, sameNumbers } from '../../core/typed-arrays.ts';
import type { Journal } from './journal.ts';
import type { Store } from './store.ts';

const NONE = -1;

/** The links of a slot. The parts of one parent form a doubly linked list. */
const LINKS = 4;
const PARENT = 0;
const FIRST_PART = 1;
const NEXT = 2;
const PREVIOUS = 3;

export class Families {
  readonly #store: Store;
  #links = new Int32Array(0);
  /** Each part's pose in its parent's coordinates. */
  #offsets = new Float64Array(0);
  readonly #parent = cursor();
  readonly #inStore = cursor();
  readonly #scratch: Placed;

  constructor(store: Store) {
    this.#store = store;
    this.#scratch = atRest(store.space, store.space.ball(0));
  }

  isPart(slot: number): boolean {
    return slot * LINKS < this.#links.length && this.#links[slot * LINKS + PARENT] !== NONE;
  }

  /** Records a slot's attachment, or that it has none. The parent must be in the store. */
  link(slot: number, attachment: Attachment | undefined): void {
    const { capacity, poseSize } = this.#store;
    if (this.#links.length < capacity * LINKS) {
      this.#links = resized(this.#links, capacity * LINKS, NONE);
      this.#offsets = resized(this.#offsets, capacity * poseSize);
    }
    const parent = attachment ? this.#store.find(attachment.attach.to) : NONE;
    if (attachment) this.#offsets.set(attachment.offset, slot * poseSize);
    const links = this.#links;
    const at = slot * LINKS;
    if (links[at + PARENT] === parent) return;
    if (links[at + PARENT] !== NONE) {
      const [next, previous] = [links[at + NEXT], links[at + PREVIOUS]];
      links[previous === NONE ? links[at + PARENT] * LINKS + FIRST_PART : previous * LINKS + NEXT] = next;
      if (next !== NONE) links[next * LINKS + PREVIOUS] = previous;
    }
    links[at + PARENT] = parent;
    if (parent === NONE) return;
    const next = links[parent * LINKS + FIRST_PART];
    links[at + NEXT] = next;
    links[at + PREVIOUS] = NONE;
    if (next !== NONE) links[next * LINKS + PREVIOUS] = slot;
    links[parent * LINKS + FIRST_PART] = slot;
  }

  /** Catches up with attributes that were put back without it. */
  relink({ replaced, slots }: Journal): void {
    for (const entry of replaced) this.link(slots[entry], this.#store.attributesOf(slots[entry])?.attachment);
  }

  /** All that is attached to a slot, however indirectly, each after its parent. */
  descendantsOf(slot: number): number[] {
    const found: number[] = [];
    for (let index = -1; index < found.length; index++) {
      const first = this.#firstPartOf(index < 0 ? slot : found[index]);
      for (let part = first; part !== NONE; part = this.#links[part * LINKS + NEXT]) found.push(part);
    }
    return found;
  }

  /** Where a slot stands after the writes so far, which its parts have yet to follow. */
  poseOf(slot: number): Placed {
    const store = this.#store;
    const body = cursor();
    if (this.isPart(slot)) {
      body.poses = this.#offsets.slice(slot * store.poseSize, (slot + 1) * store.poseSize);
      store.space.anchorPose(body, this.poseOf(this.#links[slot * LINKS + PARENT]));
    } else store.read(slot, store.tick + 1, body);
    return body;
  }

  /** Places the parts of everything that the open tick has written. */
  follow(): void {
    const store = this.#store;
    const journal = store.journal(store.tick + 1);
    for (let entry = 0, { count } = journal; entry < count; entry++) {
      const slot = journal.slots[entry];
      if (this.#firstPartOf(slot) === NONE) continue;
      const before = journal.attributes[entry];
      const after = store.read(slot, store.tick + 1, this.#parent) as Attributes;
      const { poses, at } = this.#parent;
      const moved = !sameNumbers(poses, at, journal.poses, entry * store.poseSize, store.poseSize);
      // Two links can turn so that a part ends where it began. It has swung all the same, so it must be in the journal.
      if (before !== after && before?.attachment !== after.attachment) {
        for (const part of this.descendantsOf(slot)) store.setAttributes(part, store.attributesOf(part));
      }
      this.#placePartsOf(slot, moved, journal.teleported[entry] === 1);
    }
  }

  #firstPartOf(slot: number): number {
    return slot * LINKS < this.#links.length ? this.#links[slot * LINKS + FIRST_PART] : NONE;
  }

  /** Where a parent has moved its parts have too, and each can be written in place without a comparison. */
  #placePartsOf(slot: number, moved: boolean, teleport: boolean): void {
    const store = this.#store;
    const { space, poseSize } = store;
    const links = this.#links;
    const body = moved ? this.#inStore : this.#scratch;
    store.read(slot, store.tick + 1, this.#parent);
    for (let part = links[slot * LINKS + FIRST_PART]; part !== NONE; part = links[part * LINKS + NEXT]) {
      if (moved) store.openPose(part, body);
      copyPose(this.#offsets, part * poseSize, body.poses, body.at, poseSize);
      space.anchorPose(body, this.#parent);
      if (!moved || teleport) store.setPose(part, body.poses, body.at, POSITION | ORIENTATION, teleport);
      if (links[part * LINKS + FIRST_PART] === NONE) continue;
      this.#placePartsOf(part, moved, teleport);
      store.read(slot, store.tick + 1, this.#parent);
    }
  }
}
